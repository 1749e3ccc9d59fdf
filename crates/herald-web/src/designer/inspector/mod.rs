//! The pane that edits the selected cell, the template or its actions.

mod actions;
mod buttons;
mod cell;
mod follow_up;
mod media;
mod template;
mod text;

use maud::{Markup, html};
use serde_json::json;

use super::desk::Desk;
use super::parts::segments;

pub(super) fn view(desk: &Desk) -> Markup {
    let tabs =
        [(json!("cell"), "Cell"), (json!("template"), "Template"), (json!("actions"), "Actions")];
    let tab = desk.state.tab.as_str();
    html! {
        aside.inspector aria-label="Inspector" {
            div.toolbar { (segments("Inspector tab", "tab", &tabs, &json!(tab))) }
            div #properties data-key=(tab) {
                @match tab {
                    "template" => (template::view(desk)),
                    "actions" => (actions::view(desk)),
                    _ => (cell::view(desk)),
                }
            }
        }
    }
}
