//! At most one deadline per banner, found by banner or by time.

use std::collections::{BTreeSet, HashMap};

use herald_api::scene::Slot;

#[derive(Debug)]
pub(crate) struct Deadlines<T> {
    by_slot: HashMap<Slot, T>,
    by_time: BTreeSet<(T, Slot)>,
}

impl<T> Default for Deadlines<T> {
    fn default() -> Self {
        Self { by_slot: HashMap::new(), by_time: BTreeSet::new() }
    }
}

impl<T: Copy + Ord> Deadlines<T> {
    pub(crate) fn set(&mut self, slot: Slot, deadline: T) {
        self.clear(slot);
        self.by_slot.insert(slot, deadline);
        self.by_time.insert((deadline, slot));
    }

    pub(crate) fn clear(&mut self, slot: Slot) -> Option<T> {
        let deadline = self.by_slot.remove(&slot)?;
        self.by_time.remove(&(deadline, slot));
        Some(deadline)
    }

    pub(crate) fn earliest(&self) -> Option<T> {
        self.by_time.first().map(|&(deadline, _)| deadline)
    }

    pub(crate) fn take_due(&mut self, now: T) -> Option<Slot> {
        let &(_, slot) = self.by_time.first().filter(|(deadline, _)| *deadline <= now)?;
        self.clear(slot);
        Some(slot)
    }
}
