//! Admitting a notification: its template, its files and its place in the column.

use std::sync::Arc;

use herald_api::provenance::Provenance;
use herald_api::scene::Slot;
use herald_api::template::{Layout, Template};
use herald_api::{Error, ErrorCode, HeldReason, Notification, NotificationId, Record, Time};

use crate::alert::is_urgent;
use crate::speech::names_audio;
use crate::{
    Absence, Center, Delivery, Effect, Entry, Files, Key, Now, Outcome, Ticket, Wanted,
    confinement, questions, relayed,
};

/// A notification whose files are still loading.
#[derive(Debug)]
pub(crate) struct Expected {
    ticket: Ticket,
    pub(crate) group: Option<String>,
    pub(crate) provenance: Provenance,
}

impl Center {
    /// Ends an expectation. False if a newer notification or a dismissal already has.
    pub(crate) fn redeem(&mut self, key: &Key, ticket: Ticket) -> bool {
        let expected = &mut self.unstored.expected;
        expected.get(key).is_some_and(|it| it.ticket == ticket) && expected.remove(key).is_some()
    }

    pub(crate) fn deliver(&mut self, delivery: Delivery, now: &Now) -> Result<Outcome, Error> {
        let Delivery { id, notification, files, is_reshown, from_template, provenance, due } =
            delivery;
        let key = Key { app: notification.app.clone(), id: id.clone() };
        let is_overtaken = files.as_ref().is_some_and(|files| !self.redeem(&key, files.ticket));
        // The relay is about to be told that this has arrived, so no sweep may take it unseen.
        if is_overtaken && provenance.relay.is_none() {
            return Ok(Outcome::default());
        }
        self.check_reach(&key, provenance.token.as_deref())?;
        self.check_deliverable(&key, &provenance)?;
        let (mut record, design) = self.admit(id, notification, provenance, now)?;
        record.from_template.extend(from_template);
        if files.is_none()
            && let Some(mut wanted) = self.expect(&key, &record, design.as_deref(), is_reshown)
        {
            wanted.delivery.due = due;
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
        let mut entry = Entry::new(self.slot_for(&key), record);
        entry.question = relayed::question_in(&entry.record);
        let audio = files.and_then(|Files { picture, media, audio, .. }| {
            entry.media = media;
            (entry.record.image_path, entry.picture) =
                picture.map(|it| (it.original, it.drawn)).unzip();
            audio
        });
        Ok(match due {
            Some(due) => self.put_off(entry, due, now),
            None => self.publish(entry, audio, is_reshown, now),
        })
    }

    /// Stores the entry as snoozed. Like any snoozed banner it will sound, but not speak.
    fn put_off(&mut self, entry: Entry, due: Time, now: &Now) -> Outcome {
        let key = Key::of(&entry.record);
        // One that is on screen would make this its update, which sounds at once.
        self.drop_replaced(&key, now);
        self.hush(&key);
        self.show(Entry { absence: Some(Absence::SnoozedUntil(due)), ..entry }, false, now)
    }

    /// Applies the template, and holds the result to the rules of any notification.
    fn admit(
        &mut self,
        id: NotificationId,
        mut notification: Notification,
        provenance: Provenance,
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
        let record =
            self.record_for(id, notification, design.as_deref(), self.vouch_for(provenance), now);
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
        let mut sources = design.map(|it| it.sources(&record.fields)).unwrap_or_default();
        if let Some(design) = design.filter(|_| record.provenance.is_confined()) {
            sources.retain(|source| confinement::may_show(source, design));
        }
        let audio = names_audio(&record.notification).filter(|_| {
            self.hold_on_speech(&key.app, is_urgent(&record.notification))
                != Some(HeldReason::Muted)
        });
        if image.is_none() && sources.is_empty() && audio.is_none() {
            return None;
        }
        let ticket = Ticket(self.next_generation());
        let (group, provenance) = (record.notification.group.clone(), record.provenance.clone());
        self.unstored.expected.insert(key.clone(), Expected { ticket, group, provenance });
        let delivery = Delivery::of_record(record.clone(), is_reshown);
        let [image, audio] = [image, audio].map(|it| it.map(str::to_owned));
        Some(Wanted { delivery, ticket, image, sources, audio })
    }

    fn check_deliverable(&self, key: &Key, from: &Provenance) -> Result<(), Error> {
        let Some(earlier) = self.slots.get(key).map(|slot| &self.banners[slot]) else {
            return self.catalog.check_room_for(&key.app);
        };
        let named = if earlier.question.is_some() {
            return Err(questions::never_changes());
        } else if earlier.provenance.hook.is_some() {
            "a session's live status"
        } else if earlier.provenance.relay.is_some() && from.relay.is_none() {
            "a cloud agent's banner"
        } else {
            return self.catalog.check_room_for(&key.app);
        };
        Err(Error::new(ErrorCode::Conflict, format!("that id names {named}"))
            .with_field("id")
            .with_hint("Use another id, or dismiss it first."))
    }

    pub(crate) fn entry_for(&mut self, record: Record) -> Entry {
        Entry::new(self.slot_for(&Key::of(&record)), record)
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
}
