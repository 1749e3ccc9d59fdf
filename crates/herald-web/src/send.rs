//! Quick send: one notification, from a form.

use herald_api::person::{DescribeMachine, Machine, Page};
use herald_api::{AppId, Error, support};
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::button::{Button, Look};
use crate::compose::{self, text};
use crate::controls::{card, field, labelled_menu};
use crate::faces::Faces;
use crate::icon::icon;
use crate::visit::Visit;

const UNSET: &str = "Default";

/// Each with its name in `send/snippets.js`.
const LANGUAGES: [(&str, &str); 4] =
    [("curl", "curl"), ("python", "Python"), ("node", "Node"), ("herald", "herald command")];

/// As the page's address has it.
#[derive(Deserialize)]
pub(crate) struct Address {
    app: Option<AppId>,
}

pub(crate) async fn view(visit: &Visit<'_>, Address { app }: Address) -> Result<Markup, Error> {
    let (faces, machine) = (Faces::load(visit).await?, visit.call(DescribeMachine {}).await?);
    let blank = Value::Null;
    let fields = html! {
        (identity(app.as_ref()))
        (compose::content("", &blank))
        (compose::buttons("", &blank))
        (compose::metadata())
        (compose::behaviour(UNSET, &blank, compose::stay_on_screen(UNSET)))
        (compose::look("For a banner that is not drawn by a grid template.", &blank))
    };
    Ok(html! {
        form.send #compose novalidate autocomplete="off" data-kept data-files=(files(&machine)) {
            div.compose-heading {
                h1 { "Quick send" }
                (Button::commanding("Clear", "clear").look(Look::Quiet).icon("eraser"))
                a.button #design href=(Page::Designer.path()) { (icon("layout-template")) "Design template" }
            }
            (compose::workbench(fields, html! {}, commands()))
        }
        datalist #apps { @for face in &faces.all { option value=(face.app) { (face.name) } } }
        (naming())
    })
}

/// Where a copied snippet finds the daemon.
fn files(Machine { token_file, .. }: &Machine) -> Value {
    json!({
        "folder": token_file.parent(),
        "port": token_file.with_file_name(support::PORT_FILE),
        "token": token_file,
    })
}

fn identity(app: Option<&AppId>) -> Markup {
    let app = html! {
        input name="app" value=[app] list="apps" placeholder="Type or pick one" autocapitalize="off"
            spellcheck="false" data-missing="choose an app to send as";
    };
    let fields = html! {
        div.side-by-side {
            (field("App", "", app))
            (field("Template", "", html! { select name="template" data-optional { option value="" { (UNSET) } } }))
            (field("Id", "", text("id", &Value::Null, "A new one")))
        }
    };
    card("Notification", "Sending an id again replaces its banner.", fields)
}

fn commands() -> Markup {
    let languages = html! {
        @for (language, label) in LANGUAGES {
            button.button type="button" data-language=(language) data-needs-valid { (label) }
        }
    };
    html! {
        (labelled_menu("Copy as", languages))
        button.button type="button" data-command="name-template" data-needs-valid { "Save as template" }
        button.button.is-primary.pushed type="button" data-command="send" data-needs-valid
            title="Ctrl+Enter" aria-keyshortcuts="Control+Enter Meta+Enter" { (icon("send")) "Send now" }
    }
}

fn naming() -> Markup {
    html! {
        dialog #naming aria-labelledby="naming-title" data-kept {
            h2 #naming-title { "Save as template" }
            p { "Placeholders stay as you typed them. The id and the metadata are left out." }
            form novalidate autocomplete="off" {
                (field("Name", "", html! { input name="name"; }))
                div.dialog-buttons {
                    (Button::commanding("Cancel", "cancel-naming"))
                    button.button.is-primary { "Save" }
                }
            }
        }
    }
}
