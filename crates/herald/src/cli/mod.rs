//! The command line.

mod ask;
mod connection;
mod health;
mod mcp;
mod notify;
mod serve;

use std::num::NonZeroU64;
use std::time::Duration;

use clap::{Command as Grammar, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use herald_api::{Dismiss, DismissAll, FocusQuestion, ListHistory, Operation};
use herald_client::Client;
use tokio::runtime::{self, Runtime};

pub(crate) use mcp::HeraldMcp;

use self::connection::Connection;
use crate::failure::Failure;
use crate::output::{print, print_json, warn};

/// The way AI agents and scripts reach their person.
#[derive(Parser)]
#[command(name = "herald", version)]
#[command(args_override_self = true, mut_subcommands = take_values_as_typed)]
pub(crate) struct Herald {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    connection: Connection,
}

#[derive(Subcommand)]
enum Command {
    /// Run Herald: draw banners, keep History and serve the API
    Serve,
    /// Show a banner
    Notify(Box<notify::Notify>),
    /// Ask a question, wait, and print the answer
    Ask(ask::AskCommand),
    /// Give the keyboard to the longest-waiting question (bind this to a hotkey)
    Focus,
    /// Close one banner
    Dismiss {
        #[arg(long)]
        app: String,
        #[arg(long)]
        id: String,
    },
    /// Close an app's banners
    #[command(alias = "dismissAll")]
    DismissAll {
        #[arg(long)]
        app: String,
        /// Only this group's
        #[arg(long)]
        group: Option<String>,
    },
    /// List past notifications, newest first
    History {
        /// Only this app's
        #[arg(long)]
        app: Option<String>,
        /// How many [default: 50]
        #[arg(long, value_name = "N")]
        limit: Option<NonZeroU64>,
        /// Continue from the `next` of an earlier listing
        #[arg(long, value_name = "CURSOR")]
        before: Option<String>,
    },
    /// Say whether Herald is running
    Health {
        /// Wait this long for it to start
        #[arg(long, value_name = "SECONDS", value_parser = seconds)]
        wait: Option<Duration>,
    },
    /// Serve agents over the Model Context Protocol
    #[command(subcommand)]
    Mcp(mcp::Command),
    /// Print a completion script for a shell
    Completions { shell: Shell },
}

impl Herald {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let client = || self.connection.client();
        match self.command {
            Command::Serve => serve::run(&self.connection.location()?),
            Command::Notify(notify) => call(&client()?, &notify.into_notification()?),
            Command::Ask(ask) => runtime()?.block_on(ask.run(&client()?)),
            Command::Focus => {
                let focused = runtime()?.block_on(client()?.call(&FocusQuestion::default()))?;
                if focused.id.is_none() {
                    warn("herald: no question is waiting");
                }
                print_json(&focused)
            }
            Command::Dismiss { app, id } => call(&client()?, &Dismiss::new(app, id)),
            Command::DismissAll { app, group } => {
                let mut request = DismissAll::default();
                (request.app, request.group) = (Some(app.into()), group);
                call(&client()?, &request)
            }
            Command::History { app, limit, before } => {
                let mut request = ListHistory::default();
                (request.app, request.limit, request.before) =
                    (app.map(Into::into), limit.map(Into::into), before);
                call(&client()?, &request)
            }
            Command::Health { wait } => {
                runtime()?.block_on(health::run(&client()?, wait.unwrap_or_default()))
            }
            Command::Mcp(mcp::Command::Serve(options)) => options.serve(client()?),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "herald", &mut script);
                print(String::from_utf8_lossy(&script).trim_end())
            }
        }
    }
}

/// Lets a value begin with a hyphen, as the title `-5 °C tonight` does.
fn take_values_as_typed(command: Grammar) -> Grammar {
    command.mut_args(|argument| {
        let is_option = argument.get_long().is_some() && argument.get_action().takes_values();
        if is_option { argument.allow_hyphen_values(true) } else { argument }
    })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 30 or 0.5")
}

/// Runs on the calling thread alone.
fn runtime() -> Result<Runtime, Failure> {
    Ok(runtime::Builder::new_current_thread().enable_all().build()?)
}

fn call(client: &Client, request: &impl Operation) -> Result<(), Failure> {
    print_json(&runtime()?.block_on(client.call_json(request))?)
}
