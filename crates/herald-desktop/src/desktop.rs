//! The main thread's event loop, which moves between a display and the terminal as needed.

use std::io;
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use herald_api::scene::{Report, Scene, Surface};
use herald_render::Renderer;

use crate::appearance::Appearance;
use crate::column::Column;
use crate::display::{self, Display};
use crate::mailbox::{Mailbox, Remote};
use crate::pacer::Pacer;
use crate::platform;
use crate::terminal::Terminal;

/// The least time between two attempts to reach a missing display.
const RECONNECT_INTERVAL: Duration = Duration::from_secs(2);

/// The place where banners appear. It belongs to the main thread.
pub struct Desktop {
    backend: Backend,
    stage: Stage,
}

enum Backend {
    Display(Box<dyn Display>),
    Terminal { terminal: Terminal, why: String },
}

/// What outlives a change of backend.
struct Stage {
    mailbox: Arc<Mailbox>,
    report: Box<dyn Fn(Report) + Send>,
    scene: Scene,
    pacer: Pacer,
    appearance: Appearance,
    theme_watch: Once,
}

impl Desktop {
    /// Picks a backend, and reports its [`Surface`] before returning.
    pub fn open(report: impl Fn(Report) + Send + 'static) -> io::Result<(Self, Remote)> {
        let stage = Stage {
            mailbox: Arc::default(),
            report: Box::new(report),
            scene: Scene::default(),
            pacer: Pacer::default(),
            appearance: Appearance::from_environment(),
            theme_watch: Once::new(),
        };
        let backend = match platform::connect() {
            Ok(display) => stage.adopt(display),
            Err(why) => stage.open_terminal(why.to_string())?,
        };
        let remote = Remote(Arc::clone(&stage.mailbox));
        Ok((Self { backend, stage }, remote))
    }

    /// Where banners appear, in words for the person.
    pub fn describe(&self) -> String {
        match &self.backend {
            Backend::Display(display) => display.name(),
            Backend::Terminal { terminal, why } => {
                format!("{} (no display: {why})", terminal.name())
            }
        }
    }

    /// Shows scenes and reports input until [`Remote::quit`].
    pub fn run(self) {
        let Self { mut backend, mut stage } = self;
        loop {
            let next = match backend {
                Backend::Display(display) => stage.run_display(display),
                Backend::Terminal { terminal, .. } => stage.run_terminal(terminal),
            };
            let Some(next) = next else { return };
            backend = next;
        }
    }
}

impl Stage {
    fn adopt(&self, display: Box<dyn Display>) -> Backend {
        self.mailbox.set_waker(display.waker());
        (self.report)(Report::Surface(Surface::Display));
        Backend::Display(display)
    }

    fn open_terminal(&self, why: String) -> io::Result<Backend> {
        let terminal = Terminal::open(&self.report)?;
        self.mailbox.set_waker(terminal.waker());
        Ok(Backend::Terminal { terminal, why })
    }

    /// Returns the backend to go on with, or `None` to stop.
    fn run_display(&mut self, mut display: Box<dyn Display>) -> Option<Backend> {
        self.theme_watch.call_once(|| {
            let (appearance, mailbox) = (self.appearance.clone(), Arc::clone(&self.mailbox));
            platform::watch_theme(move |theme| {
                appearance.prefer(theme);
                mailbox.wake();
            });
        });
        let renderer = Renderer::with_system_fonts();
        let mut column = Column::new(renderer, self.appearance.clone(), self.scene.clone());
        let why = self.draw_until_quit(&mut column, &mut *display).err()?.to_string();

        let lost = display.name();
        tracing::warn!("lost {lost}: {why}; printing banners until it is back");
        column.abandon(&self.report);
        self.open_terminal(why).inspect_err(|error| tracing::error!(%error, "cannot print")).ok()
    }

    fn draw_until_quit(
        &mut self,
        column: &mut Column,
        display: &mut dyn Display,
    ) -> display::Result<()> {
        while !self.mailbox.should_quit() {
            let frame_began = self.take_due_scene();
            if frame_began.is_some() {
                column.set_scene(self.scene.clone());
            }
            column.refresh(display, &self.report)?;
            if let Some(began) = frame_began {
                self.pacer.record_frame(began, Instant::now());
            }
            let timeout =
                self.time_to_next_scene().into_iter().chain(column.time_to_refresh()).min();
            for event in display.wait(timeout)? {
                column.handle(event, display, &self.report)?;
            }
        }
        display.set_keyboard(None)?;
        display.commit()
    }

    /// Returns the backend to go on with, or `None` to stop.
    fn run_terminal(&mut self, mut terminal: Terminal) -> Option<Backend> {
        let mut last_attempt = Instant::now();
        // Every new scene earns one attempt to reach the display, so waiting for it is free.
        let mut attempt_owed = false;
        terminal.show(&self.scene, &self.report);
        while !self.mailbox.should_quit() {
            if let Some(began) = self.take_due_scene() {
                terminal.show(&self.scene, &self.report);
                self.pacer.record_frame(began, Instant::now());
                attempt_owed = platform::expects_display();
            }
            if attempt_owed && last_attempt.elapsed() >= RECONNECT_INTERVAL {
                if let Ok(found) = platform::connect() {
                    tracing::info!("drawing banners on {}", found.name());
                    return Some(self.adopt(found));
                }
                (last_attempt, attempt_owed) = (Instant::now(), false);
            }
            let time_to_attempt =
                attempt_owed.then(|| RECONNECT_INTERVAL.saturating_sub(last_attempt.elapsed()));
            let timeout = time_to_attempt.into_iter().chain(self.time_to_next_scene()).min();
            terminal.wait(timeout, &self.report);
        }
        None
    }

    /// Takes up the waiting scene if it may be drawn now, and returns when its frame began.
    fn take_due_scene(&mut self) -> Option<Instant> {
        let now = Instant::now();
        if !self.pacer.delay(now).is_zero() {
            return None;
        }
        self.scene = self.mailbox.take_scene()?;
        Some(now)
    }

    fn time_to_next_scene(&self) -> Option<Duration> {
        self.mailbox.has_scene().then(|| self.pacer.delay(Instant::now()))
    }
}
