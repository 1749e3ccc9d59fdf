//! One utterance at a time, in order of arrival.

use std::mem;
use std::path::PathBuf;
use std::sync::Arc;

use herald_api::provenance::Provenance;
use herald_api::relay::Fact;
use herald_api::{AppId, Error, ErrorCode, HeldReason, Record, Time, VoiceEngine, limits};

use super::plan::{saying, speech_of};
use super::{Plan, Spoken, Utterance, Words};
use crate::alert::is_urgent;
use crate::{Center, Change, Entry, Key, Now};

#[derive(Debug)]
pub(super) struct Turn {
    utterance: Arc<Utterance>,
    /// `None` for Herald's own words.
    origin: Option<Origin>,
    /// What the person asks to hear, no setting holds back.
    is_requested: bool,
    /// Shown if it cannot be heard, since it has no banner.
    stand_in: Option<Box<Entry>>,
    caveat: Option<String>,
}

#[derive(Debug)]
struct Origin {
    key: Key,
    delivered_at: Time,
    group: Option<String>,
    title: String,
    is_urgent: bool,
    provenance: Provenance,
}

impl Origin {
    fn of(record @ Record { delivered_at, notification, .. }: &Record) -> Self {
        Self {
            key: Key::of(record),
            delivered_at: *delivered_at,
            group: notification.group.clone(),
            title: notification.title.clone().unwrap_or_default(),
            is_urgent: is_urgent(notification),
            provenance: record.provenance.clone(),
        }
    }

    fn is_relayed(&self) -> bool {
        self.provenance.relay.is_some()
    }
}

impl Turn {
    fn is_of(&self, key: &Key) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.key == *key)
    }
}

impl Center {
    /// What is to be heard just now. While the microphone is on, that is nothing.
    pub fn utterance(&self) -> Option<&Arc<Utterance>> {
        self.unstored
            .speech
            .queue
            .front()
            .filter(|_| !self.is_microphone_on())
            .map(|turn| &turn.utterance)
    }

    /// Carries out a delivery's plan. True if something is now going to be said.
    pub(crate) fn voice(
        &mut self,
        plan: Plan,
        key: &Key,
        record: &Record,
        stand_in: Option<Entry>,
    ) -> bool {
        // What an earlier sending has begun to say, it may finish.
        let queue = &mut self.unstored.speech.queue;
        let first = queue.pop_front();
        queue.retain(|turn| !turn.is_of(key));
        if let Some(mut first) = first {
            first.stand_in = first.stand_in.take().filter(|_| !first.is_of(key));
            queue.push_front(first);
        }

        if plan.caveat.is_some() {
            self.set_speech_error(plan.caveat.clone());
        }
        if plan.held == Some(HeldReason::QuietHours) {
            let Origin { key, title, .. } = Origin::of(record);
            self.note_unsaid(key, title);
            return false;
        }
        if plan.record.is_none() {
            return false;
        }
        let turn = self.turn(plan.words, None, plan.recording);
        let (origin, stand_in) = (Some(Origin::of(record)), stand_in.map(Box::new));
        self.enqueue(Turn { origin, stand_in, caveat: plan.caveat, ..turn });
        true
    }

    /// A refusal also shows on the record's banner, where the press may have been made.
    pub(crate) fn replay(&mut self, record: &Record, now: &Now) -> Result<(), Error> {
        self.enqueue_again(record).inspect_err(|error| {
            if let Some(&slot) = self.slots.get(&Key::of(record)) {
                self.fail(slot, &error.message, now);
            }
        })
    }

    fn enqueue_again(&mut self, record: &Record) -> Result<(), Error> {
        let said =
            record.speech.as_ref().ok_or_else(|| refusal("that notification said nothing"))?;
        let recording = said.recording.clone();
        let cached = said.audio_path.clone().filter(|path| Some(path) != recording.as_ref());
        let speech = speech_of(&record.notification, recording.is_some());
        let words = speech.map(|speech| self.words(speech, Some(&record.app)).0);
        let words = words.filter(|it| it.engine != VoiceEngine::Off || cached.is_some());
        if words.is_none() && recording.is_none() {
            return Err(refusal("speech is off, or the recording is no longer kept"));
        }
        let origin = Origin::of(record);
        self.hush(&origin.key);
        let turn = self.turn(words, cached, recording);
        self.enqueue(Turn { origin: Some(origin), is_requested: true, ..turn });
        Ok(())
    }

    pub(crate) fn play_back(&mut self, recording: PathBuf) {
        let turn = self.turn(None, None, Some(recording));
        self.enqueue(Turn { is_requested: true, ..turn });
    }

    /// Says Herald's own words, or those that the person is trying a voice with.
    pub(crate) fn say(&mut self, text: String, is_requested: bool) -> Result<(), Error> {
        if self.settings.voice_engine == VoiceEngine::Off {
            return Err(refusal("speech is off; choose an engine"));
        }
        let (words, caveat) = self.words(saying(text), None);
        let turn = self.turn(Some(words), None, None);
        self.enqueue(Turn { is_requested, caveat, ..turn });
        Ok(())
    }

    fn turn(
        &mut self,
        words: Option<Words>,
        cached: Option<PathBuf>,
        recording: Option<PathBuf>,
    ) -> Turn {
        let utterance =
            Arc::new(Utterance { serial: self.next_generation(), words, cached, recording });
        Turn { utterance, origin: None, is_requested: false, stand_in: None, caveat: None }
    }

    fn enqueue(&mut self, turn: Turn) {
        self.unstored.speech.queue.push_back(turn);
    }

    pub(crate) fn take_spoken(&mut self, serial: u64, outcome: Result<Spoken, String>, now: &Now) {
        let queue = &mut self.unstored.speech.queue;
        let Some(turn) = queue.pop_front_if(|turn| turn.utterance.serial == serial) else { return };
        match outcome {
            Ok(Spoken { file, caveat }) => {
                self.set_speech_error(caveat.or(turn.caveat));
                if let Some(origin) = turn.origin.as_ref().filter(|it| it.is_relayed()) {
                    self.send_receipt(&origin.key.id, Fact::Spoken);
                }
                if let Some((Origin { key, delivered_at, .. }, file)) = turn.origin.zip(file) {
                    self.store(Change::Spoke { key, delivered_at, file });
                }
            }
            Err(reason) => {
                let origin = turn.origin.filter(|_| turn.is_requested);
                if let Some(&slot) = origin.and_then(|it| self.slots.get(&it.key)) {
                    self.fail(slot, &reason, now);
                }
                self.set_speech_error(Some(reason));
                self.show_instead(turn.stand_in, now);
            }
        }
    }

    /// Takes out whatever the settings, the hour or the length of the queue no longer allow.
    pub(crate) fn review_speech(&mut self, now: &Now) {
        if self.unstored.speech.queue.len() > 1 + limits::WAITING_UTTERANCES {
            let oldest_waiting = self.unstored.speech.queue.remove(1);
            self.show_instead(oldest_waiting.and_then(|it| it.stand_in), now);
        }
        let is_off = self.settings.voice_engine == VoiceEngine::Off;
        for turn in mem::take(&mut self.unstored.speech.queue) {
            let hold = match &turn.origin {
                _ if turn.is_requested => None,
                _ if is_off && turn.utterance.recording.is_none() => Some(HeldReason::Muted),
                Some(origin) => self.hold_on_speech(&origin.key.app, origin.is_urgent),
                None => self.quiet.status().speech.then_some(HeldReason::QuietHours),
            };
            if let Some((reason, origin)) = hold.as_ref().zip(turn.origin.as_ref())
                && origin.is_relayed()
            {
                let is_all = turn.stand_in.is_some() && *reason == HeldReason::QuietHours;
                self.report_suppressed(&origin.key.id, reason, is_all);
            }
            match (hold, turn) {
                (None, turn) => self.unstored.speech.queue.push_back(turn),
                (Some(HeldReason::QuietHours), Turn { origin: Some(origin), .. }) => {
                    let Origin { key, delivered_at, title, .. } = origin;
                    self.store(Change::SpeechHeld { key: key.clone(), delivered_at });
                    self.note_unsaid(key, title);
                }
                (Some(_), turn) => self.show_instead(turn.stand_in, now),
            }
        }
        self.sum_up();
    }

    /// Cuts off even what the person asked for.
    pub(crate) fn abandon_speech(&mut self, now: &Now) {
        for turn in mem::take(&mut self.unstored.speech.queue) {
            self.show_instead(turn.stand_in, now);
        }
    }

    fn show_instead(&mut self, stand_in: Option<Box<Entry>>, now: &Now) {
        // A banner with this key would be that of a later sending.
        let is_unseen = |it: &Entry| !self.slots.contains_key(&Key::of(&it.record));
        let Some(mut entry) = stand_in.filter(|it| is_unseen(it)) else { return };
        // The files of its cells were given up when its record closed.
        entry.media.clear();
        entry.slot = self.new_slot();
        self.show(*entry, false, now);
    }

    pub(crate) fn hush(&mut self, key: &Key) {
        self.drop_turns(|_, turn| turn.is_of(key));
    }

    /// Stops the notifications that `covers` names by their app, group and sender.
    pub(crate) fn hush_where(
        &mut self,
        covers: impl Fn(&AppId, &Option<String>, &Provenance) -> bool,
    ) {
        let is_covered = |it: &Origin| covers(&it.key.app, &it.group, &it.provenance);
        self.drop_turns(|_, turn| turn.origin.as_ref().is_some_and(is_covered));
    }

    /// Who sent what is being said under this key, or waits to be.
    pub(crate) fn speakers_of(&self, key: &Key) -> impl Iterator<Item = &Provenance> {
        let origins = self.unstored.speech.queue.iter().filter_map(|turn| turn.origin.as_ref());
        origins.filter(move |origin| origin.key == *key).map(|origin| &origin.provenance)
    }

    pub(crate) fn hush_all_without_a_banner(&mut self) {
        self.drop_turns(|center, turn| {
            turn.origin.as_ref().is_none_or(|it| !center.slots.contains_key(&it.key))
        });
    }

    /// For one that has no banner, this is its dismissal.
    fn drop_turns(&mut self, is_dropped: impl Fn(&Self, &Turn) -> bool) {
        for turn in mem::take(&mut self.unstored.speech.queue) {
            match &turn {
                _ if !is_dropped(self, &turn) => self.unstored.speech.queue.push_back(turn),
                Turn { origin: Some(origin), stand_in: Some(_), .. } if origin.is_relayed() => {
                    self.send_receipt(&origin.key.id, Fact::Dismissed);
                }
                _ => {}
            }
        }
    }
}

fn refusal(message: &str) -> Error {
    Error::new(ErrorCode::Conflict, message)
}
