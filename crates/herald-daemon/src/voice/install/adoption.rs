//! Links to a copy of Kokoro that is on the machine already, and never changes it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use herald_api::{Error, ErrorCode};

use super::Job;
use crate::named_file;
use crate::voice::models::{KOKORO, KOKORO_MODEL, VOICE_PACK};
use crate::voice::program::Run;
use crate::voice::voice_pack;

const USUAL_FOLDER: &str = "~/.claude/tts";

/// The folder, if it holds both files.
pub(in crate::voice) fn existing(folder: Option<PathBuf>) -> Result<PathBuf, Error> {
    let folder = folder.unwrap_or_else(|| named_file::expand(USUAL_FOLDER));
    match [KOKORO_MODEL, VOICE_PACK].into_iter().find(|file| !folder.join(file).is_file()) {
        None => Ok(folder),
        Some(file) => {
            Err(Error::new(ErrorCode::NotFound, format!("{} has no {file}", folder.display()))
                .with_hint("Give the folder of a complete installation, or install a new one."))
        }
    }
}

pub(super) fn adopt(job: &Job, folder: &Path, worker: &Path) -> Result<(), String> {
    let [model, pack] = [KOKORO_MODEL, VOICE_PACK].map(|file| folder.join(file));
    let voices = voice_pack::ids_in(&pack);
    let voices = voices
        .ok_or_else(|| format!("{} holds no voices. {}", pack.display(), still_needed(job)))?;
    link(&pack, VOICE_PACK, job)?;
    job.note(format!("{VOICE_PACK}: linked, with {} voices", voices.len()));

    job.setting_up("Testing the model");
    let mut test = Command::new(worker);
    test.arg("check").args([&model, &pack]);
    match Run::new(test, &[]).line(&job.stop) {
        Ok(_) => link(&model, KOKORO_MODEL, job)?,
        Err(reason) => {
            job.note(format!("{KOKORO_MODEL}: {reason}"));
            if job.models().missing_files(&KOKORO).is_empty() {
                return Ok(());
            }
            return Err(format!(
                "The voices are linked, but that model failed the self-test. {}",
                still_needed(job)
            ));
        }
    }
    job.note(format!("{KOKORO_MODEL}: linked, having passed the self-test"));
    Ok(())
}

fn still_needed(job: &Job) -> String {
    let missing = job.models().missing_files(&KOKORO);
    let size: u64 = missing.iter().flat_map(|file| KOKORO.sources(file)).map(|it| it.size).sum();
    match missing.join(" and ") {
        none if none.is_empty() => "Herald keeps its own.".to_owned(),
        files => format!(
            "Still to download, with `{}`: {files} ({:.0} MB).",
            KOKORO.command,
            size as f64 / 1e6
        ),
    }
}

fn link(original: &Path, file: &str, job: &Job) -> Result<(), String> {
    let path = job.models().path(file);
    let link = || {
        let original = fs::canonicalize(original)?;
        // The folder that was named may be Herald's own.
        if fs::canonicalize(&path).is_ok_and(|it| it == original) {
            return Ok(());
        }
        let fresh = path.with_extension("link");
        _ = fs::remove_file(&fresh);
        symlink(&original, &fresh)?;
        fs::rename(fresh, &path)
    };
    link().map_err(|error| format!("cannot link to {}: {error}", original.display()))
}

#[cfg(unix)]
fn symlink(original: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}

/// Symbolic links take a privilege there.
#[cfg(windows)]
fn symlink(original: &Path, link: &Path) -> io::Result<()> {
    fs::hard_link(original, link)
}
