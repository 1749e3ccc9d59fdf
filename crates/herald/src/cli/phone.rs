//! `herald phone`: pairing, listing and revoking phones.

use std::io::{self, IsTerminal};

use clap::Subcommand;
use herald_api::person::{InvitePhone, PhoneLink};
use herald_api::{ListPhones, Phone, Phones, RevokePhone};
use herald_client::Client;
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use super::{call, list, reply_to};
use crate::failure::Failure;
use crate::output::print;
use crate::table::{local, table};

/// A camera needs dark on light, whatever the terminal's own colours are.
const BLACK_ON_WHITE: &str = "\x1b[38;5;16;48;5;231m";
const RESET: &str = "\x1b[0m";

#[derive(Subcommand)]
pub(super) enum Command {
    /// List the paired phones
    List,
    /// Show the QR code that pairs one, on a terminal only
    Pair,
    /// Shut one out for good
    Revoke { id: String },
}

pub(super) fn run(command: Option<Command>, client: &Client) -> Result<(), Failure> {
    match command.unwrap_or(Command::List) {
        Command::List => list(client, ListPhones::default(), describe),
        Command::Pair => pair(client),
        Command::Revoke { id } => call(client, RevokePhone::new(id)),
    }
}

fn describe(Phones { phones, .. }: Phones) -> String {
    let row = |Phone { id, name, paired_at, push, .. }| {
        let push = push.map_or("unknown", |is_on| if is_on { "on" } else { "off" });
        [name, local(paired_at), push.to_owned(), id]
    };
    let if_none = "No phone is paired. 'herald phone pair' shows a QR code for one.";
    table(["NAME", "PAIRED", "PUSH", "ID"], phones.into_iter().map(row), if_none)
}

fn pair(client: &Client) -> Result<(), Failure> {
    // Whatever reads a pipe, an agent perhaps, could ask to be the phone.
    if !io::stdout().is_terminal() {
        let advice = "Run it in one, or use Settings > Cloud in the dashboard.";
        return Err(Failure::Other(format!("'herald phone pair' needs a terminal. {advice}")));
    }
    let PhoneLink { link, expires_at, is_answerable } = reply_to(client, &InvitePhone {})?;
    let code = QrCode::with_error_correction_level(&link, EcLevel::L);
    let code = code.map_err(|cause| Failure::Other(format!("no QR code can be made: {cause}")))?;
    for line in code.render::<Dense1x2>().build().lines() {
        print(format!("{BLACK_ON_WHITE}{line}{RESET}"))?;
    }
    let place =
        if is_answerable { "on Herald's banner" } else { "in the dashboard ('herald open')" };
    print(format!(
        "{link}\n\nScan this with your phone, and then confirm the phone {place}.\n\
         It works once, until {}.",
        local(expires_at)
    ))
}
