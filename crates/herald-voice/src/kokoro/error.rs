//! What can be wrong with Kokoro's files.

use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[error("Cannot use {path} as Kokoro's {role}: {flaw}. Install Kokoro again.")]
pub struct LoadError {
    role: &'static str,
    path: PathBuf,
    flaw: Flaw,
}

impl LoadError {
    pub(super) fn new(role: &'static str, path: &Path, flaw: Flaw) -> Self {
        Self { role, path: path.to_owned(), flaw }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SynthesisError {
    #[error("The speech was stopped.")]
    Stopped,
    #[error("The Kokoro model does not work: {0}. Install Kokoro again.")]
    Broken(#[from] Flaw),
}

/// A clause about a file, such as "it is cut short".
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Flaw(String);

impl Flaw {
    pub(super) fn new(clause: impl Display) -> Self {
        Self(clause.to_string())
    }
}

pub(super) fn open(path: &Path) -> Result<File, Flaw> {
    // Opening a named pipe would wait for a writer.
    if !path.is_file() {
        return Err(Flaw::new("there is no such file"));
    }
    File::open(path).map_err(Flaw::new)
}
