//! The models: which files each has, where those come from, and which are missing.

use std::path::{Path, PathBuf};
use std::{env, io};

use herald_agents::{Environment, find_program, program_beside, running_program};
use herald_system::files;
use herald_system::programs::is_program;

pub(super) const KOKORO_MODEL: &str = "kokoro-v1.0.onnx";
pub(super) const VOICE_PACK: &str = "voices-v1.0.bin";
pub(super) const WHISPER_FOLDER: &str = "whisper-base";
const WORKER: &str = "herald-voice";
pub(super) const NO_WORKER: &str = "the herald-voice program is not installed; in Herald's source, \
                                    run `cargo install --locked --path crates/herald-voice`";

#[derive(PartialEq)]
pub(crate) struct Model {
    pub(super) name: &'static str,
    /// What installs it.
    pub(super) command: &'static str,
    /// Each file's place in the folder, and how the paths of its sources begin.
    pub(super) files: &'static [(&'static str, &'static str)],
    /// A revision on the hub, and then a line for each source: its SHA-256, size and path.
    pins: &'static str,
}

pub(crate) const KOKORO: Model = Model {
    name: "Kokoro",
    command: "herald voice install",
    files: &[(KOKORO_MODEL, "onnx/"), (VOICE_PACK, "voices/")],
    pins: include_str!("pins/kokoro.txt"),
};

pub(crate) const WHISPER: Model = Model {
    name: "Whisper",
    command: "herald voice install --model whisper",
    files: &[
        ("whisper-base/decoder_model_merged.onnx", "onnx/decoder"),
        ("whisper-base/encoder_model.onnx", "onnx/encoder"),
        ("whisper-base/vocab.json", "vocab.json"),
    ],
    pins: include_str!("pins/whisper.txt"),
};

/// A file on the hub.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) revision: &'static str,
    pub(super) path: &'static str,
    pub(super) size: u64,
    pub(super) sha256: &'static str,
}

impl Source {
    pub(super) fn name(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

impl Model {
    /// What one of its files is made of.
    pub(super) fn sources(&self, file: &str) -> Vec<Source> {
        let prefix = self.files.iter().find(|(name, _)| *name == file).map(|(_, prefix)| *prefix);
        let mut lines = self.pins.lines();
        let revision = lines.next().unwrap_or_default();
        let source = |line: &'static str| {
            let mut columns = line.split_whitespace();
            let (sha256, size, path) = (columns.next()?, columns.next()?, columns.next()?);
            path.starts_with(prefix?).then_some(Source {
                revision,
                path,
                size: size.parse().ok()?,
                sha256,
            })
        };
        lines.filter_map(source).collect()
    }
}

/// The folder that holds them.
pub(crate) struct Models(PathBuf);

impl Models {
    pub(super) fn new(support: &Path) -> Self {
        Self(support.join("tts"))
    }

    pub(super) fn folder(&self) -> &Path {
        &self.0
    }

    pub(crate) fn created(&self) -> io::Result<PathBuf> {
        files::create_private_folder(&self.0).map(|()| self.0.clone())
    }

    pub(super) fn path(&self, file: &str) -> PathBuf {
        self.0.join(file)
    }

    pub(super) fn missing_files(&self, model: &Model) -> Vec<&'static str> {
        model
            .files
            .iter()
            .map(|(name, _)| *name)
            .filter(|name| !self.path(name).is_file())
            .collect()
    }

    pub(super) fn missing(&self, model: &Model) -> Vec<&'static str> {
        self.missing_files(model).into_iter().chain(worker().is_none().then_some(WORKER)).collect()
    }

    /// The program that runs the model, or why it cannot be run.
    pub(super) fn worker_for(&self, model: &Model) -> Result<PathBuf, String> {
        if !self.missing_files(model).is_empty() {
            return Err(format!("{} is not installed; run `{}`", model.name, model.command));
        }
        worker().ok_or_else(|| NO_WORKER.to_owned())
    }
}

pub(super) fn worker() -> Option<PathBuf> {
    if let Some(named) = env::var_os("HERALD_VOICE_PROGRAM").filter(|it| !it.is_empty()) {
        return Some(PathBuf::from(named)).filter(|it| is_program(it));
    }
    let of_this_release = running_program().ok().and_then(|herald| program_beside(&herald, WORKER));
    of_this_release.or_else(|| find_program(&Environment::current().ok()?, WORKER))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pin_belongs_to_one_file() {
        for model in [KOKORO, WHISPER] {
            let sources: Vec<_> =
                model.files.iter().flat_map(|(file, _)| model.sources(file)).collect();
            assert_eq!(sources.len(), model.pins.lines().count() - 1);
            assert!(sources.iter().all(|it| hex::decode(it.sha256).unwrap().len() == 32));
            assert!(
                model
                    .files
                    .iter()
                    .all(|(file, _)| *file == VOICE_PACK || model.sources(file).len() == 1)
            );
        }
    }
}
