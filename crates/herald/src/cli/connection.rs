//! The options that say which daemon is meant. Each beats its variable.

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
    /// Use this port instead of the port file [env: HERALD_PORT]
    #[arg(long, global = true, value_name = "N")]
    port: Option<u16>,
    /// Use this token instead of the token file [env: HERALD_TOKEN]
    #[arg(long, global = true)]
    token: Option<String>,
}

impl Connection {
    pub(super) fn location(&self) -> Result<Location, Failure> {
        let mut location = Location::from_environment()?;
        if let Some(folder) = &self.support_dir {
            location = location.with_folder(folder);
        }
        if let Some(port) = self.port {
            location = location.with_port(port);
        }
        if let Some(token) = &self.token {
            location = location.with_token(token);
        }
        Ok(location)
    }

    pub(super) fn client(&self) -> Result<Client, Failure> {
        let location = self.location()?;
        if location.chosen_port() == Some(0) {
            return Err(Failure::usage("--port and HERALD_PORT need a number from 1 to 65535"));
        }
        Ok(Client::new(location))
    }
}
