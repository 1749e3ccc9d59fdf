//! `herald template export` and `import`, which answer in a line of text.

use clap::{ArgGroup, Args};
use herald_api::{AppId, ErrorCode, ExportTemplate, ImportTemplate, OnConflict, Operation};
use herald_client::{Client, Error};

use super::runtime;
use crate::failure::Failure;
use crate::output::{harmless, print, warn};

#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true))]
pub(super) struct Import {
    #[arg(value_name = "FILE", group = "source")]
    bundle: Option<String>,
    /// Another way to name the file
    #[arg(long, group = "source")]
    file: Option<String>,
    /// Save it for this app [default: the one that the bundle names]
    #[arg(long)]
    app: Option<AppId>,
    /// If the name is taken, put a number after it (the default)
    #[arg(long, group = "conflict")]
    keep_both: bool,
    /// If the name is taken, overwrite that template
    #[arg(long, group = "conflict")]
    replace: bool,
    /// If the name is taken, import nothing
    #[arg(long, group = "conflict")]
    fail: bool,
}

impl Import {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        let mut request = ImportTemplate::default();
        (request.path, request.app) = (self.bundle.or(self.file), self.app);
        request.on_conflict =
            self.replace.then_some(OnConflict::Replace).or(self.fail.then_some(OnConflict::Fail));
        let imported = send(client, request)?;
        let missing =
            imported.missing_assets.iter().map(|it| format!("The animation {it} is missing"));
        warn_of(imported.warnings.iter().cloned().chain(missing));
        let (new, reused) = (imported.installed_assets.len(), imported.reused_assets.len());
        print(format!(
            "Imported \"{}\" for {}; {new} new {}, {reused} already there",
            imported.name,
            imported.app,
            animation_files(new)
        ))
    }
}

pub(super) fn export(
    client: &Client,
    app: AppId,
    name: String,
    out: Option<String>,
) -> Result<(), Failure> {
    let path = out.unwrap_or_else(|| format!("./{name}{}", ExportTemplate::ENDING));
    let mut request = ExportTemplate::new(app, name);
    request.path = Some(path);
    let exported = send(client, request)?;
    warn_of(exported.warnings.into_iter());
    let (path, count) = (exported.path.unwrap_or_default(), exported.assets.len());
    print(format!("Wrote {} ({count} {})", path.display(), animation_files(count)))
}

fn send<O: Operation>(client: &Client, mut request: O) -> Result<O::Reply, Failure> {
    herald_client::resolve_paths(&mut request);
    runtime()?.block_on(client.call(&request)).map_err(|error| match error {
        Error::Refused { error, .. } if error.code == ErrorCode::NotFound => {
            Failure::usage(error.message)
        }
        Error::Refused { error, .. } if error.code != ErrorCode::Unauthorized => {
            Failure::Other(error.to_string())
        }
        other => other.into(),
    })
}

/// A bundle's author chooses some of these words, so they must not steer the terminal.
fn warn_of(warnings: impl Iterator<Item = String>) {
    for warning in warnings {
        warn(format!("herald: warning: {}", harmless(&warning)));
    }
}

fn animation_files(count: usize) -> &'static str {
    if count == 1 { "animation file" } else { "animation files" }
}
