//! How a tool stands, and how a call ended, by colour and by word.

use herald_api::{Actor, ActorKind, CallOutcome, CustomTool, ToolState};
use maud::{Markup, html};

use super::Scope;
use crate::controls::{Tone, status};
use crate::words::{counted, grouped};

pub(super) const OUTCOMES: [(&str, &str); 9] = [
    ("ok", "OK"),
    ("http_error", "HTTP error"),
    ("invalid_arguments", "Invalid arguments"),
    ("missing_secret", "Missing secret"),
    ("rate_limited", "Rate limited"),
    ("denied", "Denied"),
    ("blocked", "Blocked"),
    ("timeout", "Timed out"),
    ("network_error", "Network error"),
];

pub(super) fn badges(tool: &CustomTool) -> Markup {
    let state = match tool.state {
        ToolState::Enabled => status(Tone::Good, "Enabled"),
        ToolState::Disabled => status(Tone::Neutral, "Disabled"),
        _ => status(Tone::Accent, "Draft"),
    };
    let unset = match missing_secrets(tool).count() {
        0 => None,
        1 => Some("Secret not set".to_owned()),
        count => Some(format!("{count} secrets not set")),
    };
    html! {
        (state)
        @if tool.request.is_some() { " " (status(Tone::Warning, "Waiting for you")) }
        @if let Some(unset) = unset { " " (status(Tone::Bad, &unset)) }
    }
}

/// Those that its request needs. An alert template has slots that it can do without.
pub(super) fn missing_secrets(tool: &CustomTool) -> impl Iterator<Item = &str> {
    let it = &tool.definition;
    let is_needed = move |name: &&str| {
        let placeholder = format!("{{{{{name}}}}}");
        !it.is_alert() || [&it.url].into_iter().chain(&it.body).any(|it| it.contains(&placeholder))
    };
    tool.secrets.iter().filter(|slot| !slot.set).map(|slot| slot.name.as_str()).filter(is_needed)
}

pub(super) fn destination(tool: &CustomTool) -> Markup {
    html! {
        code { (tool.name) } " · " (tool.definition.method) " "
        (tool.origin.as_deref().unwrap_or("to an address that is not set yet"))
    }
}

pub(super) fn usage(tool: &CustomTool, scope: &Scope<'_>) -> Markup {
    html! {
        span.usage {
            @if let Some(last) = tool.usage.last_called_at {
                span {
                    (counted(tool.usage.calls, "call", "calls"))
                    @if tool.usage.failures > 0 { ", " (grouped(tool.usage.failures)) " failed" }
                }
                " " span { "last " (scope.moment(last)) }
            } @else {
                "Never called"
            }
        }
    }
}

pub(super) fn outcome(outcome: &CallOutcome) -> Markup {
    let tone = match outcome {
        CallOutcome::Ok => Tone::Good,
        CallOutcome::Denied | CallOutcome::RateLimited => Tone::Warning,
        _ => Tone::Bad,
    };
    let known = OUTCOMES.iter().find(|(word, _)| *word == outcome.as_str());
    status(tone, known.map_or(outcome.as_str(), |(_, words)| words))
}

/// A caller chooses its own name, so its kind is always said too.
pub(super) fn actor(actor: &Actor) -> Markup {
    html! {
        @match (&actor.kind, &actor.name) {
            (ActorKind::Person, _) => "you",
            (ActorKind::Forwarding, _) => "a forwarding rule",
            (ActorKind::Key, Some(name)) => { "the key “" bdi { (name) } "”" }
            (_, Some(name)) => { "“" bdi { (name) } "” with the API token" }
            (_, None) => "a program with the API token",
        }
    }
}
