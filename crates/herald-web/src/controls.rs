//! The parts that pages share. `forms.js` reads their values and shows errors beside them.

use maud::{Markup, html};
use serde_json::Value;

use crate::button::{Button, Look};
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

/// Rows in a box, under a heading.
pub(crate) fn section(title: &str, rows: Markup) -> Markup {
    html! { section.settings-section data-key=(title) { h2 { (title) } div.rows { (rows) } } }
}

/// One part of a form.
pub(crate) fn card(title: &str, help: &str, fields: Markup) -> Markup {
    html! {
        section.card.compose-section data-key=(title) aria-label=(title) {
            div { h2 { (title) } @if !help.is_empty() { p.field-help { (help) } } }
            (fields)
        }
    }
}

/// The way up to the list that a page was reached from.
pub(crate) fn back(label: &str, href: &str) -> Markup {
    html! { a.back href=(href) { (icon("chevron-left")) (label) } }
}

/// A row whose controls have labels of their own.
pub(crate) fn entry(title: Markup, detail: Markup, controls: Markup) -> Markup {
    html! {
        div.entry {
            div.entry-words { div.entry-title { (title) } div.field-help { (detail) } }
            div.row { (controls) }
        }
    }
}

/// One that the person lengthens with copies of `blank`, and shortens.
pub(crate) fn row_list(
    adding: &str,
    most: Option<usize>,
    rows: Vec<Markup>,
    blank: Markup,
) -> Markup {
    html! {
        div.row-list data-most=[most] {
            ol.plain-list { @for row in rows { li { (row) } } }
            template { li { (blank) } }
            (Button::commanding(adding, "add-row").icon("plus"))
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

/// For a new credential. `modals.js` fills it.
pub(crate) fn shown_once() -> Markup {
    html! {
        dialog #shown-once.is-wide data-kept aria-labelledby="once-title" {
            h2 #once-title {}
            p { "Copy what you need now. Herald will not show it again." }
            div #once-parts.stack {}
            template {
                figure.copyable {
                    figcaption { b {} span.field-help {} }
                    (Button::copying("Copy", ""))
                    pre.code {}
                }
            }
            div.dialog-buttons { (Button::commanding("Done", "close-dialog").look(Look::Primary)) }
        }
    }
}
