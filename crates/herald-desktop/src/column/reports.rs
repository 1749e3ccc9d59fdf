//! What the daemon has been told, so that it hears only of changes.

use std::mem;

use herald_api::scene::{Monitor, Report, Shown, Slot};

use crate::display::Screen;

#[derive(Default)]
pub(super) struct Reported {
    composing: Vec<Slot>,
    hovered: Option<Slot>,
    monitors: Vec<Monitor>,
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

    pub(super) fn monitors(&mut self, screens: &[Screen], report: &dyn Fn(Report)) {
        let monitor = |it: &Screen| Monitor { id: it.id.0.to_string(), name: it.name.clone() };
        let monitors: Vec<_> = screens.iter().map(monitor).collect();
        if monitors != self.monitors {
            self.monitors = monitors.clone();
            report(Report::Monitors(monitors));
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
