//! How a notification takes its place in History and on screen.

use std::sync::Arc;

use herald_api::scene::Slot;
use herald_api::template::{Layout, Template};
use herald_api::{Error, EventKind, Notification, NotificationId, Record};

use crate::{
    Absence, Center, Change, Delivery, Effect, Entry, Files, Key, Now, Outcome, Ticket, Timer,
    Wanted, questions,
};

/// A notification whose files are still loading.
#[derive(Debug)]
pub(crate) struct Expected {
    ticket: Ticket,
    pub(crate) group: Option<String>,
}

impl Center {
    /// Ends an expectation. False if a newer notification or a dismissal already has.
    pub(crate) fn redeem(&mut self, key: &Key, ticket: Ticket) -> bool {
        let expected = &mut self.unstored.expected;
        expected.get(key).is_some_and(|it| it.ticket == ticket) && expected.remove(key).is_some()
    }

    pub(crate) fn deliver(&mut self, delivery: Delivery, now: &Now) -> Result<Outcome, Error> {
        let Delivery { id, notification, files, is_reshown, from_template } = delivery;
        let key = Key { app: notification.app.clone(), id: id.clone() };
        if files.as_ref().is_some_and(|files| !self.redeem(&key, files.ticket)) {
            return Ok(Outcome::default());
        }
        self.check_deliverable(&key)?;
        let (mut record, design) = self.admit(id, notification, now)?;
        record.from_template.extend(from_template);
        if files.is_none()
            && let Some(wanted) = self.expect(&key, &record, design.as_deref(), is_reshown)
        {
            return Ok(Outcome { wanted: Some(Box::new(wanted)), ..Outcome::default() });
        }
        if let Some(name) = record.notification.template.as_deref()
            && design.is_none()
            && Layout::from_builtin_name(name).is_none()
        {
            let warning =
                format!("{:?} has no template {name:?}; a built-in is drawn", key.app.as_str());
            self.effects.push(Effect::Warn(warning));
        }
        self.unstored.expected.remove(&key);
        let mut entry = self.entry_for(record);
        if let Some(Files { picture, media, .. }) = files {
            entry.media = media;
            (entry.record.image_path, entry.picture) =
                picture.map(|it| (it.original, it.drawn)).unzip();
        }
        Ok(self.publish(entry, is_reshown, now))
    }

    /// Applies the template, and holds the result to the rules of any notification.
    fn admit(
        &mut self,
        id: NotificationId,
        mut notification: Notification,
        now: &Now,
    ) -> Result<(Record, Option<Arc<Template>>), Error> {
        if notification.title.as_ref().is_none_or(|title| title.trim().is_empty()) {
            // Judged before the app is noticed, so that a refusal leaves nothing behind.
            let mut filled = notification.clone();
            filled.id = Some(id.clone());
            self.catalog.design(&notification).inspect(|design| _ = design.fill_gaps(&mut filled));
            filled.check_title()?;
        }
        self.notice(&notification.app)?;
        self.name_default_template(&mut notification);
        let design = self.catalog.design(&notification);
        let record = self.record_for(id, notification, design.as_deref(), now);
        if design.is_some() {
            record.notification.check_text_sizes()?;
        }
        Ok((record, design))
    }

    /// Puts the delivery off if its banner needs files, and says which.
    fn expect(
        &mut self,
        key: &Key,
        record: &Record,
        design: Option<&Template>,
        is_reshown: bool,
    ) -> Option<Wanted> {
        let image = record.notification.image.as_deref().map(str::trim).filter(|it| !it.is_empty());
        let sources = design.map(|it| it.sources(&record.fields)).unwrap_or_default();
        if image.is_none() && sources.is_empty() {
            return None;
        }
        let ticket = Ticket(self.next_generation());
        let group = record.notification.group.clone();
        self.unstored.expected.insert(key.clone(), Expected { ticket, group });
        let delivery = Delivery::of_record(record.clone(), is_reshown);
        Some(Wanted { delivery, ticket, image: image.map(str::to_owned), sources })
    }

    fn check_deliverable(&self, key: &Key) -> Result<(), Error> {
        if self.slots.get(key).is_some_and(|slot| self.banners[slot].question.is_some()) {
            return Err(questions::never_changes());
        }
        self.catalog.check_room_for(&key.app)
    }

    pub(crate) fn entry_for(&mut self, record: Record) -> Entry {
        Entry::new(self.slot_for(&Key { app: record.app.clone(), id: record.id.clone() }), record)
    }

    /// A banner that is sent again stays where it is, unless it would go unseen there.
    fn slot_for(&mut self, key: &Key) -> Slot {
        let is_in_view = |slot: &Slot| {
            let is_on_top =
                self.piles.of(*slot).and_then(|it| it.newest_first().next()) == Some(*slot);
            let is_restored = Some(*slot) <= self.unstored.restored_through;
            self.is_attended(*slot)
                || self.banners[slot].absence.is_none() && is_on_top && !is_restored
        };
        self.slots.get(key).copied().filter(is_in_view).unwrap_or_else(|| self.new_slot())
    }

    /// Stores the entry, makes its banner live in place of any earlier one, and plays its sound.
    pub(crate) fn publish(&mut self, mut entry: Entry, is_reshown: bool, now: &Now) -> Outcome {
        let (slot, mut banner) = (entry.slot, self.banner_for(&entry));
        let key = banner.key();
        let earlier_slot = self.slots.get(&key).copied();
        let was_open = earlier_slot.and_then(|it| self.piles.of(it)).is_some_and(|it| it.is_open);
        let on_screen =
            earlier_slot.and_then(|it| self.leave(it)).filter(|it| it.absence.is_none());
        earlier_slot.filter(|&it| it != slot).into_iter().for_each(|it| self.let_go(it));

        let mut is_news = true;
        if let Some(earlier) = on_screen {
            is_news = is_reshown || banner.alert.is_news_after(&earlier.alert);
            banner.carry_on_from(earlier);
        } else {
            banner.absence = self.hold_on(&banner);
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
        let title = entry.record.notification.title.clone();
        self.store(Change::Delivered { entry: Box::new(entry), keeps_reply: is_reshown });
        if self.is_attended(slot) {
            self.attend(slot, now);
        }
        self.announce(EventKind::Delivered, &key, now, |event| event.title = title);
        outcome
    }
}
