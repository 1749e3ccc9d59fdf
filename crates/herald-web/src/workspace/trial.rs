//! Trying a saved tool: a field for each argument, and what came of it.

use herald_api::{
    CallResult, CustomTool, ParamType, RenderedRequest, ToolParam, ToolState, ToolTested,
};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::parts::{as_text, code_area, laid_out, long_text};
use super::standing;
use crate::controls::{card, field, select};
use crate::words::grouped;

pub(super) fn panel(tool: Option<&CustomTool>, sending: &str) -> Markup {
    let Some(tool) = tool else {
        return card(
            "Test",
            "Save it first. You can then preview its request here, and send it.",
            html! {},
        );
    };
    let fields = html! {
        p.notice.is-warning.unsaved { "Your changes are not saved, so a test leaves them out." }
        form #trial.stack novalidate data-tool=(tool.name) data-revision=(tool.revision)
            data-approved[tool.state == ToolState::Enabled] {
            @for param in &tool.definition.params { (argument(param)) }
            div.row {
                button.button { "Preview" }
                button.button.is-primary value="send" { (sending) }
                span.soft.while-busy { "Waiting…" }
            }
        }
        div #trial-outcome.stack data-kept aria-live="polite" {}
    };
    card("Test", "Tries the tool as it is saved. Preview sends nothing.", fields)
}

fn argument(param: &ToolParam) -> Markup {
    let name = format!("args.{}", param.name);
    let default = param.default.as_ref().map(as_text);
    let booleans = (param.kind == ParamType::Boolean).then(|| vec![json!(true), json!(false)]);
    let control = match param.choices.clone().or(booleans) {
        Some(choices) => {
            let absent = default.map_or("Not given".to_owned(), |it| format!("Default: {it}"));
            let choices = choices.iter().map(as_text).map(|text| (json!(text), text));
            let options: Vec<_> = [(Value::Null, absent)].into_iter().chain(choices).collect();
            select(&name, &options, &Value::Null)
        }
        None => code_area(&name, "", &default.unwrap_or_else(|| param.kind.to_string()), None),
    };
    let label = format!("{}{}", param.name, if param.required { "" } else { " (optional)" });
    html! { div data-key=(param.name) { (field(&label, &param.description, control)) } }
}

pub(crate) fn outcome(ToolTested { request, result, .. }: &ToolTested) -> Markup {
    html! {
        @if let Some(result) = result { (answer(result)) }
        div.stack data-key="request" {
            h3 { "Request" @if result.is_none() { span.soft { ", not sent" } } }
            (long_text("Request", &written(request)))
        }
    }
}

fn answer(result: &CallResult) -> Markup {
    html! {
        div.stack data-key="result" role="group" aria-label="Result" {
            div.row {
                h3 { "Result" }
                (standing::outcome(&result.outcome))
                span.soft.pushed {
                    @if let Some(status) = result.status { "HTTP " (status) " · " }
                    (grouped(result.duration_ms)) " ms"
                }
            }
            @if let Some(error) = &result.error { p.error { (error) } }
            @if let Some(body) = &result.body { (long_text("Response body", &laid_out(body))) }
            @if let Some(note) = &result.note { p.field-help { (note) } }
        }
    }
}

fn written(RenderedRequest { method, url, headers, body, .. }: &RenderedRequest) -> String {
    let headers = headers.iter().map(|header| format!("{}: {}", header.name, header.value));
    let body = body.iter().map(|body| format!("\n{body}"));
    [format!("{method} {url}")]
        .into_iter()
        .chain(headers)
        .chain(body)
        .collect::<Vec<_>>()
        .join("\n")
}
