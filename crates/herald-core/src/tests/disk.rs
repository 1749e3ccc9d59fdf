//! A store that only remembers, and that objects to any change which could not be right.

use std::collections::BTreeMap;

use herald_api::relay::phone::{Content, Settled};
use herald_api::relay::{Fact, Report};
use herald_api::settings::overlay;
use herald_api::{Event, HeldReason, Record, Reply, SpeechRecord, Time};

use crate::{Change, Entry, Erasure, Grants, Key, Stored, Timer};

#[derive(Clone, Default)]
pub(super) struct Disk {
    /// All but the entries.
    pub(super) rest: Stored,
    pub(super) entries: BTreeMap<Key, Entry>,
    pub(super) replies: Vec<Reply>,
    pub(super) events: Vec<Event>,
    pub(super) receipts: Vec<Report>,
    /// Each after its destination.
    pub(super) forwards: Vec<(String, Content)>,
    pub(super) settlings: Vec<Settled>,
}

impl Disk {
    pub(super) fn stored(&self) -> Stored {
        Stored { entries: self.unread().cloned().collect(), ..self.rest.clone() }
    }

    pub(super) fn erase(&mut self, erasure: &Erasure) {
        self.entries.retain(|key, entry| {
            let is_erased = match erasure {
                Erasure::One(one) => key == one,
                Erasure::OfApp(app) => key.app == *app,
                Erasure::All => true,
            };
            assert!(!is_erased || entry.record.dismissed_at.is_some(), "erasing closes");
            !is_erased
        });
    }

    pub(super) fn unread(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values().filter(|entry| entry.record.dismissed_at.is_none())
    }

    fn live(&mut self, key: &Key) -> &mut Entry {
        self.entries
            .get_mut(key)
            .filter(|entry| entry.record.dismissed_at.is_none())
            .expect("only a live banner changes")
    }

    fn speech(&mut self, key: &Key, delivered_at: Time) -> impl Iterator<Item = &mut SpeechRecord> {
        let entry = self.entries.get_mut(key).filter(|it| it.record.delivered_at == delivered_at);
        entry.and_then(|it| it.record.speech.as_mut()).into_iter()
    }

    pub(super) fn write(&mut self, change: Change, is_press: bool) {
        match change {
            // When the center is loaded, the later of two beats the earlier.
            Change::AppSaved(profile) => {
                let app = &profile.registration.app;
                let earlier = self.rest.profiles.iter().rfind(|it| it.registration.app == *app);
                let is_granted = earlier.is_none_or(|it| it.grants == Grants::default())
                    && profile.grants != Grants::default();
                assert!(is_press || !is_granted, "only a press approves");
                self.rest.profiles.push(*profile);
            }
            Change::ManifestSaved(manifest) => self.rest.manifests.push((*manifest).clone()),
            Change::TemplateSaved(template) => self.rest.templates.push((*template).clone()),
            Change::ManifestDeleted(app) => self.rest.manifests.retain(|it| it.app != app),
            Change::TemplateDeleted { app, name } => {
                self.rest.templates.retain(|it| (&it.app, &it.name) != (&app, &name));
            }
            Change::AppDeleted(app) => {
                self.rest.profiles.retain(|it| it.registration.app != app);
                self.rest.manifests.retain(|it| it.app != app);
                self.rest.templates.retain(|it| it.app != app);
            }
            Change::SettingsSaved(changes) => {
                self.rest.settings = overlay(&self.rest.settings, &changes).unwrap();
            }
            Change::SessionSaved(session) => {
                self.rest.sessions.retain(|it| it.id != session.id);
                self.rest.sessions.push(*session);
            }
            Change::SessionForgotten(id) => self.rest.sessions.retain(|it| it.id != id),
            Change::Receipt(report) => {
                assert!(
                    is_press || !matches!(report.fact, Fact::Replied(_)),
                    "only the person replies"
                );
                self.receipts.push(report);
            }
            Change::RulesSaved(rules) => self.rest.forwarding = rules,
            Change::Forwarded { key, to, at, content } => {
                assert_eq!(self.live(&key).forwarded.insert(to.clone(), at), None, "it goes once");
                self.forwards.push((to, *content));
            }
            Change::ForwardsSettled { key, settled } => {
                self.entries.get_mut(&key).into_iter().for_each(|it| it.forwarded.clear());
                self.settlings.push(settled);
            }
            Change::AnsweredByPhone { .. } => assert!(is_press, "only the person answers"),
            Change::LastSeenSet(at) => self.rest.last_seen = at,
            Change::AwaySet(is_away) => self.rest.is_set_away = is_away,
            Change::ScheduleSaved(schedule) => self.rest.schedule = schedule,
            Change::Erased(_) => unreachable!("the bench erases once the banners have closed"),
            Change::Moved { key, slot, absence } => {
                let entry = self.live(&key);
                (entry.slot, entry.absence) = (slot, absence);
            }
            Change::Delivered { mut entry, .. } => {
                let earlier = self.entries.get(&key_of(&entry.record));
                entry.forwarded = earlier.map(|it| it.forwarded.clone()).unwrap_or_default();
                let replaced = self.entries.insert(key_of(&entry.record), *entry);
                assert!(
                    replaced.and_then(|it| it.question).is_none_or(|it| !it.is_pending()),
                    "a question never changes"
                );
            }
            Change::Closed { key, at, action_used, .. } => {
                let record = &mut self.live(&key).record;
                (record.dismissed_at, record.action_used) = (Some(at), action_used);
            }
            Change::Noted { key, note } => self.live(&key).record.action_note = Some(note),
            Change::TimerSet { key, timer } => {
                let earlier = std::mem::replace(&mut self.live(&key).timer, timer);
                assert_ne!(earlier, Timer::Spent, "a follow-up runs once");
            }
            Change::FollowedUp { key, delivered_at, record } => {
                let entry =
                    self.entries.get_mut(&key).filter(|it| it.record.delivered_at == delivered_at);
                entry.into_iter().for_each(|it| it.record.follow_up = Some(record.clone()));
            }
            Change::Spoke { key, delivered_at, file } => {
                self.speech(&key, delivered_at)
                    .for_each(|it| it.audio_path = Some(file.path.clone()));
            }
            Change::SpeechHeld { key, delivered_at } => {
                let speech = self.speech(&key, delivered_at);
                speech.for_each(|it| it.suppressed = Some(HeldReason::QuietHours));
            }
            Change::Replied { reply, queued, voice } => {
                assert!(is_press, "only a press replies");
                let key = Key { app: reply.app.clone(), id: reply.notification_id.clone() };
                assert_eq!(
                    self.live(&key).record.reply.replace(reply.text.clone()),
                    None,
                    "one reply to a send"
                );
                self.live(&key).record.reply_audio_path = voice.map(|it| it.file);
                self.replies.extend(queued.then_some(reply));
            }
            Change::Settled(settled) => {
                if let Some(answer) = &settled.answer {
                    assert!(is_press, "only a press answers");
                    assert!(
                        settled.expires_at.is_none_or(|expiry| answer.at < expiry),
                        "no answer after expiry"
                    );
                    assert!(answer.text.is_some() || !answer.choices.is_empty());
                    assert!(answer.text.is_none() || settled.allow_text);
                    assert!(answer.choices.len() <= 1 || settled.multiple);
                }
                let key = Key { app: settled.app.clone(), id: settled.id.clone() };
                let earlier = self.live(&key).question.replace(*settled);
                assert!(earlier.is_some_and(|it| it.is_pending()), "a question is settled once");
            }
        }
    }
}

pub(super) fn key_of(record: &Record) -> Key {
    Key { app: record.app.clone(), id: record.id.clone() }
}
