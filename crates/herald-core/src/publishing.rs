//! How a notification that has been admitted reaches the person and History.

use herald_api::{EventKind, Presentation, Record};

use crate::alert::Alert;
use crate::closing::Closing;
use crate::{Absence, AudioFile, Center, Change, Entry, Key, Now, Outcome, Timer};

impl Center {
    /// Puts the entry before the person: as a banner, aloud, or both.
    pub(crate) fn publish(
        &mut self,
        mut entry: Entry,
        audio: Option<Result<AudioFile, String>>,
        is_reshown: bool,
        now: &Now,
    ) -> Outcome {
        let notification = &entry.record.notification;
        let plan = self.plan_speech(notification, audio);
        let is_voice_only =
            notification.presentation == Some(Presentation::Voice) && plan.record.is_some();
        let is_progress = plan.record.is_some()
            && !is_voice_only
            && !is_reshown
            && self.is_progress(&entry.record);
        let (held, key, question) =
            (plan.held.clone(), Key::of(&entry.record), entry.question.clone());
        let is_relayed = entry.record.provenance.relay.is_some() && !is_reshown;
        entry.record.speech = plan.record.clone();
        let will_speak = !is_progress
            && self.voice(plan, &key, &entry.record, is_voice_only.then(|| entry.clone()));
        let mut outcome = Outcome::default();
        if is_voice_only {
            self.file_away(entry, is_reshown, now);
        } else {
            outcome = self.show(entry, is_reshown, now);
        }
        (outcome.held.speech, outcome.will_speak, outcome.is_voice_only) =
            (held, will_speak, is_voice_only);
        if let Some(question) = question.map(Box::new) {
            self.announce(EventKind::Question, &key, now, |event| event.question = Some(question));
        }
        if is_relayed {
            self.report_held(&key.id, &outcome);
        }
        outcome
    }

    /// Whether it changes only the numbers of a banner that is on screen.
    fn is_progress(&self, record: &Record) -> bool {
        let slot = self.slots.get(&Key::of(record));
        let earlier = slot.map(|slot| &self.banners[slot]).filter(|it| it.absence.is_none());
        earlier.is_some_and(|it| !Alert::of(&record.notification).is_news_after(&it.alert))
    }

    /// Stores the entry as closed, in place of any earlier banner.
    fn file_away(&mut self, entry: Entry, is_reshown: bool, now: &Now) {
        let key = Key::of(&entry.record);
        self.drop_replaced(&key, now);
        self.store_delivery(Entry { timer: Timer::Spent, ..entry }, &key, is_reshown, now);
        self.close_record(&key, &Closing::Used("voice".to_owned()), now);
    }

    /// Removes any live banner whose successor is not going on screen.
    pub(crate) fn drop_replaced(&mut self, key: &Key, now: &Now) {
        if let Some(&earlier) = self.slots.get(key) {
            self.leave(earlier).iter().for_each(|banner| self.hand_over(banner, None, now));
            self.let_go(earlier);
        }
    }

    fn store_delivery(&mut self, entry: Entry, key: &Key, is_reshown: bool, now: &Now) {
        let title = entry.record.notification.title.clone();
        self.store(Change::Delivered { entry: Box::new(entry), keeps_reply: is_reshown });
        self.announce(EventKind::Delivered, key, now, |event| event.title = title);
    }

    /// Stores the entry, makes its banner live in place of any earlier one, and plays its sound.
    pub(crate) fn show(&mut self, mut entry: Entry, is_reshown: bool, now: &Now) -> Outcome {
        let (slot, mut banner) = (entry.slot, self.banner_for(&entry));
        let key = banner.key();
        let earlier_slot = self.slots.get(&key).copied();
        let was_open = earlier_slot.and_then(|it| self.piles.of(it)).is_some_and(|it| it.is_open);
        let earlier = earlier_slot.and_then(|it| self.leave(it));
        earlier.iter().for_each(|earlier| self.hand_over(earlier, Some(&banner), now));
        let on_screen = earlier.filter(|it| it.absence.is_none());
        earlier_slot.filter(|&it| it != slot).into_iter().for_each(|it| self.let_go(it));

        let mut is_news = entry.absence.is_none();
        if let Some(earlier) = on_screen {
            is_news = is_reshown || banner.alert.is_news_after(&earlier.alert);
            banner.carry_on_from(earlier);
        } else {
            banner.absence = entry.absence.or_else(|| self.hold_on(&banner));
        }
        // A follow-up belongs to the sending, and one that a template gains later is not this one's.
        banner.follow_up.take_if(|_| is_reshown);
        entry.timer = banner.follow_up.as_ref().map_or(Timer::Spent, |plan| plan.timer);
        entry.absence = banner.absence;
        self.enter(slot, banner, now);
        if was_open {
            self.piles.set_open(slot, true);
        }

        let mut outcome = Outcome::default();
        outcome.held.banner = entry.absence.and_then(Absence::held_reason);
        match if is_news { self.sound(slot) } else { Ok(false) } {
            Ok(has_sounded) => outcome.has_sounded = has_sounded,
            Err(reason) => outcome.held.sound = Some(reason),
        }
        self.store_delivery(entry, &key, is_reshown, now);
        if self.is_attended(slot) {
            self.attend(slot, now);
        }
        outcome
    }
}
