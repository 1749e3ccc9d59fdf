//! Importing an OpenAPI document. The script keeps the document, and fills the picker.

use herald_api::{OpenApiImported, limits};
use maud::{Markup, html};

use super::parts::{code_input, private_addresses};
use crate::button::Button;
use crate::controls::{card, field};
use crate::icon::icon;
use crate::words::counted;

pub(super) fn form() -> Markup {
    let help = "Each operation that you choose becomes a draft tool. OpenAPI 3, as JSON or YAML.";
    html! {
        div.stack data-key="import" data-kept {
            form #import novalidate data-largest=(limits::OPENAPI_DOCUMENT) {
                (card("Import from OpenAPI", help, source()))
            }
            form #picker novalidate hidden data-most=(limits::TOOLS) { (card("Choose operations", "", picker())) }
            div #import-report role="status" {}
        }
    }
}

fn source() -> Markup {
    let text = html! { textarea.is-code name="spec" rows="3" spellcheck="false" {} };
    let base = code_input("baseURL", "", "https://api.example.com");
    html! {
        div.row {
            label.button.file-button {
                (icon("file-up")) "Choose a file" input #import-file.unseen type="file" accept=".json,.yaml,.yml";
            }
            span #import-file-name.soft.clipped {}
        }
        (field("Or paste the document", "", text))
        div.side-by-side {
            (field("Base URL (optional)", "In place of the document's own servers.", base))
            (field("Prefix (optional)", "Starts each tool's name.", code_input("prefix", "", "shop_")))
        }
        (private_addresses(false))
        div.row { button.button.is-primary { "List operations" } span.soft.while-busy { "Reading…" } }
    }
}

fn picker() -> Markup {
    html! {
        div.row {
            input #picker-filter type="search" aria-label="Filter operations" autocomplete="off"
                placeholder="Filter by name, path or tag";
            (Button::commanding("Select matches", "pick-matches"))
            (Button::commanding("Select none", "pick-none"))
        }
        ul #operations.plain-list tabindex="0" aria-label="Operations" {}
        template {
            li { label.tick {
                input type="checkbox";
                span.entry-words { span { code {} " " span.status {} } span.field-help {} }
            } }
        }
        p #picker-rest.field-help {}
        div.row { button #import-chosen.button.is-primary { "Import" } span #picker-count.soft role="status" {} }
    }
}

pub(crate) fn report(
    OpenApiImported { created, skipped, warnings, .. }: &OpenApiImported,
) -> Markup {
    let title = format!("Imported {}", counted(created.len() as u64, "tool", "tools"));
    let details = html! {
        @if !created.is_empty() { p { code { (created.join(", ")) } } }
        @if !skipped.is_empty() {
            h3 { "Skipped" }
            ul.remarks { @for it in skipped { li { code { (it.id) } ": " (it.reason) } } }
        }
        @if !warnings.is_empty() {
            h3 { "Warnings" }
            ul.remarks { @for warning in warnings { li { (warning) } } }
        }
    };
    card(&title, "", details)
}
