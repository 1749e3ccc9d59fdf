//! What the commands that act in a workspace have in common.

use std::io::{self, IsTerminal};

use clap::{Args, Subcommand};
use herald_api::{Operation, WorkspaceId};
use herald_client::{Client, Error};
use serde::Serialize;
use tokio::runtime::Runtime;

use super::runtime;
use crate::failure::Failure;
use crate::output::{harmless, print, print_json, warn};

/// What the person's prompts and the audit log call this program.
const CALLER: &str = "herald CLI";

#[derive(Args)]
pub(super) struct InWorkspace<C: Subcommand> {
    #[command(subcommand)]
    pub(super) command: C,
    #[command(flatten)]
    pub(super) workspace: WorkspaceOption,
}

#[derive(Args)]
pub(super) struct WorkspaceOption {
    /// The workspace that is meant
    #[arg(long, global = true, value_name = "ID", default_value = "default")]
    workspace: WorkspaceId,
}

impl WorkspaceOption {
    pub(super) fn open(&self, client: Client) -> Result<Workspace, Failure> {
        let (id, client) = (self.workspace.clone(), client.named(CALLER));
        Ok(Workspace { id, client, runtime: runtime()? })
    }
}

pub(super) struct Workspace {
    id: WorkspaceId,
    pub(super) client: Client,
    pub(super) runtime: Runtime,
}

impl Workspace {
    pub(super) fn id(&self) -> WorkspaceId {
        self.id.clone()
    }

    pub(super) fn send<O: Operation>(&self, request: &O) -> Result<O::Reply, Error> {
        let mut reply = self.runtime.block_on(self.client.call(request));
        if let Err(Error::Refused { error, .. }) = &mut reply
            && error.field.as_deref() == Some("workspace")
        {
            error.field = Some("--workspace".to_owned());
        }
        reply
    }

    /// A command to suggest, which acts in this same workspace.
    pub(super) fn command(&self, words: &str) -> String {
        if self.id == WorkspaceId::default() {
            return format!("'herald {words}'");
        }
        format!("'herald {words} --workspace {}'", self.id)
    }
}

/// Prints the reply as `describe` puts it on a terminal, and as JSON anywhere else.
pub(super) fn show<T: Serialize>(
    reply: &T,
    describe: impl FnOnce(&T) -> String,
) -> Result<(), Failure> {
    if io::stdout().is_terminal() { print(describe(reply)) } else { print_json(reply) }
}

/// Says something beside the reply, where a script does not read it.
pub(super) fn remark(text: impl AsRef<str>) {
    warn(format!("herald: {}", harmless(text.as_ref())));
}
