//! Follow-ups ask for approval one at a time.
//!
//! A banner that asks stays until it is answered, and goes ahead of the rest. With nobody there,
//! a few of them would keep every later notification off the screen.

use herald_api::Time;
use herald_api::scene::Slot;

use crate::deadlines::Deadlines;
use crate::{Center, Now};

#[derive(Debug, Default)]
pub(crate) struct Turns {
    /// The last to have asked. Its turn ends with its attempt, which may ask more than once.
    taker: Option<Slot>,
    /// By when each joined. Its timer stays unspent, and it meets the gates afresh when it leaves.
    line: Deadlines<Time>,
}

impl Turns {
    pub(crate) fn forget(&mut self, slot: Slot) {
        self.line.clear(slot);
    }
}

impl Center {
    /// False if another banner's follow-up is asking, in which case this one joins the line.
    pub(super) fn take_turn(&mut self, slot: Slot, now: &Now) -> bool {
        if self.follow_up_asking().is_some_and(|asker| asker != slot) {
            self.turns.line.set(slot, now.wall);
            return false;
        }
        self.turns.taker = Some(slot);
        true
    }

    pub(super) fn next_turn(&self) -> Option<Time> {
        self.turns.line.earliest().filter(|_| self.follow_up_asking().is_none())
    }

    pub(super) fn take_next_in_line(&mut self, now: &Now) -> Option<Slot> {
        self.next_turn().and_then(|_| self.turns.line.take_due(now.wall))
    }

    /// A lasting approval may cover any of those in line.
    pub(super) fn release_line(&mut self, now: &Now) {
        while let Some(slot) = self.turns.line.take_due(now.wall) {
            self.index_follow_up(slot);
        }
    }

    pub(crate) fn follow_up_asking(&self) -> Option<Slot> {
        let attempt = self.banners.get(&self.turns.taker?)?.attempt.as_ref()?;
        self.turns.taker.filter(|_| !attempt.is_pressed())
    }
}
