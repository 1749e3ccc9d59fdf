//! Wakes the long polls on one notification when something about it reaches the disk.

use std::collections::HashMap;
use std::sync::Mutex;

use herald_api::NotificationId;
use tokio::sync::watch;

use crate::locking::lock;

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
        let changes = lock(&self.0).entry(id.clone()).or_default().subscribe();
        Waiter { waiters: self, id: id.clone(), changes }
    }

    pub(crate) fn wake(&self, id: &NotificationId) {
        if let Some(changes) = lock(&self.0).get(id) {
            changes.send_replace(());
        }
    }

    /// Resolves once every wait on this id has ended. False at once if there is none.
    pub(crate) async fn outlast(&self, id: &NotificationId) -> bool {
        let Some(changes) = lock(&self.0).get(id).cloned() else { return false };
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
        let mut by_id = lock(&self.waiters.0);
        if by_id.get(&self.id).is_some_and(|changes| changes.receiver_count() == 1) {
            by_id.remove(&self.id);
        }
    }
}
