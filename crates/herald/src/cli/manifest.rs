//! `herald manifest`.

use std::path::PathBuf;

use clap::Subcommand;
use herald_api::{AppId, DeleteManifest, GetManifest, ListManifests, PutManifest};
use herald_client::Client;

use super::{body, call, list};
use crate::failure::Failure;
use crate::table::documents;

#[derive(Subcommand)]
pub(super) enum Command {
    /// List every manifest
    List,
    /// Print an app's manifest
    Get {
        #[arg(long)]
        app: AppId,
    },
    /// Save a manifest, in place of the app's earlier one
    Put {
        /// A JSON file, or - for standard input
        file: PathBuf,
    },
    /// Delete an app's manifest; its templates and History stay
    Delete {
        #[arg(long)]
        app: AppId,
    },
}

impl Command {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        match self {
            Self::List => list(client, ListManifests::default(), |listing| {
                let columns = [
                    ("APP", "app"),
                    ("NAME", "appName"),
                    ("FIELDS", "fields"),
                    ("ACTIONS", "actions"),
                    ("DEFAULT TEMPLATE", "defaultTemplate"),
                ];
                documents(columns, &listing.items, "No manifests yet.")
            }),
            Self::Get { app } => call(client, GetManifest::new(app)),
            Self::Put { file } => call(client, PutManifest::new(body::document(&file)?)),
            Self::Delete { app } => call(client, DeleteManifest::new(app)),
        }
    }
}
