//! Long strings in a manifest are left out of an agent's context, and put back when it saves one.

use serde_json::Value;

const LONGEST: usize = 1200;
/// How many characters of its text a marker begins with.
pub(crate) const PREFIX: usize = 40;
const ENDING: &str = " characters omitted>";

/// Stands for a text of more than [`PREFIX`] characters.
pub(crate) fn marker(text: &str) -> String {
    let prefix: String = text.chars().take(PREFIX).collect();
    format!("<{prefix}... {}{ENDING}", text.chars().count().saturating_sub(PREFIX))
}

pub(crate) fn omit_long_strings(value: &mut Value) {
    for text in strings(value).into_iter().filter(|text| text.chars().nth(LONGEST).is_some()) {
        *text = marker(text);
    }
}

/// Gives how many markers it swapped for their text in `stored`, or one that stands for no one text.
pub(crate) fn restore(value: &mut Value, mut stored: Value) -> Result<usize, String> {
    let originals = strings(&mut stored);
    let originals: Vec<_> = originals.iter().map(|text| (marker(text), text.as_str())).collect();
    let markers =
        strings(value).into_iter().filter(|it| it.starts_with('<') && it.ends_with(ENDING));
    let mut restored = 0;
    for text in markers {
        let mut meant = originals.iter().filter(|(marker, _)| marker == text).map(|(_, it)| *it);
        let first = meant.next().filter(|first| meant.all(|other| other == *first));
        *text = first.ok_or_else(|| text.clone())?.to_owned();
        restored += 1;
    }
    Ok(restored)
}

/// Every string in `value`, at any depth.
pub(crate) fn strings(value: &mut Value) -> Vec<&mut String> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter_mut().flat_map(strings).collect(),
        Value::Object(members) => members.values_mut().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}
