//! The format as a page to read.

use std::fmt::Write;

use super::document::TEMPLATE;
use super::{ANY_LENGTH, Key, Record, Shape, components};

pub(super) const EXAMPLES: &str = include_str!("examples.json");

pub(super) const WORKFLOW: &[&str] = &[
    "Read the app's fields and actions with `get_manifest`, or declare them with `put_manifest`.",
    "Start from an example, or from a built-in that `get_template` gives.",
    "Check the draft with `validate_template`, which reports every issue at once.",
    "Look at it with `render_preview`, light and dark, and with fields left out.",
    "Save it with `put_template`; `setAsDefault` makes the app's notifications use it.",
    "Show the person a real banner with `send_test`.",
];

pub(super) const BINDINGS: &[&str] = &[
    "`{name}` stands for a field: a key of the notification or of its `metadata`, with dots for \
     nesting. `{extra.KEY}` reads the template's own `extra`. There are no filters or expressions.",
    "A binding whose tokens are all absent is empty, and an empty cell collapses. So does a row or \
     column with nothing left in it.",
    "Text takes `**bold**`, `*italic*`, `` `mono` ``, `__underline__`, `~~strike~~`, and spans such \
     as `{{size=16 color=accent font=rounded weight=bold}}` up to `{{/}}`. A line may start with \
     `{{align=trailing}}`. A backslash keeps the next mark literal.",
    "A field's value is never read as markup or as a token.",
    "A colour is `#RGB`, `#RGBA`, `#RRGGBB`, `#RRGGBBAA`, `accent`, `primary` or `secondary`. \
     Lengths are points.",
];

pub(super) const ACTIONS: &[&str] = &[
    "A banner's actions are the notification's `buttons` or `actionIds`, else the template's \
     `buttons`, changed by `actionRules`. An `actions` cell draws them.",
    "A banner has a close button only if the template draws one: an `iconButton` whose action is \
     of kind `dismiss`.",
    "A command, script or Shortcut runs only after the person allows it on the banner, and asks \
     again when it changes. No tool can allow or press anything.",
];

/// In Markdown.
pub fn guide() -> String {
    let mut page = String::from("# The template format\n");
    for (title, bullet, lines) in
        [("Workflow", "1.", WORKFLOW), ("Bindings", "-", BINDINGS), ("Actions", "-", ACTIONS)]
    {
        _ = writeln!(page, "\n## {title}\n");
        lines.iter().for_each(|line| _ = writeln!(page, "{bullet} {line}"));
    }
    let mut shared = vec![&TEMPLATE];
    page.push_str("\n## Components\n\nA cell's `component` is an object with a `type`.\n");
    components::ALL.iter().for_each(|record| describe(record, &mut shared, &mut page));
    page.push_str("\n## The document and its shared types\n");
    let mut described = 0;
    while let Some(record) = shared.get(described) {
        describe(record, &mut shared, &mut page);
        described += 1;
    }
    page + "\n## Examples\n\n```json\n" + EXAMPLES + "```\n"
}

/// Adds to `shared` the records that this one refers to.
fn describe(record: &Record, shared: &mut Vec<&'static Record>, page: &mut String) {
    let text = |plain: &str| plain.replace('<', r"\<").replace('*', r"\*");
    let Record { name, about, keys } = record;
    _ = writeln!(page, "\n### `{name}`\n\n{about}\n\n| Key | Takes | Meaning |\n|---|---|---|");
    for Key { name, shape, about, default, is_required } in *keys {
        let need = if *is_required { " Required." } else { "" };
        let default = default.map(|it| format!(" Default: `{}`.", it.trim_matches('"')));
        let (takes, default) = (takes(*shape, shared), default.unwrap_or_default());
        _ = writeln!(page, "| `{name}` | {takes} | {}{need}{default} |", text(about));
    }
}

fn takes(shape: Shape, shared: &mut Vec<&'static Record>) -> String {
    match shape {
        Shape::Bool => "true or false".into(),
        Shape::Text | Shape::Name => "text".into(),
        Shape::Tokens | Shape::Binding => "text with tokens".into(),
        Shape::Color => "colour".into(),
        Shape::HexColor => "hex colour".into(),
        Shape::OneOf(words) => format!("`{}`", words.join("`, `")),
        Shape::Number(range) => range.describe().unwrap_or("number".into()),
        Shape::Whole(range) => range.describe().unwrap_or("whole number".into()),
        Shape::TrackSize => "`auto`, `fill` or 0 to 4000".into(),
        Shape::Delay => "seconds, or `45s`, `3m`, `1h`".into(),
        Shape::NumberOrToken => "number or token".into(),
        Shape::Anything => "any JSON".into(),
        Shape::Component => "component".into(),
        Shape::Object(record) => {
            if shared.iter().all(|it| it.name != record.name) {
                shared.push(record);
            }
            format!("`{}`", record.name)
        }
        Shape::Shorthand(record) => format!("text or {}", takes(Shape::Object(record), shared)),
        Shape::List(item, ANY_LENGTH) => format!("list of {}", takes(*item, shared)),
        Shape::List(item, most) => format!("up to {most} of {}", takes(*item, shared)),
        Shape::Map(value) => format!("object of {}", takes(*value, shared)),
    }
}
