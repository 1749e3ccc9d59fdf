//! Headings, fields and text that a workspace's pages have in common.

use maud::{Markup, html};
use serde_json::{Value, json};

use crate::controls::switch;
use crate::icon::icon;

pub(super) fn heading(title: &str, summary: &str, actions: Markup) -> Markup {
    html! {
        div.page-heading {
            div { h1 { (title) } p.soft { (summary) } }
            div.row { (actions) }
        }
    }
}

pub(super) fn warning(words: Markup, remedy: Markup) -> Markup {
    html! { div.notice.is-warning { (icon("triangle-exclamation-point")) p { (words) } span.pushed { (remedy) } } }
}

pub(super) fn code_input(name: &str, value: &str, example: &str) -> Markup {
    html! {
        input.is-code name=(name) value=(value) placeholder=(example) autocomplete="off"
            autocapitalize="none" spellcheck="false";
    }
}

/// A browser rewrites line breaks, so `exact` is what the script sends unless this is edited.
pub(super) fn code_area(name: &str, text: &str, example: &str, exact: Option<Value>) -> Markup {
    html! {
        textarea.is-code name=(name) rows="1" placeholder=(example) autocapitalize="none"
            spellcheck="false" data-exact=[exact] { "\n" (text) }
    }
}

/// It never has a value of the daemon's.
pub(super) fn secret_input(name: &str, is_stored: bool) -> Markup {
    let hint = if is_stored { "Stored. Leave blank to keep it" } else { "Not set" };
    html! { input type="password" name=(name) placeholder=(hint) autocomplete="new-password"; }
}

pub(super) fn toggle(label: &str, help: &str, name: &str, is_on: bool) -> Markup {
    html! {
        div.field.toggle {
            label { (switch(name, is_on)) span.field-label { (label) } }
            @if !help.is_empty() { p.field-help { (help) } }
        }
    }
}

pub(super) fn private_addresses(are_allowed: bool) -> Markup {
    let help = "For a server on this machine or its network, which may use plain http.";
    toggle("Allow private addresses", help, "allowPrivate", are_allowed)
}

/// For `controls::select`.
pub(super) fn options<'a>(
    all: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Vec<(Value, String)> {
    all.into_iter().map(|(value, label)| (json!(value), label.to_owned())).collect()
}

/// A string as it is, and anything else as JSON on one line.
pub(super) fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A string as it is, and anything else as indented JSON.
pub(super) fn laid_out(value: &Value) -> String {
    value.as_str().map_or_else(|| format!("{value:#}"), str::to_owned)
}

/// Text of any length, in a box that scrolls.
pub(super) fn long_text(label: &str, text: &str) -> Markup {
    html! { pre.code.long-text tabindex="0" role="group" aria-label=(label) { "\n" (text) } }
}
