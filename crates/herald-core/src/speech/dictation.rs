//! A reply through the microphone, which is on only from the person's press to the next.

use std::path::PathBuf;

use herald_api::Via;
use herald_api::provenance::Provenance;
use herald_api::scene::{Prompt, Recorder, RecorderPress, RecorderStage, Slot};

use crate::actions::Cause;
use crate::banner::Banner;
use crate::presses::tidy;
use crate::{Center, Key, Now};

/// Stands for a reply that has no transcript.
const UNTRANSCRIBED: &str = "(voice reply)";
const SILENCE: &str = "no words were heard; check the microphone";

/// There is one microphone, and so at most one of these.
#[derive(Debug)]
pub(super) struct Dictation {
    serial: u64,
    slot: Slot,
    /// The id of the reply action; `None` for an answer to the prompt.
    action: Option<String>,
    recorder: Recorder,
    /// The choices that were ticked when Send was pressed.
    choices: Vec<usize>,
    file: Option<PathBuf>,
}

/// A recording that the person has begun, and neither sent nor thrown away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listening {
    pub serial: u64,
    /// Whether the microphone is to be on.
    pub is_open: bool,
}

/// How a recording is getting on.
#[derive(Clone, Debug, PartialEq)]
pub enum Heard {
    Seconds(u32),
    /// The microphone is off, since the person or the limit has stopped it.
    Stopped,
    Saved {
        file: PathBuf,
        /// `None` when there is nothing to transcribe with.
        transcript: Option<Result<String, String>>,
    },
    Failed(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct VoiceReply {
    pub file: PathBuf,
    pub transcript: Option<String>,
}

impl super::Speech {
    /// A consent has no prompt, so nothing that was misheard can allow anything.
    pub(crate) fn takes_dictation_for(&self, prompt: Option<&Prompt>, from: &Provenance) -> bool {
        let can_be_read = from.relay.as_ref().map_or(self.can_transcribe, |it| it.takes_voice);
        can_be_read && prompt.is_some_and(|prompt| prompt.allow_text)
    }
}

impl Center {
    pub fn listening(&self) -> Option<Listening> {
        let Dictation { serial, recorder, .. } = self.unstored.speech.dictation.as_ref()?;
        Some(Listening { serial: *serial, is_open: recorder.stage == RecorderStage::Listening })
    }

    pub(crate) fn is_microphone_on(&self) -> bool {
        self.listening().is_some_and(|it| it.is_open)
    }

    /// With its banner out of sight, nothing would show that the microphone is on.
    pub(crate) fn listen_only_in_view(&mut self, in_view: &[Key], now: &Now) {
        let slot = self.unstored.speech.dictation.as_ref().map(|it| it.slot);
        let is_unseen = |slot: &Slot| !in_view.contains(&self.banners[slot].key());
        if let Some(slot) = slot.filter(|it| self.is_microphone_on() && is_unseen(it)) {
            self.press_recorder(slot, RecorderPress::Stop, now);
        }
    }

    /// A banner that is sent again may have lost the button that began the recording.
    pub(crate) fn review_dictation(&mut self, now: &Now) {
        let Some(Dictation { slot, action: Some(id), .. }) = &self.unstored.speech.dictation else {
            return;
        };
        if !self.banners[slot].card.action(id).is_some_and(|it| it.records()) {
            self.fail_dictation(*slot, "it no longer takes a reply".to_owned(), now);
        }
    }

    pub(crate) fn recorder_on(&self, slot: Slot) -> Option<Recorder> {
        let dictation = self.unstored.speech.dictation.as_ref();
        dictation.filter(|it| it.slot == slot).map(|it| it.recorder.clone())
    }

    pub(crate) fn set_can_transcribe(&mut self, can: bool) {
        if std::mem::replace(&mut self.unstored.speech.can_transcribe, can) != can {
            for slot in self.questions.clone() {
                let Banner { card, provenance, .. } = &self.banners[&slot];
                let takes_dictation =
                    self.unstored.speech.takes_dictation_for(card.prompt.as_ref(), provenance);
                self.redraw(slot, |card| card.takes_dictation = takes_dictation);
            }
        }
    }

    pub(crate) fn press_recorder(&mut self, slot: Slot, press: RecorderPress, now: &Now) {
        if let RecorderPress::Start(action) = press {
            return self.start_dictation(slot, action);
        }
        let dictation = self.unstored.speech.dictation.as_mut();
        let Some(dictation) = dictation.filter(|it| it.slot == slot) else { return };
        match press {
            RecorderPress::Cancel => return self.end_dictation(slot),
            RecorderPress::Send(choices) => {
                (dictation.choices, dictation.recorder.is_sending) = (choices, true);
            }
            RecorderPress::Start(_) | RecorderPress::Stop => {}
        }
        dictation.close_microphone();
        self.advance_dictation(slot, now);
    }

    fn start_dictation(&mut self, slot: Slot, action: Option<String>) {
        let banner = &self.banners[&slot];
        let is_offered = match &action {
            Some(id) => banner.card.action(id).is_some_and(|it| it.records()),
            None => banner.card.takes_dictation,
        };
        if !is_offered || banner.card.recorder.is_some() {
            return;
        }
        self.hush(&banner.key());
        if let Some(earlier) = self.unstored.speech.dictation.as_ref().map(|it| it.slot) {
            self.end_dictation(earlier);
        }
        let (serial, recorder) = (self.next_generation(), Recorder::default());
        self.redraw(slot, |card| (card.recorder, card.failure) = (Some(recorder.clone()), None));
        self.unstored.speech.dictation =
            Some(Dictation { serial, slot, action, recorder, choices: Vec::new(), file: None });
    }

    pub(crate) fn take_heard(&mut self, serial: u64, heard: Heard, now: &Now) {
        let dictation = self.unstored.speech.dictation.as_mut();
        let Some(dictation) = dictation.filter(|it| it.serial == serial) else { return };
        let slot = dictation.slot;
        match heard {
            Heard::Seconds(seconds) => dictation.recorder.seconds = seconds,
            Heard::Stopped => dictation.close_microphone(),
            Heard::Failed(reason) => return self.fail_dictation(slot, reason, now),
            Heard::Saved { file, transcript } => {
                let (transcript, problem) = match transcript.map(|it| it.map(|it| tidy(&it))) {
                    Some(Ok(None)) => return self.fail_dictation(slot, SILENCE.to_owned(), now),
                    Some(Ok(words)) => (words, None),
                    Some(Err(reason)) => (None, Some(reason)),
                    None => (None, None),
                };
                // A reply still has its recording, but an asker on this machine can only read.
                let is_local = self.banners[&slot].provenance.relay.is_none();
                if transcript.is_none() && dictation.action.is_none() && is_local {
                    let reason = problem.unwrap_or_else(|| "Whisper is not installed".to_owned());
                    return self.fail_dictation(slot, reason, now);
                }
                dictation.file = Some(file);
                dictation.recorder.stage = RecorderStage::Ready { transcript };
                self.set_speech_error(problem);
            }
        }
        self.advance_dictation(slot, now);
    }

    /// Draws the recorder as it now is, and sends its words once they and the person are ready.
    fn advance_dictation(&mut self, slot: Slot, now: &Now) {
        let Some(dictation) = &mut self.unstored.speech.dictation else { return };
        let mut sending = None;
        if let Recorder { stage: RecorderStage::Ready { transcript }, is_sending, .. } =
            &mut dictation.recorder
            && std::mem::take(is_sending)
        {
            let text = transcript.as_deref().unwrap_or(UNTRANSCRIBED).to_owned();
            sending = Some((text, dictation.action.clone(), dictation.choices.clone()));
        }
        let recorder = dictation.recorder.clone();
        self.redraw(slot, |card| card.recorder = Some(recorder));

        let Some((text, action, choices)) = sending else { return };
        let Some(id) = action else {
            return self.answer(slot, &choices, Some(&text), Via::Banner, now);
        };
        if let Some(action) = self.banners[&slot].card.action(&id) {
            self.attempt(slot, action.clone(), Cause::Reply(text), now);
        }
    }

    /// Ends any dictation on the banner, and gives its recording if `text` is what that said.
    pub(crate) fn take_voice_reply(&mut self, slot: Slot, text: &str) -> Option<VoiceReply> {
        let dictation = self.unstored.speech.dictation.as_ref().filter(|it| it.slot == slot)?;
        let (file, stage) = (dictation.file.clone(), dictation.recorder.stage.clone());
        self.end_dictation(slot);
        let RecorderStage::Ready { transcript } = stage else { return None };
        let is_spoken = transcript.as_deref().unwrap_or(UNTRANSCRIBED) == text;
        file.filter(|_| is_spoken).map(|file| VoiceReply { file, transcript })
    }

    fn fail_dictation(&mut self, slot: Slot, reason: String, now: &Now) {
        self.end_dictation(slot);
        self.fail(slot, &reason, now);
        self.set_speech_error(Some(reason));
    }

    pub(crate) fn end_dictation(&mut self, slot: Slot) {
        if self.unstored.speech.dictation.take_if(|it| it.slot == slot).is_some() {
            self.redraw(slot, |card| card.recorder = None);
        }
    }

    /// After a reload, which may have taken its banner away.
    pub(crate) fn end_stray_dictation(&mut self) {
        let is_stray =
            |it: &mut Dictation| self.banners.get(&it.slot).is_none_or(|it| it.absence.is_some());
        self.unstored.speech.dictation.take_if(is_stray);
    }
}

impl Dictation {
    fn close_microphone(&mut self) {
        if self.recorder.stage == RecorderStage::Listening {
            self.recorder.stage = RecorderStage::Transcribing;
        }
    }
}
