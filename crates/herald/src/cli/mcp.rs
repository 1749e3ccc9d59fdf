//! `herald mcp`, and `herald-mcp`, which is the same as `herald mcp serve`.

use std::env;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use herald_api::agent::Agent;
use herald_api::{GetMcpStatus, InstallMcp};
use herald_client::Client;
use herald_mcp::Toolsets;
use tracing::Level;

use super::connection::Connection;
use super::list;
use crate::failure::Failure;
use crate::table::table;
use crate::{logging, session, signals};

/// Herald's MCP server: JSON-RPC on standard input and output.
#[derive(Parser)]
#[command(name = "herald-mcp", version)]
pub(crate) struct HeraldMcp {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    connection: Connection,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Serve one agent on standard input and output, as herald-mcp does
    Serve(Options),
    /// Say which clients have Herald
    Status,
    /// Add Herald to a client's settings, keeping a backup
    Install(Install),
}

#[derive(Args)]
pub(super) struct Install {
    /// claudeCode, codex, claudeDesktop, cursor, gemini or vscode; generic prints settings to paste,
    /// and cli puts this command in your own bin folder
    client: Option<String>,
    /// Replace an entry that is already there
    #[arg(long)]
    reinstall: bool,
    /// The agent's name, for generic
    #[arg(long)]
    name: Option<String>,
    /// A picture for the agent's banners
    #[arg(long, value_name = "FILE")]
    icon: Option<String>,
    /// The application that Open brings forward: its id or its path [default: this terminal]
    #[arg(long, value_name = "APPLICATION")]
    opens: Option<String>,
}

#[derive(Args)]
pub(super) struct Options {
    /// Who is calling, such as claude-code; its banners are sent as agent.NAME [env: HERALD_AGENT]
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// Offer only these tools: core, notify, design, settings, tools or all, with commas between
    #[arg(long, value_name = "NAMES")]
    toolsets: Option<Toolsets>,
    /// Whose enabled custom tools are offered too
    #[arg(long, value_name = "ID", default_value = "default")]
    workspace: String,
    /// Log each request to standard error [env: HERALD_MCP_DEBUG=1]
    #[arg(long)]
    debug: bool,
    /// Where previews are saved; the newest 40 are kept [env: HERALD_PREVIEW_DIR]
    #[arg(long, value_name = "DIR")]
    preview_dir: Option<PathBuf>,
}

pub(super) fn run(command: Option<Command>, client: Client) -> Result<(), Failure> {
    match command {
        Some(Command::Serve(options)) => options.serve(client),
        Some(Command::Install(install)) => list(&client, install.into_request()?, |installed| {
            let touched =
                Some(installed.touched).filter(|it| !it.is_empty()).map(|it| format!("  {it}"));
            let unregistered = installed
                .registration_error
                .map(|it| format!("The agent was not registered: {it}"));
            let lines = [Some(installed.message), touched, installed.config, unregistered];
            lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
        }),
        None | Some(Command::Status) => list(&client, GetMcpStatus::default(), |status| {
            let clients = status.clients.into_iter().filter(|it| it.client != "generic");
            let clients = table(
                ["CLIENT", "NAME", "STATUS"],
                clients.map(|it| [it.client, it.name, it.status]),
                "",
            );
            format!("{clients}\n\nAny other client starts: {}", status.generic_command_line)
        }),
    }
}

impl Install {
    fn into_request(self) -> Result<InstallMcp, Failure> {
        let mut request = InstallMcp::new(self.client.ok_or_else(|| {
            let clients = herald_agents::Client::ALL.map(herald_agents::Client::word).join(", ");
            Failure::usage(format!("mcp install needs one client: {clients}, generic or cli"))
        })?);
        (request.reinstall, request.name) = (Some(self.reinstall), self.name);
        (request.icon, request.opens) = (self.icon, self.opens);
        request.detected_host = herald_mcp::detected_host();
        Ok(request)
    }
}

impl HeraldMcp {
    pub(crate) fn run(self) -> Result<(), Failure> {
        self.options.serve(self.connection.client()?)
    }
}

impl Options {
    fn serve(self, client: Client) -> Result<(), Failure> {
        let name =
            self.agent.or_else(|| env::var("HERALD_AGENT").ok().filter(|name| !name.is_empty()));
        let unusable = || {
            Failure::usage("--agent needs a name with a letter or digit in it, such as claude-code")
        };
        let agent = name.map(|name| Agent::named(&name).ok_or_else(unusable)).transpose()?;
        let debug = self.debug || env::var("HERALD_MCP_DEBUG").is_ok_and(|value| value == "1");
        logging::start(if debug { Level::DEBUG } else { Level::WARN });
        let from_variable = || env::var_os("HERALD_PREVIEW_DIR").filter(|it| !it.is_empty());
        let app = client.location().sender_app().or_else(|| Some(agent.as_ref()?.app().clone()));
        let session = session::of_agent(&client, app.as_ref().unwrap_or(&"agent.mcp".into()));
        let options = herald_mcp::Options {
            app,
            session,
            toolsets: self.toolsets.unwrap_or_default(),
            workspace: self.workspace.into(),
            preview_folder: self.preview_dir.or_else(|| from_variable().map(PathBuf::from)),
        };
        let serving =
            async { herald_mcp::serve(client, options, signals::stop_requested()?).await };
        Ok(super::runtime()?.block_on(serving)?)
    }
}
