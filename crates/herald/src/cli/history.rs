//! `herald history`.

use std::num::NonZeroU64;

use clap::{Args, Subcommand};
use herald_api::{
    AppId, ClearHistory, DeleteRecord, ExportHistory, ListHistory, Record, Reshow, SearchHistory,
};
use herald_client::Client;

use super::{Identity, call, list};
use crate::failure::Failure;
use crate::table::{local, table};

#[derive(Args)]
pub(super) struct History {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    page: Page,
    /// Delete the records of --app, and close its banners
    #[arg(long, requires = "app", conflicts_with_all = ["limit", "before"])]
    clear: bool,
}

#[derive(Args)]
struct Page {
    /// Only this app's
    #[arg(long)]
    app: Option<AppId>,
    /// How many [default: 50]
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    /// Continue from the `next` of an earlier listing
    #[arg(long, value_name = "CURSOR")]
    before: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Find records by any part of their title, subtitle, body or app
    Search {
        #[arg(required = true)]
        words: Vec<String>,
        #[command(flatten)]
        page: Page,
    },
    /// Show a record's banner again
    Reshow(Identity),
    /// Delete one record
    Delete(Identity),
    /// Print every record as JSON, or write them to a file
    Export {
        /// Only this app's
        #[arg(long)]
        app: Option<AppId>,
        /// A .json file; only an earlier export is replaced
        #[arg(long, short, value_name = "FILE")]
        out: Option<String>,
    },
}

impl History {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        let Page { app, limit, before } = self.page;
        match self.command {
            Some(_) if self.clear => Err(Failure::usage("--clear goes with no other command")),
            None if self.clear => {
                let mut request = ClearHistory::default();
                request.app = app;
                call(client, request)
            }
            None => {
                let mut request = ListHistory::default();
                (request.app, request.limit, request.before) = (app, limit.map(Into::into), before);
                list(client, request, |page| records(page.items, page.next, "History is empty."))
            }
            Some(Command::Search { words, page }) => {
                let mut request = SearchHistory::new(words.join(" "));
                (request.app, request.before) = (page.app.or(app), page.before.or(before));
                request.limit = page.limit.or(limit).map(Into::into);
                list(client, request, |page| records(page.items, page.next, "Nothing matches."))
            }
            Some(Command::Reshow(Identity { app, id })) => call(client, Reshow::new(app, id)),
            Some(Command::Delete(Identity { app, id })) => call(client, DeleteRecord::new(app, id)),
            Some(Command::Export { app: only, out }) => {
                let mut request = ExportHistory::default();
                (request.app, request.path) = (only.or(app), out);
                call(client, request)
            }
        }
    }
}

fn records(records: Vec<Record>, next: Option<String>, if_empty: &str) -> String {
    let row = |record: Record| {
        let state = match (record.snoozed_until, record.dismissed_at, record.action_used) {
            (Some(until), ..) => format!("snoozed until {}", local(until)),
            (_, None, _) => "unread".to_owned(),
            (.., used) => used.unwrap_or_else(|| "dismissed".to_owned()),
        };
        let title = record.notification.title.unwrap_or_default();
        [local(record.delivered_at), record.app.to_string(), title, state, record.id.to_string()]
    };
    let table =
        table(["WHEN", "APP", "TITLE", "STATE", "ID"], records.into_iter().map(row), if_empty);
    table + &next.map(|next| format!("\nFor older ones, add: --before {next}")).unwrap_or_default()
}
