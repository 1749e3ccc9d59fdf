//! `herald tool`. It can ask for a tool to be enabled, but only the person grants that.

mod calls;
mod import;
mod listing;
mod put;

use clap::Subcommand;
use herald_api::{
    CustomTool, DeleteTool, DisableTool, EnableTool, ErrorCode, GetTool, ListAlertTemplates,
    ListTools, ToolState,
};
use herald_client::Error;

use super::workspace::{Workspace, remark, show};
use crate::failure::Failure;
use crate::output::print_json;

const WHERE_TO_APPROVE: &str = "Approve it on the banner, or with 'herald open tools'.";

#[derive(Subcommand)]
pub(super) enum Command {
    /// List the tools
    List,
    /// List the alert templates, with the settings and secrets that each takes
    Templates,
    /// Save a tool from a file or an alert template, or change a saved one's secrets
    Put(put::Put),
    /// Show the request that a tool would send, with its secrets masked
    Test {
        #[command(flatten)]
        call: calls::Call,
        /// Send it too; unless the tool is enabled, you confirm that one call
        #[arg(long)]
        send: bool,
    },
    /// Call an enabled tool; exit 1 unless the result is ok
    Call(calls::Call),
    /// Ask for a tool to be enabled; you approve on the banner or in the dashboard
    Enable {
        name: String,
        /// Ask, in one prompt, for every tool that was imported with it
        #[arg(long)]
        batch: bool,
    },
    /// Take a tool away from agents, and keep its definition and secrets
    Disable { name: String },
    /// Delete a tool and its secrets
    Delete { name: String },
    /// Make draft tools from an OpenAPI 3 document
    Import(import::Import),
}

impl Command {
    pub(super) fn run(self, workspace: &Workspace) -> Result<(), Failure> {
        match self {
            Self::List => show(&workspace.send(&ListTools::new(workspace.id()))?, listing::tools),
            Self::Templates => {
                show(&workspace.send(&ListAlertTemplates::default())?, listing::templates)
            }
            Self::Put(put) => put.run(workspace),
            Self::Test { call, send } => call.test(send, workspace),
            Self::Call(call) => call.run(workspace),
            Self::Enable { name, batch } => enable(name, batch, workspace),
            Self::Disable { name } => {
                let disabled = workspace.send(&DisableTool::new(workspace.id(), name))?;
                show(&disabled, |it| listing::standing(&it.tool))
            }
            Self::Delete { name } => {
                print_json(&workspace.send(&DeleteTool::new(workspace.id(), name))?)
            }
            Self::Import(import) => import.run(workspace),
        }
    }
}

fn enable(name: String, batch: bool, workspace: &Workspace) -> Result<(), Failure> {
    let mut request = EnableTool::new(workspace.id(), name);
    request.batch = batch.then_some(true);
    let asked = workspace.send(&request)?;
    show(&asked, |it| listing::standing(&it.tool))?;

    // The reply is of the named tool alone, which may be the only one that is enabled already.
    let tool = asked.tool;
    let tools = match batch && tool.batch.is_some() {
        true => workspace.send(&ListTools::new(workspace.id()))?.tools,
        false => Vec::new(),
    };
    match tools.iter().filter(|it| it.batch == tool.batch && it.request.is_some()).count() {
        0 => say_what_is_next(&tool, workspace),
        count => remark(format!(
            "the request to enable this import's tools ({count}) is held for approval. \
             {WHERE_TO_APPROVE}"
        )),
    }
    Ok(())
}

fn say_what_is_next(tool: &CustomTool, workspace: &Workspace) {
    let name = &tool.name;
    if tool.request.is_some() {
        let held = if tool.pending.is_some() { "change to" } else { "request to enable" };
        remark(format!("the {held} {name} is held for approval. {WHERE_TO_APPROVE}"));
    } else if tool.state != ToolState::Enabled {
        let enable = workspace.command(&format!("tool enable {name}"));
        remark(format!("agents cannot call {name} until it is enabled. Run {enable}."));
    }
}

fn find(name: &str, workspace: &Workspace) -> Result<Option<CustomTool>, Failure> {
    match workspace.send(&GetTool::new(workspace.id(), name)) {
        Ok(found) => Ok(Some(found.tool)),
        Err(Error::Refused { error, .. })
            if error.code == ErrorCode::NotFound && error.field.as_deref() == Some("name") =>
        {
            Ok(None)
        }
        Err(error) => Err(error.into()),
    }
}

/// The daemon's advice names the fields of its API.
fn with_flags(advice: &str) -> String {
    const FLAGS: [(&str, &str); 6] = [
        ("allowPrivate", "--allow-private"),
        ("baseURL", "--base-url"),
        ("dropSecrets", "--drop-secrets"),
        ("dryRun", "--dry-run"),
        ("maxOperations", "--max-operations"),
        ("with operations or tags", "with --operation or --tag"),
    ];
    FLAGS.iter().fold(advice.to_owned(), |advice, (field, flag)| advice.replace(field, flag))
}
