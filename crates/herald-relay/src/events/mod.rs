//! Sending reply events to the webhooks that are due, on whichever node gets to them first.

mod callback;

use std::sync::Arc;
use std::time::Duration;

use herald_api::Time;
use tokio::task::JoinSet;

pub use self::callback::Courier;
pub(crate) use self::callback::{check_url, verify};
use crate::Result;
use crate::mailbox::{Attempt, Mailbox, Outcome};
use crate::node::Node;
use crate::signals::Topic;
use crate::store::params;

const AT_ONCE: usize = 128;
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);
/// A node that dies while it holds a lease sends no signal.
const LONGEST_SLEEP: Duration = Duration::from_mins(1);

pub(crate) async fn keep_sending(node: &Arc<Node>) {
    let mut due = node.signals.listen(Topic::events());
    let mut attempts = JoinSet::new();
    loop {
        let now = node.clock.now();
        let next =
            begin_due(node, &mut attempts).await.unwrap_or(Some(now.plus(PAUSE_AFTER_FAILURE)));
        let latest = now.plus(LONGEST_SLEEP);
        tokio::select! {
            () = due.raised() => {}
            Some(_) = attempts.join_next() => {}
            () = node.clock.sleep_until(next.map_or(latest, |next| next.min(latest))) => {}
        }
    }
}

/// Gives the time at which to look again, if there is room for more and any more is to come.
async fn begin_due(node: &Arc<Node>, attempts: &mut JoinSet<()>) -> Result<Option<Time>> {
    let room = (AT_ONCE - attempts.len()) as u64;
    let soonest = node.transact(move |tx| {
        tx.rows(
            "SELECT device, id, due_at FROM subscriptions WHERE due_at IS NOT NULL
             ORDER BY due_at LIMIT $1",
            params![room],
            |row| Ok((row.take::<String>()?, row.take::<String>()?, row.take::<Time>()?)),
        )
    });
    let mut next = None;
    for (device, id, due_at) in soonest.await? {
        if due_at > node.clock.now() {
            return Ok(next.or(Some(due_at)));
        }
        next = Some(due_at);
        let mailbox = device.clone();
        let claim = node.transact(move |tx| Mailbox::find(tx, &mailbox, |it| it.claim(&id)));
        if let Some(attempt) = claim.await?.flatten() {
            attempts.spawn(make(attempt, device, node.clone()));
        }
    }
    Ok(next)
}

async fn make(attempt: Attempt, device: String, node: Arc<Node>) {
    let outcome = callback::deliver(&node, &attempt).await;
    match outcome {
        Outcome::Delivered => node.metrics.events_delivered.add(),
        _ => node.metrics.event_failures.add(),
    }
    // Should this fail, the lease runs out and the event is sent again under the same id.
    _ = node
        .transact(move |tx| Mailbox::find(tx, &device, |it| it.conclude(&attempt, outcome)))
        .await;
}
