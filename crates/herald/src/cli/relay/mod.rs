//! `herald relay`: two commands for the server, and the rest for the desktop.

mod access;
mod server;
mod status;

use std::io::{self, IsTerminal};

use clap::Subcommand;
use herald_api::relay::Origin;
use herald_api::{
    DeleteRelay, DeployRelay, GetRelayInstructions, GetRelaySettings, GetRelayStatus,
    GetRelayUsage, ListConnectors, SetOperatorToken, SetRelaySettings, TestRelay, UnpairRelay,
};
use herald_client::Client;
use serde_json::Map;

use super::connection::Connection;
use super::{call, list, reply_to, runtime, secrets, shorthand};
use crate::failure::Failure;
use crate::output::{harmless, print, print_json, warn};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Run a relay
    Serve(server::Serve),
    /// On the server: make the token for its metrics and live settings, in place of any earlier one
    OperatorToken(server::Store),
    /// Pair this desktop with a relay
    Pair {
        /// Such as https://relay.example.com [default: the one that is set]
        url: Option<String>,
        /// The relay's pairing secret
        #[arg(long, env = "HERALD_PAIRING_SECRET", hide_env_values = true)]
        secret: Option<String>,
    },
    /// Say whether this desktop is online, and what has come lately
    Status,
    /// Send a banner out to the relay and back
    Test,
    /// List, make or revoke the keys of cloud agents
    Keys {
        #[command(subcommand)]
        command: Option<access::Keys>,
    },
    /// List the apps that you have let in through OAuth, and those that are asking
    Connectors,
    /// Say how to connect one kind of agent
    Instructions {
        /// chatgpt, claude, codex or device
        client: String,
    },
    /// List or end the webhooks that the relay calls when you reply
    Events {
        #[command(subcommand)]
        command: Option<access::Events>,
    },
    /// Show today's counters
    Usage,
    /// List the settings, or change some, such as maxQueue=200
    Settings {
        #[arg(value_name = "KEY=VALUE")]
        changes: Vec<String>,
    },
    /// Store the operator token, from the terminal or standard input
    SetToken,
    /// Check the relay, send it the server settings, and pair again if it has forgotten you
    Deploy,
    /// Leave the relay; every key and connector stops working
    Unpair,
    /// Unpair, and forget the relay's address and secrets, even if it cannot be reached
    Delete {
        /// Say that you mean it
        #[arg(long, required = true)]
        confirm: bool,
    },
}

pub(super) fn run(command: Option<Command>, connection: &Connection) -> Result<(), Failure> {
    let client = || connection.client();
    match command.unwrap_or(Command::Status) {
        Command::Serve(serve) => serve.run(connection),
        Command::OperatorToken(store) => store.issue_operator_token(connection),
        Command::Pair { url, secret } => pair(url, secret, &client()?),
        Command::Status => list(&client()?, GetRelayStatus::default(), status::describe),
        Command::Test => test(&client()?),
        Command::Keys { command } => command.unwrap_or_default().run(&client()?),
        Command::Connectors => list(&client()?, ListConnectors::default(), access::connectors),
        Command::Instructions { client: kind } => {
            let request = GetRelayInstructions::new(kind.to_lowercase());
            print(reply_to(&client()?, &request)?.text)
        }
        Command::Events { command } => command.unwrap_or_default().run(&client()?),
        Command::Usage => list(&client()?, GetRelayUsage::default(), status::usage),
        Command::Settings { changes } if changes.is_empty() => {
            list(&client()?, GetRelaySettings::default(), status::settings)
        }
        Command::Settings { changes } => list(
            &client()?,
            SetRelaySettings::new(shorthand::assignments(&changes)?),
            status::settings,
        ),
        Command::SetToken => call(&client()?, SetOperatorToken::new(read_token()?)),
        Command::Deploy => list(&client()?, DeployRelay::default(), status::deployed),
        Command::Unpair => call(&client()?, UnpairRelay::default()),
        Command::Delete { confirm } => call(&client()?, DeleteRelay::new(confirm)),
    }
}

fn pair(url: Option<String>, secret: Option<String>, client: &Client) -> Result<(), Failure> {
    let given = [("relayURL", url.clone()), ("pairingSecret", secret)];
    let changes: Map<_, _> =
        given.into_iter().filter_map(|(key, it)| Some((key.into(), it?.into()))).collect();
    runtime()?.block_on(async {
        let status = client.call(&GetRelayStatus::default()).await?;
        if status.paired
            && url.is_some_and(|url| {
                url.parse().is_ok_and(|it: Origin| it.to_string() != status.relay_url)
            })
        {
            warn(format!(
                "This desktop is paired with {}. To move it, press Allow on the banner.",
                status.relay_url
            ));
        }
        client.call(&SetRelaySettings::new(changes)).await
    })?;
    list(client, DeployRelay::default(), status::deployed)
}

/// Fails if the banner did not come back, so that a script can rely on it.
fn test(client: &Client) -> Result<(), Failure> {
    let tested = reply_to(client, &TestRelay::default())?;
    if io::stdout().is_terminal() { print(harmless(&tested.detail)) } else { print_json(&tested) }?;
    if tested.round_trip { Ok(()) } else { Err(Failure::Exited(1)) }
}

fn read_token() -> Result<String, Failure> {
    if io::stdin().is_terminal() {
        return secrets::from_terminal("The operator token");
    }
    Ok(herald_api::support::value_in(&io::read_to_string(io::stdin())?).to_owned())
}
