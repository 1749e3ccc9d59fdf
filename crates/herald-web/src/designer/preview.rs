//! The pane that shows the banner. `preview.js` draws into it.

use maud::{Markup, html};
use serde_json::json;

use super::desk::Desk;
use super::parts::{segments, zoom};
use super::{fields, issues};
use crate::button::Button;
use crate::icon::icon;

pub(super) fn view(desk: &Desk) -> Markup {
    let state = &desk.state;
    let data = [(json!(false), "Sample"), (json!(true), "Last real")];
    let looks = [(json!("light"), "Light"), (json!("dark"), "Dark"), (json!("both"), "Both")];
    html! {
        section.preview-pane.is-blank[state.areas.is_empty()] aria-label="Preview" data-pane="preview" {
            div.toolbar {
                (segments("Data", "usesLast", &data, &json!(state.uses_last)))
                (segments("Appearance", "appearance", &looks, &json!(state.appearance)))
                (presence(desk))
                div.row.pushed {
                    (issues::counter(desk))
                    (Button::commanding("Send test", "send-test").icon("send").disabled_if(state.is_sending))
                }
            }
            div #desktops data-kept tabindex="0" role="group" aria-label="The banner" {
                @for appearance in ["light", "dark"] {
                    div.desktop data-appearance=(appearance) hidden {
                        img alt={ "The banner, " (appearance) } draggable="false" hidden;
                    }
                }
            }
            div.toolbar.preview-note { p.field-help { (note(desk)) } (zoom("preview")) }
        }
    }
}

fn note(desk: &Desk) -> &'static str {
    match (&desk.outcome, desk.state.uses_last) {
        (None, _) => "The preview waits until the errors are put right.",
        _ if desk.state.areas.is_empty() => "Drag a component or a field onto the grid to begin.",
        (_, true) if desk.seen.is_empty() => "This app has sent nothing yet, so this is a sample.",
        (_, true) => "The newest notification of this app.",
        (_, false) => "A sample. It shows every declared action; a real one shows those it names.",
    }
}

/// Lets the person see the banner without some of its fields.
fn presence(desk: &Desk) -> Markup {
    let (names, absent) = (fields::omissible(&desk.tokens), &desk.state.absent);
    let missing = names.iter().filter(|name| absent.contains(name)).count();
    html! {
        details.menu.opens-right #presence {
            summary.button {
                span { "Fields" }
                @if missing > 0 { span.status.is-accent { (missing) " absent" } }
                (icon("chevron-down"))
            }
            div.menu-entries {
                @for name in &names {
                    label.tick data-key=(name) {
                        input type="checkbox" data-present=(json!([name])) checked[!absent.contains(name)];
                        code { (name) }
                    }
                }
                @if names.is_empty() { p.tick.soft { "The template reads no fields yet." } }
                hr;
                (Button::commanding("All present", "all-present").disabled_if(absent.is_empty()))
            }
        }
    }
}
