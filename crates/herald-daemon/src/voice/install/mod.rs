//! Installs a model in the background.

mod adoption;
mod download;
mod progress;

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use herald_api::{Error, ErrorCode, InstallAction, InstallVoice, VoiceModel};
use herald_core::Input;

pub(super) use self::adoption::existing;
pub(super) use self::progress::Installations;
use self::progress::Job;
use super::models::{self, KOKORO, Model, NO_WORKER, WHISPER};
use crate::named_file;
use crate::shared::Shared;

/// Does what can be refused, and leaves the rest to a thread.
pub(crate) fn install(request: InstallVoice, shared: &Arc<Shared>) -> Result<(), Error> {
    let InstallVoice { action, model: named, folder, .. } = request;
    let model = if named == Some(VoiceModel::Whisper) { &WHISPER } else { &KOKORO };
    let folder = folder.as_deref().map(named_file::expand);
    match action {
        InstallAction::Install => {
            check_wanted(model, folder.as_ref(), shared)?;
            begin(model, shared, move |job| download::missing_files(job, folder.as_deref()))
        }
        InstallAction::UseExisting => {
            let folder = existing(folder)?;
            models::worker().ok_or_else(no_worker)?;
            begin(model, shared, move |job| adoption::adopt(job, &folder))
        }
        _ => {
            let both = [&KOKORO, &WHISPER].into_iter();
            both.filter(|it| named.is_none() || *it == model)
                .for_each(|it| shared.voice.installations.cancel(it));
            shared.dashboard.changes.announce();
            Ok(())
        }
    }
}

fn check_wanted(model: &Model, folder: Option<&PathBuf>, shared: &Shared) -> Result<(), Error> {
    models::worker().ok_or_else(no_worker)?;
    let models = &shared.voice.models;
    if models.missing_files(model).is_empty() && !download::has_damaged_file(model, models) {
        return Err(Error::new(
            ErrorCode::Conflict,
            format!("{} is already installed", model.name),
        ));
    }
    match folder {
        Some(folder) if !folder.is_dir() => {
            Err(Error::worded("folder", format!("{} is not a folder", folder.display())))
        }
        _ => Ok(()),
    }
}

/// Does nothing if the model is being installed already.
fn begin(
    model: &'static Model,
    shared: &Arc<Shared>,
    work: impl FnOnce(&Job) -> Result<(), String> + Send + 'static,
) -> Result<(), Error> {
    let Some(job) = Job::begin(model, shared) else { return Ok(()) };
    let shared = shared.clone();
    let install = move || {
        let outcome = job.in_turn(work);
        shared.engine.tell(Input::CanTranscribe(shared.voice.models.worker_for(&WHISPER).is_ok()));
        job.end(outcome);
        crate::tasks::release_freed_memory();
    };
    thread::Builder::new().name("install".to_owned()).spawn(install).map(drop).map_err(|error| {
        Error::new(ErrorCode::Internal, format!("cannot start the installation: {error}"))
    })
}

fn no_worker() -> Error {
    Error::new(ErrorCode::SetupFailed, NO_WORKER)
}
