//! How a notification becomes a record and a banner.

use std::sync::Arc;

use herald_api::scene::{Card, Prompt, ReminderState, Slot};
use herald_api::{Error, EventKind, Notification, NotificationId, Record};

use crate::alert::Alert;
use crate::banner::Banner;
use crate::catalog::Sender;
use crate::{
    Absence, Center, Change, Delivery, Entry, Key, Now, Outcome, Ticket, actions, fields, lifetime,
    questions,
};

/// A notification whose picture is still loading.
#[derive(Debug)]
pub(crate) struct Expected {
    ticket: Ticket,
    pub(crate) group: Option<String>,
}

impl Center {
    pub(crate) fn expect(
        &mut self,
        key: Key,
        group: Option<String>,
        ticket: Ticket,
    ) -> Result<(), Error> {
        self.check_deliverable(&key)?;
        self.unstored.expected.insert(key, Expected { ticket, group });
        Ok(())
    }

    /// Ends an expectation. False if a newer notification or a dismissal already has.
    pub(crate) fn redeem(&mut self, key: &Key, ticket: Ticket) -> bool {
        let expected = &mut self.unstored.expected;
        expected.get(key).is_some_and(|it| it.ticket == ticket) && expected.remove(key).is_some()
    }

    pub(crate) fn deliver(&mut self, delivery: Delivery, now: &Now) -> Result<Outcome, Error> {
        let Delivery { id, notification, picture, ticket, is_reshown } = delivery;
        let key = Key { app: notification.app.clone(), id: id.clone() };
        if ticket.is_some_and(|ticket| !self.redeem(&key, ticket)) {
            return Ok(Outcome::default());
        }
        self.check_deliverable(&key)?;
        self.unstored.expected.remove(&key);
        let mut entry = self.entry_for(id, notification, now)?;
        if let Some(picture) = picture {
            entry.record.image_path = Some(picture.original);
            entry.picture = Some(picture.drawn);
        }
        Ok(self.publish(entry, is_reshown, now))
    }

    fn check_deliverable(&self, key: &Key) -> Result<(), Error> {
        if self.slots.get(key).is_some_and(|slot| self.banners[slot].question.is_some()) {
            return Err(questions::never_changes());
        }
        self.catalog.check_room_for(&key.app)
    }

    /// Freezes into the record whatever the manifest contributes, so that it reads the same later.
    pub(crate) fn entry_for(
        &mut self,
        id: NotificationId,
        mut notification: Notification,
        now: &Now,
    ) -> Result<Entry, Error> {
        self.notice(&notification.app)?;
        let name = self.catalog.get(&notification.app).and_then(Sender::name);
        let manifest = self.catalog.manifest(&notification.app);
        notification.id = Some(id.clone());
        let fields = fields::of(&notification, name, manifest, now.wall);
        if let Some(manifest) = manifest {
            notification.template =
                notification.template.or_else(|| manifest.default_template.clone());
            if let (None, Some(ids)) = (&notification.buttons, &notification.action_ids) {
                notification.buttons = Some(actions::buttons_named(ids, manifest, &fields));
            }
        }
        let slot = self.slot_for(&Key { app: notification.app.clone(), id: id.clone() });
        let record = Record::new(id, notification, fields, now.wall);
        Ok(Entry { slot, record, picture: None, absence: None, question: None, retry_key: None })
    }

    /// A banner that is sent again stays where it is, unless it would go unseen there.
    fn slot_for(&mut self, key: &Key) -> Slot {
        let is_in_view = |slot: &Slot| {
            let is_on_top =
                self.piles.of(*slot).and_then(|it| it.newest_first().next()) == Some(*slot);
            let is_restored = Some(*slot) <= self.unstored.restored_through;
            self.unstored.composing.contains(slot)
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
            if earlier.url == banner.url && earlier.card.actions == banner.card.actions {
                banner.pressable_since = earlier.pressable_since;
            }
        } else {
            banner.absence = self.hold_on(&banner);
        }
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
        self.announce(EventKind::Delivered, &key, now, |event| event.title = title);
        outcome
    }

    pub(crate) fn banner_for(&mut self, entry: &Entry) -> Banner {
        let notification = &entry.record.notification;
        let url = notification.url.clone().filter(|url| !url.trim().is_empty());
        let card = self.card_for(entry, url.is_some());
        let settings = &self.catalog.settings(&notification.app).settings;
        // A question ends by its own expiry, never by its app's time-out.
        let lifetime = lifetime::of(notification, settings).filter(|_| entry.question.is_none());
        Banner {
            pressable_since: card.revision,
            card: Arc::new(card),
            group: notification.group.clone(),
            absence: entry.absence,
            alert: Alert::of(notification),
            reminder: notification.reminder.clone().map(Box::new),
            url,
            lifetime,
            remaining: lifetime,
            opening: None,
            question: entry.question.clone().map(Box::new),
            retry_key: entry.retry_key.clone(),
        }
    }

    fn card_for(&mut self, entry: &Entry, has_target: bool) -> Card {
        let Entry { slot, record, picture, question, .. } = entry;
        let notification = &record.notification;
        let revision = self.next_generation();
        let template = self.catalog.template(notification, question.is_some());
        let (app_name, icon) = self.look_of(&record.app);
        let mut fields = record.fields.clone();
        if question.is_some() {
            // Whoever answers must know who is asking.
            fields.entry("project".to_owned()).or_insert_with(|| app_name.as_str().into());
        }
        Card {
            slot: *slot,
            revision,
            app: record.app.clone(),
            id: record.id.clone(),
            app_name,
            icon,
            template,
            fields,
            actions: actions::of(notification, self.catalog.manifest(&record.app)),
            picture: picture.clone(),
            delivered_at: record.delivered_at.into(),
            media: Default::default(),
            has_target,
            consent: None,
            running: None,
            follow_up: None,
            prompt: question.as_ref().map(|question| Prompt {
                choices: question.choices.clone(),
                multiple: question.multiple,
                allow_text: question.allow_text,
            }),
            reminder: notification.reminder.as_ref().map(|_| ReminderState::Offered),
            failure: None,
        }
    }
}
