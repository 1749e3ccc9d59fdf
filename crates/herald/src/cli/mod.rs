//! The command line.

mod approvals;
mod apps;
mod ask;
mod assets;
mod backup;
mod body;
mod bundles;
mod calling;
mod connection;
mod doctor;
mod forward;
mod health;
mod history;
mod inbox;
mod man_pages;
mod manifest;
mod mcp;
mod notify;
mod open;
mod phone;
mod preview;
mod quiet;
mod relay;
mod run;
mod secrets;
mod serve;
mod sessions;
mod settings;
mod setup;
mod shorthand;
mod speak;
mod stacks;
mod symbols;
mod template;
mod token;
mod tool;
mod voice;
mod webhook;
mod workspace;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Command as Grammar, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use herald_api::{
    AppId, Dismiss, DismissAll, FocusQuestion, NotificationId, PresenceMode, Say, Snooze, Unsnooze,
    limits,
};
use herald_client::Client;

pub(crate) use calling::runtime;
pub(crate) use mcp::HeraldMcp;

use self::calling::{call, list, reply_to};
use self::connection::Connection;
use self::workspace::InWorkspace;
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
    Serve {
        /// Write a link there that signs one browser in to the dashboard
        #[arg(long, value_name = "FILE")]
        login_link: Option<PathBuf>,
    },
    /// Make your agents' clients report to Herald, and start Herald at login
    Setup(setup::SetupCommand),
    /// Check Herald and each agent's client, and say how to mend what is wrong
    Doctor(doctor::Doctor),
    /// Open the dashboard in your browser, and sign it in
    Open(open::Open),
    /// Open the dashboard's Quick send
    Compose,
    /// Show a banner
    Notify(Box<notify::Notify>),
    /// Ask a question, wait, and print the answer
    Ask(ask::AskCommand),
    /// Say something aloud, with no banner
    Speak(speak::Speak),
    /// Run a command, then show how it went and how long it took
    Run(run::Run),
    /// Give the keyboard to the longest-waiting question (bind this to a hotkey)
    Focus,
    /// List the agents' sessions: who works, who waits, and for how long
    Status {
        /// One line of JSON, for a status bar
        #[arg(long)]
        json: bool,
    },
    /// Count as away, until 'herald back'
    Away,
    /// Go by the keyboard and the lock screen again
    Back,
    /// List, add or remove the rules that send notifications on to your phone or an alert tool
    Forward {
        #[command(subcommand)]
        command: Option<forward::Command>,
    },
    /// Pair, list or revoke the phones that you answer on
    Phone {
        #[command(subcommand)]
        command: Option<phone::Command>,
    },
    /// Take one event from an agent's client, on standard input ('herald setup' adds this)
    #[command(after_help = "It always exits 0, and prints nothing but the person's decision.")]
    Hook {
        /// claude-code, codex, cursor, gemini or vscode [default: as the event looks]
        #[arg(long, value_name = "NAME")]
        client: Option<String>,
    },
    /// Make, list or revoke tokens for agents over SSH or in containers
    Token {
        #[command(subcommand)]
        command: Option<token::Command>,
    },
    /// Host the server through which cloud agents reach you, pair with one, or make its keys
    Relay {
        #[command(subcommand)]
        command: Option<relay::Command>,
    },
    /// Close one banner
    Dismiss(Identity),
    /// Close an app's banners
    #[command(alias = "dismissAll")]
    DismissAll {
        #[arg(long)]
        app: String,
        /// Only this group's
        #[arg(long)]
        group: Option<String>,
    },
    /// Hide a banner, and bring it back later
    Snooze {
        #[command(flatten)]
        which: Identity,
        #[arg(long, value_name = "N")]
        minutes: String,
    },
    /// Bring a snoozed banner back now
    Unsnooze(Identity),
    /// List, open or fold stacks of banners
    Stacks(stacks::Stacks),
    /// Be silent for a while, or on a weekly schedule
    Quiet(quiet::Quiet),
    /// List, search, re-show, delete or export past notifications
    History(history::History),
    /// Give a sender a name, an icon and defaults
    Register(apps::Register),
    /// List senders, change their settings, or delete one
    Apps(apps::Apps),
    /// List, save, check, copy, export or import the designs of banners
    #[command(subcommand)]
    Template(template::Command),
    /// Draw a template to a PNG file, with no display
    Preview(preview::Preview),
    /// List, read, save or delete what apps declare of themselves
    #[command(subcommand)]
    Manifest(manifest::Command),
    /// List, add or remove an app's animations and images
    #[command(subcommand)]
    Assets(assets::Command),
    /// Find the names of icons
    Symbols(symbols::Symbols),
    /// List, save, try, call or import the HTTP APIs that agents get as tools
    Tool(InWorkspace<tool::Command>),
    /// Make, list or delete the addresses at which other services reach the Inbox
    Webhook(InWorkspace<webhook::Command>),
    /// List what the webhooks have received, or wait for more
    Inbox(inbox::Inbox),
    /// List the code that you have allowed, or take that back
    Approvals {
        #[command(subcommand)]
        command: Option<approvals::Command>,
    },
    /// List or change the global settings
    Settings {
        #[command(subcommand)]
        command: Option<settings::Command>,
    },
    /// Show the state of speech, or install the models for it
    Voice {
        #[command(subcommand)]
        command: Option<voice::Command>,
    },
    /// Write all that Herald has stored to one file, whether or not it runs
    Backup {
        /// A new file, or an earlier backup to replace
        file: PathBuf,
    },
    /// Bring back a backup while Herald is stopped, and set aside what it replaces
    Restore {
        /// What 'herald backup' wrote
        file: PathBuf,
    },
    /// Say whether Herald is running
    Health {
        /// Wait this long for it to start
        #[arg(long, value_name = "SECONDS", value_parser = seconds)]
        wait: Option<Duration>,
    },
    /// Add Herald to an agent's client, or serve one over the Model Context Protocol
    Mcp {
        #[command(subcommand)]
        command: Option<mcp::Command>,
    },
    /// Print a completion script for a shell
    Completions { shell: Shell },
    /// Write a manual page for each command into a folder
    ManPages { folder: PathBuf },
}

/// One notification.
#[derive(Args)]
struct Identity {
    #[arg(long)]
    app: AppId,
    #[arg(long)]
    id: NotificationId,
}

/// The grammar of `herald notify` alone, which is a tenth of the work to build.
#[derive(Parser)]
#[command(args_override_self = true, mut_subcommands = take_values_as_typed)]
struct OnlyNotify {
    #[command(subcommand)]
    command: NotifyCommand,
    #[command(flatten)]
    connection: Connection,
}

#[derive(Subcommand)]
enum NotifyCommand {
    Notify(Box<notify::Notify>),
}

impl Herald {
    pub(crate) fn from_words(words: &[OsString]) -> Result<Self, clap::Error> {
        if words.get(1).is_some_and(|verb| verb == "notify")
            && let Ok(OnlyNotify { command, connection }) = OnlyNotify::try_parse_from(words)
        {
            let NotifyCommand::Notify(notify) = command;
            return Ok(Self { command: Command::Notify(notify), connection });
        }
        Self::try_parse_from(words)
    }

    pub(crate) fn run(self) -> Result<(), Failure> {
        let client = || self.connection.client();
        match self.command {
            Command::Serve { login_link } => {
                serve::run(&self.connection.location()?, login_link.as_deref())
            }
            Command::Setup(setup) => setup.run(&client()?),
            Command::Doctor(doctor) => doctor.run(&client()?),
            Command::Open(open) => open.run(&client()?),
            Command::Compose => open::compose(&client()?),
            Command::Notify(notify) => notify.run(&client()?),
            Command::Ask(ask) => runtime()?.block_on(ask.run(&client()?)),
            Command::Speak(speak) => call(&client()?, Say::from(speak)),
            Command::Run(run) => run.run(&client()?),
            Command::Focus => {
                #[cfg(windows)]
                crate::console::let_another_take_the_keyboard();
                let focused = reply_to(&client()?, &FocusQuestion::default())?;
                if focused.id.is_none() {
                    warn("herald: no question is waiting");
                }
                print_json(&focused)
            }
            Command::Status { json } => sessions::status(&client()?, json),
            Command::Away => sessions::set_presence(&client()?, PresenceMode::Away),
            Command::Back => sessions::set_presence(&client()?, PresenceMode::Auto),
            Command::Forward { command } => forward::run(command, &client()?),
            Command::Phone { command } => phone::run(command, &client()?),
            // A client's call never comes this far.
            Command::Hook { .. } => {
                print("This reads a client's event from a pipe. 'herald setup' connects it.")
            }
            Command::Token { command } => token::run(command, &client()?),
            Command::Relay { command } => relay::run(command, &self.connection),
            Command::Dismiss(Identity { app, id }) => call(&client()?, Dismiss::new(app, id)),
            Command::DismissAll { app, group } => {
                let mut request = DismissAll::default();
                (request.app, request.group) = (Some(app.into()), group);
                call(&client()?, request)
            }
            Command::Snooze { which, minutes } => {
                call(&client()?, Snooze::new(which.app, which.id, snooze_minutes(&minutes)?))
            }
            Command::Unsnooze(Identity { app, id }) => call(&client()?, Unsnooze::new(app, id)),
            Command::Stacks(stacks) => stacks.run(&client()?),
            Command::Quiet(quiet) => quiet.run(&client()?),
            Command::History(history) => history.run(&client()?),
            Command::Register(register) => call(&client()?, register.into_app()?),
            Command::Apps(apps) => apps.run(&client()?),
            Command::Template(command) => command.run(&client()?),
            Command::Preview(preview) => preview.run(&client()?),
            Command::Manifest(command) => command.run(&client()?),
            Command::Assets(command) => command.run(&client()?),
            Command::Symbols(symbols) => symbols.run(&client()?),
            Command::Tool(tool) => tool.command.run(&tool.workspace.open(client()?)?),
            Command::Webhook(webhook) => webhook.command.run(&webhook.workspace.open(client()?)?),
            Command::Inbox(inbox) => inbox.run(client()?),
            Command::Approvals { command } => approvals::run(command, &client()?),
            Command::Settings { command } => settings::run(command, &client()?),
            Command::Voice { command } => command.unwrap_or_default().run(&client()?),
            Command::Backup { file } => backup::save(self.connection.location()?.folder(), &file),
            Command::Restore { file } => {
                backup::restore(self.connection.location()?.folder(), &file)
            }
            Command::Health { wait } => {
                runtime()?.block_on(health::run(&client()?, wait.unwrap_or_default()))
            }
            Command::Mcp { command } => mcp::run(command, client()?),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "herald", &mut script);
                print(String::from_utf8_lossy(&script).trim_end())
            }
            Command::ManPages { folder } => man_pages::write(&folder),
        }
    }
}

/// Lets a value begin with a hyphen, as the title `-5 °C tonight` does.
fn take_values_as_typed(command: Grammar) -> Grammar {
    command.mut_subcommands(take_values_as_typed).mut_args(|argument| {
        let is_option = argument.get_long().is_some() && argument.get_action().takes_values();
        if is_option { argument.allow_hyphen_values(true) } else { argument }
    })
}

fn app_or_own(given: Option<AppId>, client: &Client) -> AppId {
    given.or_else(|| client.location().sender_app()).unwrap_or_else(|| "cli".into())
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 30 or 0.5")
}

fn snooze_minutes(text: &str) -> Result<f64, Failure> {
    let most = limits::LONGEST_SNOOZE_MINUTES;
    text.parse().ok().filter(|&minutes| minutes > 0.0 && minutes <= most).ok_or_else(|| {
        Failure::usage(format!("--minutes needs a number greater than 0 and at most {most}"))
    })
}
