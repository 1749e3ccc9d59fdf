//! What the daemon has been told, so that it hears only of changes.

use std::mem;

use herald_api::scene::{Report, Shown, Slot};

#[derive(Default)]
pub(super) struct Reported {
    composing: Vec<Slot>,
    hovered: Option<Slot>,
    shown: Shown,
}

impl Reported {
    pub(super) fn composing(&mut self, slots: Vec<Slot>, report: &dyn Fn(Report)) {
        for &slot in self.composing.iter().filter(|slot| !slots.contains(slot)) {
            report(Report::Composing { slot, active: false });
        }
        for &slot in slots.iter().filter(|slot| !self.composing.contains(slot)) {
            report(Report::Composing { slot, active: true });
        }
        self.composing = slots;
    }

    pub(super) fn hovered(&mut self, slot: Option<Slot>, report: &dyn Fn(Report)) {
        if mem::replace(&mut self.hovered, slot) != slot {
            report(Report::Hovered(slot));
        }
    }

    /// A new scene is always acknowledged, even if it changed nothing on screen.
    pub(super) fn shown(&mut self, shown: Shown, is_scene_new: bool, report: &dyn Fn(Report)) {
        if is_scene_new || shown != self.shown {
            self.shown = shown.clone();
            report(Report::Shown(shown));
        }
    }
}
