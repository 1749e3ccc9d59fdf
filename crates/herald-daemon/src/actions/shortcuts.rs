//! Apple Shortcuts on macOS; elsewhere, the executables in one folder. Every call blocks.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use herald_agents::is_program;
use herald_api::{Error, ErrorCode};

use super::process::{self, Patience};
use super::scripts::files_in;

const APPLES_PROGRAM: &str = "/usr/bin/shortcuts";
const PATIENCE: Patience = Patience { limit: Duration::from_secs(10), grace: Duration::ZERO };

/// `None` where the system has Shortcuts of its own.
pub(super) fn folder(support: &Path) -> Option<PathBuf> {
    (!cfg!(target_os = "macos")).then(|| support.join("shortcuts"))
}

pub(crate) fn list(support: &Path) -> Result<Vec<String>, Error> {
    if let Some(folder) = folder(support) {
        return Ok(stand_ins(&folder));
    }
    let (mut command, mut output) = (Command::new(APPLES_PROGRAM), Vec::new());
    command.arg("list").stdin(Stdio::null());
    let status = process::run(command, PATIENCE, &mut output);
    let printed = String::from_utf8_lossy(&output);
    let (code, reason) = match status {
        Ok(Some(status)) if status.success() => {
            return Ok(printed.lines().map(str::to_owned).collect());
        }
        Ok(Some(status)) => {
            (ErrorCode::ToolFailed, format!("ended with {status}: {}", printed.trim()))
        }
        Ok(None) => {
            (ErrorCode::ToolTimedOut, format!("timed out after {} s", PATIENCE.limit.as_secs()))
        }
        Err(error) => (ErrorCode::ToolFailed, format!("could not be started: {error}")),
    };
    Err(Error::new(code, format!("could not list the Shortcuts: {APPLES_PROGRAM} {reason}")))
}

fn stand_ins(folder: &Path) -> Vec<String> {
    let mut names = files_in(folder);
    names.retain(|name| is_program(&folder.join(name)));
    names
}

/// A stand-in reads `input` on stdin.
pub(super) fn command(support: &Path, name: &str, input: &Path) -> Result<Command, String> {
    let Some(folder) = folder(support) else {
        let mut command = Command::new(APPLES_PROGRAM);
        command.args(["run", name, "--input-path"]).arg(input);
        return Ok(command);
    };
    if !stand_ins(&folder).iter().any(|it| it == name) {
        return Err(format!("no executable named {name} in Herald's shortcuts folder"));
    }
    let mut command = Command::new(folder.join(name));
    command.current_dir(folder);
    Ok(command)
}
