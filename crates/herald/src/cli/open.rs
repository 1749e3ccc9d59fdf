//! `herald open` and `herald compose`: the way into the dashboard.

use std::env;
use std::io::{self, IsTerminal};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use herald_api::person::{CODE_MINUTES, MintCode, Page};
use herald_api::{Compose, Done, support};
use herald_client::Client;

use super::{call, reply_to};
use crate::failure::Failure;
use crate::output::{print, print_json, warn};

#[derive(Args)]
pub(super) struct Open {
    #[arg(default_value = "now", ignore_case = true, value_parser = page())]
    page: Page,
    /// Show the one-time link instead, on a terminal only
    #[arg(long)]
    print: bool,
}

fn page() -> impl TypedValueParser<Value = Page> {
    let named = |word: String| Page::ALL.into_iter().find(|it| it.as_str() == word.to_lowercase());
    PossibleValuesParser::new(Page::WORDS).map(move |word| named(word).unwrap_or(Page::Now))
}

impl Open {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        // Whatever reads a pipe, an agent perhaps, would become the person.
        let may_print = io::stdout().is_terminal();
        if self.print {
            return match may_print {
                true => show(self.page, client),
                false => Err(Failure::Other(format!("--print needs a terminal. {ON_A_SERVER}"))),
            };
        }
        match browse(self.page, client)? {
            Ok(()) => Ok(()),
            Err(reason) if may_print => {
                warn(format!("herald: {reason}, so here is the link."));
                show(self.page, client)
            }
            Err(reason) => Err(Failure::Other(format!("{reason}. {ON_A_SERVER}"))),
        }
    }
}

const ON_A_SERVER: &str =
    "Run 'herald open --print' in a terminal, or start Herald with 'serve --login-link FILE'.";

/// Signs the browser in if it can, which the route never does.
pub(super) fn compose(client: &Client) -> Result<(), Failure> {
    let location = client.location();
    let is_owner =
        !location.has_chosen_token() && location.folder().join(support::OWNER_KEY_FILE).exists();
    if is_owner && browse(Page::Send, client)?.is_ok() {
        return print_json(&Done::default());
    }
    call(client, Compose::default())
}

/// The inner error says why no browser opened.
fn browse(page: Page, client: &Client) -> Result<Result<(), String>, Failure> {
    // With none of these, the opener would turn to a text browser, which cannot show the pages.
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_desktop = !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME"].into_iter().any(is_set);
    let link = link(page, true, client)?;
    Ok(if has_desktop {
        herald_daemon::browse(&link)
    } else {
        Err("there is no display".to_owned())
    })
}

fn show(page: Page, client: &Client) -> Result<(), Failure> {
    print(link(page, false, client)?)?;
    let port = client.location().port();
    warn(format!(
        "It signs one browser in, within {CODE_MINUTES} minutes. From another machine, first run:\n  \
         ssh -L {port}:127.0.0.1:{port} THIS-HOST"
    ));
    Ok(())
}

fn link(page: Page, is_exposed: bool, client: &Client) -> Result<String, Failure> {
    let minted = reply_to(client, &MintCode { is_exposed })?;
    Ok(page.address(client.location().port(), Some(&minted.code)))
}
