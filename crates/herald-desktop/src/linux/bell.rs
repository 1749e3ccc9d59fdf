//! Sleeps on a display's socket in a way that another thread can interrupt.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::Duration;

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, ppoll};

use crate::mailbox::Waker;

pub(super) struct Bell {
    listener: UnixStream,
    ringer: Arc<UnixStream>,
}

impl Bell {
    pub(super) fn new() -> io::Result<Self> {
        let (listener, ringer) = UnixStream::pair()?;
        ringer.set_nonblocking(true)?;
        Ok(Self { listener, ringer: Arc::new(ringer) })
    }

    pub(super) fn waker(&self) -> Waker {
        let ringer = Arc::clone(&self.ringer);
        // A full socket is already ringing.
        Arc::new(move || _ = (&*ringer).write(&[0]))
    }

    /// Returns when `socket` can be read, the bell is rung or `timeout` has passed.
    pub(super) fn sleep(&self, socket: BorrowedFd, timeout: Option<Duration>) -> io::Result<()> {
        let mut watched =
            [self.listener.as_fd(), socket].map(|fd| PollFd::new(fd, PollFlags::POLLIN));
        match ppoll(&mut watched, timeout.map(Into::into), None) {
            Ok(_) if watched[0].any() == Some(true) => {
                (&self.listener).read(&mut [0; 64]).map(drop)
            }
            Ok(_) | Err(Errno::EINTR) => Ok(()),
            Err(errno) => Err(errno.into()),
        }
    }
}
