//! Custom tools: the list of those whose request someone wrote or imported.

use herald_api::CustomTool;
use herald_api::person::Page;
use maud::{Markup, html};

use super::parts::heading;
use super::{Scope, review, standing};
use crate::controls::empty;
use crate::icon::icon;

pub(super) fn view(scope: &Scope<'_>) -> Markup {
    let own: Vec<_> = scope.tools.iter().filter(|it| !it.definition.is_alert()).collect();
    let new = scope.href(Page::Tools, &[("new", "http")]);
    let adding = html! { a.button.is-primary href=(new) { (icon("plus")) "New tool" } };
    let summary = "HTTP requests that agents can make without ever seeing the credentials.";
    html! {
        (heading("Custom tools", summary, html! { @if !own.is_empty() { (adding) } }))
        (review::requests(&scope.tools, scope))
        @for (id, batch) in review::batches(&scope.tools) { (unfinished_import(id, &batch, scope)) }
        @if own.is_empty() {
            (empty("wrench", "No custom tools yet", html! {
                p { "Describe one request of an API, and agents can call it by name." }
                div.row { (adding) a.button href=(scope.href(Page::Workspace, &[])) { "Import from OpenAPI" } }
            }))
        } @else {
            ul.plain-list.rows aria-label="Tools" {
                @for tool in own { li.listed data-key=(tool.name) { (link(tool, scope)) } }
            }
        }
    }
}

/// Most of a row, which leads to the tool's form.
pub(super) fn link(tool: &CustomTool, scope: &Scope<'_>) -> Markup {
    html! {
        a.listed-link href=(scope.tool_href(tool)) {
            span.entry-words {
                span.entry-title { bdi { (tool.definition.label) } " " (standing::badges(tool)) }
                span.field-help { (standing::destination(tool)) }
            }
            (standing::usage(tool, scope))
        }
    }
}

fn unfinished_import(id: &str, batch: &[&CustomTool], scope: &Scope<'_>) -> Markup {
    let drafts = review::drafts(batch);
    let lacks_secrets = drafts.iter().any(|it| standing::missing_secrets(it).next().is_some());
    html! {
        @if drafts.len() > 1 && drafts.iter().all(|it| it.request.is_none()) {
            div.notice data-key=(id) {
                (icon("file-up"))
                p { (drafts.len()) " tools that were imported with " code { (drafts[0].name) } " are drafts." }
                span.pushed.row {
                    @if lacks_secrets { a.button href=(scope.href(Page::Workspace, &[])) { "Enter secrets" } }
                    (review::opening("Enable all", drafts[0], true))
                }
            }
        }
    }
}
