//! Live banners that leave the screen and come back: by snooze, or held by quiet hours.

use herald_api::scene::{ReminderState, Slot, SnoozeChoice};
use herald_api::{Error, ErrorCode, Time};
use jiff::civil;

use crate::{Absence, Center, Change, Key, Now, Timer};

const MORNING: civil::Time = civil::Time::constant(9, 0, 0, 0);

impl Center {
    pub(crate) fn snooze(&mut self, key: &Key, until: Time, now: &Now) -> Result<(), Error> {
        let slot = self.live_slot(key)?;
        self.set_absence(slot, Some(Absence::SnoozedUntil(until)), now);
        Ok(())
    }

    pub(crate) fn snooze_chosen(&mut self, slots: Vec<Slot>, choice: SnoozeChoice, now: &Now) {
        let until = match choice {
            SnoozeChoice::Minutes(minutes) => Some(now.wall.plus_minutes(minutes.max(1).into())),
            SnoozeChoice::Tomorrow => (now.local().date().tomorrow().ok())
                .and_then(|tomorrow| now.moments_of(tomorrow.to_datetime(MORNING)).next()),
        };
        let Some(until) = until else { return };
        for slot in slots {
            self.set_absence(slot, Some(Absence::SnoozedUntil(until)), now);
        }
    }

    pub(crate) fn unsnooze(&mut self, key: &Key, now: &Now) -> Result<(), Error> {
        let slot = self.live_slot(key)?;
        if let Some(Absence::SnoozedUntil(_)) = self.banners[&slot].absence {
            self.set_absence(slot, None, now);
        }
        Ok(())
    }

    fn live_slot(&self, key: &Key) -> Result<Slot, Error> {
        let unknown = || Error::new(ErrorCode::NotFound, "notification not found").with_field("id");
        self.slots.get(key).copied().ok_or_else(unknown)
    }

    /// Several that return together make one sound.
    pub(crate) fn wake_snoozed(&mut self, now: &Now) {
        let mut has_sounded = false;
        while let Some(slot) = self.snoozes.take_due(now.wall) {
            let hold = self.hold_on(&self.banners[&slot]);
            let slot = self.set_absence(slot, hold, now);
            has_sounded = has_sounded || self.sound(slot) == Ok(true);
        }
    }

    /// The rest stay behind the pill, but these have someone waiting on them.
    pub(crate) fn release_awaited(&mut self, now: &Now) {
        let awaited = self.held.iter().filter(|slot| self.banners[slot].awaits_the_person());
        let mut has_sounded = false;
        for slot in awaited.copied().collect::<Vec<_>>() {
            let slot = self.set_absence(slot, None, now);
            has_sounded = has_sounded || self.sound(slot) == Ok(true);
        }
    }

    pub(crate) fn show_held(&mut self, now: &Now) {
        self.unstored.restored_through = Some(Slot::default());
        self.next_generation();
        for slot in self.held.clone() {
            self.set_absence(slot, None, now);
        }
    }

    /// Returns the banner's slot: one that comes back does so as the newest.
    pub(crate) fn set_absence(&mut self, slot: Slot, absence: Option<Absence>, now: &Now) -> Slot {
        let Some(mut banner) = self.leave(slot) else { return slot };
        self.let_go(slot);
        let slot = if absence.is_none() { self.new_slot() } else { slot };
        if banner.absence.and_then(Absence::snoozed_until).is_some() {
            self.trails.entry(banner.key()).or_default().since = Some(now.wall);
        }
        (banner.absence, banner.remaining, banner.opening) = (absence, banner.lifetime, None);
        banner.attempt = None;
        let key = banner.key();
        if absence.and_then(Absence::snoozed_until).is_some() {
            self.hush(&key);
        }
        let consent = banner.card.consent.clone().filter(|_| banner.asks_for_consent());
        self.enter(slot, banner, now);
        if absence.is_some() {
            self.set_timer(slot, Timer::Unarmed);
        }
        self.redraw(slot, |card| {
            (card.slot, card.failure, card.consent, card.running) = (slot, None, consent, None);
            card.recorder = None;
            // Whatever was under way will report to the slot that the banner has left.
            card.reminder = card.reminder.map(|state| match state {
                ReminderState::Working => ReminderState::Offered,
                settled => settled,
            });
        });
        self.store(Change::Moved { key, slot, absence });
        slot
    }
}
