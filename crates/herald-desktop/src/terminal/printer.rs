//! Writes to standard output from a thread, so that a stalled reader cannot stall the daemon.

use std::io::{self, Write};
use std::sync::mpsc::{self, SyncSender};
use std::thread;

/// Pieces of text that may wait for a slow reader. More are dropped; History still has them.
const BACKLOG: usize = 256;

pub(super) struct Printer(SyncSender<String>);

impl Printer {
    pub(super) fn start() -> io::Result<Self> {
        let (sender, backlog) = mpsc::sync_channel::<String>(BACKLOG);
        thread::Builder::new().name("terminal-output".into()).spawn(move || {
            // Under `stty tostop`, printing from the background would otherwise stop the daemon.
            #[cfg(unix)]
            let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGTTOU).thread_block();

            for text in backlog {
                if let Err(error) = io::stdout().write_all(text.as_bytes()) {
                    tracing::debug!(%error, "could not print a banner");
                }
            }
        })?;
        Ok(Self(sender))
    }

    /// Prints whole lines.
    pub(super) fn print(&self, text: String) {
        if !text.is_empty() && self.0.try_send(text).is_err() {
            tracing::debug!("standard output is not being read; a banner was not printed");
        }
    }
}
