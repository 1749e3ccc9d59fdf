//! The questions that have more than two answers.

use herald_api::AppId;
use herald_api::person::BundleContents;
use maud::{Markup, html};
use serde_json::json;

use super::desk::Desk;
use crate::button::{Button, Look};
use crate::faces::Faces;

pub(super) fn unsaved() -> Markup {
    let answer = |label, answer| Button::commanding(label, "answer").with(answer);
    html! {
        dialog #unsaved data-key="unsaved" aria-labelledby="unsaved-title" {
            h2 #unsaved-title { "Save your changes?" }
            p { "They are lost otherwise." }
            div.dialog-buttons {
                (answer("Cancel", "cancel"))
                (answer("Discard", "discard").look(Look::Danger))
                (answer("Save", "save").look(Look::Primary))
            }
        }
    }
}

pub(super) fn import(desk: &Desk, faces: &Faces) -> Markup {
    html! {
        dialog #import data-key="import" aria-labelledby="import-title" {
            @if let Some(bundle) = &desk.state.bundle {
                @let BundleContents { app, name, animations } = bundle;
                h2 #import-title { "Import “" (name) "”" }
                p {
                    "Made for " b { (faces.name(app)) } ", with "
                    @if animations.is_empty() { "no animations." } @else { "these animations: " (animations.join(", ")) "." }
                }
                (destination(&desk.app, &desk.templates, name, faces))
                @if *app != desk.app && !app.as_str().is_empty() {
                    (destination(app, &desk.bundle_neighbours, name, faces))
                }
                div.dialog-buttons { (Button::commanding("Cancel", "answer").with("cancel")) }
            }
        }
    }
}

fn destination(app: &AppId, templates: &[String], name: &str, faces: &Faces) -> Markup {
    let importing = |label, policy| {
        Button::commanding(label, "answer").with(json!({"app": app, "onConflict": policy}))
    };
    let clashes = templates.iter().any(|taken| taken == name);
    html! {
        div.destination role="group" aria-label={ "Into " (faces.name(app)) } {
            div {
                b { "Into " (faces.name(app)) }
                @if clashes { p.field-help { "It has a template of this name." } }
            }
            div.row.pushed {
                @if clashes { (importing("Replace", "replace").look(Look::Danger)) }
                (importing(if clashes { "Keep both" } else { "Import" }, "keepBoth").look(Look::Primary))
            }
        }
    }
}
