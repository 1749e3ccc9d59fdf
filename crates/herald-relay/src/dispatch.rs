//! Working through an outbox, on whichever node gets to each part of it first.

use std::sync::Arc;
use std::time::Duration;

use herald_api::Time;
use herald_net::Incoming;
use tokio::task::JoinSet;

use crate::Result;
use crate::mailbox::Mailbox;
use crate::node::Node;
use crate::signals::Topic;
use crate::store::params;

/// How long a node has a recipient to itself. If the node dies, another then takes over.
pub(crate) const LEASE: Duration = Duration::from_secs(30);
const AT_ONCE: usize = 128;
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);
/// A node that dies while it holds a lease sends no signal.
const LONGEST_SLEEP: Duration = Duration::from_mins(1);

/// One try at sending one thing to one recipient.
pub(crate) trait Errand: Sized + Send + Sync + 'static {
    /// Selects the mailbox, id and due time of the `$1` recipients that are due soonest.
    const SOONEST: &'static str;

    /// Raised when a recipient falls due.
    fn topic() -> Topic;

    /// Leases the recipient, if it is still due and has something to be sent.
    fn claim(mailbox: &mut Mailbox, recipient: &str) -> Result<Option<Self>>;

    fn run(&self, node: &Node) -> impl Future<Output = Outcome> + Send;

    fn conclude(&self, mailbox: &mut Mailbox, outcome: Outcome) -> Result<()>;
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    Delivered,
    /// The recipient wants no more.
    Gone,
    Refused,
    /// With any wait that the recipient asked for.
    Retry(Option<Duration>),
}

impl Outcome {
    pub(crate) fn of(answer: &Incoming) -> Self {
        match answer.status {
            200..300 => Self::Delivered,
            410 => Self::Gone,
            status @ 400..500 if status != 408 && status != 429 => Self::Refused,
            _ => Self::Retry(answer.retry_after),
        }
    }
}

pub(crate) async fn keep_sending<E: Errand>(node: &Arc<Node>) {
    let mut due = node.signals.listen(E::topic());
    let mut attempts = JoinSet::new();
    loop {
        let now = node.clock.now();
        let next = begin_due::<E>(node, &mut attempts).await;
        let next = next.unwrap_or(Some(now.plus(PAUSE_AFTER_FAILURE)));
        let latest = now.plus(LONGEST_SLEEP);
        tokio::select! {
            () = due.raised() => {}
            Some(_) = attempts.join_next() => {}
            () = node.clock.sleep_until(next.map_or(latest, |next| next.min(latest))) => {}
        }
    }
}

/// Gives the time at which to look again, if there is room for more and any more is to come.
async fn begin_due<E: Errand>(
    node: &Arc<Node>,
    attempts: &mut JoinSet<()>,
) -> Result<Option<Time>> {
    let room = (AT_ONCE - attempts.len()) as u64;
    let soonest = node.transact(move |tx| {
        tx.rows(E::SOONEST, params![room], |row| {
            Ok((row.take::<String>()?, row.take::<String>()?, row.take::<Time>()?))
        })
    });
    let mut next = None;
    for (device, id, due_at) in soonest.await? {
        if due_at > node.clock.now() {
            return Ok(next.or(Some(due_at)));
        }
        next = Some(due_at);
        let mailbox = device.clone();
        let claim = node.transact(move |tx| Mailbox::find(tx, &mailbox, |it| E::claim(it, &id)));
        if let Some(errand) = claim.await?.flatten() {
            attempts.spawn(attempt(errand, device, node.clone()));
        }
    }
    Ok(next)
}

async fn attempt(errand: impl Errand, device: String, node: Arc<Node>) {
    let outcome = errand.run(&node).await;
    // Should this fail, the lease runs out and the same thing is sent again.
    _ = node
        .transact(move |tx| Mailbox::find(tx, &device, |it| errand.conclude(it, outcome)))
        .await;
}
