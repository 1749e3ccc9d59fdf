//! Claude Code rewrites its file while it runs, so entries go in through its own program.

use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use herald_system::children::{Family, text_of};
use serde_json::{Map, Value, json};

use super::mcp_entry::{self, NAME};
use crate::Client::ClaudeCode;
use crate::config_file::ConfigFile;
use crate::{Environment, Error, ServerCommand, programs};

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
    let config = ClaudeCode.parse(file)?;
    let earlier = mcp_entry::find(ClaudeCode, &config).and_then(Value::as_object).cloned();
    file.back_up()?;
    if file.contents().is_some_and(|it| it.trim().is_empty()) {
        // Claude Code takes an empty file for a damaged one.
        file.write("{}\n")?;
    }

    let add = ["add", "--scope", "user", NAME, "--"];
    let mut arguments = Vec::from(add);
    arguments.push(server.program());
    arguments.extend(server.arguments().iter().map(String::as_str));
    match earlier {
        None => claude.mcp(&arguments)?,
        Some(mut earlier) => {
            let removed = claude.mcp(&["remove", "--scope", "user", NAME]);
            let replaced = removed.and_then(|()| claude.mcp(&arguments));
            if replaced.is_ok() {
                earlier.retain(|key, value| is_the_persons(key, value));
            }
            let restored = put_back(file.path(), earlier);
            replaced.and(restored)?;
        }
    }
    Ok(format!("claude mcp {} {}", add.join(" "), server.command_line()))
}

fn is_the_persons(key: &str, value: &Value) -> bool {
    *value != json!({}) && !["type", "command", "args"].contains(&key)
}

/// Edits the file itself: the program may be what failed, and `env` may hold secrets, which a
/// command line would show to other users.
fn put_back(path: &Path, keys: Map<String, Value>) -> Result<(), Error> {
    if keys.is_empty() {
        return Ok(());
    }
    let file = ConfigFile::read(path.to_owned())?;
    let mut config = ClaudeCode.parse(&file)?;
    let entry = mcp_entry::pointer(ClaudeCode);
    keys.iter().try_for_each(|(key, value)| config.set(&entry.key(key), value))?;
    file.write(&config.contents())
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
            Error::ClientNotFound { client: ClaudeCode, missing }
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
        let (child, family) = Family::start(command.arg("mcp").args(arguments))?;
        let status = wait(child, family, self.deadline)?;

        let mut output = Vec::new();
        log.rewind()?;
        log.take(64 << 10).read_to_end(&mut output)?;
        Ok((status, text_of(&output).into_owned()))
    }
}

/// `None` if it had to be killed, with the `node` that it may have started.
fn wait(mut child: Child, family: Family, deadline: Instant) -> io::Result<Option<ExitStatus>> {
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(Duration::from_millis(10));
    }
    family.end(Duration::ZERO);
    child.wait()?;
    Ok(None)
}
