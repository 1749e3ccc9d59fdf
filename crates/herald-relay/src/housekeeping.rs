//! What a node does unasked: saying that it lives, and deleting what has aged.

use std::sync::Arc;
use std::time::Duration;

use herald_api::Time;

use crate::limits::{DAY, HOUR};
use crate::mailbox::{self, Mailbox};
use crate::node::{HEARTBEAT, Node};
use crate::store::{Tx, params};
use crate::{Result, registry};

/// Each deletes some rows from before `$1`: few enough that no request waits long behind it.
const NOTIFICATIONS: &str = "DELETE FROM notifications WHERE id IN
    (SELECT id FROM notifications WHERE frame IS NULL AND changed_at <= $1 LIMIT 500) RETURNING ''";
const AUDIO: &str = "DELETE FROM audio WHERE id IN
    (SELECT id FROM audio WHERE stored_at <= $1 LIMIT 20) RETURNING ''";
const EVENTS: &str = "DELETE FROM events WHERE (device, key_id, serial) IN
    (SELECT device, key_id, serial FROM events WHERE created_at <= $1 LIMIT 500) RETURNING ''";
const PHONE_ITEMS: &str = "DELETE FROM phone_items WHERE (device, id) IN
    (SELECT device, id FROM phone_items WHERE kept_until <= $1 LIMIT 100) RETURNING ''";
const INVITATIONS: &str = "DELETE FROM phone_invitations WHERE expires_at <= $1 RETURNING ''";
const CONSENTS: &str = "DELETE FROM consents WHERE created_at <= $1 RETURNING ''";
const WINDOWS: &str = "DELETE FROM windows WHERE ends_at <= $1 RETURNING ''";
const PAIRING_CODES: &str = "DELETE FROM pairing_codes WHERE expires_at <= $1 RETURNING ''";
const NODES: &str = "DELETE FROM nodes WHERE seen_at <= $1 RETURNING ''";

pub(crate) async fn announce(node: &Arc<Node>) -> Result<()> {
    if !node.is_in_cluster {
        return Ok(());
    }
    let upsert = "INSERT INTO nodes (id, seen_at) VALUES ($1, $2)
                  ON CONFLICT (id) DO UPDATE SET seen_at = $2";
    node.transact(|tx| tx.execute(upsert, params![&tx.node.id, tx.now])).await
}

pub(crate) async fn keep_announcing(node: &Arc<Node>) {
    loop {
        node.clock.sleep_until(node.clock.now().plus(HEARTBEAT)).await;
        _ = announce(node).await;
    }
}

/// Marks every desktop whose stream this node held as offline, at one stroke.
pub(crate) async fn retire(node: &Arc<Node>) {
    let delete = "DELETE FROM nodes WHERE id = $1";
    _ = node.transact(|tx| tx.execute(delete, params![&tx.node.id])).await;
}

pub(crate) async fn keep_sweeping(node: &Arc<Node>) {
    loop {
        let now = node.clock.now();
        _ = sweep(node, now).await;
        node.clock.sleep_until(now.plus(HOUR)).await;
    }
}

async fn sweep(node: &Arc<Node>, now: Time) -> Result<()> {
    for device in node.transact(neglected).await? {
        node.transact(move |tx| Mailbox::find(tx, &device, |_| Ok(()))).await?;
    }
    node.transact(registry::drop_abandoned).await?;
    for (delete, age) in [
        (NOTIFICATIONS, mailbox::RECEIPT_RETENTION),
        (AUDIO, node.limits().audio_retention()),
        (EVENTS, mailbox::EVENT_RETENTION),
        (PHONE_ITEMS, Duration::ZERO),
        (INVITATIONS, Duration::ZERO),
        (CONSENTS, DAY),
        (WINDOWS, Duration::ZERO),
        (PAIRING_CODES, Duration::ZERO),
        (NODES, HOUR),
    ] {
        let delete_some = move |tx: &Tx| tx.column::<String>(delete, params![now.minus(age)]);
        while !node.transact(delete_some).await?.is_empty() {}
    }
    Ok(())
}

/// The mailboxes with notifications that have expired or phones that have lapsed, which opening
/// one deals with.
fn neglected(tx: &Tx) -> Result<Vec<String>> {
    tx.column(
        "SELECT device FROM notifications WHERE frame IS NOT NULL AND expires_at <= $1
         UNION SELECT device FROM phones WHERE lapses_at <= $1",
        params![tx.now],
    )
}
