//! How each installation is getting on.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use herald_api::sound::Stop;
use herald_api::{InstallPhase, InstallState};
use herald_system::locking::lock;

use crate::shared::Shared;
use crate::voice::models::{Model, Models};

const LOG_LINES: usize = 8;

#[derive(Default)]
pub(in crate::voice) struct Installations(Mutex<HashMap<&'static str, Installation>>);

#[derive(Default)]
struct Installation {
    /// `None` while idle.
    phase: Option<InstallPhase>,
    log: VecDeque<String>,
    running: Option<Stop>,
    /// Held by whichever job may touch the files: one that was cancelled may not have ended yet.
    turn: Arc<Mutex<()>>,
}

/// One run of the installer. Once it has been cancelled, nothing that it reports counts.
pub(super) struct Job {
    pub(super) model: &'static Model,
    pub(super) stop: Stop,
    shared: Arc<Shared>,
    turn: Arc<Mutex<()>>,
}

impl Installations {
    /// Whether it is busy, its phase and its log.
    pub(in crate::voice) fn progress(&self, model: &Model) -> (bool, InstallPhase, Vec<String>) {
        self.with(model, |it| {
            let phase = it.phase.clone().unwrap_or_else(|| InstallPhase::new(InstallState::Idle));
            (it.running.is_some(), phase, it.log.iter().cloned().collect())
        })
    }

    pub(super) fn cancel(&self, model: &Model) {
        self.with(model, |it| {
            if let Some(stop) = it.running.take() {
                stop.raise();
                it.note("Cancelled. Installing again carries on from here.".to_owned());
            }
            it.phase = None;
        });
    }

    fn with<T>(&self, model: &Model, change: impl FnOnce(&mut Installation) -> T) -> T {
        change(lock(&self.0).entry(model.name).or_default())
    }
}

impl Installation {
    fn note(&mut self, line: String) {
        self.log.push_back(line);
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }
}

impl Job {
    /// `None` if one is running.
    pub(super) fn begin(model: &'static Model, shared: &Arc<Shared>) -> Option<Self> {
        let stop = Stop::default();
        let turn = shared.voice.installations.with(model, |it| {
            it.running.is_none().then(|| {
                (it.running, it.phase) = (Some(stop.clone()), Some(setting_up("Starting")));
                it.log.clear();
                it.turn.clone()
            })
        })?;
        shared.dashboard.changes.announce();
        Some(Self { model, stop, shared: shared.clone(), turn })
    }

    pub(super) fn models(&self) -> &Models {
        &self.shared.voice.models
    }

    pub(super) fn in_turn(
        &self,
        work: impl FnOnce(&Self) -> Result<(), String>,
    ) -> Result<(), String> {
        let _turn = lock(&self.turn);
        self.models()
            .created()
            .map_err(|error| format!("cannot make the models' folder: {error}"))?;
        work(self)
    }

    pub(super) fn downloading(&self, file: &str, fraction: f64) {
        let mut phase = InstallPhase::new(InstallState::Downloading);
        // A page is redrawn for every change.
        (phase.file, phase.fraction) =
            (Some(file.to_owned()), Some((fraction * 200.0).floor() / 200.0));
        self.change(|it| it.phase.replace(phase) != it.phase);
    }

    pub(super) fn setting_up(&self, step: &str) {
        self.change(|it| it.phase.replace(setting_up(step)) != it.phase);
    }

    pub(super) fn note(&self, line: String) {
        self.change(|it| {
            it.note(line);
            true
        });
    }

    pub(super) fn end(self, outcome: Result<(), String>) {
        let state = if outcome.is_ok() { InstallState::Done } else { InstallState::Failed };
        let mut phase = InstallPhase::new(state);
        phase.error = outcome.err();
        self.change(|it| {
            it.note(
                phase.error.clone().unwrap_or_else(|| format!("{} is installed.", self.model.name)),
            );
            (it.running, it.phase) = (None, Some(phase));
            true
        });
    }

    /// `change` says whether it made one.
    fn change(&self, change: impl FnOnce(&mut Installation) -> bool) {
        if self
            .shared
            .voice
            .installations
            .with(self.model, |it| !self.stop.is_raised() && change(it))
        {
            self.shared.dashboard.changes.announce();
        }
    }
}

fn setting_up(step: &str) -> InstallPhase {
    let mut phase = InstallPhase::new(InstallState::SettingUp);
    phase.step = Some(step.to_owned());
    phase
}
