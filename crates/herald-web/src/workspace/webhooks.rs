//! The addresses at which the Inbox receives.

use herald_api::person::Page;
use herald_api::{
    DeleteWebhook, Error, GetSettings, ListWebhooks, UpdateWebhook, Verification, Webhook,
};
use maud::{Markup, html};
use serde_json::json;

use super::parts::{options, toggle, warning};
use super::{Scope, inbox};
use crate::button::{Button, Look};
use crate::controls::{Tone, back, empty, field, select, status};
use crate::icon::icon;
use crate::words::grouped;

const CHECKS: [(&str, &str); 3] = [
    ("none", "The address alone"),
    ("github", "GitHub signature"),
    ("standard", "Standard Webhooks signature"),
];

pub(super) async fn view(scope: &Scope<'_>) -> Result<Markup, Error> {
    let hooks = scope.visit.call(ListWebhooks::new(scope.id())).await?.webhooks;
    let edited = hooks.iter().find(|it| Some(&it.id) == scope.address.edit.as_ref());
    if edited.is_some() || scope.address.new.is_some() {
        return Ok(editor(edited, scope));
    }
    let port = scope.visit.call(GetSettings::default()).await?.settings.inbound_port;
    let new = href(scope, &[("new", "webhook")]);
    let adding = html! { a.button.is-primary href=(new) { (icon("plus")) "New webhook" } };
    Ok(html! {
        (inbox::top(scope, &hooks, html! { @if !hooks.is_empty() { (adding) } }))
        @if hooks.is_empty() {
            (empty("webhook", "No webhooks yet", html! {
                p { "A webhook is an address that CI, GitHub or a script can post to." } (adding)
            }))
        } @else {
            ul.plain-list.rows aria-label="Webhooks" { @for hook in &hooks { (row(hook, scope)) } }
        }
        p.field-help {
            "Herald listens on this machine only. To hear from elsewhere, point a tunnel or reverse proxy at "
            @if let Some(port) = port { code { "127.0.0.1:" (port) } ", " }
            "the " a href=(Page::Settings.path()) { "port for webhooks" } " (" code { "inboundPort" } "), which "
            @if port.is_none() { "is not set yet, and " } "serves nothing else."
        }
    })
}

pub(super) fn href(scope: &Scope<'_>, query: &[(&str, &str)]) -> String {
    scope.href(Page::Inbox, &[&[("tab", "webhooks")], query].concat())
}

fn check(verify: &Verification) -> &str {
    CHECKS.iter().find(|(word, _)| *word == verify.as_str()).map_or(verify.as_str(), |it| it.1)
}

pub(super) fn weakening(hook: &Webhook) -> Markup {
    let Some(verify) = &hook.pending_verify else { return html! {} };
    let words = html! {
        b { "Weaken the check on " bdi { (hook.name) } "?" } " A program asks for “" (check(verify)) "”. "
        "Approve its prompt on " a href=(Page::Now.path()) { "Now" } ", or choose that check yourself."
    };
    // The request outlasts a prompt that was dismissed, and any choice of the person's ends it.
    let mut keep = UpdateWebhook::new(hook.workspace.clone(), &hook.id);
    keep.verify = Some(hook.verify.clone());
    let keep = html! { (Button::calling("Keep the check", &keep)) };
    html! { div.request data-key=(hook.id) { (warning(words, keep)) } }
}

fn badges(hook: &Webhook) -> Markup {
    html! {
        @if hook.enabled { (status(Tone::Good, "Enabled")) } @else { (status(Tone::Neutral, "Disabled")) }
        @if hook.rejected > 0 { " " (status(Tone::Bad, &format!("{} rejected", grouped(hook.rejected)))) }
    }
}

fn last_heard(hook: &Webhook, scope: &Scope<'_>) -> String {
    let heard = hook.last_received_at.map(|at| format!("Last received {}", scope.moment(at)));
    heard.unwrap_or_else(|| "Nothing received yet".to_owned())
}

fn row(hook: &Webhook, scope: &Scope<'_>) -> Markup {
    html! {
        li.listed data-key=(hook.id) {
            a.listed-link href=(href(scope, &[("edit", &hook.id)])) {
                span.entry-words {
                    span.entry-title { bdi { (hook.name) } " " (badges(hook)) }
                    span.field-help { (check(&hook.verify)) @if !hook.notify { " · No banners" } }
                }
                span.usage { (last_heard(hook, scope)) }
            }
        }
    }
}

fn editor(hook: Option<&Webhook>, scope: &Scope<'_>) -> Markup {
    let name = html! { input name="name" value=[hook.map(|it| &it.name)] autocomplete="off"; };
    let verify = json!(hook.map_or(&Verification::None, |it| &it.verify));
    let secret = html! { input type="password" name="secret" autocomplete="new-password"; };
    let secret_help = match hook {
        Some(_) => {
            "Leave it blank to keep the stored one. If a new check needs another, Herald chooses it."
        }
        None => "Leave it blank, and Herald chooses one.",
    };
    let check_help = "A delivery with a bad signature is rejected, and counted.";
    html! {
        (back("Webhooks", &href(scope, &[])))
        @if let Some(hook) = hook { (heading(hook, scope)) (weakening(hook)) } @else { h1 { "New webhook" } }
        form #webhook.card.compose-section novalidate data-id=[hook.map(|it| &it.id)] {
            (field("Name", "Who posts here.", name))
            (field("Verify by", check_help, select("verify", &options(CHECKS), &verify)))
            div.signing-secret { (field("Signing secret", secret_help, secret)) }
            (toggle("Show a banner for each delivery", "", "notify", hook.is_none_or(|it| it.notify)))
            (toggle("Accept deliveries", "", "enabled", hook.is_none_or(|it| it.enabled)))
            div.row { button.button.is-primary { @if hook.is_some() { "Save" } @else { "Create" } } }
        }
    }
}

fn heading(hook: &Webhook, scope: &Scope<'_>) -> Markup {
    let mut rotate = UpdateWebhook::new(scope.id(), &hook.id);
    rotate.rotate = Some(true);
    let rotate = Button::calling("New address", &rotate)
        .confirming("Give it a new address?", "The old one stops working at once.");
    let delete = Button::calling("Delete", &DeleteWebhook::new(scope.id(), &hook.id))
        .look(Look::Danger)
        .confirming(format!("Delete {}?", hook.name), "What it received stays in the Inbox.")
        .leading_to(href(scope, &[]));
    html! {
        div.page-heading {
            div {
                div.row { h1 { bdi { (hook.name) } } (badges(hook)) }
                p.soft { (last_heard(hook, scope)) }
            }
            div.row { (rotate) (delete) }
        }
    }
}
