//! Where no timer follows the wall clock, the engine looks at that clock now and then.

use std::io;
use std::time::Duration;

use herald_api::Time;

const BETWEEN_LOOKS: Duration = Duration::from_secs(15);

pub(super) struct Alarm;

impl Alarm {
    pub(super) fn new(_ring: impl Fn()) -> io::Result<Self> {
        Ok(Self)
    }

    /// Returns how long the engine may sleep at most.
    pub(super) fn set(&mut self, time: Option<Time>) -> Duration {
        time.map_or(Duration::MAX, |_| BETWEEN_LOOKS)
    }
}
