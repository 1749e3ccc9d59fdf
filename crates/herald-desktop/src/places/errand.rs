//! Runs other programs and reads from sockets, all against one deadline.

use std::collections::HashMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind, Read};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use herald_system::programs::is_program;

pub(crate) type Variables = HashMap<OsString, OsString>;

/// Where installers put programs. A daemon started at login has not read the shell's profile.
const FOLDERS_IN_HOME: [&str; 4] =
    [".local/bin", ".local/kitty.app/bin", ".nix-profile/bin", ".local/share/mise/shims"];
const FOLDERS: [&str; 8] = [
    "/home/linuxbrew/.linuxbrew/bin",
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/usr/bin",
    "/run/current-system/sw/bin",
    "/snap/bin",
    "/Applications/kitty.app/Contents/MacOS",
    "/Applications/WezTerm.app/Contents/MacOS",
];

const LONGEST_ANSWER: usize = 8 << 20;

pub(crate) struct Errand {
    variables: Arc<Variables>,
    deadline: Instant,
}

impl Errand {
    pub(super) fn new(variables: Arc<Variables>, deadline: Instant) -> Self {
        Self { variables, deadline }
    }

    pub(crate) fn variable(&self, name: &str) -> Option<&str> {
        self.variables.get(OsStr::new(name))?.to_str().filter(|value| !value.is_empty())
    }

    pub(crate) fn time_left(&self) -> io::Result<Duration> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() { Err(ErrorKind::TimedOut.into()) } else { Ok(left) }
    }

    pub(crate) fn read_to_end(&self, mut stream: &UnixStream) -> io::Result<Vec<u8>> {
        let (mut answer, mut chunk) = (Vec::new(), [0; 8192]);
        while answer.len() < LONGEST_ANSWER {
            // macOS refuses this once the other end has closed, and then no read can block.
            _ = stream.set_read_timeout(Some(self.time_left()?));
            match stream.read(&mut chunk) {
                Ok(0) => return Ok(answer),
                Ok(length) => answer.extend(&chunk[..length]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Err(ErrorKind::FileTooLarge.into())
    }

    pub(super) fn command(&self, name: &str) -> Result<Command, String> {
        let listed = env::split_paths(self.variable("PATH").unwrap_or_default());
        let home = Path::new(self.variable("HOME").unwrap_or_default());
        let program = listed
            .chain(FOLDERS_IN_HOME.map(|folder| home.join(folder)))
            .chain(FOLDERS.map(PathBuf::from))
            .map(|folder| folder.join(name))
            .find(|path| path.is_absolute() && is_program(path))
            .ok_or_else(|| format!("{name} is not on Herald's PATH."))?;
        let mut command = Command::new(program);
        // The pane that Herald itself was started in has no say.
        command.env_clear().envs(&*self.variables).env_remove("TMUX").env_remove("TMUX_PANE");
        Ok(command)
    }

    /// What the command printed, if it succeeded in time.
    pub(super) fn run(&self, command: Command) -> Option<Vec<u8>> {
        let program = command.get_program().to_owned();
        self.capture(command).inspect_err(|error| tracing::debug!(?program, %error, "failed")).ok()
    }

    fn capture(&self, mut command: Command) -> io::Result<Vec<u8>> {
        self.time_left()?;
        // Unlike a pipe, a socket can be read with a time limit.
        let (ours, theirs) = UnixStream::pair()?;
        command.stdin(Stdio::null()).stdout(OwnedFd::from(theirs)).stderr(Stdio::null());
        let mut child = command.spawn()?;
        // It holds the other end open.
        drop(command);
        let output = self.read_to_end(&ours).and_then(|it| self.succeed(&mut child).map(|()| it));
        _ = child.kill();
        _ = child.wait();
        output
    }

    /// Its output has ended, so it is a moment from exiting.
    fn succeed(&self, child: &mut Child) -> io::Result<()> {
        loop {
            match child.try_wait()? {
                Some(status) if status.success() => return Ok(()),
                Some(status) => return Err(io::Error::other(status.to_string())),
                None => thread::sleep(self.time_left()?.min(Duration::from_millis(1))),
            }
        }
    }
}
