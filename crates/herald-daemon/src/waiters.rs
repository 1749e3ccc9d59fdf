//! Wakes the long polls on one notification when something about it reaches the disk.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use herald_api::NotificationId;
use tokio::sync::watch;

#[derive(Debug, Default)]
pub(crate) struct Waiters(Mutex<HashMap<NotificationId, watch::Sender<()>>>);

/// Remembers every change from the moment it is made, so make it before reading the store.
pub(crate) struct Waiter<'a> {
    waiters: &'a Waiters,
    id: NotificationId,
    changes: watch::Receiver<()>,
}

impl Waiters {
    pub(crate) fn watch(&self, id: &NotificationId) -> Waiter<'_> {
        let changes = self.by_id().entry(id.clone()).or_default().subscribe();
        Waiter { waiters: self, id: id.clone(), changes }
    }

    pub(crate) fn wake(&self, id: &NotificationId) {
        if let Some(changes) = self.by_id().get(id) {
            changes.send_replace(());
        }
    }

    fn by_id(&self) -> MutexGuard<'_, HashMap<NotificationId, watch::Sender<()>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
        let mut by_id = self.waiters.by_id();
        if by_id.get(&self.id).is_some_and(|changes| changes.receiver_count() == 1) {
            by_id.remove(&self.id);
        }
    }
}
