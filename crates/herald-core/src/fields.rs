//! The token values of a notification.

use herald_api::manifest::{FieldKind, Manifest};
use herald_api::{FieldValue, Fields, Notification, NotificationId, Time};
use serde_json::{Map, Number, Value};

/// `a.b.c` is the longest name that nesting makes.
const DEEPEST: usize = 3;
/// Dotted names repeat their parents', so a long key with many children could grow without bound.
const ROOM_FOR_DOTTED_NAMES: usize = 128 << 10;

pub(crate) fn of(
    notification: &Notification,
    app_name: Option<&str>,
    manifest: Option<&Manifest>,
    delivered_at: Time,
) -> Fields {
    let mut fields = Fields::new();
    if let Some(metadata) = &notification.metadata {
        let mut room = ROOM_FOR_DOTTED_NAMES;
        flatten(metadata, "", DEEPEST, &mut room, &mut fields);
    }
    let delivered_at = delivered_at.to_string();
    for (name, text) in [
        ("title", notification.title.as_deref()),
        ("subtitle", notification.subtitle.as_deref()),
        ("body", notification.body.as_deref()),
        ("image", notification.image.as_deref()),
        ("url", notification.url.as_deref()),
        ("app", Some(notification.app.as_str())),
        ("id", notification.id.as_ref().map(NotificationId::as_str)),
        ("priority", notification.priority.as_deref()),
        ("sound", notification.sound.as_deref()),
        ("group", notification.group.as_deref()),
        ("appName", app_name),
        ("deliveredAt", Some(&delivered_at)),
    ] {
        if let Some(text) = text.filter(|text| !text.trim().is_empty()) {
            fields.insert(name.to_owned(), text.into());
        }
    }
    for declared in manifest.iter().flat_map(|manifest| &manifest.fields) {
        if let Some(value) = fields.get_mut(&declared.key)
            && let Some(typed) = coerce(value, declared.kind)
        {
            *value = typed;
        }
    }
    fields
}

fn flatten(
    object: &Map<String, Value>,
    prefix: &str,
    depth: usize,
    room: &mut usize,
    fields: &mut Fields,
) {
    for (key, value) in object {
        let Some(left) = room.checked_sub(prefix.len()) else { return };
        *room = left;
        let name = format!("{prefix}{key}");
        match value {
            Value::Object(inner) if depth > 1 => {
                flatten(inner, &format!("{name}."), depth - 1, room, fields)
            }
            Value::Array(items) => {
                let items: Vec<_> = items
                    .iter()
                    .filter_map(FieldValue::of_scalar)
                    .map(|it| it.to_string())
                    .collect();
                fields.extend((!items.is_empty()).then_some((name, FieldValue::List(items))));
            }
            other => fields.extend(FieldValue::of_scalar(other).map(|value| (name, value))),
        }
    }
}

/// Scripts often have only text to send, so text takes the type that the manifest declares.
fn coerce(value: &FieldValue, kind: FieldKind) -> Option<FieldValue> {
    let FieldValue::Text(text) = value else { return None };
    match kind {
        FieldKind::Number => {
            // JSON's own form keeps a long integer exact, but `.5` and `007` are numbers too.
            let loosely = || Number::from_f64(text.trim().parse().ok()?);
            text.trim().parse().ok().or_else(loosely).map(FieldValue::Number)
        }
        FieldKind::Bool => match text.trim().to_lowercase().as_str() {
            "true" | "yes" | "1" => Some(FieldValue::Bool(true)),
            "false" | "no" | "0" => Some(FieldValue::Bool(false)),
            _ => None,
        },
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_as_scripts_print_it() {
        let read = |text: &str| coerce(&text.into(), FieldKind::Number).map(|it| it.to_string());
        assert_eq!([".50", "+5.0", " 007"].map(|it| read(it).unwrap()), ["0.5", "5", "7"]);
        assert_eq!(["NaN", "inf", "5 kg"].map(read), [None, None, None]);
    }
}
