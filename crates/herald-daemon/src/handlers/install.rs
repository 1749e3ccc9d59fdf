//! Adding Herald to agents' clients, and registering each agent that is added.

use std::sync::Arc;

use herald_agents::{Client, Installed, ServerCommand, Status, running_program};
use herald_api::agent::Agent;
use herald_api::manifest::Opens;
use herald_api::{
    App, ClientStatus, Error, GetMcpStatus, InstallMcp, InstalledAgent, InstalledIssuer,
    McpInstalled, McpStatus,
};
use herald_core::Center;

use super::{Call, Handle, among_neighbours, apps, to_the_end};
use crate::named_file;
use crate::shared::Shared;

const GENERIC: &str = "generic";
const CLI: &str = "cli";

impl Handle for GetMcpStatus {
    async fn handle(self, call: Call<'_>) -> Result<McpStatus, Error> {
        let support = call.shared.support.clone();
        among_neighbours(move |environment| {
            let server = ServerCommand::new(environment, &running_program()?, &support)?;
            let describe = |it: Client| {
                ClientStatus::new(it.word(), &it.name(), it.status(environment).to_string())
            };
            let other = ClientStatus::new(GENERIC, "Other", Status::NotInstalled.to_string());
            let cli = herald_agents::cli_status(environment);

            let mut status = McpStatus::default();
            status.server = server.program().to_owned();
            status.clients = Client::ALL.into_iter().map(describe).chain([other]).collect();
            status.generic_config = server.generic_config();
            status.generic_command_line = server.command_line();
            status.cli.destination = cli.destination.display().to_string();
            status.cli.installed = cli.installed;
            Ok(status)
        })
        .await
    }
}

impl Handle for InstallMcp {
    async fn handle(self, call: Call<'_>) -> Result<McpInstalled, Error> {
        to_the_end(install(self, call.shared.clone())).await
    }
}

async fn install(request: InstallMcp, shared: Arc<Shared>) -> Result<McpInstalled, Error> {
    let _turn = shared.setup_turn.lock().await;
    if request.client.eq_ignore_ascii_case(CLI) {
        let copy = among_neighbours(|environment| {
            herald_agents::install_cli(environment, &running_program()?)
        });
        return copy.await.map(reply_for);
    }
    let (client, agent) = identify(&request)?;
    if let Some(icon) = &request.icon {
        named_file::open(&named_file::expand(icon), &shared.support)
            .map_err(|_| Error::worded("icon", format!("no such icon file: {icon}")))?;
    }

    let (support, slug) = (shared.support.clone(), agent.slug().to_owned());
    let reinstall = request.reinstall == Some(true);
    let (mut reply, application) = among_neighbours(move |environment| {
        let server = ServerCommand::new(environment, &running_program()?, &support)?;
        let Some(client) = client else {
            return Ok((reply_to_paste(&server.for_agent(&slug)), None));
        };
        let reply = reply_for(client.install(environment, &server, reinstall)?);
        Ok((reply, client.application(environment)))
    })
    .await?;

    let typed_name = request.name.as_deref().filter(|_| client.is_none());
    let name = typed_name.unwrap_or(agent.name()).trim().to_owned();
    let described = reply.agent.insert(InstalledAgent::default());
    (described.app, described.server) = (agent.app().clone(), format!("--agent {}", agent.slug()));
    described.name = name;
    match register(&agent, described, application, request, &shared).await {
        Ok(issuer) => reply.issuer = Some(issuer),
        Err(error) => reply.registration_error = Some(error.to_string()),
    }
    Ok(reply)
}

/// No client stands for `generic`.
fn identify(request: &InstallMcp) -> Result<(Option<Client>, Agent), Error> {
    if request.client.eq_ignore_ascii_case(GENERIC) {
        let name = request.name.as_deref();
        let name =
            name.ok_or_else(|| Error::required("name").with_hint("Say what the agent is called."))?;
        let agent = Agent::named(name)
            .ok_or_else(|| Error::invalid("name", "it needs a letter from a to z, or a digit"))?;
        return Ok((None, agent));
    }
    let client = Client::from_word(&request.client).ok_or_else(|| {
        let known = "claudeCode, codex, claudeDesktop, generic, cli, cursor, gemini, vscode";
        Error::worded("client", format!("client must be one of {known}"))
    })?;
    Ok((Some(client), client.agent()))
}

fn reply_for(Installed { touched, message, had_entry }: Installed) -> McpInstalled {
    let mut reply = McpInstalled::default();
    (reply.ok, reply.touched, reply.message) = (true, touched, message);
    reply.already_exists = had_entry;
    reply
}

fn reply_to_paste(server: &ServerCommand) -> McpInstalled {
    let message = "Nothing was edited. Paste `config` into the client's MCP settings.".to_owned();
    let mut reply =
        reply_for(Installed { touched: String::new(), message, had_entry: Some(false) });
    reply.config = Some(server.generic_config());
    reply
}

/// The name and the Open target that the agent already has beat any that were only guessed.
async fn register(
    agent: &Agent,
    described: &mut InstalledAgent,
    application: Option<&str>,
    request: InstallMcp,
    shared: &Shared,
) -> Result<InstalledIssuer, Error> {
    let before = standing(agent, shared).await?;
    if let Some(name) = before.name {
        described.name = name;
    }
    let mut app = App::new(agent.app().clone(), Some(described.name.clone()));
    app.icon = request.icon;
    let guess = application.or(request.detected_host.as_deref()).filter(|_| before.opens.is_none());
    apps::register(app, request.opens.as_deref().or(guess).and_then(Opens::parse), shared).await?;

    let after = standing(agent, shared).await?;
    let mut issuer = InstalledIssuer::default();
    (issuer.app, issuer.template) = (agent.app().clone(), agent.template().name);
    issuer.manifest_written = true;
    issuer.template_created = !before.has_template;
    issuer.icon_missing = after.icon.is_none();
    (issuer.icon, issuer.opens) = (after.icon, after.opens);
    Ok(issuer)
}

/// What Herald holds of an agent.
struct Standing {
    name: Option<String>,
    icon: Option<String>,
    opens: Option<String>,
    has_template: bool,
}

async fn standing(agent: &Agent, shared: &Shared) -> Result<Standing, Error> {
    let (app, template) = (agent.app().clone(), agent.template().name);
    let read = move |center: &Center, _: &_| {
        let profile = center.profile(&app);
        Standing {
            name: profile.and_then(|it| it.registration.app_name.clone()),
            icon: profile.and_then(|it| Some(it.icon.as_ref()?.original.display().to_string())),
            opens: center.app_settings(&app).ok().and_then(|it| it.settings.opens?),
            has_template: center.template(&app, &template).is_some(),
        }
    };
    shared.engine.inspect(read).await
}
