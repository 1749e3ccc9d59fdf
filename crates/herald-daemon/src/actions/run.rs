//! Runs approved code: a command, a script, a Shortcut or a program.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use herald_core::{Approved, Code, Process};
use tempfile::NamedTempFile;

use super::process::{self, Patience};
use super::{opener, scripts, shortcuts};
use crate::named_file;

const PATIENCE: Patience =
    Patience { limit: Duration::from_secs(30), grace: Duration::from_secs(2) };

pub(super) fn run(
    process: &Approved<Process>,
    support: &Path,
    output: &mut Vec<u8>,
) -> Result<(), String> {
    let not_started = |error: io::Error| format!("could not start: {error}");
    let input = input_file(process).map_err(not_started)?;
    let mut command = match &process.code {
        Code::Command(text) => shell(text),
        Code::Script { name, sha256, .. } => scripts::command(support, name, sha256.as_deref())?,
        Code::Shortcut { name, .. } => shortcuts::command(support, name, input.path())?,
        // An application is meant to stay open.
        Code::Program(path) => {
            return opener::detach(Command::new(named_file::expand(path)))
                .map(drop)
                .map_err(not_started);
        }
    };
    command.envs(process.environment.iter().cloned()).stdin(input.reopen().map_err(not_started)?);
    let Some(status) = process::run(command, PATIENCE, output).map_err(not_started)? else {
        return Err(format!("timed out after {} s", PATIENCE.limit.as_secs()));
    };
    if status.success() {
        return Ok(());
    }
    let ending = status.code().map_or_else(|| status.to_string(), |code| format!("exit {code}"));
    let printed = String::from_utf8_lossy(output);
    let first_line = printed.lines().map(str::trim).find(|line| !line.is_empty());
    Err(first_line.map_or(ending.clone(), |line| format!("{ending}: {line}")))
}

/// A file rather than a pipe, which a program that reads nothing would leave full.
fn input_file(process: &Process) -> io::Result<NamedTempFile> {
    let (text, suffix) = match &process.input {
        Some(input) => (input.clone(), ".txt"),
        None => (process.payload.to_string(), ".json"),
    };
    let mut file = tempfile::Builder::new().prefix("herald-").suffix(suffix).tempfile()?;
    file.write_all(text.as_bytes())?;
    Ok(file)
}

/// A login shell, so that a command finds what the person's terminal does.
#[cfg(unix)]
fn shell(text: &str) -> Command {
    let login = std::env::var_os("SHELL").filter(|shell| !shell.is_empty());
    let mut command = Command::new(match login {
        _ if cfg!(target_os = "macos") => "/bin/zsh".into(),
        login => login.unwrap_or("/bin/sh".into()),
    });
    command.args(["-l", "-c", text]);
    at_home(command)
}

#[cfg(windows)]
fn shell(text: &str) -> Command {
    let mut command = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(
        command.args(["/S", "/C"]),
        format!("\"{text}\""),
    );
    at_home(command)
}

fn at_home(mut command: Command) -> Command {
    if let Some(home) = std::env::home_dir().filter(|home| home.is_dir()) {
        command.current_dir(home);
    }
    command
}
