//! How a desktop gets its mailbox.

use std::time::Duration;

use herald_api::Time;
use herald_api::relay::{Pair, Paired, PairingCode, ProblemCode, StartPairing};

use super::{count_current, erase};
use crate::Result;
use crate::credentials::{Kind, digest, is_same};
use crate::limits::{self, HOUR, TEN_MINUTES};
use crate::mailbox::Mailbox;
use crate::random::{plain_code, random_code};
use crate::store::{Tx, params};
use crate::window::{Rate, SharedWindow};

const CODE_LIFETIME: Duration = TEN_MINUTES;
const ALPHABET: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ23456789";
const CODES_PER_ADDRESS: usize = 3;
const CODES: usize = 60;
const LONGEST_NAME: usize = 60;

const WRONG_CODES: Rate = Rate {
    most: limits::WRONG_GUESSES_IN_TEN_MINUTES,
    span: TEN_MINUTES,
    of: "wrong pairing codes",
};
const WRONG_SECRETS: Rate = Rate { of: "wrong pairing secrets", ..WRONG_CODES };

/// `address` is the caller's, hashed.
pub(crate) fn start(
    tx: &Tx,
    request: StartPairing,
    secret: Option<&str>,
    address: &str,
) -> Result<PairingCode> {
    tx.lock_registry()?;
    let guesses = SharedWindow::with_room(tx, WRONG_SECRETS, address)?;
    let is_known = |own: &str| secret.is_some_and(|given| is_same(&digest(own), &digest(given)));
    if !tx.node.secrets.pairing.as_deref().is_none_or(is_known) {
        guesses.count()?;
        let message = "Send this relay's pairing secret. `herald relay serve` says what it is.";
        return Err(ProblemCode::Unauthorized.because(message));
    }
    let hourly = |most| Rate { most, span: HOUR, of: "pairings" };
    let own = SharedWindow::with_room(tx, hourly(tx.limits.pair_starts_an_hour), address)?;
    let all = SharedWindow::with_room(tx, hourly(tx.limits.all_pair_starts_an_hour), "")?;
    check_unredeemed(tx, address)?;
    let name = tidy(request.device_name);
    check_room(tx, name.as_deref())?;
    own.count()?;
    all.count()?;
    let code = random_code(ALPHABET);
    tx.execute(
        "INSERT INTO pairing_codes (digest, address, name, expires_at) VALUES ($1, $2, $3, $4)",
        params![&digest(&plain_code(&code)), address, name.as_ref(), tx.now.plus(CODE_LIFETIME)],
    )?;
    Ok(PairingCode { code, expires_in_seconds: CODE_LIFETIME.as_secs() })
}

/// A desktop of the same name is replaced.
pub(crate) fn redeem(tx: &Tx, request: Pair, address: &str) -> Result<Paired> {
    tx.lock_registry()?;
    let guesses = SharedWindow::with_room(tx, WRONG_CODES, address)?;
    let mut started: Vec<Option<String>> = tx.column(
        "DELETE FROM pairing_codes WHERE digest = $1 AND expires_at > $2 RETURNING name",
        params![&digest(&plain_code(&request.code)), tx.now],
    )?;
    let Some(name_at_start) = started.pop() else {
        guesses.count()?;
        return Err(
            ProblemCode::BadCode.because("That code is wrong, used or over 10 minutes old.")
        );
    };
    let device_id = tx.node.secrets.new_device_id();
    let name = tidy(request.device_name).or(name_at_start);
    let name = name.unwrap_or_else(|| format!("Desktop {}", &device_id[..6]));
    check_room(tx, Some(&name))?;
    erase(tx, &tx.column("SELECT id FROM devices WHERE name = $1", params![&name])?)?;
    let device_token = Kind::Device.mint(&device_id);
    Mailbox::create(tx, &device_id, &name, digest(&device_token))?;
    Ok(Paired { device_id, device_token })
}

fn check_unredeemed(tx: &Tx, address: &str) -> Result<()> {
    let codes = tx.rows(
        "SELECT address, expires_at FROM pairing_codes WHERE expires_at > $1 ORDER BY expires_at",
        params![tx.now],
        |row| Ok((row.take::<String>()?, row.take::<Time>()?)),
    )?;
    let own = Vec::from_iter(codes.iter().filter(|(whose, _)| whose == address));
    let oldest_own = own.first().copied().filter(|_| own.len() >= CODES_PER_ADDRESS);
    let oldest = codes.first().filter(|_| codes.len() >= CODES);
    let Some((_, first_expiry)) = oldest_own.or(oldest) else { return Ok(()) };
    let refusal =
        ProblemCode::RateLimited.because("Too many pairing codes are waiting to be used.");
    Err(refusal.retry_after(first_expiry.since(tx.now)))
}

fn check_room(tx: &Tx, name: Option<&str>) -> Result<()> {
    let namesakes = "SELECT COUNT(*) FROM devices WHERE name = $1 AND era = $2";
    let replaces = tx.scalar::<u64>(namesakes, params![name, &tx.node.secrets.era])? > 0;
    let most = tx.limits.devices();
    if replaces || count_current(tx)? < most {
        return Ok(());
    }
    Err(ProblemCode::DeviceLimit
        .because(format!("MAX_DEVICES is {most}, and is reached. Unpair a desktop, or raise it.")))
}

fn tidy(name: Option<String>) -> Option<String> {
    let name: String =
        name?.trim().chars().filter(|it| !it.is_control()).take(LONGEST_NAME).collect();
    (!name.is_empty()).then_some(name)
}
