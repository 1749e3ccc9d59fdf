//! Without signals there is nothing to pass on: a console's Ctrl-C reaches the command by itself.

use std::io;
use std::process::{Command, ExitStatus};

pub(super) fn run(command: &mut Command) -> io::Result<ExitStatus> {
    command.status()
}

/// A status here may not fit in a byte.
pub(super) fn end_likewise(status: ExitStatus) -> u8 {
    std::process::exit(status.code().unwrap_or(1))
}
