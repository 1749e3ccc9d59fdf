//! Counts the clicks of a double click, and drops one whose target was swapped under the pointer.

use std::time::{Duration, Instant};

use crate::display::{Pane, Point};

const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);
const DOUBLE_CLICK_PIXELS: u32 = 6;

/// A pane, and the id of the control on it.
pub(super) type Target = (Pane, Option<String>);

#[derive(Default)]
pub(super) struct Clicks {
    last: Option<Click>,
}

struct Click {
    time: Instant,
    position: Point,
    target: Target,
    count: u8,
}

impl Clicks {
    /// Which click of a run this press is, or `None` if the person cannot have meant its target.
    pub(super) fn count(&mut self, time: Instant, position: Point, target: Target) -> Option<u8> {
        let run = self.last.as_ref().filter(|last| {
            time - last.time < DOUBLE_CLICK_TIME
                && position.x.abs_diff(last.position.x) <= DOUBLE_CLICK_PIXELS
                && position.y.abs_diff(last.position.y) <= DOUBLE_CLICK_PIXELS
        });
        let count = match run {
            Some(last) if last.target != target => return None,
            Some(last) => last.count.saturating_add(1),
            None => 1,
        };
        self.last = Some(Click { time, position, target, count });
        Some(count)
    }
}

#[cfg(test)]
mod tests {
    use herald_api::scene::Slot;

    use super::*;

    /// Presses at (milliseconds, x) on (slot, control), and returns how each was counted.
    fn counts<const N: usize>(presses: [(u64, i32, u64, &str); N]) -> [Option<u8>; N] {
        let (mut clicks, start) = (Clicks::default(), Instant::now());
        presses.map(|(milliseconds, x, slot, control)| {
            let target = (Pane::Card(Slot(slot)), Some(control.to_owned()));
            clicks.count(start + Duration::from_millis(milliseconds), Point { x, y: 0 }, target)
        })
    }

    #[test]
    fn quick_presses_in_one_place_count_up() {
        let presses = [(0, 0, 1, "field"), (150, 2, 1, "field"), (900, 2, 1, "field")];
        assert_eq!(counts(presses), [Some(1), Some(2), Some(1)]);
    }

    #[test]
    fn a_double_click_does_not_reach_the_card_that_slid_in() {
        let presses = [(0, 0, 2, "choice-0"), (150, 0, 1, "choice-0"), (500, 0, 1, "choice-0")];
        assert_eq!(counts(presses), [Some(1), None, Some(1)]);
    }

    #[test]
    fn nor_the_control_that_replaced_its_own() {
        assert_eq!(counts([(0, 0, 1, "reply"), (150, 0, 1, "cancel")]), [Some(1), None]);
    }

    #[test]
    fn moving_the_pointer_shows_intent() {
        assert_eq!(counts([(0, 0, 2, "choice-0"), (150, 40, 1, "choice-1")]), [Some(1), Some(1)]);
    }
}
