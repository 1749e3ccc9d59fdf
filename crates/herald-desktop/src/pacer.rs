//! Draws at once when idle, yet keeps drawing to a small share of one core under a burst.

use std::time::{Duration, Instant};

/// A frame is paid for with this many times its own duration.
const COST_FACTOR: u32 = 12;
/// No screen shows frames faster than this, however cheap they are.
const LEAST_COST: Duration = Duration::from_millis(16);
/// Even a slow machine keeps the screen this fresh.
const GREATEST_COST: Duration = Duration::from_millis(400);
/// Idle time that can be saved up, so that a few scenes in a row are not delayed.
const CREDIT: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(crate) struct Pacer {
    paid_until: Option<Instant>,
}

impl Pacer {
    /// How long the next frame has to wait.
    pub(crate) fn delay(&self, now: Instant) -> Duration {
        self.paid_until
            .map_or(Duration::ZERO, |until| until.saturating_duration_since(now + CREDIT))
    }

    pub(crate) fn record_frame(&mut self, began: Instant, ended: Instant) {
        let cost = ((ended - began) * COST_FACTOR).clamp(LEAST_COST, GREATEST_COST);
        self.paid_until = Some(self.paid_until.map_or(began, |until| until.max(began)) + cost);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Draws frames back to back for ten seconds of made-up time, and counts them.
    fn frames_in_a_burst(frame: Duration) -> u32 {
        let (mut pacer, start) = (Pacer::default(), Instant::now());
        let (mut now, mut frames) = (start, 0);
        while now - start < Duration::from_secs(10) {
            pacer.record_frame(now, now + frame);
            now += frame;
            now += pacer.delay(now);
            frames += 1;
        }
        frames
    }

    #[test]
    fn a_few_scenes_in_a_row_are_not_delayed() {
        let (mut pacer, mut now) = (Pacer::default(), Instant::now());
        for _ in 0..4 {
            assert_eq!(pacer.delay(now), Duration::ZERO);
            let ended = now + Duration::from_millis(2);
            pacer.record_frame(now, ended);
            now = ended;
        }
    }

    #[test]
    fn a_burst_gets_under_a_tenth_of_the_time() {
        let frame = Duration::from_millis(15);
        assert!(frame * frames_in_a_burst(frame) < Duration::from_secs(1));
    }

    #[test]
    fn cheap_frames_are_no_faster_than_a_screen() {
        assert!(frames_in_a_burst(Duration::from_micros(10)) < 650);
    }
}
