//! Settings > MCP clients: adding Herald to agents.

use herald_api::agent::Agent;
use herald_api::person::{DescribeMachine, ListApplications, Page, Place, TestMcp};
use herald_api::{
    CliStatus, ClientStatus, Error, GetAppSettings, GetMcpStatus, InstallMcp, McpStatus,
};
use maud::{Markup, html};
use serde_json::json;

use super::app::{Settings, icon_entry};
use super::{entry, href, path_entry, section};
use crate::button::{Button, Look, route};
use crate::controls::{Tone, field, status};
use crate::faces::Faces;
use crate::shell;
use crate::visit::Visit;

const GENERIC: &str = "generic";

pub(super) async fn view(visit: &Visit<'_>) -> Result<Markup, Error> {
    let (mcp, machine) =
        (visit.call(GetMcpStatus::default()).await?, visit.call(DescribeMachine {}).await?);
    let (list, faces) = (visit.call(GetAppSettings::default()).await?, Faces::load(visit).await?);
    let applications = visit.call(ListApplications {}).await?.applications;

    let clients = html! {
        @for it in mcp.clients.iter().filter(|it| it.client != GENERIC) { (client(it)) }
    };
    let test = Button::calling("Test connection", &TestMcp {});
    let server = html! {
        (path_entry("MCP server", &mcp.server, Place::McpServer, &machine))
        (entry(html! { "Connection" }, html! { "Starts the server as a client would." }, html! { (test) }))
        (command(&mcp.cli))
    };
    Ok(html! {
        h1 { "MCP clients" }
        p.soft { "An agent that has Herald can notify you, and ask you a question and get your answer." }
        (section("Clients", clients))
        (section("Any other client", generic(&mcp)))
        @for app in list.apps.iter().filter(|it| Agent::of_app(&it.app).is_some()) {
            (section(&app.app_name, agent(&Settings { app, list: &list, applications: &applications }, &faces)))
        }
        (section("Programs", server))
        (report())
    })
}

fn client(ClientStatus { client, name, status: standing, .. }: &ClientStatus) -> Markup {
    let is_installed = standing == "Installed";
    let mut request = InstallMcp::new(client);
    request.reinstall = Some(is_installed);
    let button = match standing.as_str() {
        "Installed" => Button::calling("Reinstall", &request),
        "Not installed" => Button::calling("Install", &request).look(Look::Primary),
        _ => Button::calling("Install", &request),
    };
    let title = html! { (name) " " (status(if is_installed { Tone::Good } else { Tone::Neutral }, standing)) };
    html! { div role="group" aria-label=(name) { (entry(title, html! {}, html! { (button) })) } }
}

fn generic(mcp: &McpStatus) -> Markup {
    let name = html! { input name="name" placeholder="My agent" autocomplete="off"; };
    let help = "Its notifications get this name. You can give it an icon afterwards.";
    html! {
        form.with-buttons data-call=(route::<InstallMcp>()) data-body=(json!({"client": GENERIC})) {
            (field("Agent's name", help, name))
            div.row { button.button { "Add" } }
        }
        (entry(
            html! { "Without a name" },
            html! { code { (mcp.generic_command_line) } },
            html! { (Button::copying("Copy config", &mcp.generic_config)) },
        ))
    }
}

fn agent(settings: &Settings<'_>, faces: &Faces) -> Markup {
    let app = &settings.app.app;
    let links = html! {
        a.button href=(href("apps", Some(app))) { "Settings" }
        a.button href=(shell::href(Page::Designer, &[("app", app)])) { "Design its banner" }
    };
    html! {
        (entry(html! { span.row { (faces.icon(app)) code { (app) } } }, html! {}, links))
        (icon_entry(app, faces))
        (settings.form_of(|schema| schema.key == "opens"))
    }
}

fn command(CliStatus { destination, installed, .. }: &CliStatus) -> Markup {
    let button =
        Button::calling(if *installed { "Reinstall" } else { "Install" }, &InstallMcp::new("cli"));
    let title =
        html! { "The herald command " @if *installed { (status(Tone::Good, "Installed")) } };
    entry(title, html! { code { (destination) } }, html! { (button) })
}

/// The script fills it with what an installation changed.
fn report() -> Markup {
    html! {
        dialog #report data-kept aria-labelledby="report-title" {
            h2 #report-title {}
            p #report-message {}
            pre.code #report-detail {}
            div.dialog-buttons {
                (Button::copying("Copy config", ""))
                (Button::commanding("Done", "close-report").look(Look::Primary))
            }
        }
    }
}
