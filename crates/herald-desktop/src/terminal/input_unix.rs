//! Reads lines from the terminal, but only while this process is its foreground job.

use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::signal::{SigSet, Signal};
use nix::unistd::{getpgrp, read, tcgetpgrp};
use signal_hook::SigId;
use signal_hook::consts::SIGCONT;
use signal_hook::low_level::{pipe, unregister};

use super::Event;

/// How long to leave input that is meant for another job before looking again.
const OTHER_JOBS_TURN: Duration = Duration::from_millis(500);

/// Listens until dropped.
pub(super) struct Input {
    on_continue: Option<SigId>,
}

impl Input {
    pub(super) fn listen(events: Sender<Event>) -> io::Result<Self> {
        // The check also fails for a terminal that is not this process's own.
        if !io::stdin().is_terminal() || tcgetpgrp(io::stdin()).is_err() {
            return Ok(Self { on_continue: None });
        }
        let (continued, signal_end) = UnixStream::pair()?;
        let input = Self { on_continue: Some(pipe::register(SIGCONT, signal_end)?) };
        thread::Builder::new().name("terminal-input".into()).spawn(move || {
            if let Err(error) = read_lines(continued, &events) {
                tracing::debug!(%error, "stopped reading the terminal");
            }
            _ = events.send(Event::Wake);
        })?;
        Ok(input)
    }

    /// Whether a line typed now would be read.
    pub(super) fn is_ours(&self) -> bool {
        self.on_continue.is_some() && is_foreground()
    }
}

impl Drop for Input {
    fn drop(&mut self) {
        // This closes the signal's end of the socket, which ends the thread.
        self.on_continue.map(unregister);
    }
}

fn is_foreground() -> bool {
    tcgetpgrp(io::stdin()) == Ok(getpgrp())
}

fn read_lines(mut continued: UnixStream, events: &Sender<Event>) -> io::Result<()> {
    // A read that races with a move to the background then fails, instead of stopping the daemon.
    SigSet::from(Signal::SIGTTIN).thread_block()?;
    let stdin = io::stdin();
    let mut unfinished = Vec::new();
    let mut chunk = [0; 4096];
    loop {
        // Input is watched in the background too, as `fg` sends no signal to a running job.
        let mut watched =
            [continued.as_fd(), stdin.as_fd()].map(|fd| PollFd::new(fd, PollFlags::POLLIN));
        match poll(&mut watched, PollTimeout::NONE) {
            Err(Errno::EINTR) => continue,
            outcome => outcome?,
        };
        let [signalled, typed] = watched.map(|fd| fd.revents().unwrap_or(PollFlags::POLLERR));

        if !signalled.is_empty() {
            if continued.read(&mut chunk)? == 0 {
                return Ok(());
            }
            _ = events.send(Event::Wake);
        } else if typed != PollFlags::POLLIN {
            return Err(io::Error::other("the terminal hung up"));
        } else if is_foreground()
            && let Ok(length) = read(&stdin, &mut chunk)
        {
            unfinished.extend_from_slice(&chunk[..length]);
            while let Some(end) = unfinished.iter().position(|&byte| byte == b'\n') {
                let line: Vec<u8> = unfinished.drain(..=end).collect();
                _ = events.send(Event::Line(String::from_utf8_lossy(&line).into_owned()));
            }
        } else {
            thread::sleep(OTHER_JOBS_TURN);
        }
    }
}
