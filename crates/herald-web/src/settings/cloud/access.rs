//! Connecting agents, and shutting them out.

use herald_api::person::{DecideConsent, ListConsents, Page};
use herald_api::relay::{CloudApp, ConsentRequest, ConsentStatus, Decision};
use herald_api::{
    AgentKey, AgentKeyKind, Error, GetRelayInstructions, InstructedClient, ListReplySubscriptions,
    RelayStatus, RemoveReplySubscription, ReplySubscription, RevokeAgentKey,
};
use maud::{Markup, html};

use crate::button::{Button, Look};
use crate::controls::{Tone, entry, field, section, status};
use crate::shell;
use crate::visit::Visit;
use crate::words::counted;

const CLIENTS: [(InstructedClient, &str); 4] = [
    (InstructedClient::ChatGpt, "ChatGPT"),
    (InstructedClient::Claude, "Claude"),
    (InstructedClient::Codex, "Codex"),
    (InstructedClient::Device, "No browser"),
];

/// A part that the relay fails to give says so, and the rest still show.
pub(super) async fn sections(relay: &RelayStatus, visit: &Visit<'_>) -> Markup {
    let or_why = |part: Result<Markup, Error>| {
        part.unwrap_or_else(|error| html! { p.entry.error { (error.sentence()) } })
    };
    let of_kind =
        |kind| Vec::from_iter(relay.keys.iter().filter(|it| it.is_active() && it.kind == kind));
    html! {
        (section("Connect an agent", or_why(instructions(visit).await)))
        (section("Connector approvals", or_why(connectors(&of_kind(AgentKeyKind::OAuth), visit).await)))
        (section("Agent keys", keys(&of_kind(AgentKeyKind::Static), visit)))
        (section("Reply subscriptions", or_why(subscriptions(visit).await)))
    }
}

async fn instructions(visit: &Visit<'_>) -> Result<Markup, Error> {
    let mut buttons = Vec::new();
    for (client, name) in CLIENTS {
        buttons
            .push(Button::copying(name, visit.call(GetRelayInstructions::new(client)).await?.text));
    }
    Ok(entry(html! { "Instructions" }, html! {}, html! { @for button in buttons { (button) } }))
}

async fn connectors(approved: &[&AgentKey], visit: &Visit<'_>) -> Result<Markup, Error> {
    let mut asking = visit.call(ListConsents {}).await?.consents;
    asking.retain(|request| request.status == ConsentStatus::Pending);
    Ok(html! {
        @for request in &asking {
            div data-key=(request.id) role="group" aria-label=(request.client_name) { (consent(request)) }
        }
        @for connector in approved { (key(connector, visit)) }
        @if asking.is_empty() && approved.is_empty() {
            p.entry.soft { "Add the connector URL to an app, and its request appears here and as a banner." }
        }
    })
}

fn consent(request: &ConsentRequest) -> Markup {
    let deciding = |label, decision| {
        Button::calling(label, &DecideConsent { id: request.id.clone(), decision })
    };
    let detail = html! {
        @if let Some(code) = &request.user_code { "It must be showing you " code { (code) } }
        @else { "It signs in through " code { (request.redirect_host) } }
        ". To approve on the relay's page instead, type " code.approval-code { (request.code) } "."
    };
    entry(
        html! { bdi { (request.client_name) } " " (status(Tone::Accent, "Asking")) },
        detail,
        html! { (deciding("Approve", Decision::Approve).look(Look::Primary).guarded()) (deciding("Deny", Decision::Deny)) },
    )
}

fn keys(keys: &[&AgentKey], visit: &Visit<'_>) -> Markup {
    let name =
        html! { input name="name" placeholder="ci-bot" autocomplete="off" spellcheck="false"; };
    html! {
        @for it in keys { (key(it, visit)) }
        form #new-agent-key.with-buttons novalidate {
            (field("New key", "For one agent. It is shown once.", name))
            div.row {
                select name="client" aria-label="Kind of agent" {
                    option value="other" { "Other" } option value="claude" { "Claude" } option value="codex" { "Codex" }
                }
                button.button { "Create" }
            }
        }
    }
}

fn key(key: &AgentKey, visit: &Visit<'_>) -> Markup {
    let (app, when) = (CloudApp::id_for(&key.name), |at| visit.moment(at));
    let detail = html! {
        code { (app) } " · Added " (when(key.created_at)) " · "
        @if let Some(at) = key.last_used_at { "Last used " (when(at)) } @else { "Never used" }
    };
    let revoke = Button::calling("Revoke", &RevokeAgentKey::new(&key.id))
        .look(Look::Danger)
        .confirming(format!("Revoke {}?", key.label()), "It is shut out at once, and for good.");
    let buttons = html! { a.button href=(shell::href(Page::Designer, &[("app", &app)])) { "Design its banner" } (revoke) };
    html! { div data-key=(key.id) role="group" aria-label=(key.label()) { (entry(html! { bdi { (key.label()) } }, detail, buttons)) } }
}

async fn subscriptions(visit: &Visit<'_>) -> Result<Markup, Error> {
    let all = visit.call(ListReplySubscriptions::default()).await?.subscriptions;
    let row = |ReplySubscription { id, host, key, pending, .. }: &ReplySubscription| {
        entry(
            html! { bdi { (key.display_name) } },
            html! { code { (host) } @if *pending > 0 { " · " (counted(*pending, "event waits", "events wait")) } },
            html! { (Button::calling("End", &RemoveReplySubscription::new(id)).look(Look::Danger)) },
        )
    };
    Ok(html! {
        @for subscription in &all { div data-key=(subscription.id) { (row(subscription)) } }
        @if all.is_empty() { p.entry.soft { "An agent's platform can subscribe, to be woken when you reply. None has." } }
    })
}
