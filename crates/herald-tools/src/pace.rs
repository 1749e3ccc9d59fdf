//! How often something may happen.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::time::Instant;

const MINUTE: Duration = Duration::from_secs(60);

/// Refuses what would be one too many within a minute.
#[derive(Default)]
pub struct Window(VecDeque<Instant>);

impl Window {
    /// The error is the time until there is room.
    pub fn admit(&mut self, most: usize, now: Instant) -> Result<(), Duration> {
        self.0.drain(..self.0.partition_point(|&at| at + MINUTE <= now));
        if let Some(last_to_leave) = self.0.len().checked_sub(most) {
            return Err(self.0.get(last_to_leave).map_or(MINUTE, |&at| at + MINUTE - now));
        }
        self.0.push_back(now);
        Ok(())
    }
}

/// What a service allows: `burst` at once, and then one in each `interval`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate {
    pub(crate) interval: Duration,
    pub(crate) burst: u32,
}

/// Spaces requests out to a [`Rate`]. It holds the time by which all so far are paid off.
#[derive(Default)]
pub(crate) struct Pacer(Option<Instant>);

impl Pacer {
    /// Books the next turn, and says how long to wait for it. One past `deadline` is not booked.
    pub(crate) fn book(
        &mut self,
        rate: Rate,
        now: Instant,
        deadline: Instant,
    ) -> Result<Duration, Duration> {
        let paid_off = self.0.map_or(now, |at| at.max(now));
        let wait = (paid_off - now).saturating_sub(rate.interval * (rate.burst - 1));
        if now + wait >= deadline {
            return Err(wait);
        }
        self.0 = Some(paid_off + rate.interval);
        Ok(wait)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_window_has_room_again_a_minute_after_its_oldest() {
        let (mut window, start) = (Window::default(), Instant::now());
        let verdicts = [0, 10, 45, 60, 61].map(|second| window.admit(2, start + SECOND * second));
        assert_eq!(verdicts, [Ok(()), Ok(()), Err(SECOND * 15), Ok(()), Err(SECOND * 9)]);
    }

    #[test]
    fn a_pacer_allows_its_burst_and_then_spaces_the_rest() {
        let (mut pacer, start) = (Pacer::default(), Instant::now());
        let rate = Rate { interval: SECOND * 5, burst: 2 };
        let waits = [0, 0, 0, 0, 0, 60, 60, 60].map(|second| {
            let now = start + SECOND * second;
            pacer
                .book(rate, now, now + SECOND * 12)
                .map(|it| it.as_secs())
                .map_err(|it| it.as_secs())
        });
        assert_eq!(waits, [Ok(0), Ok(0), Ok(5), Ok(10), Err(15), Ok(0), Ok(0), Ok(5)]);
    }
}
