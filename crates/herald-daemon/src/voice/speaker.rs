//! Says one utterance after another, on a thread of its own.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, iter};

use herald_api::sound::{Clip, Decoded, Stop};
use herald_api::{VERSION, VoiceEngine};
use herald_core::{Input, Spoken, Utterance, Words};

use super::files::{Saved, wav};
use super::kokoro::{self, Kokoro};
use super::{KOKORO, Voice};
use crate::shared::Shared;
use crate::tasks::release_freed_memory;

/// Loading takes seconds, but a loaded model holds hundreds of megabytes.
const USUAL_IDLE_SECONDS: u64 = 300;

struct Speaker<'a> {
    voice: &'a Voice,
    kokoro: Option<Kokoro>,
}

#[derive(Default)]
struct Said {
    saved: Option<Saved>,
    caveat: Option<String>,
}

pub(super) fn run(shared: &Shared, wanted: &Receiver<(Arc<Utterance>, Stop)>) {
    let idle_seconds = env::var("HERALD_VOICE_IDLE_SECONDS").ok().and_then(|it| it.parse().ok());
    let idle = Duration::from_secs(idle_seconds.unwrap_or(USUAL_IDLE_SECONDS));
    let mut speaker = Speaker { voice: &shared.voice, kokoro: None };
    loop {
        match wanted.recv_timeout(if speaker.kokoro.is_some() { idle } else { Duration::MAX }) {
            Ok((_, stop)) if stop.is_raised() => continue,
            Ok((utterance, stop)) => {
                shared.sounds.let_fade();
                let said = speaker.say(&utterance, &stop);
                // One that was cut off for the microphone is said again, and must not count as heard.
                if !stop.is_raised() {
                    let outcome = said.as_ref().map(Said::report).map_err(String::clone);
                    shared.engine.tell(Input::Spoken { serial: utterance.serial, outcome });
                }
            }
            Err(RecvTimeoutError::Timeout) => speaker.kokoro = None,
            Err(RecvTimeoutError::Disconnected) => return,
        }
        release_freed_memory();
    }
}

impl Said {
    fn report(&self) -> Spoken {
        Spoken { file: self.saved.as_ref().map(Saved::file), caveat: self.caveat.clone() }
    }
}

impl Speaker<'_> {
    /// The recording plays even if the words have failed.
    fn say(
        &mut self,
        Utterance { words, cached, recording, .. }: &Utterance,
        stop: &Stop,
    ) -> Result<Said, String> {
        // Its file may go with its record while the words are being said.
        let recording = recording.as_deref().map(|path| self.open(path));
        let said = match (cached.as_deref().and_then(|path| self.open(path).ok()), words) {
            (Some(earlier), _) => self.play(earlier, stop).map(|()| Said::default()),
            (None, Some(words)) => self.synthesise(words, stop),
            (None, None) => Ok(Said::default()),
        };
        let played = recording.map_or(Ok(()), |file| self.play(file?, stop));
        said.and_then(|said| played.map(|()| said))
    }

    fn open(&self, path: &Path) -> Result<Decoded, String> {
        let file =
            fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        self.voice.audio.decode(file)
    }

    fn play(&self, mut file: Decoded, stop: &Stop) -> Result<(), String> {
        self.voice.audio.speak(&mut file.clips, stop)
    }

    fn synthesise(&mut self, words: &Words, stop: &Stop) -> Result<Said, String> {
        if words.text.is_empty() {
            return Err("there was nothing to say; give speak some text".to_owned());
        }
        let caveat = match words.engine {
            VoiceEngine::Kokoro => match self.voice.models.worker_for(&KOKORO) {
                Ok(program) => return self.with_kokoro(&program, words, stop),
                Err(reason) => Some(format!("the system voice spoke, since {reason}")),
            },
            VoiceEngine::System => None,
            _ => return Err("speech is off; choose an engine".to_owned()),
        };
        let passed_over = self.voice.system.say(words, &*self.voice.audio, stop)?;
        Ok(Said { saved: None, caveat: caveat.or(passed_over) })
    }

    fn with_kokoro(&mut self, program: &Path, words: &Words, stop: &Stop) -> Result<Said, String> {
        let Voice { audio, files, models, .. } = self.voice;
        let request = kokoro::request(words, models);
        // A later release may say it better.
        let claim = files.claim(format!("{VERSION} {request}").as_bytes(), "wav");
        if let Ok(earlier) = self.open(&claim.path) {
            let saved = files.renew(claim, earlier.length);
            return self.play(earlier, stop).map(|()| Said { saved: Some(saved), caveat: None });
        }

        // The model is not worth loading for speakers that are not there.
        audio.speak(&mut iter::empty(), stop)?;
        self.kokoro.take_if(|worker| !worker.is_alive());
        let worker = match &mut self.kokoro {
            Some(worker) => worker,
            none => none.insert(Kokoro::start(program, models)?),
        };
        let mut speech = worker.speak(&request, stop);
        let mut whole = Clip { rate: kokoro::RATE, channels: 1, samples: Vec::new() };
        audio.speak(&mut speech.by_ref().inspect(|it| whole.samples.extend(&it.samples)), stop)?;
        speech.outcome()?;
        Ok(match files.save(claim, &wav(&whole), Some(whole.duration())) {
            Ok(saved) => Said { saved: Some(saved), caveat: None },
            Err(reason) => Said { saved: None, caveat: Some(reason) },
        })
    }
}
