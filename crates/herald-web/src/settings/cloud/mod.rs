//! Settings > Cloud: the relay, and who may send through it.

mod access;
mod advanced;
mod phones;

use herald_api::person::{ForgetPairing, HOSTING_GUIDE, ROOT, Reconnect};
use herald_api::{
    DeployRelay, Error, GetRelayStatus, RelayItem, RelaySetupState, RelayStatus, RelayUsage,
    UnpairRelay,
};
use maud::{Markup, html};

use super::{entry, section};
use crate::button::{Button, Look};
use crate::controls::{Tone, field, shown_once, status};
use crate::visit::Visit;
use crate::words::{grouped, in_words};

pub(super) async fn view(visit: &Visit<'_>) -> Result<Markup, Error> {
    let mut relay = visit.call(GetRelayStatus::default()).await?;
    // The link has yet to notice, and each further question would keep the page waiting.
    let is_stalled = relay.online && relay.devices.is_none();
    if is_stalled {
        (relay.online, relay.state) = (false, "Not answering".to_owned());
    }
    Ok(html! {
        h1 { "Cloud" }
        p.soft {
            "Agents that run elsewhere, and your phone, reach this desktop through a relay, which you "
            a href={ (ROOT) "/" (HOSTING_GUIDE) } { "host yourself" } ". Its operator can read what passes through."
        }
        @if relay.paired { (section("Relay", link(&relay, visit))) } @else { (section("Enable relay", joining(&relay))) }
        @if relay.paired { (phones::view(relay.online, visit).await?) }
        @if relay.online { (access::sections(&relay, visit).await) }
        @if let Some(usage) = &relay.setup.usage { (section("Usage today", counters(usage))) }
        @if relay.paired || !relay.log.is_empty() { (section("Last relay items", log(&relay.log, visit))) }
        @if !is_stalled { (advanced::view(&relay, visit).await?) }
        (shown_once())
    })
}

fn joining(relay: &RelayStatus) -> Markup {
    let url = html! {
        input name="relayURL" value=(relay.relay_url) placeholder="https://relay.example.com" autocomplete="off" spellcheck="false";
    };
    let secret =
        html! { input name="pairingSecret" type="password" autocomplete="off" data-optional; };
    let failure =
        relay.setup.message.as_ref().filter(|_| relay.setup.state == RelaySetupState::Error);
    html! {
        form #join novalidate {
            (field("Address", "Of a server that runs herald relay serve.", url))
            (field("Pairing secret", "It prints this when it starts. Empty keeps the one that is set.", secret))
            div.entry {
                div.entry-words { @if let Some(failure) = failure { p.error role="alert" { (failure) } } }
                button.button.is-primary { @if failure.is_some() { "Try again" } @else { "Pair" } }
            }
        }
    }
}

fn link(relay: &RelayStatus, visit: &Visit<'_>) -> Markup {
    let RelayStatus { state, online, setup, .. } = relay;
    let tone = match setup.state {
        _ if *online => Tone::Good,
        RelaySetupState::Connecting | RelaySetupState::Deploying => Tone::Neutral,
        _ => Tone::Warning,
    };
    let detail = html! {
        (setup.message.as_deref().unwrap_or_default())
        @if let Some(at) = relay.last_seen_at.filter(|_| !online) { " Last online " (visit.moment(at)) "." }
    };
    let turn_off =
        Button::calling("Turn off", &UnpairRelay::default()).look(Look::Danger).confirming(
            "Turn the relay off?",
            "This desktop is unpaired, and every phone, agent key and connector stops working for good.",
        );
    let anyway =
        Button::calling("Turn off anyway", &ForgetPairing {}).look(Look::Danger).confirming(
            "Turn it off without telling the relay?",
            "Its keys can still queue notifications, which nobody will see, for 30 days.",
        );
    let buttons = html! {
        @if *online { (turn_off) } @else {
            (Button::calling("Reconnect", &Reconnect {}))
            (Button::calling("Pair again", &DeployRelay::default()))
            (anyway)
        }
    };
    let update = html! {
        "It runs " (setup.deployed_version) ". Install Herald " (setup.bundled_version) " on its server, and restart it."
    };
    html! {
        (entry(html! { (relay.relay_url) " " (status(tone, state)) }, detail, buttons))
        (entry(
            html! { "Connector URL" },
            html! { code { (relay.mcp_url) } },
            html! { (Button::copying("Copy the connector URL", &relay.mcp_url).only_icon("copy", "To the clipboard")) },
        ))
        @if setup.update_available { (entry(html! { "Update the relay" }, update, html! {})) }
    }
}

fn counters(usage: &RelayUsage) -> Markup {
    html! {
        div.entry {
            dl.relay-usage {
                @for (label, count) in usage.counts() { div { dt { (label) } dd { (grouped(count)) } } }
            }
            (Button::commanding("Refresh", "refresh").only_icon("refresh-cw", "Asks the relay again"))
        }
        @if usage.budget_exhausted { p.entry.error { "Today's requests are used up. Agents are refused until midnight UTC." } }
    }
}

fn log(items: &[RelayItem], visit: &Visit<'_>) -> Markup {
    let row = |item: &RelayItem| {
        let tone = match (item.replied, &item.suppressed) {
            (true, _) => Tone::Good,
            (_, Some(_)) if !item.displayed => Tone::Warning,
            _ => Tone::Neutral,
        };
        entry(
            html! { @if item.title.is_empty() { span.soft { "Deleted" } } @else { bdi { (item.title) } } },
            html! { (item.key) " · " (visit.moment(item.received_at)) @if item.duplicate { " · Came again, and was shown once" } },
            status(tone, &in_words(&item.outcome())),
        )
    };
    html! {
        @for item in items { div data-key=(item.id) { (row(item)) } }
        @if items.is_empty() { p.entry.soft { "Nothing has come yet. Connect an agent, and have it notify you." } }
    }
}
