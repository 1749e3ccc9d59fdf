//! The clock on the person's wall, which skips an hour each spring and repeats one each autumn.

use herald_api::Time;
use jiff::Timestamp;
use jiff::civil::{self, DateTime};
use jiff::tz::AmbiguousOffset;

use crate::Now;

impl Now {
    pub(crate) fn local(&self) -> DateTime {
        self.zone.to_datetime(self.wall.into())
    }

    /// When the clock next reads this time of day, or jumps over it.
    pub(crate) fn next_reading(&self, time: civil::Time) -> Option<Time> {
        let today = self.local().date();
        let days = [today, today.tomorrow().ok()?];
        let moments = days.into_iter().flat_map(|day| self.moments_of(day.to_datetime(time)));
        moments.filter(|&moment| moment > self.wall).min()
    }

    /// When the clock is next put forward or back.
    pub(crate) fn next_shift(&self) -> Option<Time> {
        self.shift_after(self.wall.into()).map(Time::from)
    }

    /// Each moment at which the clock reads this, or jumps over it.
    pub(crate) fn moments_of(&self, reading: DateTime) -> impl Iterator<Item = Time> + use<> {
        let ambiguous = self.zone.to_ambiguous_timestamp(reading);
        let earlier = ambiguous.earlier().ok();
        let moments = match ambiguous.offset() {
            AmbiguousOffset::Gap { .. } => [earlier.and_then(|it| self.shift_after(it)), None],
            _ => [earlier, ambiguous.later().ok()],
        };
        moments.into_iter().flatten().map(Time::from)
    }

    fn shift_after(&self, moment: Timestamp) -> Option<Timestamp> {
        self.zone.following(moment).next().map(|transition| transition.timestamp())
    }
}
