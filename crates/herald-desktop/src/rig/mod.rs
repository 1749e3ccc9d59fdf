//! Real window systems and other programs for tests, in a scratch folder of their own.

mod desktops;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use crate::places::Variables;

pub(crate) const PATIENCE: Duration = Duration::from_secs(30);

/// Its programs see nothing of the desktop that the tests were run from, and end with it.
pub(crate) struct Rig {
    pub(crate) variables: Variables,
    programs: Vec<Child>,
    folder: TempDir,
}

impl Rig {
    pub(crate) fn new() -> Self {
        // Under /tmp, where another user can reach it and socket paths stay short.
        let folder = tempfile::tempdir_in("/tmp").unwrap();
        let home = folder.path().to_owned();
        let mut rig = Self { variables: Variables::new(), programs: Vec::new(), folder };
        rig.set("PATH", env::var_os("PATH").unwrap());
        rig.set("HOME", &home);
        rig.set("XDG_RUNTIME_DIR", &home);
        rig.set("LANG", "C.UTF-8");
        rig
    }

    pub(crate) fn set(&mut self, name: &str, value: impl AsRef<OsStr>) {
        self.variables.insert(name.into(), value.as_ref().into());
    }

    pub(crate) fn get(&self, name: &str) -> &str {
        self.variables[OsStr::new(name)].to_str().unwrap()
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// From a command line whose words hold no spaces.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).env_clear().envs(&self.variables).current_dir(self.folder.path());
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// Returns the program's process.
    pub(crate) fn start(&mut self, line: &str) -> u32 {
        self.spawn(&mut self.command(line)).id()
    }

    pub(crate) fn spawn(&mut self, command: &mut Command) -> &mut Child {
        self.programs.push_mut(command.spawn().unwrap_or_else(|error| missing(command, &error)))
    }

    /// What a program printed, unless it failed.
    pub(crate) fn attempt(&self, line: &str) -> Option<String> {
        let mut command = self.command(line);
        let output = command.stdout(Stdio::piped()).output();
        let output = output.unwrap_or_else(|error| missing(&command, &error));
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    #[track_caller]
    pub(crate) fn run(&self, line: &str) -> String {
        self.attempt(line).unwrap_or_else(|| panic!("{line} failed"))
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        // Unlike a kill, this lets a server remove its socket.
        while let Some(mut program) = self.programs.pop() {
            signal(program.id(), Signal::SIGTERM);
            signal(program.id(), Signal::SIGCONT);
            _ = program.wait();
        }
    }
}

fn missing(command: &Command, error: &std::io::Error) -> ! {
    panic!("cannot run {:?}: {error}; scripts/test installs it", command.get_program())
}

pub(crate) fn signal(pid: u32, signal: Signal) {
    _ = kill(Pid::from_raw(pid.cast_signed()), signal);
}

/// Looks until `is_so` says yes.
#[track_caller]
pub(crate) fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(10));
    }
}
