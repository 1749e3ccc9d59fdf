//! Wakes the long polls on one notification when something about it reaches the disk, and limits
//! how many connections may wait.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use herald_api::{Error, ErrorCode, NotificationId, limits};
use herald_system::locking::lock;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

#[derive(Debug)]
pub(crate) struct Waiters {
    by_id: Mutex<HashMap<NotificationId, watch::Sender<()>>>,
    places: Arc<Semaphore>,
}

/// Remembers every change from the moment it is made, so make it before reading the store.
pub(crate) struct Waiter<'a> {
    waiters: &'a Waiters,
    id: NotificationId,
    changes: watch::Receiver<()>,
}

impl Waiters {
    pub(crate) fn new() -> Self {
        Self { by_id: Mutex::default(), places: Arc::new(Semaphore::new(limits::WAITS)) }
    }

    /// To be held for as long as a call waits or streams.
    pub(crate) fn take_place(&self) -> Result<OwnedSemaphorePermit, Error> {
        self.places.clone().try_acquire_owned().map_err(|_| {
            Error::new(
                ErrorCode::Unavailable,
                format!("too many waits (at most {})", limits::WAITS),
            )
            .with_hint("End some, or try again shortly.")
        })
    }

    pub(crate) fn watch(&self, id: &NotificationId) -> Waiter<'_> {
        let changes = lock(&self.by_id).entry(id.clone()).or_default().subscribe();
        Waiter { waiters: self, id: id.clone(), changes }
    }

    pub(crate) fn wake(&self, id: &NotificationId) {
        if let Some(changes) = lock(&self.by_id).get(id) {
            changes.send_replace(());
        }
    }

    /// Resolves once every wait on this id has ended. False at once if there is none.
    pub(crate) async fn outlast(&self, id: &NotificationId) -> bool {
        let Some(changes) = lock(&self.by_id).get(id).cloned() else { return false };
        changes.closed().await;
        true
    }
}

impl Waiter<'_> {
    pub(crate) async fn changed(&mut self) {
        // The sender outlives every waiter, so this cannot fail.
        _ = self.changes.changed().await;
    }
}

impl Drop for Waiter<'_> {
    fn drop(&mut self) {
        let mut by_id = lock(&self.waiters.by_id);
        if by_id.get(&self.id).is_some_and(|changes| changes.receiver_count() == 1) {
            by_id.remove(&self.id);
        }
    }
}
