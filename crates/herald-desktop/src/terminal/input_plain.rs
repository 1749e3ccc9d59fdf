//! Reads lines from the terminal on systems that have no job control.

use std::io::{self, IsTerminal};
use std::sync::mpsc::Sender;
use std::thread;

use super::Event;

pub(super) struct Input {
    is_terminal: bool,
}

impl Input {
    pub(super) fn listen(events: Sender<Event>) -> io::Result<Self> {
        let is_terminal = io::stdin().is_terminal();
        if is_terminal {
            thread::Builder::new().name("terminal-input".into()).spawn(move || {
                let mut lines = io::stdin().lines().map_while(Result::ok);
                lines.try_for_each(|line| events.send(Event::Line(line)).ok())
            })?;
        }
        Ok(Self { is_terminal })
    }

    /// Whether a line typed now would be read.
    pub(super) fn is_ours(&self) -> bool {
        self.is_terminal
    }
}
