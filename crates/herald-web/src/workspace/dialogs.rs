//! The dialogs of a workspace's pages. Scripts fill and open them.

use maud::{Markup, html};

use super::parts::code_input;
use crate::button::{Button, Look};
use crate::controls::{field, shown_once};

pub(super) fn all() -> Markup {
    html! { (new_workspace()) (review()) (moving_secrets()) (shown_once()) }
}

fn closing(label: &str) -> Button {
    Button::commanding(label, "close-dialog")
}

fn new_workspace() -> Markup {
    let id_help = "Lower-case letters, digits and hyphens. It never changes.";
    html! {
        dialog #new-workspace data-kept aria-labelledby="new-workspace-title" {
            h2 #new-workspace-title { "New workspace" }
            p { "It has tools, keys and an Inbox of its own." }
            form.stack novalidate {
                (field("Name", "", html! { input name="name" autocomplete="off"; }))
                (field("Id", id_help, code_input("id", "", "")))
                div.dialog-buttons { (closing("Cancel")) button.button.is-primary { "Create" } }
            }
        }
    }
}

/// Closing comes first, so that it opens at its top with the keyboard on nothing that grants.
fn review() -> Markup {
    html! {
        dialog #review.is-wide data-kept aria-labelledby="review-title" {
            div.dialog-top {
                h2 #review-title { "Review" }
                (closing("Close").only_icon("x", "Decides nothing"))
            }
            p #review-problem.notice.is-warning role="alert" hidden {}
            div #review-terms {}
        }
    }
}

fn moving_secrets() -> Markup {
    let choosing = |label, choice| Button::commanding(label, "close-dialog").with(choice);
    html! {
        dialog #moving-secrets data-kept aria-labelledby="moving-title" {
            h2 #moving-title { "Send its secrets somewhere new?" }
            p { span #moving-detail {} " Move them only if you trust that server with them." }
            div.dialog-buttons {
                (closing("Cancel"))
                (choosing("Erase secrets", "dropSecrets").look(Look::Danger).guarded())
                (choosing("Move secrets", "moveSecrets").look(Look::Primary).guarded())
            }
        }
    }
}
