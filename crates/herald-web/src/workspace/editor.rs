//! One tool, of either kind: its state, its form, and the panel that tests it.

use herald_api::person::Page;
use herald_api::{
    CustomTool, DeleteTool, DisableTool, Error, ListAlertTemplates, ToolDefinition, ToolState,
};
use maud::{Markup, html};
use serde_json::json;

use super::parts::warning;
use super::{Address, Scope, alert_form, builder, review, standing, trial};
use crate::button::{Button, Look};
use crate::controls::{back, field};
use crate::shell::name_and_icon;

pub(super) async fn view(scope: &Scope<'_>) -> Result<Markup, Error> {
    let Address { page, edit, new, .. } = &scope.address;
    let tool = edit.as_deref().and_then(|name| scope.tool(name));
    let kind = tool.map(|it| &it.definition.kind).or(new.as_ref());
    let templates = scope.visit.call(ListAlertTemplates::default()).await?.templates;
    let template = templates.iter().find(|it| Some(&it.id) == kind);
    let (title, fields) = match template {
        Some(it) => (format!("New {} alert", it.label), alert_form::fields(it, tool, scope)),
        None => ("New tool".to_owned(), builder::fields(tool, edit.as_deref())),
    };
    let taken: Vec<_> = scope.tools.iter().map(|it| &it.name).collect();
    let discard = html! { (Button::commanding("Discard my changes", "discard-edits")) };
    Ok(html! {
        (back(name_and_icon(*page).0, &scope.href(*page, &[])))
        @if let Some(tool) = tool { (heading(tool, scope)) } @else { h1 { (title) } }
        (review::requests(tool, scope))
        // The form stays, with whatever has been typed in it.
        @if let (Some(name), None) = (edit, tool) {
            (warning(html! { "There is no tool named " code { (name) } ". Saving makes it, as a draft." }, html! {}))
        }
        div #changed-elsewhere data-key="changed" hidden {
            (warning(html! { "This tool has changed since you began. Saving replaces that change." }, discard))
        }
        div.tool-editor {
            form #tool.stack novalidate data-revision=[tool.map(|it| it.revision)] data-taken=(json!(taken)) {
                (fields)
                (saving(edit.is_some(), tool))
            }
            (trial::panel(tool, if *page == Page::Alerts { "Send a test" } else { "Send" }))
        }
    })
}

fn heading(tool: &CustomTool, scope: &Scope<'_>) -> Markup {
    let delete = Button::calling("Delete", &DeleteTool::new(scope.id(), &tool.name))
        .look(Look::Danger)
        .confirming(
            format!("Delete {}?", tool.name),
            "Its secrets go with it. Its audit entries stay.",
        )
        .leading_to(scope.href(scope.address.page, &[]));
    html! {
        div.page-heading {
            div {
                div.row { h1 { bdi { (tool.definition.label) } } (standing::badges(tool)) }
                p.soft { (standing::destination(tool)) }
            }
            div.row {
                @if tool.state == ToolState::Enabled {
                    (Button::calling("Disable", &DisableTool::new(scope.id(), &tool.name)))
                } @else {
                    (review::opening("Enable", tool, false))
                }
                a.button href=(scope.href(Page::Activity, &[("tool", &tool.name)])) { "Activity" }
                (delete)
            }
        }
    }
}

/// Return presses the first button, which must not be the one that enables.
fn saving(is_existing: bool, tool: Option<&CustomTool>) -> Markup {
    html! {
        div.save-bar {
            span.soft.unsaved { "Unsaved changes" }
            @if tool.is_some_and(|it| it.request.is_some()) {
                span.soft { "Saving cancels the request that waits." }
            }
            @if is_existing {
                button.button.is-primary { "Save" }
            } @else {
                button.button { "Save as draft" }
                button.button.is-primary value="enable" { "Save and enable" }
            }
        }
    }
}

/// The fields that every tool has. `is_fixed` once the name is a tool's.
pub(super) fn names(name: &str, is_fixed: bool, definition: &ToolDefinition) -> Markup {
    let label = html! { input name="label" value=(definition.label) autocomplete="off"; };
    let name = html! {
        input.is-code name="name" value=(name) readonly[is_fixed] placeholder="create_ticket"
            autocomplete="off" autocapitalize="none" spellcheck="false";
    };
    let description =
        html! { textarea name="description" rows="2" { "\n" (definition.description) } };
    html! {
        div.side-by-side {
            (field("Integration name", "What you see here.", label))
            (field("Tool name", "What agents call. It is fixed once saved.", name))
        }
        (field("Description", "Tells an agent what it does, and when to call it.", description))
    }
}
