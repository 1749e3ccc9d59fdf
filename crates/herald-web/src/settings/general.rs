//! Settings > General.

use std::env::consts::{ARCH, OS};

use herald_api::person::{DescribeMachine, Machine, Place};
use herald_api::{Error, GetSettings, SetSettings, SettingSchema, SettingsSheet, VERSION, support};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::{entry, form, path_entry, section};
use crate::button::{Button, Look, route};
use crate::controls::{Tone, status};
use crate::faces::Faces;
use crate::visit::Visit;
use crate::words::{counted, grouped};

const GROUPS: [&str; 3] = ["General", "Tooltips", "Agents"];

pub(super) async fn view(visit: &Visit<'_>) -> Result<Markup, Error> {
    let sheet = visit.call(GetSettings::default()).await?;
    let (machine, faces) = (visit.call(DescribeMachine {}).await?, Faces::load(visit).await?);
    let values = json!(sheet.settings);
    let shown = sheet.schema.iter().filter(|it| GROUPS.contains(&it.group.as_str()));
    let (ports, instant): (Vec<_>, Vec<_>) = shown.partition(|it| it.restarts_server == Some(true));

    let behaviour = html! {
        form data-call=(route::<SetSettings>()) data-instant novalidate {
            @for schema in instant {
                (form::labelled(schema, match schema.key.as_str() {
                    "historyCapPerApp" => history_cap(schema, &sheet, &faces),
                    _ => form::control(schema, &values),
                }))
                @if schema.key == "desktopNotifications" { (notification_server(&sheet)) }
            }
        }
    };
    let connection = html! {
        (listener(&machine))
        @for schema in ports { (port(schema, &values, &machine)) }
        @for schema in sheet.schema.iter().filter(|it| it.key == "inboundPort") {
            form.with-buttons data-key=(schema.key) data-call=(route::<SetSettings>()) data-success="Saved" novalidate {
                (form::labelled(schema, form::control(schema, &values)))
                div.row { button.button { "Save" } }
            }
        }
        (path_entry("API token", &machine.token_file.to_string_lossy(), Place::Token, &machine))
    };
    let build = format!("Herald {VERSION} ({OS}, {ARCH})");
    let about = entry(
        html! { "Version" },
        html! {},
        html! { (Button::copying(&build, &build).look(Look::Quiet)) },
    );
    Ok(html! {
        h1 { "General" }
        (section("Behaviour", behaviour))
        (section("Connection", connection))
        (section("About", about))
    })
}

/// A choice that would delete records asks first.
fn history_cap(schema: &SettingSchema, sheet: &SettingsSheet, faces: &Faces) -> Markup {
    let current = sheet.settings.history_cap_per_app;
    let mut caps = [&sheet.options.history_cap_choices[..], &[current]].concat();
    caps.sort_unstable();
    caps.dedup();
    let question = |cap: u32| {
        let excess: u64 = faces.all.iter().map(|it| it.records.saturating_sub(cap.into())).sum();
        (excess > 0).then(|| format!("Delete {}?", counted(excess, "record", "records")))
    };
    html! {
        select name=(schema.key) data-json {
            @for cap in caps {
                option value=(cap) selected[cap == current] data-confirm=[question(cap)]
                    data-confirm-detail={ "Each app keeps its newest " (grouped(cap.into())) ". This cannot be undone." }
                { (grouped(cap.into())) }
            }
        }
    }
}

/// Switching it on is not enough, since the desktop may have a server of its own.
fn notification_server(sheet: &SettingsSheet) -> Markup {
    let (detail, standing) = match &sheet.desktop_notifications_problem {
        _ if !sheet.settings.desktop_notifications => return html! {},
        Some(problem) => (problem.as_str(), status(Tone::Warning, "Not serving")),
        None => ("Programs' notifications come to Herald.", status(Tone::Good, "Serving")),
    };
    entry(html! { "Notification server" }, html! { (detail) }, standing)
}

fn listener(machine: &Machine) -> Markup {
    let detail = html! {
        code { "http://127.0.0.1:" (machine.port) }
        @if machine.is_port_pinned { ", as " code { "--port" } " or " code { "HERALD_PORT" } " says" }
    };
    entry(html! { "Address" }, detail, status(Tone::Good, "Listening"))
}

/// It applies on a press, since every number on the way to the right one is a port too.
fn port(schema: &SettingSchema, values: &Value, machine: &Machine) -> Markup {
    html! {
        form.with-buttons #port novalidate data-listening=(machine.port) data-is-pinned[machine.is_port_pinned] {
            (form::labelled(schema, form::control(schema, values)))
            div.row {
                button.button { "Apply" }
                @if values[&schema.key] != support::DEFAULT_PORT {
                    button.button.is-quiet value=(support::DEFAULT_PORT) { "Reset to " (support::DEFAULT_PORT) }
                }
            }
        }
    }
}
