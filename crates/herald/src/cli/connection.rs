//! The options that say which daemon is meant. Each beats its variable.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use herald_client::{Client, Location};

use crate::failure::Failure;

#[derive(Args)]
#[command(next_help_heading = "Finding Herald")]
pub(super) struct Connection {
    /// The folder with Herald's token, port and data [env: HERALD_SUPPORT_DIR]
    #[arg(long, global = true, value_name = "DIR")]
    support_dir: Option<PathBuf>,
    /// Herald's port; for serve, 0 takes any free one [env: HERALD_PORT]
    #[arg(long, global = true, value_name = "N")]
    port: Option<u16>,
    /// Use this token instead of the token file [env: HERALD_TOKEN]
    #[arg(long, global = true)]
    token: Option<String>,
}

impl Connection {
    pub(super) fn location(&self) -> Result<Location, Failure> {
        let flag = |variable: &str| match variable {
            "HERALD_SUPPORT_DIR" => self.support_dir.clone().map(OsString::from),
            "HERALD_PORT" => self.port.map(|port| port.to_string().into()),
            "HERALD_TOKEN" => self.token.clone().map(OsString::from),
            _ => None,
        };
        Ok(Location::from_variables(|name| flag(name).or_else(|| env::var_os(name)))?)
    }

    pub(super) fn client(&self) -> Result<Client, Failure> {
        let location = self.location()?;
        if location.chosen_port() == Some(0) {
            return Err(Failure::usage("--port and HERALD_PORT need a number from 1 to 65535"));
        }
        Ok(Client::new(location))
    }
}
