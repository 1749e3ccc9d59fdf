//! When whatever moves on the banners in sight is drawn again.

use std::time::{Duration, Instant};

use super::Columns;

/// After a frame, motion rests for this many times as long as the frame took. So however heavy
/// the animations, they take at most a fifth of one core.
const REST_FACTOR: u32 = 4;

impl Columns {
    /// How long until [`Self::refresh`] has something to do without any event.
    pub(crate) fn time_to_refresh(&self) -> Option<Duration> {
        let due = self.next_frame().into_iter().chain(self.end_of_parting()).min()?;
        Some(due.saturating_duration_since((self.clock)()))
    }

    pub(super) fn next_frame(&self) -> Option<Instant> {
        let due = self.tiles.values().filter_map(|tile| tile.next_frame(&self.views)).min()?;
        Some(self.rests_until.map_or(due, |rested| due.max(rested)))
    }

    pub(super) fn rest_after_frame(&mut self, began: Instant) {
        let ended = (self.clock)();
        self.rests_until = Some(ended + (ended - began) * REST_FACTOR);
    }
}
