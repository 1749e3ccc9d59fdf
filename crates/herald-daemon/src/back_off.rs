//! Pauses between attempts, each twice as long as the last.

use std::time::Duration;

pub(crate) struct BackOff {
    first: Duration,
    longest: Duration,
    next: Duration,
}

impl BackOff {
    pub(crate) fn new(first: Duration, longest: Duration) -> Self {
        Self { first, longest, next: first }
    }

    pub(crate) fn next_pause(&self) -> Duration {
        self.next
    }

    pub(crate) async fn pause(&mut self) {
        tokio::time::sleep(self.next).await;
        self.next = (2 * self.next).min(self.longest);
    }

    pub(crate) fn reset(&mut self) {
        self.next = self.first;
    }
}
