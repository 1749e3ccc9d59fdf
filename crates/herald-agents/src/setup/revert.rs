//! Takes back a change to a value that the person may have edited since.

use serde_json::Value;

use crate::Error;
use crate::document::{Document, Pointer};

/// Puts back whatever part of the value at `pointer` is still as the change left it.
pub(super) fn revert(
    config: &mut Document,
    pointer: &Pointer,
    (before, after): (Option<&Value>, Option<&Value>),
) -> Result<(), Error> {
    let earlier_items = before.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let is_as_left = config.get(pointer) == after;
    match (before, after) {
        _ if before == after => Ok(()),
        (None, _) if is_as_left => config.remove(pointer),
        // Key by key, which leaves the layout and the comments of the others alone.
        (_, Some(Value::Object(keys))) => keys.iter().try_for_each(|(key, after)| {
            revert(config, &pointer.key(key), (before.and_then(|it| it.get(key)), Some(after)))
        }),
        (_, Some(Value::Array(items))) if items.starts_with(earlier_items) => {
            for added in &items[earlier_items.len()..] {
                if let Some(index) = config.list(pointer).iter().rposition(|it| it == added) {
                    config.remove(&pointer.index(index))?;
                }
            }
            Ok(())
        }
        (Some(before), _) if is_as_left => config.set(pointer, before),
        _ => Ok(()),
    }
}
