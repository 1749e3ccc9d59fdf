//! A text component's words, as markup or as lines of runs.

use herald_api::template::Text;
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::button::{Button, Look};
use crate::controls::menu_behind;
use crate::designer::form::Form;
use crate::designer::parts::{changing, hint, specimen};
use crate::designer::property::Reads;
use crate::designer::{fields, issues};

const MARKS: [(&str, &str); 5] =
    [("Bold", "**"), ("Italic", "*"), ("Underline", "__"), ("Strike", "~~"), ("Code", "`")];
const SIZES: [u8; 7] = [10, 12, 14, 16, 20, 24, 32];
const COLORS: [(&str, &str); 6] = [
    ("Accent", "accent"),
    ("Secondary", "secondary"),
    ("Green", "#1E8549"),
    ("Orange", "#C2570C"),
    ("Red", "#C42B2B"),
    ("Purple", "#8B4FD8"),
];
const SAMPLE_WIDTH: u16 = 280;

pub(super) fn editor(form: &Form<'_>) -> Markup {
    let has_lines = !form.desk.entries(&form.path.key("lines")).is_empty();
    html! {
        @if has_lines {
            (form.only(&["lines"]))
        } @else {
            div.text-editor {
                (format_bar(form))
                (form.property("binding").labelled("Text").paragraph(Reads::Text))
            }
        }
        (sample(form))
        (conversion(form, has_lines))
    }
}

fn format_bar(form: &Form<'_>) -> Markup {
    let span = |label: &str, key: String| {
        Button::commanding(label, "wrap").with((["{{", &key, "}}"].concat(), "{{/}}"))
    };
    html! {
        div.tools role="group" aria-label="Format" {
            @for (label, mark) in MARKS {
                // Its initial, which the stylesheet sets in that style.
                button.button.is-quiet.is-icon type="button" aria-label=(label) data-command="wrap"
                    data-body=(json!([mark, mark])) { (label[..1]) }
            }
            (menu_behind("a-large-small", "Size", html! {
                @for size in SIZES { (span(&format!("{size} points"), format!("size={size}"))) }
            }))
            (menu_behind("palette", "Colour", html! {
                @for (name, color) in COLORS { (span(name, format!("color={color}"))) }
            }))
            (fields::inserter(form.desk))
        }
    }
}

fn sample(form: &Form<'_>) -> Markup {
    let desk = form.desk;
    let has_error = desk.issues.iter().any(|it| issues::is_error(it) && form.path.holds(&it.path));
    let kept = ["app", "accentColor", "extra", "maxBodyLines", "title", "subtitle", "body"];
    let template = kept.into_iter().map(|key| (key.to_owned(), desk.state.draft[key].clone()));
    html! {
        @if !has_error {
            (specimen(template.collect(), desk.value(&form.path), SAMPLE_WIDTH, desk.state.uses_last))
        }
    }
}

/// Offered only where nothing would be lost.
fn conversion(form: &Form<'_>, has_lines: bool) -> Markup {
    let Ok(text) = Text::deserialize(form.desk.value(&form.path)) else { return html! {} };
    let [binding, lines] = ["binding", "lines"].map(|key| form.path.key(key));
    let rewriting = if has_lines {
        text.as_markup()
            .map(|it| changing("Edit as markup", &[binding.set(json!(it)), lines.removal()]))
    } else {
        // By way of text, since a `Value` would widen a size such as 10.1.
        let written = text.as_lines().and_then(|it| serde_json::to_string(&it).ok());
        let written = written.and_then(|it| serde_json::from_str::<Value>(&it).ok());
        written.map(|it| changing("Edit as lines", &[lines.set(it), binding.removal()]))
    };
    match rewriting {
        Some(button) => html! { div.row { (button.icon("arrow-left-right").look(Look::Quiet)) } },
        None if has_lines => hint("Markup cannot say exactly what these lines do."),
        None => html! {},
    }
}
