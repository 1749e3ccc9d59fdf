//! `herald approvals`. Only a press on a banner grants one.

use clap::Subcommand;
use herald_api::{AppId, Approvals, ListApprovals, RevokeApproval};
use herald_client::Client;

use super::{call, list};
use crate::failure::Failure;
use crate::table::{local, table};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Make a template's code ask again
    Revoke {
        #[arg(long)]
        app: AppId,
        #[arg(long, value_name = "NAME")]
        template: String,
    },
}

pub(super) fn run(command: Option<Command>, client: &Client) -> Result<(), Failure> {
    match command {
        None => list(client, ListApprovals::default(), describe),
        Some(Command::Revoke { app, template }) => call(client, RevokeApproval::new(app, template)),
    }
}

fn describe(Approvals { items, follow_ups, .. }: Approvals) -> String {
    let approved = items.iter().flat_map(|it| {
        let row = |code: &String| {
            [it.app.to_string(), it.template.clone(), local(it.approved_at), code.clone()]
        };
        it.commands.iter().map(row)
    });
    let approved =
        table(["APP", "TEMPLATE", "SINCE", "CODE"], approved, "No template is approved.");
    let follow_ups = follow_ups.into_iter().map(|it| {
        [it.app.to_string(), it.template.unwrap_or(it.source), it.action, it.approval.into()]
    });
    let headings = ["APP", "DECLARED BY", "FOLLOW-UP", "APPROVAL"];
    let follow_ups = table(headings, follow_ups, "No follow-up is declared.");
    format!("{approved}\n\n{follow_ups}\n\n`herald apps settings` shows what each app is allowed.")
}
