//! A voice reply in the form that agents expect of the relay: mono AAC at 32 kbps, in an m4a.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use herald_api::sound::{RECORDING_RATE, Stop};

use super::program::Run;

const WAV_HEADER: u64 = 44;

/// Of one of Herald's own recordings.
pub(crate) fn seconds_of(recording: &Path) -> Option<f64> {
    let samples = recording.metadata().ok()?.len().checked_sub(WAV_HEADER)? / 2;
    Some((samples * 10 / u64::from(RECORDING_RATE)) as f64 / 10.0)
}

/// Blocks. Herald has no encoder of its own, so this needs the system's.
pub(crate) fn encode(recording: &Path) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    let encoded = folder.path().join("reply.m4a");
    let mut command;
    if cfg!(target_os = "macos") {
        command = Command::new("afconvert");
        command.args(["-f", "m4af", "-d", "aac", "-b", "32000"]).arg(recording);
    } else {
        command = Command::new("ffmpeg");
        command.args(["-nostdin", "-v", "error", "-i"]).arg(recording);
        command.args(["-c:a", "aac", "-b:a", "32k", "-movflags", "+faststart"]);
    }
    command.arg(&encoded);
    Run { command, input: &[], patience: Duration::from_secs(30) }.output(&Stop::default())?;
    fs::read(encoded).map_err(|error| error.to_string())
}
