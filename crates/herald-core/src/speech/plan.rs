//! What a notification is to say, and whether it may.

use std::path::PathBuf;

use herald_api::{
    AppId, HeldReason, Notification, Presentation, Speak, Speech, SpeechRecord, VoiceEngine,
};

use super::{AudioFile, Words, wording};
use crate::Center;
use crate::alert::is_urgent;

/// What a delivery is to sound like.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub(super) words: Option<Words>,
    pub(super) recording: Option<PathBuf>,
    /// What of the sender's will not be heard.
    pub(super) caveat: Option<String>,
    pub(crate) held: Option<HeldReason>,
    /// `None` if there is nothing to hear, now or on replay.
    pub(crate) record: Option<SpeechRecord>,
}

pub(crate) fn names_audio(notification: &Notification) -> Option<&str> {
    notification.audio.as_deref().map(str::trim).filter(|it| !it.is_empty())
}

impl Center {
    /// `audio` is what came of the recording that the notification names.
    pub(crate) fn plan_speech(
        &self,
        notification: &Notification,
        audio: Option<Result<AudioFile, String>>,
    ) -> Plan {
        let is_recorded = match notification.presentation {
            // A recording that fails leaves the sender's words to a banner.
            Some(Presentation::Voice) => audio.is_some(),
            _ => matches!(audio, Some(Ok(_))),
        };
        let speech = speech_of(notification, is_recorded);
        if speech.is_none() && names_audio(notification).is_none() {
            return Plan::default();
        }
        let held = self.hold_on_speech(&notification.app, is_urgent(notification));
        if held == Some(HeldReason::Muted) {
            return Plan { held, ..Plan::default() };
        }
        let speech = speech.filter(|_| self.settings.voice_engine != VoiceEngine::Off);
        let (words, cut) = speech.map(|it| self.words(it, Some(&notification.app))).unzip();
        let (audio, unplayable) = match audio.transpose() {
            Ok(audio) => (audio, None),
            Err(reason) => (None, Some(format!("audio was left out: {reason}"))),
        };
        if words.is_none() && audio.is_none() {
            let held = unplayable.is_none().then_some(HeldReason::Muted);
            return Plan { held, caveat: unplayable, ..Plan::default() };
        }

        let title = || notification.title.clone().unwrap_or_default();
        let mut record = SpeechRecord::new(words.as_ref().map_or_else(title, |it| it.text.clone()));
        record.voice = words.as_ref().and_then(|it| it.voice.clone().or(it.apps_voice.clone()));
        record.suppressed = held.clone();
        record.duration_seconds = audio.as_ref().and_then(|it| it.seconds);
        let recording = audio.map(|it| it.path);
        (record.audio_path, record.recording) = (recording.clone(), recording.clone());
        Plan { words, recording, caveat: unplayable.or(cut.flatten()), held, record: Some(record) }
    }

    pub(crate) fn hold_on_speech(&self, app: &AppId, is_urgent: bool) -> Option<HeldReason> {
        if self.settings.mute_all_sounds || !self.catalog.settings(app).voice.speak {
            return Some(HeldReason::Muted);
        }
        self.silence_for(app, is_urgent)
            .is_some_and(|it| it.speech)
            .then_some(HeldReason::QuietHours)
    }

    /// Fills in what the sender left open. The second part is set if the text had to be cut.
    pub(super) fn words(&self, speech: Speech, app: Option<&AppId>) -> (Words, Option<String>) {
        let (settings, apps_own) = (&self.settings, app.map(|it| &self.catalog.settings(it).voice));
        let given = |word: Option<String>| word.filter(|it| !it.is_empty());
        let mut text = wording::line(&speech.text.unwrap_or_default());
        let caveat = wording::cut(&mut text);
        let words = Words {
            text,
            engine: settings.voice_engine.clone(),
            voice: given(speech.voice),
            apps_voice: given(apps_own.and_then(|it| it.voice.clone())),
            kokoro_default: settings.voice_default.clone(),
            system_default: settings.voice_system.clone(),
            speed: speech.speed.or_else(|| apps_own?.speed).unwrap_or(settings.voice_speed),
            lang: given(speech.lang).unwrap_or_else(|| settings.voice_lang.clone()),
        };
        (words, caveat)
    }
}

/// What the sender wants said, with its text filled in.
pub(super) fn speech_of(notification: &Notification, is_recorded: bool) -> Option<Speech> {
    let is_implied = !is_recorded
        && matches!(notification.presentation, Some(Presentation::Voice | Presentation::Both));
    let mut speech = match &notification.speak {
        Some(Speak::Detailed(speech)) => speech.clone(),
        Some(Speak::Text(text)) => saying(text.clone()),
        Some(Speak::Switch(true)) => Speech::default(),
        None if is_implied => Speech::default(),
        _ => return None,
    };
    let written = [&notification.title, &notification.body].map(Option::as_deref);
    speech.text.get_or_insert_with(|| wording::sentences(written.into_iter().flatten()));
    Some(speech)
}

pub(super) fn saying(text: String) -> Speech {
    let mut speech = Speech::default();
    speech.text = Some(text);
    speech
}
