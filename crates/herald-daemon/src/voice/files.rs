//! The audio that History keeps: Kokoro's speech, senders' recordings and the person's replies.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use herald_api::limits;
use herald_api::sound::Clip;
use herald_core::AudioFile;

use crate::engine::Engine;
use crate::shelf::{Claim, Shelf};
use crate::store::Database;

/// A reply cannot be made again, so it is no part of the cache and stays as long as its record.
pub(super) const REPLY_EXTENSION: &str = "reply.wav";

#[derive(Clone)]
pub(crate) struct AudioFiles(Arc<Shelf>);

/// A file that stays on disk for as long as this lives, and after that while it is used.
pub(crate) struct Saved {
    claim: Claim,
    length: Option<Duration>,
}

impl Saved {
    pub(crate) fn file(&self) -> AudioFile {
        let seconds = self.length.map(|length| length.as_millis() as f64 / 1000.0);
        AudioFile { path: self.claim.path.clone(), seconds }
    }
}

impl AudioFiles {
    /// Deletes whatever a crash left behind.
    pub(super) fn new(support: &Path, engine: Engine, database: &Database) -> Self {
        let files = Self(Shelf::new(support, "audio", engine));
        files.sweep(&files.0.files().collect(), database);
        files
    }

    /// Deletes those of these files that are audio and that nothing uses.
    pub(crate) fn sweep(&self, files: &BTreeSet<PathBuf>, database: &Database) {
        self.0.sweep(files, |file| {
            if database.uses_audio(file) == Ok(false) {
                _ = fs::remove_file(file);
            }
        });
    }

    pub(super) fn claim(&self, identity: &[u8], extension: &str) -> Claim {
        self.0.claim(identity, extension)
    }

    pub(super) fn save(
        &self,
        claim: Claim,
        bytes: &[u8],
        length: Option<Duration>,
    ) -> Result<Saved, String> {
        claim
            .write(&claim.path, bytes)
            .map_err(|it| format!("the audio could not be saved: {it}"))?;
        let is_cached = |file: &PathBuf| !file.to_string_lossy().ends_with(REPLY_EXTENSION);
        let mut files: Vec<_> = self.0.files().filter(is_cached).collect();
        if files.len() > limits::AUDIO_FILES {
            files.sort_by_cached_key(|file| {
                Reverse(file.metadata().and_then(|it| it.modified()).ok())
            });
            self.0.sweep(&files[limits::AUDIO_FILES..], |file| _ = fs::remove_file(file));
        }
        Ok(Saved { claim, length })
    }

    /// Makes a file that is there already the newest.
    pub(super) fn renew(&self, claim: Claim, length: Option<Duration>) -> Saved {
        let file = File::options().write(true).open(&claim.path);
        _ = file.and_then(|file| file.set_modified(SystemTime::now()));
        Saved { claim, length }
    }
}

pub(super) fn wav(Clip { rate, channels, samples }: &Clip) -> Vec<u8> {
    let (size, frame) = (2 * samples.len() as u32, 2 * u16::from(*channels));
    let header = [
        &b"RIFF"[..],
        &(size + 36).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0\x01\0",
        &[*channels, 0],
        &rate.to_le_bytes(),
        &(rate * u32::from(frame)).to_le_bytes(),
        &frame.to_le_bytes(),
        b"\x10\0data",
        &size.to_le_bytes(),
    ];
    header.concat().into_iter().chain(little_endian(samples)).collect()
}

pub(super) fn little_endian(samples: &[i16]) -> impl Iterator<Item = u8> {
    samples.iter().flat_map(|sample| sample.to_le_bytes())
}
