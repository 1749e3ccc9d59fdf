//! Herald's entry in a client's list of MCP servers.

use serde_json::{Value, json};

use crate::document::{Document, Pointer};
use crate::{Client, Error};

/// Herald's name in every client's list.
pub(crate) const NAME: &str = "herald";

/// As long as a tool may be told to wait for the person. Codex's own limit is a few minutes.
const CODEX_TIMEOUT_SECONDS: u32 = 24 * 60 * 60;

/// They lead to a Herald on another machine.
pub(crate) const FORWARDING_VARIABLES: [&str; 2] = ["HERALD_PORT", "HERALD_TOKEN"];
/// They say which window and pane the agent runs in.
const TERMINAL_VARIABLES: [&str; 7] = [
    "TMUX",
    "TMUX_PANE",
    "WINDOWID",
    "WEZTERM_PANE",
    "WEZTERM_UNIX_SOCKET",
    "KITTY_WINDOW_ID",
    "KITTY_LISTEN_ON",
];

pub(crate) fn servers(client: Client) -> Pointer {
    Pointer::of(&[match client {
        Client::Codex => "mcp_servers",
        Client::VsCode => "servers",
        _ => "mcpServers",
    }])
}

pub(crate) fn pointer(client: Client) -> Pointer {
    servers(client).key(NAME)
}

pub(crate) fn find(client: Client, config: &Document) -> Option<&Value> {
    config.get(&pointer(client))
}

/// To precede any edit, while the lines are still those of the file.
pub(crate) fn check_shape(client: Client, config: &Document) -> Result<(), Error> {
    let entry = pointer(client);
    config.expect_table(&servers(client))?;
    config.expect_table(&entry)?;
    config.expect_table(&entry.key("env"))?;
    config.expect_list(&entry.key("env_vars"))?;
    // An entry with both an address and a command is invalid, and the address is the person's.
    let mut addresses = ["url", "httpUrl"].map(|key| entry.key(key)).into_iter();
    let Some(address) = addresses.find(|it| config.get(it).is_some()) else { return Ok(()) };
    let problem = "the herald entry has a url, so it is another server; rename or remove it";
    Err(config.refuse(&address, problem.to_owned()))
}

/// Makes the entry start this program, and keeps its other keys.
pub(crate) fn write(
    client: Client,
    config: &mut Document,
    program: &str,
    arguments: &[String],
) -> Result<(), Error> {
    let entry = pointer(client);
    if matches!(client, Client::ClaudeCode | Client::Cursor | Client::VsCode) {
        config.set(&entry.key("type"), &json!("stdio"))?;
    }
    config.set(&entry.key("command"), &json!(program))?;
    config.set(&entry.key("args"), &json!(arguments))?;
    lift_limits(client, config)
}

/// Codex cuts a long call short, and passes a server only the variables that its entry names.
pub(crate) fn lift_limits(client: Client, config: &mut Document) -> Result<(), Error> {
    if client != Client::Codex {
        return Ok(());
    }
    let [timeout, passed] = ["tool_timeout_sec", "env_vars"].map(|key| pointer(client).key(key));
    if config.get(&timeout).is_none() {
        config.set(&timeout, &json!(CODEX_TIMEOUT_SECONDS))?;
    }
    for name in FORWARDING_VARIABLES.into_iter().chain(TERMINAL_VARIABLES) {
        if !config.list(&passed).iter().any(|it| it == name || it["name"] == name) {
            config.set(&passed.end(), &json!(name))?;
        }
    }
    Ok(())
}
