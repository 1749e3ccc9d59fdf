//! Alerts: the ready-made tools, and a switch for every tool of the workspace.

use herald_api::person::Page;
use herald_api::{AlertTemplate, CustomTool, Error, ListAlertTemplates, ToolState};
use maud::{Markup, html};
use serde_json::json;

use super::parts::heading;
use super::{Scope, review, tools};
use crate::controls::section;
use crate::icon::icon;

pub(super) async fn view(scope: &Scope<'_>) -> Result<Markup, Error> {
    let templates = scope.visit.call(ListAlertTemplates::default()).await?.templates;
    let (alerts, own): (Vec<_>, Vec<_>) =
        scope.tools.iter().partition(|it| it.definition.is_alert());
    let summary =
        "Ready-made tools with which an agent reaches you in a chat, on your phone or on call.";
    Ok(html! {
        (heading("Alerts", summary, html! {}))
        (review::requests(&scope.tools, scope))
        (switches("Your alerts", &alerts, scope))
        section.settings-section data-key="gallery" {
            h2 { @if alerts.is_empty() { "Choose a service to add your first alert" } @else { "Add an alert" } }
            ul.plain-list.gallery { @for template in &templates { li { (tile(template, scope)) } } }
        }
        (switches("Custom tools", &own, scope))
    })
}

fn tile(AlertTemplate { id, label, .. }: &AlertTemplate, scope: &Scope<'_>) -> Markup {
    // A template's own description is written for the agent.
    let (symbol, hue, blurb) = match id.as_str() {
        "slack" => ("hash", 3, "Post to a channel"),
        "discord" => ("message-circle", 0, "Post to a channel"),
        "telegram" => ("send", 5, "Message a chat"),
        "teams" => ("users", 3, "Post to a channel"),
        "ntfy" => ("bell", 2, "Push to your phone"),
        "pushover" => ("smartphone", 0, "Push to your phone"),
        "pagerduty" => ("siren", 4, "Page whoever is on call"),
        _ => ("webhook", 7, "Post to your own service"),
    };
    html! {
        a.card href=(scope.href(Page::Alerts, &[("new", id)])) {
            span.gallery-icon data-hue=(hue) { (icon(symbol)) }
            span.entry-words { span.entry-title { (label) } " " span.field-help { (blurb) } }
        }
    }
}

fn switches(title: &str, all: &[&CustomTool], scope: &Scope<'_>) -> Markup {
    let rows = html! {
        @for tool in all {
            div.listed data-key=(tool.name) {
                (tools::link(tool, scope))
                input.switch type="checkbox" role="switch" checked[tool.state == ToolState::Enabled]
                    aria-label=(tool.name) data-command="switch-tool" data-body=(json!(review::of(tool, false)));
            }
        }
    };
    html! { @if !all.is_empty() { (section(title, rows)) } }
}
