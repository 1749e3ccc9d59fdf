//! Ways to run the tools that make up a desktop.

use std::process::{Command, Stdio};

use crate::support::Process;

/// Starts a program whose output does not matter.
pub(crate) fn start(command: &mut Command) -> Process {
    Process::spawn(command.stdout(Stdio::null()).stderr(Stdio::null()))
}

/// Runs a program that must succeed, and returns what it printed.
#[track_caller]
pub(crate) fn run(command: &mut Command) -> String {
    printed_by(Process::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped())))
}

/// Waits for a program that must succeed, and returns what it printed.
#[track_caller]
pub(crate) fn printed_by(program: Process) -> String {
    let output = program.finish();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// What a program printed, unless it failed.
pub(crate) fn attempt(command: &mut Command) -> Option<Vec<u8>> {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    output.status.success().then_some(output.stdout)
}
