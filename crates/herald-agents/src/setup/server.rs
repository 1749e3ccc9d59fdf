//! Puts Herald's MCP server in a client's file, and takes it out again.

use serde_json::{Value, json};

use super::Setup;
use super::revert::revert;
use crate::clients::mcp_entry::{self, FORWARDING_VARIABLES};
use crate::document::Document;
use crate::{Client, Error, ServerCommand, programs};

/// An entry that is there keeps the person's options, and one that starts a program of their own
/// keeps that too.
pub(super) fn add(setup: &Setup, client: Client, config: &mut Document) -> Result<(), Error> {
    let server = ServerCommand::new(&setup.environment, &setup.herald, &setup.support_folder)?;
    let entry = mcp_entry::pointer(client);
    let program = config.get(&entry.key("command")).and_then(Value::as_str);
    let is_renamed = |it| programs::name_of(it) == programs::name_of(server.program());
    let options = match program {
        Some(it) if programs::is_heralds(it) || is_renamed(it) => {
            Some(options_in(config.list(&entry.key("args"))))
        }
        Some(it) if !programs::is_gone(it) => None,
        _ => Some(Vec::new()),
    };
    match options {
        Some(options) => {
            let names_agent = options.iter().any(|it| it.split('=').next() == Some("--agent"));
            let server = if names_agent { server } else { server.for_agent(client.slug()) };
            let arguments = [server.arguments(), &options].concat();
            mcp_entry::write(client, config, server.program(), &arguments)?;
        }
        None => mcp_entry::lift_limits(client, config)?,
    }
    if setup.environment.has_sender_token() {
        pass_forwarding_variables(client, config)?;
    }
    Ok(())
}

/// The arguments that do not follow from where Herald and its folder are.
fn options_in(arguments: &[Value]) -> Vec<String> {
    let mut words = arguments.iter().filter_map(Value::as_str);
    let mut options = Vec::new();
    while let Some(word) = words.next() {
        match word {
            "mcp" | "serve" if options.is_empty() => {}
            "--support-dir" => _ = words.next(),
            _ if word.starts_with("--support-dir=") => {}
            _ => options.push(word.to_owned()),
        }
    }
    options
}

/// By reference, so that the token itself is written nowhere.
fn pass_forwarding_variables(client: Client, config: &mut Document) -> Result<(), Error> {
    for name in FORWARDING_VARIABLES {
        let reference = match client {
            Client::Gemini => format!("${name}"),
            Client::Cursor => format!("${{env:{name}}}"),
            _ => return Ok(()),
        };
        let pointer = mcp_entry::pointer(client).key("env").key(name);
        if config.get(&pointer).is_none() {
            config.set(&pointer, &json!(reference))?;
        }
    }
    Ok(())
}

/// Takes out of `config` what setup did in turning `before` into `after`. An entry that has
/// since been made to start a program of the person's stays.
pub(super) fn take_out(
    client: Client,
    config: &mut Document,
    before: &Document,
    after: &Document,
) -> Result<(), Error> {
    let entry = mcp_entry::pointer(client);
    let [program, written] = [&*config, after].map(|it| it.get(&entry.key("command")));
    let is_wrapped = program != written
        && program.and_then(Value::as_str).is_some_and(|it| !programs::is_heralds(it));
    match before.get(&entry) {
        None if is_wrapped => {}
        None => config.remove(&entry)?,
        earlier => revert(config, &entry, (earlier, after.get(&entry)))?,
    }
    config.prune(&mcp_entry::servers(client), before)
}
