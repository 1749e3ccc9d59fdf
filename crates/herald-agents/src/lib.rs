//! Sets Herald up among its neighbours: agent clients, the login session and other applications.
//!
//! Internal to Herald. This crate knows what each of those expects, and nothing about banners.
//! Every call blocks, and finds the person's files through an [`Environment`] alone.
//!
//! ```no_run
//! use herald_agents::{Client, Environment, ServerCommand, running_program};
//!
//! let environment = Environment::current()?;
//! let server = ServerCommand::new(&environment, &running_program()?, "/srv/herald".as_ref())?;
//! println!("{}", Client::Codex.install(&environment, &server, false)?.message);
//! # Ok::<(), herald_agents::Error>(())
//! ```

mod applications;
mod checkup;
mod cli;
mod clients;
mod config_file;
mod document;
mod environment;
mod error;
mod files;
mod hooks;
mod login_item;
mod programs;
mod server_command;
mod setup;
mod surroundings;

#[cfg(target_os = "linux")]
pub use applications::icon_named;
pub use applications::{Application, Launcher, detected_host, icon_for_product, icon_of};
pub use checkup::{Check, Verdict, check_clients, check_login_item};
pub use cli::{CliStatus, cli_status, install_cli};
pub use clients::{Client, Status};
pub use environment::Environment;
pub use error::Error;
pub use hooks::HookCall;
pub use login_item::LoginItem;
pub use programs::{
    beside as program_beside, find as find_program, is_in_bundle, on_path as program_on_path,
    running_program,
};
pub use server_command::ServerCommand;
pub use setup::{Effect, Mention, MentionKind, Mode, Role, Setup, Step};
pub use surroundings::Surroundings;

/// What an install did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Installed {
    /// The file that was written, or the command that was run.
    pub touched: String,
    /// For the person: what happened, and what is left for them to do.
    pub message: String,
    /// Whether the client listed Herald already. `None` if no client was concerned.
    pub had_entry: Option<bool>,
}
