//! The small pieces that the Designer's panes share.

use herald_api::Document;
use herald_api::person::DrawDraft;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::path::Change;
use crate::button::{Button, route};
use crate::icon::icon;

/// A button that makes these changes to the draft.
pub(super) fn changing(label: impl Into<String>, changes: &[Change]) -> Button {
    Button::commanding(label, "change").with(changes)
}

/// A part of a pane that can be folded away.
pub(super) fn group(title: &str, is_open: bool, content: Markup) -> Markup {
    html! {
        details.fold data-key=(title) open[is_open] {
            summary { (icon("chevron-right")) (title) }
            div.fold-content { (content) }
        }
    }
}

pub(super) fn hint(words: &str) -> Markup {
    html! { p.field-help { (words) } }
}

/// Sets one of the page's options, which are no part of the draft.
pub(super) fn segments(
    label: &str,
    option: &str,
    choices: &[(Value, &str)],
    chosen: &Value,
) -> Markup {
    html! {
        div.segments role="radiogroup" aria-label=(label) data-key=(option) {
            @for (value, name) in choices {
                label {
                    input type="radio" name=(option) data-option value=(value) checked[value == chosen];
                    (name)
                }
            }
        }
    }
}

/// `zoom.js` obeys it, and writes the percentage.
pub(super) fn zoom(pane: &str) -> Markup {
    let step = |verb: &str, by: i8| {
        Button::commanding(format!("Zoom the {pane} {verb}"), "zoom").with((pane, by))
    };
    html! {
        div.zoom {
            (step("out", -1).only_icon("zoom-out", "Ctrl+−"))
            button.button.is-quiet type="button" title="Reset the zoom" data-command="zoom"
                data-body=(json!([pane, 0])) data-zoom-of=(pane) data-kept { "100%" }
            (step("in", 1).only_icon("zoom-in", "Ctrl++"))
        }
    }
}

/// One component on a card of its own, drawn by the banners' renderer.
pub(super) fn specimen(
    mut template: Document,
    component: &Value,
    width: u16,
    uses_last: bool,
) -> Markup {
    let grid = json!({"rowSizes": ["auto"], "colSizes": ["fill"], "width": width, "padding": 10});
    let is_animation = component["type"] == "lottie";
    let align = if is_animation { "center" } else { "leading" };
    template.insert("grid".to_owned(), grid);
    template.insert(
        "cells".to_owned(),
        json!([{"row": 0, "col": 0, "align": align, "component": component}]),
    );
    let trial = json!({"template": template, "usesLast": uses_last, "absent": []});
    html! {
        img.specimen alt="" draggable="false" data-picture=(route::<DrawDraft>()) data-themed
            data-body=(json!({"trial": trial, "scale": 2, "inMotion": is_animation}));
    }
}

/// A value as a text field shows it.
pub(super) fn typed(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
