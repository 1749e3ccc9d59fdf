//! What is said aloud, in which order, and what is heard in reply.
//!
//! Like the scene, these are state: the daemon follows [`Center::utterance`] and
//! [`Center::listening`], and reports back.
//!
//! [`Center::utterance`]: crate::Center::utterance
//! [`Center::listening`]: crate::Center::listening

mod dictation;
mod plan;
mod queue;
mod summary;
mod wording;

use std::collections::VecDeque;
use std::path::PathBuf;

use herald_api::VoiceEngine;

pub use self::dictation::{Heard, Listening, VoiceReply};
use self::plan::Plan;
pub(crate) use self::plan::names_audio;
use crate::{Center, Effect};

/// One turn at speaking: words, a recording, or the one and then the other.
#[derive(Clone, Debug, PartialEq)]
pub struct Utterance {
    /// Tells it from every other.
    pub serial: u64,
    pub words: Option<Words>,
    /// The words as they sounded before, to be played instead if the file is still there.
    pub cached: Option<PathBuf>,
    pub recording: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Words {
    /// One line, within the limit.
    pub text: String,
    pub engine: VoiceEngine,
    /// The sender's choice.
    pub voice: Option<String>,
    /// The person's for this app, which may have been made for the other engine.
    pub apps_voice: Option<String>,
    pub kokoro_default: String,
    pub system_default: Option<String>,
    pub speed: f64,
    pub lang: String,
}

/// An audio file in Herald's own folder.
#[derive(Clone, Debug, PartialEq)]
pub struct AudioFile {
    pub path: PathBuf,
    pub seconds: Option<f64>,
}

/// Of an utterance that was heard to its end.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spoken {
    /// Where its words were saved.
    pub file: Option<AudioFile>,
    /// How it differed from what was asked for.
    pub caveat: Option<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Speech {
    /// The first is being said.
    queue: VecDeque<queue::Turn>,
    unsaid: summary::Unsaid,
    dictation: Option<dictation::Dictation>,
    pub(crate) can_transcribe: bool,
    last_error: Option<String>,
}

impl Center {
    /// What went wrong with the latest utterance or recording.
    pub fn last_speech_error(&self) -> Option<&str> {
        self.unstored.speech.last_error.as_deref()
    }

    fn set_speech_error(&mut self, error: Option<String>) {
        if error != self.unstored.speech.last_error {
            self.effects.extend(error.iter().map(|it| Effect::Warn(format!("speech: {it}"))));
            self.unstored.speech.last_error = error;
            // An open Settings page shows it.
            self.next_generation();
        }
    }
}
