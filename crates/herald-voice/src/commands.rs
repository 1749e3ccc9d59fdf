//! What each of the program's commands does.

use std::error::Error;
use std::io;
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::ExitCode;

use crate::inbox::{self, Job};
use crate::kokoro::{SAMPLE_RATE, Stop, SynthesisError};
use crate::protocol::{self, Reply, Request};
use crate::silence;
use crate::speaker::{SpeakError, Speaker};
use crate::whisper::Whisper;

const TEST_PHRASE: &str = "The voice is ready.";
const PLAUSIBLE_SECONDS: RangeInclusive<f32> = 0.6..=3.0;
const PLAUSIBLE_LEVEL: RangeInclusive<f32> = 0.01..=0.3;

/// The error is a sentence for a person.
pub type Outcome = Result<(), Box<dyn Error>>;

pub fn speak(model: &Path, voices: &Path) -> Outcome {
    let speaker = Speaker::load(model, voices)?;
    for job in inbox::open() {
        // The job is gone before its last line is sent, so a later stop cannot be taken for its.
        answer(&speaker, job).send()?;
    }
    Ok(())
}

fn answer(speaker: &Speaker, job: Job) -> Reply {
    let request = match job.request {
        Ok(request) => request,
        Err(malformed) => return Reply::Error(malformed.to_string()),
    };
    match speaker.speak(&request, &job.stop, protocol::send_samples) {
        Ok(()) | Err(SpeakError::Synthesis(SynthesisError::Stopped)) => Reply::DONE,
        Err(error) => Reply::Error(error.to_string()),
    }
}

pub fn check(model: &Path, voices: &Path) -> Outcome {
    let request = Request { text: TEST_PHRASE.to_owned(), voice: None, speed: None, lang: None };
    let mut samples = Vec::new();
    Speaker::load(model, voices)?.speak(&request, &Stop::default(), |piece| {
        samples.extend_from_slice(piece);
        Ok(())
    })?;
    let (seconds, level) = (samples.len() as f32 / SAMPLE_RATE as f32, silence::level(&samples));
    if !PLAUSIBLE_SECONDS.contains(&seconds) || !PLAUSIBLE_LEVEL.contains(&level) {
        let sound = format!("four words last {seconds:.1} seconds at a level of {level:.3}");
        return Err(format!("This model does not speak: {sound}. Install Kokoro again.").into());
    }
    Ok(Reply::DONE.send()?)
}

pub fn transcribe(folder: &Path) -> Outcome {
    let samples = protocol::read_recording(io::stdin().lock())?;
    let text = Whisper::load(folder)?.transcribe(&samples)?;
    Ok(Reply::Text(text).send()?)
}

/// Reports a failure on standard output, where the daemon reads every other answer.
pub fn exit_code(outcome: Outcome) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if Reply::Error(error.to_string()).send().is_err() {
        eprintln!("{error}");
    }
    ExitCode::FAILURE
}
