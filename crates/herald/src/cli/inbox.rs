//! `herald inbox`. Items are printed oldest first, so the last one's id is the next `--after`.

use std::io::{self, IsTerminal};
use std::pin::pin;
use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use herald_api::{InboxItem, InboxPage, ListInbox, ListWebhooks, MarkInboxRead, Webhook};
use herald_client::Client;

use super::webhook;
use super::workspace::{Workspace, WorkspaceOption, remark, show};
use crate::failure::Failure;
use crate::signals;
use crate::table::{local, table};

#[derive(Args)]
#[command(after_help = "Lists the newest items, or with --after the next ones, oldest first.\n\
    --wait exits 0 with an item, and 3 if --timeout passes without one.")]
pub(super) struct Inbox {
    /// Only items that are not marked as read
    #[arg(long)]
    unread: bool,
    /// Only what this webhook received
    #[arg(long, value_name = "ID|NAME")]
    webhook: Option<String>,
    /// Only items that came after this one
    #[arg(long, value_name = "ID")]
    after: Option<i64>,
    /// Only items that came before this one
    #[arg(long, value_name = "ID", conflicts_with = "wait")]
    before: Option<i64>,
    /// How many; at most 500 [default: 50]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=500))]
    limit: Option<usize>,
    /// Mark the listed items as read
    #[arg(long)]
    mark_read: bool,
    /// Wait for a new item; with --unread or --after, one that is there already will do
    #[arg(long)]
    wait: bool,
    /// Give up waiting after this long
    #[arg(long, value_name = "SECONDS", value_parser = super::seconds, requires = "wait")]
    timeout: Option<Duration>,
    #[command(flatten)]
    workspace: WorkspaceOption,
}

impl Inbox {
    pub(super) fn run(self, client: Client) -> Result<(), Failure> {
        let workspace = &self.workspace.open(client)?;
        let webhooks = workspace.send(&ListWebhooks::new(workspace.id()))?.webhooks;
        let request = self.request(&webhooks, workspace)?;
        let mut page = match self.wait {
            true => workspace.runtime.block_on(self.await_item(&request, &workspace.client))?,
            false => workspace.send(&request)?,
        };
        page.items.sort_by_key(|item| item.id);
        show(&page, |page| describe(page, &webhooks))?;

        if self.wait && page.items.is_empty() {
            remark("nothing arrived in time");
            return Err(Failure::Exited(3));
        }
        if self.mark_read && !page.items.is_empty() {
            let mut marking = MarkInboxRead::new(workspace.id());
            marking.ids = Some(page.items.iter().map(|item| item.id).collect());
            workspace.send(&marking)?;
        }
        say_if_there_are_more(request, &page.items, workspace);
        Ok(())
    }

    fn request(&self, webhooks: &[Webhook], workspace: &Workspace) -> Result<ListInbox, Failure> {
        let mut request = ListInbox::new(workspace.id());
        (request.newest_first, request.limit) = (Some(true), Some(1));
        if let Some(wish) = &self.webhook {
            let id = webhook::id_of(wish, webhooks)?;
            request.webhook = Some(id.clone().unwrap_or_else(|| wish.clone()));
            // A deleted webhook's items can still be listed, but none will come.
            if id.is_none() && (self.wait || workspace.send(&request)?.items.is_empty()) {
                let list = workspace.command("webhook list");
                return Err(Failure::usage(format!("--webhook: no webhook '{wish}'; see {list}")));
            }
        }
        request.after = match self.after {
            None if self.wait && !self.unread => {
                Some(workspace.send(&request)?.items.first().map_or(0, |newest| newest.id))
            }
            after => after,
        };
        // Whoever follows the Inbox by id must miss nothing; anyone else wants the latest.
        request.newest_first = Some(request.after.is_none());
        (request.unread, request.before) = (Some(self.unread), self.before);
        request.limit = self.limit;
        Ok(request)
    }

    async fn await_item(&self, request: &ListInbox, client: &Client) -> Result<InboxPage, Failure> {
        let stop = pin!(signals::stop_requested()?);
        if io::stderr().is_terminal() {
            remark("waiting for an item; Ctrl-C stops.");
        }
        let patience = self.timeout.unwrap_or(Duration::MAX);
        tokio::select! {
            page = client.wait_for_inbox(request, patience) => Ok(page?),
            () = stop => Err(Failure::Interrupted),
        }
    }
}

/// A page may also end short of its limit, by its size, so only asking tells.
fn say_if_there_are_more(mut request: ListInbox, listed: &[InboxItem], workspace: &Workspace) {
    let (Some(oldest), Some(newest)) = (listed.first(), listed.last()) else { return };
    let advice = if request.newest_first == Some(true) {
        request.before = Some(oldest.id);
        format!("for older items, use --before {}", oldest.id)
    } else {
        request.after = Some(newest.id);
        format!("there are newer items; use --after {}", newest.id)
    };
    request.limit = Some(1);
    if workspace.send(&request).is_ok_and(|beyond| !beyond.items.is_empty()) {
        remark(advice);
    }
}

fn describe(page: &InboxPage, webhooks: &[Webhook]) -> String {
    let row = |item: &InboxItem| {
        let webhook = webhooks.iter().find(|it| it.id == item.webhook);
        [
            item.id.to_string(),
            local(item.received_at),
            webhook.map_or(&item.webhook, |it| &it.name).clone(),
            item.event.clone().unwrap_or_default(),
            if item.read { "read" } else { "unread" }.to_owned(),
            item.title.clone(),
        ]
    };
    let headings = ["ID", "WHEN", "WEBHOOK", "EVENT", "STATE", "TITLE"];
    table(headings, page.items.iter().map(row), "No items.")
}
