//! Where the end of a process cannot be waited for, a session lasts until it says it has ended.

use std::io;

use herald_agents::Process;

pub(super) async fn of(_: Process) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
