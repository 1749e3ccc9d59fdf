//! Apple Shortcuts on macOS; elsewhere, the executables in one folder. Every call blocks.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use herald_api::{Error, ErrorCode};
use herald_system::programs::is_program;

use super::interpreter::Interpreter;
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
        return Ok(stand_ins(&folder).into_keys().collect());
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

/// What runs each, by its name. On Windows, that is its file's without the extension.
fn stand_ins(folder: &Path) -> BTreeMap<String, Command> {
    let stand_in = |file: String| {
        let path = folder.join(&file);
        if !cfg!(windows) {
            return is_program(&path).then(|| (file, Command::new(path)));
        }
        let command = Interpreter::of(&file, &path).ok()?.command(&path);
        Some((path.file_stem()?.to_str()?.to_owned(), command))
    };
    files_in(folder).into_iter().filter_map(stand_in).collect()
}

/// A stand-in reads `input` on stdin.
pub(super) fn command(support: &Path, name: &str, input: &Path) -> Result<Command, String> {
    let Some(folder) = folder(support) else {
        let mut command = Command::new(APPLES_PROGRAM);
        command.args(["run", name, "--input-path"]).arg(input);
        return Ok(command);
    };
    let missing = || format!("no executable named {name} in Herald's shortcuts folder");
    let mut command = stand_ins(&folder).remove(name).ok_or_else(missing)?;
    command.current_dir(folder);
    Ok(command)
}
