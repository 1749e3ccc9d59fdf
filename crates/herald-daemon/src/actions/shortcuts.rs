//! Apple Shortcuts on macOS; elsewhere, the executables in one folder. Every call blocks.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::process::{self, Patience};
use super::scripts::{files_in, is_executable};

const APPLES_PROGRAM: &str = "/usr/bin/shortcuts";
const PATIENCE: Patience = Patience { limit: Duration::from_secs(10), grace: Duration::ZERO };

/// `None` where the system has Shortcuts of its own.
pub(super) fn folder(support: &Path) -> Option<PathBuf> {
    (!cfg!(target_os = "macos")).then(|| support.join("shortcuts"))
}

pub(crate) fn list(support: &Path) -> Result<Vec<String>, String> {
    if let Some(folder) = folder(support) {
        let mut names = files_in(&folder);
        names.retain(|name| is_executable(&folder.join(name)));
        return Ok(names);
    }
    let (mut command, mut output) = (Command::new(APPLES_PROGRAM), Vec::new());
    command.arg("list").stdin(Stdio::null());
    let status = process::run(command, PATIENCE, &mut output);
    let printed = String::from_utf8_lossy(&output);
    match status.map_err(|error| format!("could not start {APPLES_PROGRAM}: {error}"))? {
        Some(status) if status.success() => Ok(printed.lines().map(str::to_owned).collect()),
        Some(status) => Err(format!("{APPLES_PROGRAM} ended with {status}: {}", printed.trim())),
        None => Err(format!("timed out after {} s", PATIENCE.limit.as_secs())),
    }
}

/// A stand-in reads `input` on stdin.
pub(super) fn command(support: &Path, name: &str, input: &Path) -> Result<Command, String> {
    let Some(folder) = folder(support) else {
        let mut command = Command::new(APPLES_PROGRAM);
        command.args(["run", name, "--input-path"]).arg(input);
        return Ok(command);
    };
    if !list(support)?.iter().any(|it| it == name) {
        return Err(format!("no executable named {name} in Herald's shortcuts folder"));
    }
    let mut command = Command::new(folder.join(name));
    command.current_dir(folder);
    Ok(command)
}
