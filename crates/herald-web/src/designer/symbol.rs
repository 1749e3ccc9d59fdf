//! A symbol with its colours and its motion.

use herald_api::template::EffectKind;
use herald_api::template::format::components::SYMBOL;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::desk::Desk;
use super::form::Form;
use super::parts::{changing, group};
use super::path::Path;
use super::property::{Choice, Property, Reads};
use super::{fields, issues, wording};
use crate::button::Button;

const MOST_COLORS: usize = 3;

pub(super) fn panel(desk: &Desk, path: &Path) -> Markup {
    let form = Form::new(desk, &SYMBOL, path.clone());
    let name = form.property("name").labelled("Symbol").placeholder("None");
    let browse = Button::commanding("Browse symbols", "pick-symbol").with(&name.path);
    html! {
        (name.beside(html! { (browse.only_icon("layout-grid", "By name or meaning")) }).text())
        (issues::at(desk, path))
        @if desk.has(path) {
            (group("Symbol style", desk.value(path).is_object(), html! {
                (form.all_but(&["name", "colors", "variableValue", "effect"]))
                (colors(&form))
                (variable_value(&form))
                @if let Some(effect) = form.inner("effect") { (motion(&effect)) }
                div.row { (changing("Remove the symbol", &[path.removal()])) }
            }))
        }
    }
}

/// Whether a button shows its label, its symbol or both. `fallback` is the symbol to start with.
pub(super) fn shows(desk: &Desk, path: &Path, fallback: &str) -> Markup {
    let [name, placement] = ["name", "placement"].map(|key| path.key(key));
    let (has_icon, is_alone) = (!desk.text(&name).is_empty(), desk.text(&placement) == "only");
    let naming = name.set(if has_icon { desk.text(&name) } else { fallback });
    Property::new(desk, path.key("shows"), "Shows").choose([
        Choice::new("Text", [path.removal()], !has_icon),
        Choice::new("Icon and text", [naming.clone(), placement.removal()], has_icon && !is_alone),
        Choice::new("Icon only", [naming, placement.set("only")], has_icon && is_alone),
    ])
}

/// Those that it has, and room for one more.
fn colors(form: &Form<'_>) -> Markup {
    let (desk, list) = (form.desk, form.path.key("colors"));
    let tokens = fields::all(desk).into_iter().map(|field| format!("{{{}}}", field.name));
    let words: Vec<_> =
        ["accent", "primary", "secondary"].map(str::to_owned).into_iter().chain(tokens).collect();
    let count = desk.entries(&list).len();
    html! {
        @for index in 0..MOST_COLORS.min(count + 1) {
            @let color = Property::new(desk, list.at(index), format!("Colour {}", index + 1)).suggesting(&words);
            // Were it removed on being cleared, what is typed next would land on its successor.
            (if index + 1 < count { color.keeping_empty() } else { color }.color())
        }
        (issues::at(desk, &list))
    }
}

fn variable_value(form: &Form<'_>) -> Markup {
    let property = form.property("variableValue");
    let slider = html! {
        input type="range" min="0" max="1" step="0.05" aria-label="Slide the variable value"
            data-path=(json!(property.path)) data-reads="number" value=(property.value().as_f64().unwrap_or(1.0));
    };
    property.beside(slider).line(Reads::Number)
}

fn motion(effect: &Form<'_>) -> Markup {
    let kind = effect.property("kind").labelled("Effect");
    let none = Choice::new("None", [effect.path.removal()], *kind.value() == Value::Null);
    let kinds =
        EffectKind::WORDS.iter().map(|&word| kind.option(wording::word("kind", word), word));
    html! {
        (kind.choose([none].into_iter().chain(kinds)))
        @if !kind.value().is_null() { (effect.all_but(&["kind"])) }
    }
}
