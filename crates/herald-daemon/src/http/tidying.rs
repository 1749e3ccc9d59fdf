//! Gives back the memory that a crowd of connections, or a large reply, leaves behind.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::sleep;

use crate::shared::Shared;
use crate::tasks::{on_a_thread, release_freed_memory};

/// More connections than these are a crowd.
pub(super) const FEW_CONNECTIONS: usize = 100;
pub(super) const LARGE_REPLY: u64 = 1 << 20;
/// A crowd leaves together, and needs tidying after only once.
const DELAY: Duration = Duration::from_secs(2);

/// Sleeps until it is asked, so that ordinary calls cost no wake-up.
#[derive(Clone)]
pub(super) struct Tidier(Arc<Notify>);

impl Tidier {
    pub(super) fn start(shared: Arc<Shared>) -> Self {
        let asked = Arc::new(Notify::new());
        let tidier = Self(asked.clone());
        tokio::spawn(async move {
            loop {
                asked.notified().await;
                sleep(DELAY).await;
                // Each has filled a cache of its own, and is opened again when it is needed.
                shared.readers.close_idle();
                _ = on_a_thread(release_freed_memory).await;
            }
        });
        tidier
    }

    pub(super) fn tidy_soon(&self) {
        self.0.notify_one();
    }
}
