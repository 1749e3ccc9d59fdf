//! Turns a request into pieces of speech, one sentence at a time.

use std::cell::OnceCell;
use std::ops::RangeInclusive;
use std::path::Path;
use std::{io, iter};

use crate::english::{Accent, Pronouncer, Unspeakable};
use crate::kokoro::{
    Kokoro, LoadError, Phrase, SAMPLE_RATE, Stop, SynthesisError, VoiceError, Voices,
};
use crate::protocol::{DEFAULT_VOICE, Request};
use crate::silence;

const SPEEDS: RangeInclusive<f32> = 0.5..=2.0;
/// In seconds, at normal speed.
const PAUSE_BETWEEN_SENTENCES: f32 = 0.25;
const PAUSE_WITHIN_SENTENCE: f32 = 0.1;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SpeakError {
    #[error("Kokoro speaks only English here, not '{0}'. Use en-us, en-gb or the system voice.")]
    Language(String),
    #[error("Kokoro cannot speak at speed {0}. Choose a speed between 0.5 and 2.0.")]
    Speed(f32),
    #[error(transparent)]
    Voice(#[from] VoiceError),
    #[error(transparent)]
    Text(#[from] Unspeakable),
    #[error(transparent)]
    Synthesis(#[from] SynthesisError),
    #[error("Cannot hand over the speech: {0}.")]
    Output(#[from] io::Error),
}

pub(crate) struct Speaker {
    kokoro: Kokoro,
    voices: Voices,
    // Each holds a dictionary, and most people need only one.
    american: OnceCell<Pronouncer>,
    british: OnceCell<Pronouncer>,
}

impl Speaker {
    pub(crate) fn load(model: &Path, voices: &Path) -> Result<Self, LoadError> {
        Ok(Self {
            voices: Voices::load(voices)?,
            kokoro: Kokoro::load(model)?,
            american: OnceCell::new(),
            british: OnceCell::new(),
        })
    }

    /// Hands each piece to `play` as soon as it exists. A piece ends with the pause that follows it,
    /// so that the next is synthesised during the pause too.
    pub(crate) fn speak(
        &self,
        request: &Request,
        stop: &Stop,
        mut play: impl FnMut(&[f32]) -> io::Result<()>,
    ) -> Result<(), SpeakError> {
        let speed = request.speed.unwrap_or(1.0);
        if !SPEEDS.contains(&speed) {
            return Err(SpeakError::Speed(speed));
        }
        let name = request.voice.as_deref().unwrap_or_else(|| self.default_voice());
        let accent = accent(request.lang.as_deref().unwrap_or("en"), name)?;
        let voice = self.voices.get(name)?;

        for (phrase, pause) in script(&self.pronouncer(accent).sentences(&request.text)?) {
            let samples = self.kokoro.synthesize(&phrase, &voice, speed, stop)?;
            let pause = iter::repeat_n(0.0, (pause / speed * SAMPLE_RATE as f32) as usize);
            let piece: Vec<f32> = silence::trim(&samples).iter().copied().chain(pause).collect();
            stop.check()?;
            play(&piece)?;
        }
        Ok(())
    }

    fn default_voice(&self) -> &str {
        let names = self.voices.names();
        names.min_by_key(|&name| name != DEFAULT_VOICE).unwrap_or(DEFAULT_VOICE)
    }

    fn pronouncer(&self, accent: Accent) -> &Pronouncer {
        let cell = match accent {
            Accent::American => &self.american,
            Accent::British => &self.british,
        };
        cell.get_or_init(|| Pronouncer::new(accent))
    }
}

fn accent(lang: &str, voice: &str) -> Result<Accent, SpeakError> {
    let lowercase = lang.to_ascii_lowercase();
    let mut subtags = lowercase.split(['-', '_']);
    if subtags.next() != Some("en") {
        return Err(SpeakError::Language(lang.to_owned()));
    }
    let is_british = voice.starts_with('b') || subtags.any(|subtag| subtag == "gb");
    Ok(if is_british { Accent::British } else { Accent::American })
}

/// Each phrase, with the pause after it.
fn script(sentences: &[String]) -> Vec<(Phrase, f32)> {
    let mut script: Vec<(Phrase, f32)> = Vec::new();
    for sentence in sentences {
        let pauses_before =
            iter::once(PAUSE_BETWEEN_SENTENCES).chain(iter::repeat(PAUSE_WITHIN_SENTENCE));
        for (phrase, pause_before) in Phrase::split(sentence).into_iter().zip(pauses_before) {
            if let Some((_, pause)) = script.last_mut() {
                *pause = pause_before;
            }
            script.push((phrase, 0.0));
        }
    }
    script
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_language_or_the_voice_makes_the_accent_british() {
        for (lang, voice) in [("en-gb", "af_heart"), ("EN_GB", "am_adam"), ("en-us", "bf_emma")] {
            assert!(matches!(accent(lang, voice), Ok(Accent::British)), "{lang} {voice}");
        }
        for lang in ["en", "en-US", "en_au"] {
            assert!(matches!(accent(lang, "af_heart"), Ok(Accent::American)), "{lang}");
        }
        for lang in ["", "fr-fr", "enm", "de-en"] {
            assert!(matches!(accent(lang, "bf_emma"), Err(SpeakError::Language(_))), "{lang}");
        }
    }

    #[test]
    fn pauses_come_only_between_phrases() {
        let sentences = ["hˈI.".to_owned(), "wɜɹd ".repeat(120), "bˈI.".to_owned(), String::new()];
        let pauses: Vec<f32> = script(&sentences).into_iter().map(|(_, pause)| pause).collect();
        assert_eq!(pauses, [0.25, 0.1, 0.25, 0.0]);
    }
}
