//! The parts that pages share. `forms.js` reads their values and shows errors beside them.

use herald_api::consent::Subject;
use herald_api::template::spelled_out;
use maud::{Markup, html};
use serde_json::Value;

use crate::icon::icon;

/// A control with its label. `help` may be empty.
pub(crate) fn field(label: &str, help: &str, control: Markup) -> Markup {
    html! {
        div.field {
            label { span.field-label { (label) } (control) }
            @if !help.is_empty() { p.field-help { (help) } }
        }
    }
}

pub(crate) fn switch(name: &str, is_on: bool) -> Markup {
    html! { input.switch type="checkbox" role="switch" name=(name) checked[is_on]; }
}

/// Its values are JSON. If `chosen` is not among them it is added, so that it is not lost.
pub(crate) fn select(name: &str, options: &[(Value, String)], chosen: &Value) -> Markup {
    html! {
        select name=(name) data-json {
            @for (value, label) in options {
                option value=(value) selected[value == chosen] { (label) }
            }
            @if options.iter().all(|(value, _)| value != chosen) {
                option value=(chosen) selected {
                    @match chosen { Value::String(text) => (text), other => (other) }
                }
            }
        }
    }
}

/// Buttons and links behind one button. A right click on the `[data-has-menu]` around it opens it.
pub(crate) fn menu(label: &str, entries: Markup) -> Markup {
    menu_behind("ellipsis", label, entries)
}

pub(crate) fn menu_behind(symbol: &'static str, label: &str, entries: Markup) -> Markup {
    html! {
        details.menu {
            summary.button.is-quiet.is-icon aria-label=(label) { (icon(symbol)) }
            div.menu-entries { (entries) }
        }
    }
}

/// A menu whose button shows its label.
pub(crate) fn labelled_menu(label: &str, entries: Markup) -> Markup {
    html! {
        details.menu.opens-right {
            summary.button { span { (label) } (icon("chevron-down")) }
            div.menu-entries { (entries) }
        }
    }
}

/// Stands in for a list with nothing in it, and says what to do next.
pub(crate) fn empty(symbol: &'static str, title: &str, next: Markup) -> Markup {
    html! { div.empty { (icon(symbol)) h2 { (title) } (next) } }
}

#[derive(Clone, Copy)]
pub(crate) enum Tone {
    Neutral,
    Accent,
    Good,
    Warning,
    Bad,
}

pub(crate) fn status(tone: Tone, words: &str) -> Markup {
    let class = match tone {
        Tone::Neutral => "status",
        Tone::Accent => "status is-accent",
        Tone::Good => "status is-good",
        Tone::Warning => "status is-warning",
        Tone::Bad => "status is-bad",
    };
    html! { span class=(class) { (words) } }
}

/// Code that the person may approve: all of it, with nothing left invisible.
pub(crate) fn subject(Subject { caption, text }: &Subject) -> Markup {
    html! {
        figure.subject {
            @if let Some(caption) = caption { figcaption { (caption) } }
            pre.code { @for line in text.split('\n') { span { (spelled_out(line)) } } }
        }
    }
}
