//! The audit log, newest first.

use herald_api::person::Page;
use herald_api::{AuditEntry, AuditEvent, Error, ListAudit};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::parts::{laid_out, long_text, options};
use super::standing::{self, OUTCOMES};
use super::{Address, Scope};
use crate::controls::{Tone, empty, select, status};
use crate::paging::Trail;
use crate::words::{counted, grouped};

const PAGE_SIZE: usize = 30;

pub(super) async fn view(scope: &Scope<'_>) -> Result<Markup, Error> {
    let address = &scope.address;
    let trail = Trail::of(address.pages.as_deref());
    let outcome = address.outcome.clone().filter(|word| OUTCOMES.iter().any(|it| it.0 == word));
    let mut request = ListAudit::new(scope.id());
    (request.tool, request.outcome) = (address.tool.clone(), outcome.clone().map(Into::into));
    (request.before, request.limit) = (trail.before(), Some(PAGE_SIZE + 1));
    let mut entries = scope.visit.call(request).await?.items;
    let next = (entries.len() > PAGE_SIZE).then(|| entries[PAGE_SIZE - 1].id);
    entries.truncate(PAGE_SIZE);

    if entries.is_empty() && address.tool.is_none() && outcome.is_none() && trail.before().is_none()
    {
        let next = html! {
            p { "Calls and changes are listed here once there is a tool." }
            a.button.is-primary href=(scope.href(Page::Tools, &[("new", "http")])) { "Build a tool" }
        };
        return Ok(empty("chart-column", "Nothing has happened yet", next));
    }
    Ok(html! {
        (filters(scope, outcome.as_deref()))
        @if entries.is_empty() {
            (empty("search", "Nothing matches", html! {
                a.button href=(scope.href(Page::Activity, &[])) { "Show everything" }
            }))
        } @else {
            ul.plain-list.rows aria-label="Audit log" {
                @for entry in &entries { li.audited data-key=(entry.id) { (row(entry, scope)) } }
            }
        }
        (trail.links("the audit log", next, |pages| Address { pages, ..address.clone() }.href()))
    })
}

fn filters(scope: &Scope<'_>, outcome: Option<&str>) -> Markup {
    let or_all = |label: &str, some| [vec![(Value::Null, label.to_owned())], some].concat();
    let tools = or_all("All tools", options(scope.tools.iter().map(|it| (&*it.name, &*it.name))));
    let outcomes = or_all("All outcomes", options(OUTCOMES));
    html! {
        form.row.audit-filters data-filters {
            h2 { "Audit log" }
            label { span.unseen { "Tool" } (select("tool", &tools, &json!(scope.address.tool))) }
            label { span.unseen { "Outcome" } (select("outcome", &outcomes, &json!(outcome))) }
        }
    }
}

fn row(entry: &AuditEntry, scope: &Scope<'_>) -> Markup {
    let line = html! {
        span.entry-words {
            span.entry-title {
                (deed(entry))
                @if let Some(tool) = &entry.tool { " " code { (tool) } }
                @if let Some(outcome) = &entry.outcome { " " (standing::outcome(outcome)) }
                @if entry.test == Some(true) { " " (status(Tone::Neutral, "Test")) }
            }
            span.field-help {
                "By " (standing::actor(&entry.actor))
                @if let Some(detail) = &entry.detail { " · " bdi { (detail) } }
            }
        }
        time.usage datetime=(entry.at) { (scope.moment(entry.at)) }
    };
    html! {
        @if entry.event == AuditEvent::Call {
            details { summary.entry { (line) } div.entry-more { (call(entry)) } }
        } @else {
            div.entry { (line) }
        }
    }
}

fn deed(entry: &AuditEntry) -> &str {
    match &entry.event {
        AuditEvent::Call => "Called",
        AuditEvent::Create => "Created",
        AuditEvent::Update => "Changed",
        AuditEvent::Delete => "Deleted",
        AuditEvent::Enable => "Enabled",
        AuditEvent::Disable => "Disabled",
        AuditEvent::Deny if entry.tool.is_some() => "Denied a request for",
        AuditEvent::Deny => "Denied a request",
        AuditEvent::Secret => "Changed the secrets of",
        AuditEvent::Key => "Gateway key",
        AuditEvent::Webhook => "Webhook",
        other => other.as_str(),
    }
}

fn call(entry: &AuditEntry) -> Markup {
    let target = entry.method.as_ref().zip(entry.origin.as_ref());
    let facts = [
        target.map(|(method, origin)| format!("{method} {origin}")),
        entry.status.map(|status| format!("HTTP {status}")),
        entry.attempts.filter(|it| *it != 1).map(|attempts| match attempts {
            0 => "not sent".to_owned(),
            _ => format!("{attempts} attempts"),
        }),
        entry.duration_ms.map(|it| format!("{} ms", grouped(it))),
        entry.response_bytes.map(|it| counted(it as u64, "byte back", "bytes back")),
        entry.revision.map(|it| format!("revision {it}")),
    ];
    html! {
        p.field-help { (facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")) }
        @if let Some(arguments) = &entry.args { (long_text("Arguments", &laid_out(arguments))) }
    }
}
