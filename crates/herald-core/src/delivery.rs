//! How a notification becomes a record and a banner.

use std::sync::Arc;

use herald_api::scene::{Card, Prompt, Slot};
use herald_api::{Error, EventKind, Notification, NotificationId, Record};

use crate::banner::Banner;
use crate::{
    Center, Change, Delivery, Entry, Key, Now, Ticket, actions, fields, lifetime, questions,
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

    pub(crate) fn deliver(&mut self, delivery: Delivery, now: Now) -> Result<(), Error> {
        let Delivery { id, notification, picture, ticket } = delivery;
        let key = Key { app: notification.app.clone(), id: id.clone() };
        if ticket.is_some_and(|ticket| !self.redeem(&key, ticket)) {
            return Ok(());
        }
        self.check_deliverable(&key)?;
        self.unstored.expected.remove(&key);
        let mut entry = self.entry_for(id, notification, now)?;
        if let Some(picture) = picture {
            entry.record.image_path = Some(picture.original);
            entry.picture = Some(picture.drawn);
        }
        self.publish(entry, now);
        Ok(())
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
        now: Now,
    ) -> Result<Entry, Error> {
        self.catalog.register(&notification.app, &mut self.effects)?;
        let manifest = self.catalog.manifest(&notification.app);
        notification.id = Some(id.clone());
        let fields = fields::of(&notification, manifest, now.wall);
        if let Some(manifest) = manifest {
            notification.template =
                notification.template.or_else(|| manifest.default_template.clone());
            if let (None, Some(ids)) = (&notification.buttons, &notification.action_ids) {
                notification.buttons = Some(actions::buttons_named(ids, manifest, &fields));
            }
        }
        let slot = self.slot_for(&Key { app: notification.app.clone(), id: id.clone() });
        let record = Record::new(id, notification, fields, now.wall);
        Ok(Entry { slot, record, picture: None, question: None, retry_key: None })
    }

    fn slot_for(&mut self, key: &Key) -> Slot {
        self.slots.get(key).copied().unwrap_or_else(|| {
            self.unstored.last_slot.0 += 1;
            self.unstored.last_slot
        })
    }

    pub(crate) fn publish(&mut self, entry: Entry, now: Now) {
        let key = self.show(&entry, now);
        let title = entry.record.notification.title.clone();
        self.store(Change::Delivered(Box::new(entry)));
        self.announce(EventKind::Delivered, &key, now, |event| event.title = title);
    }

    /// Makes the entry's banner live, in place of any that is in its slot.
    pub(crate) fn show(&mut self, entry: &Entry, now: Now) -> Key {
        let (slot, notification) = (entry.slot, &entry.record.notification);
        let url = notification.url.clone().filter(|url| !url.trim().is_empty());
        let card = self.card_for(entry, url.is_some());
        let same_presses = |old: &&Banner| old.url == url && old.card.actions == card.actions;
        let lifetime = lifetime::of(notification);
        let banner = Banner {
            pressable_since: self
                .banners
                .get(&slot)
                .filter(same_presses)
                .map_or(card.revision, |old| old.pressable_since),
            card: Arc::new(card),
            group: notification.group.clone(),
            url,
            lifetime,
            remaining: lifetime,
            opening: None,
            question: entry.question.clone().map(Box::new),
            retry_key: entry.retry_key.clone(),
        };
        let key = banner.key();

        self.forget_deadlines(slot);
        if let Some(expiry) = entry.question.as_ref().and_then(|question| question.expires_at) {
            self.expiries.set(slot, expiry);
        }
        if banner.awaits_the_person() {
            self.waiting.insert(slot);
        } else {
            self.waiting.remove(&slot);
        }
        self.slots.insert(key.clone(), slot);
        self.banners.insert(slot, banner);
        self.sync_countdown(slot, now);
        key
    }

    fn card_for(&mut self, entry: &Entry, has_target: bool) -> Card {
        let Entry { slot, record, picture, question, .. } = entry;
        let revision = self.next_generation();
        let template = self.catalog.template(&record.notification, question.is_some());
        let manifest = self.catalog.manifest(&record.app);
        let app_name = manifest.map_or_else(|| record.app.to_string(), |it| it.app_name.clone());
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
            template,
            fields,
            actions: actions::resolve(
                record.notification.buttons.as_deref().unwrap_or_default(),
                manifest,
            ),
            picture: picture.clone(),
            delivered_at: record.delivered_at.into(),
            has_target,
            prompt: question.as_ref().map(|question| Prompt {
                choices: question.choices.clone(),
                multiple: question.multiple,
                allow_text: question.allow_text,
            }),
            icon: None,
            reminder: None,
            failure: None,
        }
    }
}
