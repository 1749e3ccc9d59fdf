//! `herald-mcp`, and `herald mcp serve`, which is the same.

use std::env;

use clap::{Args, Parser, Subcommand};
use herald_api::agent::Agent;
use herald_client::Client;
use tracing::Level;

use super::connection::Connection;
use crate::failure::Failure;
use crate::{logging, signals};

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
}

#[derive(Args)]
pub(super) struct Options {
    /// Who is calling, such as claude-code; its banners are sent as agent.NAME [env: HERALD_AGENT]
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// Log each request to standard error [env: HERALD_MCP_DEBUG=1]
    #[arg(long)]
    debug: bool,
    /// Clients' configurations may pass this; no tool saves previews.
    #[arg(long = "preview-dir", hide = true)]
    _preview_dir: Option<String>,
}

impl HeraldMcp {
    pub(crate) fn run(self) -> Result<(), Failure> {
        self.options.serve(self.connection.client()?)
    }
}

impl Options {
    pub(super) fn serve(self, client: Client) -> Result<(), Failure> {
        let name =
            self.agent.or_else(|| env::var("HERALD_AGENT").ok().filter(|name| !name.is_empty()));
        let unusable = || {
            Failure::usage("--agent needs a name with a letter or digit in it, such as claude-code")
        };
        let agent = name.map(|name| Agent::named(&name).ok_or_else(unusable)).transpose()?;
        let debug = self.debug || env::var("HERALD_MCP_DEBUG").is_ok_and(|value| value == "1");
        logging::start(if debug { Level::DEBUG } else { Level::WARN });
        let serving = async { herald_mcp::serve(client, agent, signals::stop_requested()?).await };
        Ok(super::runtime()?.block_on(serving)?)
    }
}
