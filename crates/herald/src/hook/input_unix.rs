//! Standard input with a deadline, and without a thread, whose start every hook would pay for.

use std::io::{self, Read};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

pub(super) fn within(
    patience: Duration,
    read: fn(&mut dyn Read) -> io::Result<Vec<u8>>,
) -> Option<Vec<u8>> {
    read(&mut Until(Instant::now() + patience)).ok()
}

struct Until(Instant);

impl Read for Until {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.0.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?;
        let left = Timespec::try_from(left).map_err(io::Error::other)?;
        let stdin = io::stdin();
        match poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&left))? {
            0 => Err(io::ErrorKind::TimedOut.into()),
            _ => Ok(rustix::io::read(&stdin, buffer)?),
        }
    }
}
