//! A center with a clock that tests move, and a store that only remembers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use herald_api::link::Link;
use herald_api::operation::decode;
use herald_api::scene::{Card, Press};
use herald_api::{Error, Event, NotificationId, Question, Record, Reply, Time, Via};
use serde_json::Value;

use crate::{Asking, Center, Change, Delivery, Effect, Entry, Input, Key, Now, Stored};

#[derive(Clone, Default)]
pub(super) struct Disk {
    catalog: Stored,
    entries: BTreeMap<Key, Entry>,
    pub(super) replies: Vec<Reply>,
    pub(super) events: Vec<Event>,
}

#[derive(Default)]
pub(super) struct Bench {
    pub(super) center: Center,
    pub(super) disk: Disk,
    pub(super) opened: Vec<Link>,
    elapsed: Duration,
    asked: u32,
}

pub(super) fn delivery(body: Value) -> Box<Delivery> {
    let notification: herald_api::Notification =
        decode::request("", "", body.to_string().as_bytes()).unwrap();
    Box::new(Delivery {
        id: notification.id.clone().unwrap(),
        notification,
        picture: None,
        ticket: None,
    })
}

impl Bench {
    pub(super) fn now(&self) -> Now {
        let wall = Time::from_epoch_millis(1_800_000_000_000 + self.elapsed.as_millis() as i64);
        Now { wall: wall.unwrap(), monotonic: self.elapsed }
    }

    pub(super) fn apply(&mut self, input: Input) -> Result<Option<NotificationId>, Error> {
        let is_press = matches!(input, Input::Pressed { .. });
        let before = self.center.scene();
        let decision = self.center.apply(input, self.now());
        for effect in decision.effects {
            match effect {
                Effect::Store(change) => self.disk.write(change, is_press),
                Effect::Announce(event) => self.disk.events.push(*event),
                Effect::Open { link, .. } => {
                    assert!(is_press, "only a press opens a link");
                    self.opened.push(link);
                }
            }
        }
        let after = self.center.scene();
        assert!(
            after == before || after.generation > before.generation,
            "a new scene has a new generation"
        );
        assert_ne!(
            self.center.next_deadline(self.now()),
            Some(Duration::ZERO),
            "nothing is left overdue"
        );
        self.check();
        decision.verdict
    }

    pub(super) fn notify(&mut self, body: Value) {
        self.apply(Input::Deliver(delivery(body))).unwrap();
    }

    pub(super) fn ask_as(&mut self, session: Option<&str>, body: Value) -> Result<String, Error> {
        self.asked += 1;
        let asking = Asking {
            id: format!("q{}", self.asked).into(),
            ask: decode::request("", "", body.to_string().as_bytes()).unwrap(),
            session: session.map(str::to_owned),
        };
        self.apply(Input::Ask(Box::new(asking))).map(|id| id.unwrap().to_string())
    }

    pub(super) fn ask(&mut self, body: Value) -> String {
        self.ask_as(None, body).unwrap()
    }

    pub(super) fn press_card(&mut self, card: &Card, press: Press) {
        self.apply(Input::Pressed {
            slot: card.slot,
            revision: card.revision,
            press,
            via: Via::Banner,
        })
        .unwrap();
    }

    pub(super) fn press(&mut self, id: &str, press: Press) {
        self.press_card(&self.card(id), press);
    }

    /// Moves the clock without telling the center.
    pub(super) fn skip(&mut self, seconds: f64) {
        self.elapsed += Duration::from_secs_f64(seconds);
    }

    /// Ticks only if the center asked to be woken by then.
    pub(super) fn wait(&mut self, seconds: f64) {
        let is_due = self
            .center
            .next_deadline(self.now())
            .is_some_and(|it| it <= Duration::from_secs_f64(seconds));
        self.skip(seconds);
        if is_due {
            self.apply(Input::Tick).unwrap();
        }
    }

    pub(super) fn reload(&mut self) {
        let entries = self.disk.unread().cloned().collect();
        self.center.load(Stored { entries, ..self.disk.catalog.clone() }, self.now());
        self.check();
    }

    pub(super) fn restart(&mut self) {
        self.center = Center::default();
        self.reload();
        self.apply(Input::Started).unwrap();
    }

    /// The ids in the scene, best claim first.
    pub(super) fn shown(&self) -> Vec<String> {
        self.center.scene().cards.iter().map(|card| card.id.to_string()).collect()
    }

    pub(super) fn card(&self, id: &str) -> Arc<Card> {
        self.center
            .scene()
            .cards
            .into_iter()
            .find(|card| card.id.as_str() == id)
            .expect("a live banner")
    }

    fn entry(&self, id: &str) -> &Entry {
        self.disk.entries.values().find(|entry| entry.record.id.as_str() == id).expect("a record")
    }

    pub(super) fn record(&self, id: &str) -> &Record {
        &self.entry(id).record
    }

    pub(super) fn question(&self, id: &str) -> &Question {
        self.entry(id).question.as_ref().expect("a question")
    }

    fn check(&self) {
        let center = &self.center;
        let live: BTreeMap<_, _> =
            center.banners.iter().map(|(slot, banner)| (banner.key(), *slot)).collect();
        assert_eq!(live.len(), center.banners.len(), "a notification has one banner");
        assert_eq!(live, center.slots.clone().into_iter().collect());
        let unread: BTreeMap<_, _> =
            self.disk.unread().map(|entry| (key_of(&entry.record), entry.slot)).collect();
        assert_eq!(live, unread, "the live banners are the unread records");
        for Entry { record, question, .. } in self.disk.entries.values() {
            let is_pending = question.as_ref().map(Question::is_pending);
            assert!(
                is_pending.is_none_or(|it| it == record.dismissed_at.is_none()),
                "pending exactly while live"
            );
        }

        let scene = center.scene();
        let slots: BTreeSet<_> = scene.cards.iter().map(|card| card.slot).collect();
        assert_eq!((slots.len(), slots.len() + scene.unlisted), (scene.cards.len(), live.len()));
        assert!(scene.focus.is_none_or(|request| slots.contains(&request.slot)));
        let unattended =
            scene.cards.iter().filter(|card| !center.unstored.composing.contains(&card.slot));
        let plain = unattended.map(|card| !center.banners[&card.slot].awaits_the_person());
        assert!(plain.is_sorted(), "whatever awaits the person goes first");
    }
}

impl Disk {
    fn unread(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values().filter(|entry| entry.record.dismissed_at.is_none())
    }

    fn live(&mut self, key: &Key) -> &mut Entry {
        self.entries
            .get_mut(key)
            .filter(|entry| entry.record.dismissed_at.is_none())
            .expect("only a live banner changes")
    }

    fn write(&mut self, change: Change, is_press: bool) {
        match change {
            Change::AppSeen(app) => self.catalog.apps.push(app),
            Change::ManifestSaved(manifest) => self.catalog.manifests.push((*manifest).clone()),
            Change::TemplateSaved(template) => self.catalog.templates.push((*template).clone()),
            Change::Delivered(entry) => {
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
            Change::Replied { reply, queued } => {
                assert!(is_press, "only a press replies");
                let key = Key { app: reply.app.clone(), id: reply.notification_id.clone() };
                assert_eq!(
                    self.live(&key).record.reply.replace(reply.text.clone()),
                    None,
                    "one reply to a send"
                );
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

fn key_of(record: &Record) -> Key {
    Key { app: record.app.clone(), id: record.id.clone() }
}
