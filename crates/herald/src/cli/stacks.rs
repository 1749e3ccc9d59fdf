//! `herald stacks`.

use clap::{Args, Subcommand};
use herald_api::{AppId, ExpandStack, ListStacks, Stack};
use herald_client::Client;

use super::{call, list};
use crate::failure::Failure;
use crate::table::table;

#[derive(Args)]
pub(super) struct Stacks {
    #[command(subcommand)]
    command: Option<Command>,
    /// Only those with a banner of this app
    #[arg(long)]
    app: Option<AppId>,
}

#[derive(Subcommand)]
enum Command {
    /// Open a stack
    Expand(Which),
    /// Fold it again
    Collapse(Which),
}

#[derive(Args)]
struct Which {
    #[arg(long)]
    app: AppId,
    /// [default: the app id]
    #[arg(long)]
    group: Option<String>,
}

impl Stacks {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        let (which, expanded) = match self.command {
            Some(Command::Expand(which)) => (which, true),
            Some(Command::Collapse(which)) => (which, false),
            None => {
                let mut request = ListStacks::default();
                request.app = self.app;
                return list(client, request, |listing| {
                    let headings = ["APP", "GROUP", "COUNT", "STATE", "ON TOP"];
                    table(headings, listing.stacks.into_iter().map(row), "No banners are stacked.")
                });
            }
        };
        let mut request = ExpandStack::new(which.app);
        (request.group, request.expanded) = (which.group, Some(expanded));
        call(client, request)
    }
}

fn row(stack: Stack) -> [String; 5] {
    let state = if stack.expanded { "open" } else { "closed" };
    let top = stack.members.into_iter().next().map(|top| top.title).unwrap_or_default();
    [stack.app.to_string(), stack.group, stack.count.to_string(), state.to_owned(), top]
}
