//! Claude Code rewrites its file while it runs, so entries go in through its own program.

use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use jsonc_parser::cst::CstInputValue;

use super::ENTRY;
use super::config_file::ConfigFile;
use super::json::{Entry, JsonConfig, Layout};
use crate::{Client, Environment, Error, ServerCommand, programs};

pub(super) const LAYOUT: Layout =
    Layout { names_transport: true, is_strict: true, ..Layout::COMMON };

/// For a whole install, which has to end before a caller of the daemon gives up on it.
const PATIENCE: Duration = Duration::from_secs(15);
const LONGEST_COMPLAINT: usize = 200;

/// Gives the command that added the entry.
pub(super) fn install(
    environment: &Environment,
    file: &ConfigFile,
    server: &ServerCommand,
) -> Result<String, Error> {
    let claude = Claude::find(environment)?;
    let earlier = JsonConfig::parse(file, LAYOUT)?.into_entry();
    file.back_up()?;
    if file.exists() && file.text().trim().is_empty() {
        // Claude Code takes an empty file for a damaged one.
        file.write("{}\n")?;
    }

    let add = ["add", "--scope", "user", ENTRY, "--"];
    let mut arguments = Vec::from(add);
    arguments.push(server.program());
    arguments.extend(server.arguments().iter().map(String::as_str));
    match earlier {
        None => claude.mcp(&arguments)?,
        Some(mut earlier) => {
            let removed = claude.mcp(&["remove", "--scope", "user", ENTRY]);
            let replaced = removed.and_then(|()| claude.mcp(&arguments));
            if replaced.is_ok() {
                earlier.retain(is_the_persons);
            }
            let restored = put_back(file.path(), earlier);
            replaced.and(restored)?;
        }
    }
    Ok(format!("claude mcp {} {}", add.join(" "), server.command_line()))
}

fn is_the_persons((key, value): &(String, CstInputValue)) -> bool {
    let is_empty = matches!(value, CstInputValue::Object(keys) if keys.is_empty());
    !is_empty && !["type", "command", "args"].contains(&key.as_str())
}

/// Edits the file itself: the program may be what failed, and `env` may hold secrets, which a
/// command line would show to other users.
fn put_back(path: &Path, keys: Entry) -> Result<(), Error> {
    if keys.is_empty() {
        return Ok(());
    }
    let file = ConfigFile::read(path.to_owned())?;
    file.write(&JsonConfig::parse(&file, LAYOUT)?.with_keys(keys))
}

struct Claude<'a> {
    environment: &'a Environment,
    program: PathBuf,
    deadline: Instant,
}

impl<'a> Claude<'a> {
    fn find(environment: &'a Environment) -> Result<Self, Error> {
        let program = programs::find(environment, "claude").ok_or_else(|| {
            let missing = "no claude program".to_owned();
            Error::ClientNotFound { client: Client::ClaudeCode, missing }
        })?;
        Ok(Self { environment, program, deadline: Instant::now() + PATIENCE })
    }

    fn mcp(&self, arguments: &[&str]) -> Result<(), Error> {
        let (status, output) = self.run(arguments).map_err(Error::cannot("run", &self.program))?;
        let cause = match status {
            Some(status) if status.success() => return Ok(()),
            Some(status) => match output.lines().rfind(|line| !line.trim().is_empty()) {
                Some(complaint) => {
                    let complaint = complaint.trim().chars().filter(|it| !it.is_control());
                    format!("failed ({})", String::from_iter(complaint.take(LONGEST_COMPLAINT)))
                }
                None => format!("failed ({status})"),
            },
            None => format!("did not finish in {} seconds", PATIENCE.as_secs()),
        };
        Err(Error::Failed(format!(
            "claude mcp {} {cause}; check that {} runs in a terminal, and install again",
            arguments[0],
            self.program.display()
        )))
    }

    fn run(&self, arguments: &[&str]) -> io::Result<(Option<ExitStatus>, String)> {
        let mut command = self.environment.command(&self.program);
        // A copy from npm may be a script, whose `node` is beside it.
        let mut folders = self.environment.folders("PATH");
        folders.extend(self.program.parent().map(Path::to_owned));
        if let Ok(path) = env::join_paths(folders) {
            command.env("PATH", path);
        }
        // A pipe could fill, or be held open by something that the program left running.
        let mut log = tempfile::tempfile()?;
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
        let status = wait(command.arg("mcp").args(arguments).spawn()?, self.deadline)?;

        let mut output = Vec::new();
        log.rewind()?;
        log.take(64 << 10).read_to_end(&mut output)?;
        Ok((status, String::from_utf8_lossy(&output).into_owned()))
    }
}

/// `None` if it had to be killed.
fn wait(mut child: Child, deadline: Instant) -> io::Result<Option<ExitStatus>> {
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(Duration::from_millis(10));
    }
    child.kill()?;
    child.wait()?;
    Ok(None)
}
