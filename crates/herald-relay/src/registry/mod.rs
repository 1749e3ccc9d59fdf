//! The desktops that are paired, taken together.

mod pairing;

use std::time::Duration;

use herald_api::relay::ProblemCode;
use herald_api::{RelayDevice, Time};

pub(crate) use self::pairing::{redeem, start};
use crate::Result;
use crate::error::not_found;
use crate::mailbox::{Mailbox, SILENCE};
use crate::store::{Tx, params};

/// Any desktop may remove another that has been away this long.
const IDLE: Duration = Duration::from_hours(7 * 24);
const ABANDONED: Duration = Duration::from_hours(30 * 24);

#[derive(Clone)]
pub(crate) struct Desktop {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) is_online: bool,
    /// Whether today's `RELAY_SECRET` signed its id.
    is_current: bool,
    created_at: Time,
    pub(crate) seen_at: Time,
}

/// In the order of their pairing.
fn all(tx: &Tx) -> Result<Vec<Desktop>> {
    let nodes = tx.living_nodes()?;
    let select =
        "SELECT id, name, era, created_at, seen_at, node FROM devices ORDER BY created_at, id";
    tx.rows(select, &[], |row| {
        let (id, name, era) = (row.take()?, row.take()?, row.take::<String>()?);
        let (created_at, seen_at) = (row.take()?, row.take()?);
        let is_connected = row.take::<Option<String>>()?.is_some_and(|it| nodes.contains(&it));
        let is_online = is_connected && tx.now.since(seen_at) < SILENCE;
        Ok(Desktop {
            id,
            name,
            is_online,
            is_current: era == tx.node.secrets.era,
            created_at,
            seen_at,
        })
    })
}

/// Those that can still be reached, in the order of their pairing.
pub(crate) fn current(tx: &Tx) -> Result<Vec<Desktop>> {
    Ok(all(tx)?.into_iter().filter(|desktop| desktop.is_current).collect())
}

/// Counts the desktops. Those of another `RELAY_SECRET` are kept, since it may only be mistyped.
pub(crate) fn take_stock(tx: &Tx) -> Result<u64> {
    let count = "SELECT COUNT(*) FROM devices WHERE era <> $1";
    let voided: u64 = tx.scalar(count, params![&tx.node.secrets.era])?;
    if voided > 0 {
        tracing::warn!(
            "{voided} desktops were paired under another RELAY_SECRET, and cannot connect. \
             Restore that secret, or pair them again."
        );
    }
    count_current(tx)
}

fn count_current(tx: &Tx) -> Result<u64> {
    tx.scalar("SELECT COUNT(*) FROM devices WHERE era = $1", params![&tx.node.secrets.era])
}

/// As the desktop `caller` sees them.
pub(crate) fn list(tx: &Tx, caller: &str) -> Result<Vec<RelayDevice>> {
    let all = all(tx)?;
    let own_name = all.iter().find(|it| it.id == caller).map(|it| it.name.clone());
    let describe = |desktop: Desktop| {
        let reason = [
            ("same_name", Some(&desktop.name) == own_name.as_ref()),
            ("credentials_rotated", !desktop.is_current),
            ("idle", tx.now.since(desktop.seen_at) >= IDLE),
        ];
        let reason = reason.into_iter().find(|(_, holds)| *holds && desktop.id != caller);
        let mut device = RelayDevice::new(&desktop.id, desktop.name);
        (device.online, device.this_device) = (desktop.is_online, desktop.id == caller);
        (device.created_at, device.last_seen_at) =
            (Some(desktop.created_at), Some(desktop.seen_at));
        device.removable = reason.is_some();
        device.removable_reason = reason.map(|(reason, _)| reason.to_owned());
        device
    };
    Ok(all.into_iter().map(describe).collect())
}

/// Removes what no longer stands for a desktop, and gives the ids. Needs the registry's lock.
pub(crate) fn prune(tx: &Tx, caller: &str) -> Result<Vec<String>> {
    let stale = tx.column(
        "SELECT id FROM devices WHERE id <> $1
         AND (era <> $2 OR seen_at <= $3 OR name = (SELECT name FROM devices WHERE id = $1))",
        params![caller, &tx.node.secrets.era, tx.now.minus(ABANDONED)],
    )?;
    erase(tx, &stale).map(|()| stale)
}

/// Needs the registry's lock.
pub(crate) fn remove(tx: &Tx, caller: &str, id: &str) -> Result<()> {
    let device = list(tx, caller)?.into_iter().find(|device| device.id == id);
    match device.ok_or_else(|| not_found("desktop"))? {
        RelayDevice { this_device: true, .. } => Err(ProblemCode::InvalidRequest
            .because("That is this desktop. Unpair it with DELETE /v1/device.")),
        RelayDevice { removable: false, .. } => Err(ProblemCode::NotRemovable
            .because("That desktop is in use. Unpair it there, or wait until it is 7 days idle.")),
        RelayDevice { id, .. } => erase(tx, &[id]),
    }
}

pub(crate) fn drop_abandoned(tx: &Tx) -> Result<()> {
    tx.lock_registry()?;
    let since = tx.now.minus(ABANDONED);
    erase(tx, &tx.column("SELECT id FROM devices WHERE seen_at <= $1", params![since])?)
}

fn erase(tx: &Tx, devices: &[String]) -> Result<()> {
    devices.iter().try_for_each(|id| Mailbox::find(tx, id, |mailbox| mailbox.erase()).map(drop))
}
