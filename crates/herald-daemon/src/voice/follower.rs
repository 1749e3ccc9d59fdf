//! Keeps the speakers and the microphone in step with the core.

use std::sync::{Arc, mpsc};
use std::{io, thread};

use herald_api::sound::Stop;
use herald_core::{Center, Utterance};

use super::microphone::Recording;
use super::speaker;
use crate::shared::Shared;

pub(crate) struct Follower {
    shared: Arc<Shared>,
    utterances: mpsc::Sender<(Arc<Utterance>, Stop)>,
    speaking: Option<Speaking>,
    recording: Option<Recording>,
}

/// Dropping it cuts the speech off.
struct Speaking {
    serial: u64,
    stop: Stop,
}

impl Follower {
    pub(crate) fn new(shared: Arc<Shared>) -> io::Result<Self> {
        let ((utterances, wanted), speakers) = (mpsc::channel(), shared.clone());
        thread::Builder::new()
            .name("speech".to_owned())
            .spawn(move || speaker::run(&speakers, &wanted))?;
        Ok(Self { shared, utterances, speaking: None, recording: None })
    }

    /// Never waits.
    pub(crate) fn follow(&mut self, center: &Center) {
        let utterance = center.utterance();
        self.speaking.take_if(|it| utterance.is_none_or(|wanted| wanted.serial != it.serial));
        if let (Some(utterance), None) = (utterance, &self.speaking) {
            let stop = Stop::default();
            _ = self.utterances.send((utterance.clone(), stop.clone()));
            self.speaking = Some(Speaking { serial: utterance.serial, stop });
        }

        let listening = center.listening();
        self.recording.take_if(|it| listening.is_none_or(|wanted| wanted.serial != it.serial));
        let Some(listening) = listening else { return };
        let recording =
            self.recording.get_or_insert_with(|| Recording::start(listening.serial, &self.shared));
        if !listening.is_open {
            recording.close_microphone();
        }
    }
}

impl Drop for Speaking {
    fn drop(&mut self) {
        self.stop.raise();
    }
}
