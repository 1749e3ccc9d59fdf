//! `herald assets`.

use clap::Subcommand;
use clap::builder::PossibleValuesParser;
use herald_api::{AppId, Asset, AssetKind, DeleteAsset, ListAssets, UploadAsset};
use herald_client::Client;

use super::{call, list};
use crate::failure::Failure;
use crate::table::table;

#[derive(Subcommand)]
pub(super) enum Command {
    /// List an app's files
    List {
        #[arg(long)]
        app: AppId,
    },
    /// Keep a copy of a file, in place of any with the same name
    Add {
        #[arg(long)]
        app: AppId,
        /// A Lottie (.json) or Rive (.riv) animation or an image, of up to 10 MB
        #[arg(long)]
        file: String,
        /// What to call the copy [default: the file's name]
        #[arg(long)]
        name: Option<String>,
        /// [default: by the name's ending]
        #[arg(long, value_parser = PossibleValuesParser::new(AssetKind::WORDS))]
        kind: Option<String>,
    },
    /// Delete a file
    Rm {
        #[arg(long)]
        app: AppId,
        /// As the list gives it
        #[arg(long, value_name = "NAME")]
        file: String,
    },
}

impl Command {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        match self {
            Self::List { app } => list(client, ListAssets::new(app), |listing| {
                let row = |it: Asset| {
                    let users = it.used_by.unwrap_or_default().join(", ");
                    [it.file, it.kind.into(), it.bytes.to_string(), users]
                };
                let rows = listing.assets.into_iter().map(row);
                table(["FILE", "KIND", "BYTES", "PLAYED BY"], rows, "No assets yet.")
            }),
            Self::Add { app, file, name, kind } => {
                let mut request = UploadAsset::new(app);
                (request.path, request.name, request.kind) =
                    (Some(file), name, kind.map(Into::into));
                call(client, request)
            }
            Self::Rm { app, file } => call(client, DeleteAsset::new(app, file)),
        }
    }
}
