//! The relay's time.

use std::time::Duration;

use herald_api::Time;
use jiff::Timestamp;
use tokio::sync::watch;

/// The system's clock, and however far it has been put forward.
#[derive(Clone, Default)]
pub struct Clock(watch::Sender<Duration>);

impl Clock {
    pub fn now(&self) -> Time {
        Time::from(Timestamp::now()).plus(*self.0.borrow())
    }

    pub fn advance(&self, by: Duration) {
        self.0.send_modify(|lead| *lead += by);
    }

    pub(crate) async fn sleep_until(&self, deadline: Time) {
        let mut advances = self.0.subscribe();
        while self.now() < deadline {
            _ = tokio::time::timeout(deadline.since(self.now()), advances.changed()).await;
        }
    }
}
