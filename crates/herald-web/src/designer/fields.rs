//! The fields that a template can read, by where they come from.

use herald_api::FieldValue;
use herald_api::manifest::FieldKind;
use herald_api::template::STANDARD_TOKENS;
use maud::{Markup, html};

use super::desk::Desk;
use super::parts::typed;
use super::path::Path;
use crate::button::Button;
use crate::controls::menu_behind;

/// Herald gives these to every notification.
const NEVER_ABSENT: [&str; 4] = ["app", "appName", "id", "deliveredAt"];

pub(super) struct Field {
    pub(super) origin: &'static str,
    pub(super) name: String,
    pub(super) kind: FieldKind,
    pub(super) sample: String,
}

/// Each under the first origin that has it.
pub(super) fn all(desk: &Desk) -> Vec<Field> {
    let declared = desk.manifest.iter().flat_map(|it| &it.fields).map(|it| it.key.clone());
    let extra = desk.value(&Path::of("extra")).as_object().into_iter().flatten();
    let origins: [(_, Vec<_>); 5] = [
        ("Issuer fields", declared.collect()),
        ("Standard", STANDARD_TOKENS.iter().map(ToString::to_string).collect()),
        (
            "Seen in notifications",
            desk.seen.keys().filter(|it| !it.starts_with("extra.")).cloned().collect(),
        ),
        ("Extra (yours)", extra.map(|(key, _)| format!("extra.{key}")).collect()),
        ("Custom", [&desk.state.custom_fields[..], &desk.tokens].concat()),
    ];
    let mut fields = Vec::<Field>::new();
    for (origin, names) in origins {
        for name in names {
            if fields.iter().all(|known| known.name != name) {
                let (kind, sample) = (kind_of(desk, &name), sample_of(desk, &name));
                fields.push(Field { origin, name, kind, sample });
            }
        }
    }
    fields
}

fn kind_of(desk: &Desk, name: &str) -> FieldKind {
    let declared = desk.manifest.iter().flat_map(|it| &it.fields).find(|it| it.key == name);
    match (declared, name, desk.seen.get(name)) {
        (Some(field), ..) => field.kind,
        (_, "image", _) => FieldKind::Image,
        (_, "deliveredAt", _) => FieldKind::Date,
        (.., Some(FieldValue::Number(_))) => FieldKind::Number,
        (.., Some(FieldValue::Bool(_))) => FieldKind::Bool,
        _ => FieldKind::Text,
    }
}

fn sample_of(desk: &Desk, name: &str) -> String {
    if let Some(key) = name.strip_prefix("extra.") {
        return typed(desk.value(&Path::of("extra").key(key)));
    }
    let value =
        [&desk.shown_fields, &desk.samples, &desk.seen].into_iter().find_map(|it| it.get(name));
    let text = value.filter(|_| kind_of(desk, name) != FieldKind::Image).map(ToString::to_string);
    text.unwrap_or_default().chars().take(60).collect()
}

/// Those of `names` that a notification can lack.
pub(super) fn omissible<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<&'a String> {
    names.into_iter().filter(|name| !NEVER_ABSENT.contains(&name.as_str())).collect()
}

/// Writes a field's token into the text control that it stands beside.
pub(super) fn inserter(desk: &Desk) -> Markup {
    let entries = html! {
        @for Field { name, .. } in all(desk) {
            (Button::commanding(&name, "insert").with(format!("{{{name}}}")))
        }
    };
    menu_behind("braces", "Insert a field", entries)
}
