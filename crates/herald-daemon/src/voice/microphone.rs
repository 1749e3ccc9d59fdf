//! Records one reply, and has it transcribed.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::process::Command;
use std::sync::{Arc, mpsc};
use std::thread;

use herald_api::limits::LONGEST_RECORDING_SECONDS;
use herald_api::sound::{Clip, RECORDING_RATE, Stop};
use herald_core::{Heard, Input};

use super::files::{REPLY_EXTENSION, Saved, little_endian, wav};
use super::kokoro::Line;
use super::models::WHISPER_FOLDER;
use super::program::Run;
use super::{Voice, WHISPER};
use crate::shared::Shared;
use crate::tasks::release_freed_memory;

/// Dropping it turns the microphone off, and deletes the file unless a record has taken it.
pub(super) struct Recording {
    pub(super) serial: u64,
    closed: Stop,
    abandoned: Stop,
    _keeps_the_file: mpsc::Sender<Infallible>,
}

impl Recording {
    pub(super) fn start(serial: u64, shared: &Arc<Shared>) -> Self {
        let (closed, abandoned, (sender, dropped)) =
            (Stop::default(), Stop::default(), mpsc::channel());
        let recording = Self {
            serial,
            closed: closed.clone(),
            abandoned: abandoned.clone(),
            _keeps_the_file: sender,
        };
        let own = shared.clone();
        let work = move || {
            let report = |heard| own.engine.tell(Input::Heard { serial, heard });
            let saved = listen(&own.voice, &closed, &abandoned, &report);
            release_freed_memory();
            match saved {
                Ok(_saved) => _ = dropped.recv(),
                Err(reason) => report(Heard::Failed(reason)),
            }
        };
        if let Err(error) = thread::Builder::new().name("microphone".to_owned()).spawn(work) {
            shared.engine.tell(Input::Heard { serial, heard: Heard::Failed(error.to_string()) });
        }
        recording
    }

    pub(super) fn close_microphone(&self) {
        self.closed.raise();
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        self.abandoned.raise();
        self.closed.raise();
    }
}

fn listen(
    voice: &Voice,
    closed: &Stop,
    abandoned: &Stop,
    report: &dyn Fn(Heard),
) -> Result<Saved, String> {
    let mut clip = Clip { rate: RECORDING_RATE, channels: 1, samples: Vec::new() };
    let most = (LONGEST_RECORDING_SECONDS * RECORDING_RATE) as usize;
    voice.audio.record(&mut |samples| {
        let earlier = clip.duration().as_secs();
        clip.samples.extend(samples.iter().take(most - clip.samples.len()));
        if clip.duration().as_secs() > earlier {
            report(Heard::Seconds(clip.duration().as_secs() as u32));
        }
        if closed.is_raised() || clip.samples.len() == most {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    if abandoned.is_raised() {
        return Err("it was cancelled".to_owned());
    }
    report(Heard::Stopped);

    let file = wav(&clip);
    let saved = voice.files.save(
        voice.files.claim(&file, REPLY_EXTENSION),
        &file,
        Some(clip.duration()),
    )?;
    let transcript = voice.models.worker_for(&WHISPER).ok().map(|program| {
        let mut command = Command::new(program);
        command.arg("transcribe").arg(voice.models.path(WHISPER_FOLDER));
        match Run::new(command, &little_endian(&clip.samples).collect::<Vec<_>>())
            .line(abandoned)?
        {
            Line::Text(text) => Ok(text),
            _ => Err("herald-voice gave no transcript".to_owned()),
        }
    });
    report(Heard::Saved { file: saved.file().path, transcript });
    Ok(saved)
}
