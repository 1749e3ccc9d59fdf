//! What one app may do without asking.

use herald_api::consent::Subject;
use herald_api::person::{Approval, Approve};
use herald_api::{AppSettings, SetAppSettings};
use maud::{Markup, html};
use serde_json::Map;

use super::entry;
use crate::button::{Button, Look};
use crate::consent::subject;
use crate::controls::{Tone, status};

pub(super) fn rows(app: &AppSettings) -> Markup {
    let approvals = &app.approvals;
    let host =
        approvals.callback_host_registered.as_ref().or(approvals.callback_host_approved.as_ref());
    html! {
        (code(app))
        @if !approvals.commands_approved.is_empty() {
            div.entry-more {
                p.field-help { "These run without asking, because you allowed each of them:" }
                @for command in &approvals.commands_approved { (subject(&Subject::new(command))) }
            }
        }
        @if let Some(host) = host { (callbacks(host, app)) }
        @if !approvals.request_origins_approved.is_empty() { (requests(app)) }
    }
}

fn code(app: &AppSettings) -> Markup {
    let (name, approvals) = (&app.app_name, &app.approvals);
    let (tone, standing, detail) =
        match (approvals.commands_requested, approvals.commands_confirmed) {
            (true, true) => {
                (Tone::Warning, "Allowed", "Any code sent as this app runs on a press, unasked.")
            }
            (true, false) => (Tone::Neutral, "Asks each time", "The app has asked to run code."),
            (false, true) => (
                Tone::Warning,
                "Allowed, but not requested",
                "The app does not register allowCommands, so nothing runs until it does.",
            ),
            (false, false) => {
                (Tone::Neutral, "Not requested", "The app has not asked to run code.")
            }
        };
    let controls = html! {
        @if approvals.commands_confirmed || !approvals.commands_approved.is_empty() {
            (withdrawing("revokeCommands", app))
        }
        @if approvals.commands_requested && !approvals.commands_confirmed {
            (allowing(Approval::AnyCode, app).confirming(
                format!("Allow {name} to run code?"),
                format!("This covers any command, script or Shortcut sent as {name}, by anything that holds the API token."),
            ))
        }
    };
    entry(
        html! { "Commands, scripts and Shortcuts " (status(tone, standing)) },
        html! { (detail) },
        controls,
    )
}

fn callbacks(host: &str, app: &AppSettings) -> Markup {
    let is_allowed = app.approvals.callback_host_approved.as_deref() == Some(host);
    let (standing, button) = match is_allowed {
        true => (status(Tone::Warning, "Allowed"), withdrawing("revokeCallbackHost", app)),
        false => (
            status(Tone::Neutral, "Asks each time"),
            allowing(Approval::CallbackHost(host.to_owned()), app),
        ),
    };
    let detail = html! { "A press on one of this app's buttons tells that host." };
    entry(html! { "Callbacks to " (host) " " (standing) }, detail, html! { (button) })
}

fn requests(app: &AppSettings) -> Markup {
    entry(
        html! { "Requests to " (app.approvals.request_origins_approved.join(", ")) " " (status(Tone::Warning, "Allowed")) },
        html! { "Any request that is sent as this app goes there unasked." },
        html! { (withdrawing("revokeCallbackHost", app)) },
    )
}

fn allowing(what: Approval, app: &AppSettings) -> Button {
    Button::calling("Allow", &Approve { app: app.app.clone(), what }).guarded()
}

fn withdrawing(key: &str, app: &AppSettings) -> Button {
    let changes = Map::from_iter([(key.to_owned(), true.into())]);
    Button::calling("Revoke", &SetAppSettings::new(app.app.clone(), changes)).look(Look::Danger)
}
