//! `herald symbols`.

use clap::Args;
use herald_api::ListSymbols;
use herald_client::Client;

use super::list;
use crate::failure::Failure;
use crate::table::table;

#[derive(Args)]
pub(super) struct Symbols {
    /// What the icon shows, such as bell or rain
    words: Vec<String>,
    /// Such as weather or communication
    #[arg(long)]
    category: Option<String>,
    /// How many [default: 100]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// How many to skip
    #[arg(long, value_name = "N")]
    offset: Option<usize>,
}

impl Symbols {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        let mut request = ListSymbols::default();
        (request.q, request.category) = (Some(self.words.join(" ")), self.category);
        (request.limit, request.offset) = (self.limit, self.offset);
        list(client, request, |page| {
            let next = page.offset.saturating_add(page.symbols.len());
            let rows = page.symbols.into_iter().map(|it| [it.name, it.categories.join(", ")]);
            let table = table(["NAME", "CATEGORIES"], rows, "Nothing matches.");
            if next < page.total {
                format!("{table}\nFor more, add: --offset {next}")
            } else {
                table
            }
        })
    }
}
