//! The main thread's event loop.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use herald_api::scene::Report;

use crate::mailbox::{Mailbox, Remote};
use crate::pacer::Pacer;
use crate::terminal::Terminal;

/// The place where banners appear. It belongs to the main thread.
pub struct Desktop {
    mailbox: Arc<Mailbox>,
    report: Box<dyn Fn(Report) + Send>,
    terminal: Terminal,
}

impl Desktop {
    /// Picks a backend, and reports its [`Surface`](herald_api::scene::Surface) before returning.
    pub fn open(report: impl Fn(Report) + Send + 'static) -> io::Result<(Self, Remote)> {
        let mailbox = Arc::new(Mailbox::default());
        let terminal = Terminal::open(&report)?;
        mailbox.set_waker(terminal.waker());
        let remote = Remote(Arc::clone(&mailbox));
        Ok((Self { mailbox, report: Box::new(report), terminal }, remote))
    }

    /// Where banners appear, in words for the person.
    pub fn describe(&self) -> String {
        self.terminal.name().to_owned()
    }

    /// Shows scenes and reports input until [`Remote::quit`].
    pub fn run(mut self) {
        let mut pacer = Pacer::default();
        while !self.mailbox.should_quit() {
            let began = Instant::now();
            if pacer.delay(began).is_zero()
                && let Some(scene) = self.mailbox.take_scene()
            {
                self.terminal.show(&scene, &self.report);
                pacer.record_frame(began, Instant::now());
            }
            let timeout = self.mailbox.has_scene().then(|| pacer.delay(Instant::now()));
            self.terminal.wait(timeout, &self.report);
        }
    }
}
