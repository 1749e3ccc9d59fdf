//! The relay's few pages. Their forms work without a script.

use herald_api::relay::{ConsentStatus, Problem};
use maud::{DOCTYPE, Markup, html};
use url::form_urlencoded;

use super::petition::Petition;
use super::resource_of;
use crate::Result;
use crate::error::not_found;
use crate::http::{Call, Response, response};
use crate::mailbox::{Consent, Flow};

const POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; \
    img-src data:; base-uri 'none'; frame-ancestors 'none'";
const MOST_OTHER_DESKTOPS: usize = 20;
const ACTIVATION: &str = "Approve an agent";

pub(super) fn asset(name: &str) -> Result<Response> {
    let (media_type, text) = match name {
        "relay.css" => ("text/css; charset=utf-8", include_str!("../../assets/relay.css")),
        "consent.js" => ("text/javascript; charset=utf-8", include_str!("../../assets/consent.js")),
        _ => return Err(not_found("file")),
    };
    Ok(response::file(200, media_type, text))
}

fn page(status: u16, heading: &str, content: Markup) -> Response {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (heading) }
                link rel="icon" href="data:,";
                link rel="stylesheet" href="/assets/relay.css";
            }
            body { main { p.brand { "Herald" } h1 { (heading) } (content) } }
        }
    };
    response::confined(
        response::file(status, "text/html; charset=utf-8", page.into_string()),
        POLICY,
    )
}

pub(super) fn notice(status: u16, heading: &str, text: &str) -> Response {
    page(status, heading, html! { p { (text) } })
}

pub(super) fn refusal(problem: &Problem) -> Response {
    response::with_advice(
        notice(problem.error.status(), "That did not work", &problem.message),
        problem,
    )
}

pub(crate) fn home(call: &Call) -> Response {
    let content = html! {
        p { "Agents reach their person's desktop through this server. Add it to one as an MCP server:" }
        p { code { (resource_of(&call.origin())) } }
        p {
            "It signs in with " a href="/.well-known/oauth-authorization-server" { "OAuth" }
            ", or with a key from Herald's Settings > Cloud. With a key, "
            code { "POST /v1/notify" } " also works."
        }
        p { "Has an agent shown you a code? " a href="/activate" { "Enter it here" } "." }
    };
    page(200, "Herald relay", content)
}

pub(super) fn activation(status: u16, user_code: &str, error: Option<&str>) -> Response {
    let content = html! {
        form method="post" action="/activate" {
            label for="user-code" { "The code that the agent shows you" }
            div.row {
                input #user-code name="user_code" value=(user_code) placeholder="XXXX-XXXX" required
                    autocomplete="off" autocapitalize="characters" spellcheck="false" maxlength="12";
                button.primary { "Continue" }
            }
            @if let Some(error) = error { p.error role="alert" { (error) } }
        }
    };
    page(status, ACTIVATION, content)
}

/// The browser flow's first page. `query` is that of the request, to ask another desktop with.
pub(super) fn petition(
    Petition { consent, desktops, index, .. }: &Petition,
    query: &str,
) -> Response {
    let asking = |index: usize| {
        let kept = form_urlencoded::parse(query.as_bytes()).filter(|(name, _)| name != "device");
        let mut query = form_urlencoded::Serializer::new(String::new());
        format!(
            "?{}",
            query.extend_pairs(kept).append_pair("device", &(index + 1).to_string()).finish()
        )
    };
    let others = desktops.iter().enumerate().filter(|(other, _)| other != index);
    let asked = &desktops[*index];
    let desktop = html! {
        dt { "Asking" }
        dd {
            (asked.name) @if !asked.is_online { ", which is offline" }
            @for (index, other) in others.take(MOST_OTHER_DESKTOPS) {
                a.other href=(asking(index)) { "Ask " (other.name) " instead" }
            }
        }
    };
    consent_page(200, consent, desktop, None)
}

pub(super) fn approval(status: u16, consent: &Consent, error: Option<&str>) -> Response {
    consent_page(status, consent, Markup::default(), error)
}

fn consent_page(status: u16, consent: &Consent, desktop: Markup, error: Option<&str>) -> Response {
    let request = &consent.request;
    let (approve, deny) = match consent.flow {
        Flow::Browser { .. } => ("/authorize/code", "/authorize/deny"),
        Flow::Device { .. } => ("/activate/approve", "/activate/deny"),
    };
    let outcomes = [
        (ConsentStatus::Approved, "Approved. You can close this page."),
        (ConsentStatus::Denied, "Denied. The app has no access."),
        (ConsentStatus::Expired, "This request has expired. Have the app ask again."),
        (
            ConsentStatus::Superseded,
            "A newer request has replaced this one. You can close this page.",
        ),
    ];
    let content = html! {
        section data-status="pending" data-rid=(request.id) hidden[!consent.is_pending()] {
            dl {
                dt { "It may" }
                dd { "Send you notifications, read your replies to them, and see whether your desktop is online or quiet. It cannot run anything or change a setting." }
                @if let Some(code) = &request.user_code { dt { "Its code" } dd { code { (code) } } }
                @else { dt { "Returns to" } dd { code { (request.redirect_host) } } }
                (desktop)
            }
            p.waiting { "Press Approve on the banner on your desktop." }
            form method="post" action=(approve) {
                input type="hidden" name="rid" value=(request.id);
                label for="code" { "Missed it? Enter the 6 digits from Herald's Settings > Cloud." }
                div.row {
                    input #code name="code" inputmode="numeric" placeholder="000000" required
                        autocomplete="one-time-code" maxlength="7";
                    button.primary { "Approve" }
                    button formaction=(deny) formnovalidate { "Deny" }
                }
                @if let Some(error) = error { p.error role="alert" { (error) } }
            }
        }
        div role="status" {
            @for (status, text) in outcomes {
                p data-status=(status) hidden[status != request.status] { (text) }
            }
        }
        @if consent.is_pending() { script type="module" src="/assets/consent.js" {} }
    };
    page(status, &format!("{} wants to connect to Herald", request.client_name), content)
}
