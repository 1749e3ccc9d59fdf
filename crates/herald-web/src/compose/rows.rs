//! Lists that the person lengthens and shortens. `compose/rows.js` numbers the `[]` in their names.

use herald_api::limits;
use maud::{Markup, html};
use serde_json::{Map, Value, json};

use super::{case, choose};
use crate::button::Button;
use crate::controls::{card, field, row_list};

/// What a button can be made to do here.
const EFFECTS: [(&str, &str); 4] = [
    ("url", "Open a link"),
    ("callback", "Call back"),
    ("command", "Run a command"),
    ("dismiss", "Just dismiss"),
];
/// Any other effect, which the form carries through as it is.
const KEPT: &str = "kept";

pub(crate) fn buttons(help: &str, document: &Value) -> Markup {
    let rows = document["buttons"].as_array().into_iter().flatten().map(button);
    let blank = button(&json!({"url": ""}));
    card("Buttons", help, row_list("Add button", Some(limits::BUTTONS), rows.collect(), blank))
}

pub(crate) fn metadata() -> Markup {
    let key =
        html! { input name="metadata[].key" data-missing="give the value a key" data-check="key"; };
    let blank = html! {
        div.side-by-side { (field("Key", "", key)) (field("Value", "", html! { input name="metadata[].value"; })) }
        (Button::commanding("Remove value", "remove-row").only_icon("x", "From the metadata"))
    };
    let help = "A key such as branch fills {branch} in the text, the links and the template.";
    card("Metadata", help, row_list("Add value", None, Vec::new(), blank))
}

fn button(button: &Value) -> Markup {
    let label = html! {
        input name="buttons[].label" value=[button["label"].as_str()] data-missing="give the button a label";
    };
    let styles = [("prominent", "Prominent"), ("destructive", "Destructive"), ("cancel", "Quiet")];
    let styles = styles.map(|(word, label)| (json!(word), label));
    let mut effect = button.as_object().cloned().unwrap_or_default();
    effect.retain(|key, _| key != "label" && key != "style");
    html! {
        div.choice.stack {
            div.side-by-side {
                (field("Label", "", label))
                (field("Does", "", effects(&effect)))
                (field("Style", "", choose("buttons[].style", "Normal", &styles, &button["style"])))
            }
            (effect_fields(button))
            (case(KEPT, html! { input type="hidden" name="buttons[].kept" value=(json!(effect)); }))
        }
        (Button::commanding("Remove button", "remove-row").only_icon("x", "From the banner"))
    }
}

fn effects(effect: &Map<String, Value>) -> Markup {
    let keys: Vec<_> = effect.keys().map(String::as_str).collect();
    let chosen = match keys[..] {
        [] => "dismiss",
        [key] if EFFECTS.iter().any(|(word, _)| *word == key) => key,
        _ => KEPT,
    };
    html! {
        select {
            @for (word, label) in EFFECTS { option value=(word) selected[word == chosen] { (label) } }
            @if chosen == KEPT { option value=(KEPT) selected { (keys.join(", ")) " (as saved)" } }
        }
    }
}

fn effect_fields(button: &Value) -> Markup {
    let callback = &button["callback"];
    let link = html! {
        input name="buttons[].url" value=[button["url"].as_str()] placeholder="https://" inputmode="url"
            data-missing="give the button a link" data-check="link";
    };
    let endpoint = html! {
        input name="buttons[].callback.url" value=[callback["url"].as_str()] placeholder="The app's own"
            inputmode="url" data-optional data-check="endpoint";
    };
    let payload = html! {
        textarea.is-code name="buttons[].callback.payload" rows="1" spellcheck="false" data-check="json" {
            @if let Some(payload) = callback.get("payload") { (payload) }
        }
    };
    let command = html! {
        textarea.is-code name="buttons[].command" rows="1" spellcheck="false" data-missing="give the button a command" {
            "\n" (button["command"].as_str().unwrap_or_default())
        }
    };
    html! {
        (case("url", field("Link", "", link)))
        (case("callback", html! { (field("Callback URL", "", endpoint)) (field("Payload (JSON)", "", payload)) }))
        (case("command", field("Command", "It runs only with your approval.", command)))
    }
}
