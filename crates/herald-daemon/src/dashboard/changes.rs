//! Tells open pages that what they show may have changed.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use herald_system::locking::lock;
use tokio::sync::watch;

/// A page hears something this often, and so notices a tunnel that has silently died.
const HEARTBEAT: Duration = Duration::from_secs(20);
/// A page asks again at once, so one that has not for this long is closed.
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Changes {
    count: watch::Sender<u64>,
    last_answer: Mutex<Option<Instant>>,
}

impl Changes {
    pub(crate) fn announce(&self) {
        self.count.send_modify(|count| *count += 1);
    }

    /// Gives the number of changes so far, once that is not `seen` or a heartbeat is due.
    pub(crate) async fn after(&self, seen: Option<u64>) -> u64 {
        let mut count = self.count.subscribe();
        _ = tokio::time::timeout(HEARTBEAT, count.wait_for(|count| Some(*count) != seen)).await;
        *lock(&self.last_answer) = Some(Instant::now());
        *count.borrow()
    }

    /// Whether a page is open.
    pub(crate) fn is_watched(&self) -> bool {
        let last_answer = *lock(&self.last_answer);
        self.count.receiver_count() > 0
            || last_answer.is_some_and(|at| at.elapsed() < LONGEST_PAUSE)
    }
}
