//! Carrying out the forwarding rules: asking for new ones, and emptying the outbox.

mod alerts;
mod proposals;

use std::sync::Arc;

use herald_api::{Destination, Error};
use herald_core::Rules;
use tokio::sync::watch;

pub(crate) use self::alerts::alert_tool;
use crate::relay::phones;
use crate::shared::Shared;
use crate::store::Dispatch;

pub(crate) struct Forwarding {
    /// As they are on disk.
    pub(crate) rules: watch::Sender<Rules>,
    /// Signalled after each commit that adds to the outbox.
    pub(crate) outbox: watch::Sender<()>,
}

impl Forwarding {
    pub(crate) fn new(rules: Rules) -> Self {
        Self { rules: watch::Sender::new(rules), outbox: watch::Sender::default() }
    }
}

pub(crate) async fn keep_forwarding(shared: Arc<Shared>) {
    tokio::join!(proposals::keep_asking(&shared), alerts::keep_sending(&shared));
}

/// Why what goes to a destination does not reach the person just now.
pub(crate) fn problem_with(to: &str, shared: &Shared) -> Option<String> {
    match Destination::named(to) {
        Destination::Phone => phones::problem(shared).map(str::to_owned),
        Destination::Tool(..) => alert_tool(to, shared).err().as_ref().map(Error::sentence),
    }
}

/// Waits until the destination is owed something.
pub(crate) async fn next(to: &str, shared: &Shared) -> Result<Dispatch, Error> {
    let mut outbox = shared.forwarding.outbox.subscribe();
    loop {
        let to = to.to_owned();
        if let Some(owed) = shared.readers.read(move |database| database.next_dispatch(&to)).await?
        {
            return Ok(owed);
        }
        _ = outbox.changed().await;
    }
}

/// Notes whether the destination may have it. False if it has been settled unsent meanwhile.
pub(crate) async fn set_left(
    it: &Dispatch,
    has_left: bool,
    shared: &Shared,
) -> Result<bool, Error> {
    let id = it.id.clone();
    shared.engine.write(move |database| database.set_left(&id, has_left)).await
}

/// A failure is told to the person, since an agent may be waiting unheard because of it.
pub(crate) async fn conclude(
    sent: Dispatch,
    to: &str,
    failure: Option<String>,
    shared: &Shared,
) -> Result<(), Error> {
    if let Some(reason) = failure.clone() {
        shared.warn_the_person(
            &format!("forwarding-{to}"),
            &format!("Not forwarded to {to}"),
            reason,
        );
    }
    shared.engine.write(move |database| database.conclude(&sent, failure.as_deref())).await
}
