//! Starts the MCP server as a client would, to see that it works.

use std::io::{self, Read, Seek, Write};
use std::process::Command;
use std::time::Duration;

use herald_agents::ServerCommand;
use serde_json::{Value, json};

use super::process::{self, Patience};

const PATIENCE: Patience = Patience { limit: Duration::from_secs(10), grace: Duration::ZERO };

/// Blocks.
pub(crate) fn count_tools(server: &ServerCommand) -> Result<usize, String> {
    let output = converse(server).map_err(|error| format!("the server did not start: {error}"))?;
    let mut replies = output.lines().filter_map(|line| line.parse::<Value>().ok());
    let count = replies.find_map(|reply| Some(reply["result"]["tools"].as_array()?.len()));
    count.ok_or_else(|| "the server started, but listed no tools".to_owned())
}

fn converse(server: &ServerCommand) -> io::Result<String> {
    let client = json!({"name": "herald", "version": herald_api::VERSION});
    let greeting =
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
    let (mut input, mut output) = (tempfile::tempfile()?, tempfile::tempfile()?);
    for message in [
        json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": greeting}),
        json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
        json!({"jsonrpc": "2.0", "id": 2, "method": "tools/list"}),
    ] {
        writeln!(input, "{message}")?;
    }
    input.rewind()?;
    let mut command = Command::new(server.program());
    command.args(server.arguments()).stdin(input).stdout(output.try_clone()?);
    process::finish(command, PATIENCE)?;

    let mut replies = String::new();
    output.rewind()?;
    output.read_to_string(&mut replies).map(|_| replies)
}
