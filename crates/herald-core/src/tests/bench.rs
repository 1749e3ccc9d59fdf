//! A center with a clock that tests move, whose invariants are checked after each input.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use herald_api::link::Link;
use herald_api::operation::decode;
use herald_api::places::Place;
use herald_api::provenance::Provenance;
use herald_api::scene::{Card, Press};
use herald_api::{Error, Held, Notification, Operation, Question, Record, Time, Via};
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::disk::{Disk, key_of};
use crate::{
    Absence, Asking, Center, Change, Delivery, Effect, Entry, Errand, Files, Finding, Input, Key,
    Now, Outcome, Receipt, Ruling, ToDo, Wanted,
};

/// Central Europe, spelled out so that the tests need no zone database.
const ZONE: &str = "CET-1CEST,M3.5.0,M10.5.0/3";

#[derive(Default)]
pub(super) struct Bench {
    pub(super) center: Center,
    pub(super) disk: Disk,
    pub(super) opened: Vec<Link>,
    pub(super) visited: Vec<Place>,
    pub(super) filed: Vec<ToDo>,
    /// Each with its fallbacks.
    pub(super) played: Vec<Vec<String>>,
    /// Those that have not been reported on.
    pub(super) errands: Vec<(Receipt, Errand)>,
    pub(super) wanted: Vec<Wanted>,
    pub(super) replayed: Vec<Key>,
    pub(super) logged: Vec<String>,
    pub(super) rulings: Vec<Ruling>,
    elapsed: Duration,
    /// How far the wall clock has been set, in milliseconds.
    set_by: i64,
    asked: u32,
}

pub(super) fn request<O: Operation>(body: Value) -> O {
    decode::request("", "", body.to_string().as_bytes()).unwrap()
}

pub(super) fn delivery(body: Value) -> Box<Delivery> {
    let notification: Notification = request(body);
    Box::new(Delivery::new(notification.id.clone().unwrap(), notification))
}

/// The delivery again, with none of the files that it wanted.
pub(super) fn loaded(Wanted { delivery, ticket, .. }: Wanted) -> Input {
    let files = Files { ticket, picture: None, media: BTreeMap::new(), audio: None };
    Input::Deliver(Box::new(Delivery { files: Some(files), ..delivery }))
}

impl Bench {
    pub(super) fn now(&self) -> Now {
        let millis = 1_800_000_000_000 + self.set_by + self.elapsed.as_millis() as i64;
        let (wall, zone) =
            (Time::from_epoch_millis(millis).unwrap(), TimeZone::posix(ZONE).unwrap());
        Now { wall, monotonic: self.elapsed, zone }
    }

    /// Moves the wall clock alone, as sleep does. It ticks only if the center has an appointment.
    pub(super) fn set_clock(&mut self, time: &str) {
        self.set_by +=
            time.parse::<Time>().unwrap().epoch_millis() - self.now().wall.epoch_millis();
        if self.center.next_appointment().is_some() {
            self.apply(Input::Tick).unwrap();
        }
    }

    pub(super) fn apply(&mut self, input: Input) -> Result<Outcome, Error> {
        let is_press = matches!(input, Input::Pressed { .. } | Input::PhoneAnswered(_));
        let (before, was_listening) = (self.center.scene(), self.center.listening());
        // A transcript is sent when it comes, if Send was pressed before.
        let is_sending = |card: &Arc<Card>| card.recorder.as_ref().is_some_and(|it| it.is_sending);
        let is_persons = is_press
            || (matches!(input, Input::Heard { .. })
                && self.center.banners.values().any(|it| is_sending(&it.card)));
        let decision = self.center.apply(input, &self.now());
        let mut erasures = Vec::new();
        for effect in decision.effects {
            match effect {
                Effect::Store(Change::Erased(erasure)) => erasures.push(erasure),
                Effect::Store(change) => self.disk.write(change, is_persons),
                Effect::Announce(event) => self.disk.events.push(*event),
                Effect::Open { link, .. } => {
                    assert!(is_press, "only a press opens a link");
                    self.opened.push(link);
                }
                Effect::Visit { place, .. } => {
                    assert!(is_press, "only a press moves the person's windows");
                    self.visited.push(*place);
                }
                Effect::File { to_do, .. } => {
                    assert!(is_press, "only a press files a to-do");
                    self.filed.push(to_do);
                }
                Effect::Ruled(_, ruling) => {
                    assert!(is_press || ruling == Ruling::Unanswered, "only a press rules");
                    self.rulings.push(ruling);
                }
                Effect::Replay { key, .. } => {
                    assert!(is_press, "only a press replays");
                    self.replayed.push(key);
                }
                Effect::Errand(errand) => self.errands.push(*errand),
                Effect::Log { entry, .. } | Effect::Warn(entry) => self.logged.push(entry),
                Effect::Play(sounds) => {
                    assert!(!before.overview.is_muted, "nothing sounds while muted");
                    self.played.push(sounds);
                }
            }
        }
        erasures.iter().for_each(|erasure| self.disk.erase(erasure));
        let opened = self.center.listening().filter(|it| it.is_open && Some(*it) != was_listening);
        assert!(is_press || opened.is_none(), "only a press turns the microphone on");
        let after = self.center.scene();
        assert!(
            after == before || after.generation > before.generation,
            "a new scene has a new generation"
        );
        assert_ne!(
            self.center.next_deadline(&self.now()),
            Some(Duration::ZERO),
            "nothing is left overdue"
        );
        self.check();
        decision.verdict
    }

    pub(super) fn set(&mut self, settings: Value) {
        self.apply(Input::SetSettings(request(settings))).unwrap();
    }

    /// Registers the app first.
    pub(super) fn set_app(&mut self, settings: Value) {
        self.register(json!({"app": settings["app"]}));
        self.apply(Input::SetAppSettings(request(settings))).unwrap();
    }

    pub(super) fn register(&mut self, app: Value) {
        let registration = crate::Registration { app: request(app), icon: None, opens: None };
        self.apply(Input::Register(Box::new(registration))).unwrap();
    }

    pub(super) fn set_quiet(&mut self, change: Value) {
        self.apply(Input::SetQuietHours(request(change))).unwrap();
    }

    pub(super) fn notify(&mut self, body: Value) -> Held {
        self.apply(Input::Deliver(delivery(body))).unwrap().held
    }

    /// Plain notifications, each given as `app`, `app/id` or `app/group/id`.
    pub(super) fn send(&mut self, names: &[&str]) {
        for name in names {
            let parts: Vec<_> = name.split('/').collect();
            let group = parts.get(1).filter(|_| parts.len() == 3);
            self.notify(json!({"app": parts[0], "group": group, "id": parts.last(), "title": "t"}));
        }
    }

    pub(super) fn ask_as(&mut self, session: Option<&str>, body: Value) -> Result<String, Error> {
        self.asked += 1;
        let asking = Asking {
            id: format!("q{}", self.asked).into(),
            ask: request(body),
            provenance: Provenance { session: session.map(str::to_owned), ..Provenance::default() },
        };
        self.apply(Input::Ask(Box::new(asking)))
            .map(|outcome| outcome.question.unwrap().to_string())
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

    /// Reports on the oldest errand, and says what it was.
    pub(super) fn end(&mut self, finding: Finding) -> Errand {
        let (receipt, errand) = self.errands.remove(0);
        self.apply(Input::Found(Box::new(receipt), finding)).unwrap();
        errand
    }

    /// Moves the clock without telling the center.
    pub(super) fn skip(&mut self, seconds: f64) {
        self.elapsed += Duration::from_secs_f64(seconds);
    }

    /// Ticks only if the center asked to be woken by then.
    pub(super) fn wait(&mut self, seconds: f64) {
        let is_due = self
            .center
            .next_deadline(&self.now())
            .is_some_and(|it| it <= Duration::from_secs_f64(seconds));
        self.skip(seconds);
        if is_due {
            self.apply(Input::Tick).unwrap();
        }
    }

    pub(super) fn reload(&mut self) {
        self.center.load(self.disk.stored(), &self.now());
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

    /// The cards of each pile, with `+N` for those beneath a closed stack's.
    pub(super) fn piles(&self) -> Vec<String> {
        let describe = |pile: &herald_api::scene::Pile| {
            let ids: Vec<_> = pile.cards.iter().map(|card| card.id.as_str()).collect();
            match pile.stack.map_or(0, |stack| stack.count - ids.len()) {
                0 => ids.join(" "),
                beneath => format!("{}+{beneath}", ids.join(" ")),
            }
        };
        self.center.scene().piles.iter().map(describe).collect()
    }

    /// What the pills count.
    pub(super) fn overflow(&self) -> usize {
        self.center.scene().overflow.values().sum()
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
        assert!(self.disk.unread().all(|it| center.banners[&it.slot].absence == it.absence));
        for Entry { record, question, .. } in self.disk.entries.values() {
            let is_pending = question.as_ref().map(Question::is_pending);
            assert!(
                is_pending.is_none_or(|it| it == record.dismissed_at.is_none()),
                "pending exactly while live"
            );
        }

        let statuses = center
            .banners
            .values()
            .filter(|it| it.provenance.hook.is_some() && it.question.is_none());
        let sessions: Vec<_> = statuses.map(|banner| &banner.provenance.session).collect();
        assert_eq!(
            sessions.len(),
            BTreeSet::from_iter(&sessions).len(),
            "a session has one status"
        );
        let hooked = center.banners.iter().filter(|(_, banner)| banner.provenance.hook.is_some());
        assert!(hooked.map(|(slot, _)| slot).eq(&center.hooked));

        for entry in self.disk.entries.values() {
            let trail = center.trails.get(&key_of(&entry.record));
            let forwarded = trail.map(|it| it.forwarded.clone()).unwrap_or_default();
            assert_eq!(forwarded, entry.forwarded, "what has been forwarded is on disk");
        }
        assert!(center.trails.keys().all(|key| live.contains_key(key)), "a trail ends");

        let asking = center.banners.values().filter(|banner| banner.asks_unprompted());
        assert!(asking.count() <= 1, "follow-ups ask one at a time");

        let recorders = center.banners.values().filter(|it| it.card.recorder.is_some());
        let listening = center.listening();
        assert_eq!(recorders.count(), listening.iter().count(), "a recording shows, once");
        assert!(center.utterance().is_none() || listening.is_none_or(|it| !it.is_open));

        self.check_scene();
    }

    fn check_scene(&self) {
        let (center, scene) = (&self.center, self.center.scene());
        let counted = center
            .banners
            .values()
            .filter(|it| matches!(it.absence, None | Some(Absence::Quiet)))
            .count();
        let piled: usize = scene.piles.iter().map(|pile| pile.stack.map_or(1, |it| it.count)).sum();
        assert_eq!(piled + self.overflow(), counted, "each banner is shown or counted, once");
        for pile in &scene.piles {
            for card in &pile.cards {
                let banner = &center.banners[&card.slot];
                assert_eq!(banner.absence, None, "what is snoozed or held is off screen");
                assert!(pile.stack.is_none() || !banner.awaits_the_person(), "never folded");
            }
        }
        let slots: BTreeSet<_> = scene.cards.iter().map(|card| card.slot).collect();
        assert_eq!(
            (slots.len(), slots.len() + scene.unlisted + scene.held),
            (scene.cards.len(), counted)
        );
        assert!(scene.focus.is_none_or(|request| slots.contains(&request.slot)));
        let is_attended =
            |slot| center.is_attended(slot) || scene.focus.is_some_and(|it| it.slot == slot);
        let unattended = scene.cards.iter().filter(|card| !is_attended(card.slot));
        let plain = unattended.map(|card| !center.banners[&card.slot].awaits_the_person());
        assert!(plain.is_sorted(), "whatever awaits the person goes first");
    }
}
