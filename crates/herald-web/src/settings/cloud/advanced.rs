//! What is seldom needed: every setting, the other desktops, and starting afresh.

use herald_api::person::{RemoveDesktop, RevealPairingSecret};
use herald_api::relay::SERVER_SETTINGS;
use herald_api::{
    DeleteRelay, DeployRelay, Error, GetRelaySettings, RelayDevice, RelaySettings, RelayStatus,
    SetRelaySettings, TestRelay,
};
use maud::{Markup, html};
use serde_json::{Map, Value};

use crate::button::{Button, Look, route};
use crate::controls::{Tone, entry, field, section, status};
use crate::visit::Visit;

pub(super) async fn view(relay: &RelayStatus, visit: &Visit<'_>) -> Result<Markup, Error> {
    let sheet = visit.call(GetRelaySettings::default()).await?;
    let has_url = !relay.relay_url.is_empty();
    Ok(html! {
        details.more.relay-advanced data-key="advanced" {
            summary { "Advanced" }
            div.stack {
                (section("This desktop", own(&sheet, has_url)))
                @if has_url { (section("The server", server(&sheet.settings, relay.setup.has_token))) }
                @if let Some(devices) = &relay.devices {
                    (section("Paired desktops", html! { @for it in devices { (desktop(it, visit)) } }))
                }
                @if has_url { (section("Upkeep", upkeep())) }
            }
        }
    })
}

fn own(
    RelaySettings { settings, pairing_secret_set, .. }: &RelaySettings,
    has_url: bool,
) -> Markup {
    let name = html! { input name="deviceName" value=[settings["deviceName"].as_str()] placeholder="Automatic" maxlength="60"; };
    let ping = html! { input type="number" name="pingSeconds" value=(settings["pingSeconds"]) min="15" max="600"; };
    let hostname = settings.get("customDomain").and_then(|domain| domain["hostname"].as_str());
    let domain = html! { input name="customDomain.hostname" value=[hostname] placeholder="relay.example.com" spellcheck="false"; };
    let back = SetRelaySettings::new(Map::from_iter([("customDomain".to_owned(), Value::Null)]));
    let secret = html! { input name="pairingSecret" type="password" autocomplete="off"; };
    html! {
        form data-call=(route::<SetRelaySettings>()) data-instant {
            (field("Name", "Pairing under another desktop's name replaces that one.", name))
            (field("Ping every", "Seconds between this desktop's own signs of life.", ping))
        }
        @if has_url {
            form #pairing-secret.with-buttons {
                (field("Pairing secret", "For the next time that it pairs.", secret))
                div.row {
                    button.button { "Save" }
                    (Button::calling("Reveal", &RevealPairingSecret {}).disabled_if(!pairing_secret_set))
                }
            }
            form.with-buttons data-call=(route::<SetRelaySettings>()) data-success="Saved. Add your connectors again." {
                (field("Custom domain", "Another name of the same relay. It is sent this desktop's secrets.", domain))
                div.row {
                    button.button { "Use" }
                    @if hostname.is_some() { (Button::calling("Go back", &back)) }
                }
            }
        }
    }
}

fn server(settings: &Map<String, Value>, has_token: bool) -> Markup {
    let placeholder = if has_token { "Stored" } else { "hro_…" };
    let token =
        html! { input name="token" type="password" autocomplete="off" placeholder=(placeholder); };
    html! {
        form #operator-token.with-buttons {
            (field("Operator token", "From herald relay operator-token. The limits below need it.", token))
            div.row { button.button { "Store" } }
        }
        form data-call=(route::<SetRelaySettings>()) data-instant {
            @for it in SERVER_SETTINGS {
                (field(it.label, it.variable, html! {
                    input type="number" name=(it.key) value=(settings[it.key]) min="1" disabled[!has_token];
                }))
            }
        }
    }
}

fn desktop(device: &RelayDevice, visit: &Visit<'_>) -> Markup {
    let title = html! {
        bdi { (device.name) }
        @if device.this_device { " " (status(Tone::Accent, "This desktop")) }
        @else if device.online { " " (status(Tone::Good, "Online")) }
    };
    let seen = device.last_seen_at.filter(|_| !device.online);
    let remove = Button::calling("Remove", &RemoveDesktop { id: device.id.clone() })
        .look(Look::Danger)
        .confirming(
            format!("Remove {}?", device.name),
            "Its keys and all that waits for it are erased.",
        );
    let detail = html! { @if let Some(at) = seen { "Last seen " (visit.moment(at)) } };
    html! { div data-key=(device.id) { (entry(title, detail, html! { @if device.removable { (remove) } })) } }
}

fn upkeep() -> Markup {
    let forget = Button::calling("Delete", &DeleteRelay::new(true)).look(Look::Danger).confirming(
        "Forget this relay?",
        "Every agent key and connector stops working for good. The server itself keeps running.",
    );
    let rows = [
        (
            "Test",
            "Sends a banner out to the relay and back.",
            Button::calling("Test", &TestRelay::default()),
        ),
        (
            "Redeploy",
            "Checks the relay, sends it the limits, and pairs if need be.",
            Button::calling("Redeploy", &DeployRelay::default()).announcing("Done"),
        ),
        ("Delete", "Unpairs, and forgets the relay's address and secrets.", forget),
    ];
    html! { @for (title, help, button) in rows { (entry(html! { (title) }, html! { (help) }, html! { (button) })) } }
}
