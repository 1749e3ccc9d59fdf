//! The only place where the daemon reads the time for the core.

use std::sync::LazyLock;
use std::time::Instant;

use herald_core::Now;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

pub(crate) fn now() -> Now {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    Now { wall: Timestamp::now().into(), monotonic: ORIGIN.elapsed(), zone: TimeZone::system() }
}

pub(crate) fn today(now: &Now) -> Date {
    now.zone.to_datetime(now.wall.into()).date()
}
