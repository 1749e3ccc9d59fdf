//! Keeps every index and deadline of the center in step with its banners.

use herald_api::scene::Slot;

use crate::banner::Banner;
use crate::{Absence, Center, Now};

impl Center {
    /// Adds a banner to every index and starts its deadlines.
    pub(crate) fn enter(&mut self, slot: Slot, banner: Banner, now: &Now) {
        match banner.absence {
            Some(Absence::SnoozedUntil(until)) => self.snoozes.set(slot, until),
            Some(Absence::Quiet) => _ = self.held.insert(slot),
            Some(Absence::Muted | Absence::Watched) => {}
            None => _ = self.present.insert((banner.awaits_the_person(), slot)),
        }
        if let Some(question) = &banner.question {
            self.questions.insert(slot);
            question.expires_at.into_iter().for_each(|expiry| self.expiries.set(slot, expiry));
        }
        if banner.provenance.hook.is_some() {
            self.hooked.insert(slot);
        }
        if banner.provenance.relay.is_some() && banner.absence.is_none() {
            self.undisplayed.insert(slot);
        }
        self.slots.insert(banner.key(), slot);
        self.banners.insert(slot, banner);
        self.seat(slot);
        self.note_engagement(slot);
        self.index_follow_up(slot);
        self.schedule_forwarding(slot);
        self.sync_countdown(slot, now);
        self.next_generation();
    }

    /// Undoes [`Self::enter`].
    pub(crate) fn leave(&mut self, slot: Slot) -> Option<Banner> {
        let banner = self.banners.remove(&slot)?;
        self.slots.remove(&banner.key());
        self.present.remove(&(banner.awaits_the_person(), slot));
        self.held.remove(&slot);
        self.questions.remove(&slot);
        self.hooked.remove(&slot);
        self.engaged.remove(&slot);
        self.unarmed.remove(&slot);
        self.undisplayed.remove(&slot);
        self.follow_ups.clear(slot);
        self.forwards.clear(slot);
        self.turns.forget(slot);
        self.piles.remove(slot);
        self.snoozes.clear(slot);
        self.countdowns.clear(slot);
        self.failure_lines.clear(slot);
        self.expiries.clear(slot);
        self.next_generation();
        Some(banner)
    }

    /// The person is no longer working on whatever was in this slot.
    pub(crate) fn let_go(&mut self, slot: Slot) {
        self.unstored.composing.remove(&slot);
        self.end_dictation(slot);
        self.unstored.focus.take_if(|request| request.slot == slot);
    }
}
