//! The main thread's event loop, which moves between a display and the terminal as needed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};
use std::{env, io};

use herald_api::scene::{Report, Scene, Surface};
use herald_render::Renderer;

use crate::appearance::Appearance;
use crate::attention::Lookout;
use crate::back_off::pause_after;
use crate::column::Columns;
use crate::display::{self, Display};
use crate::mailbox::{Mailbox, Remote};
use crate::pacer::Pacer;
use crate::platform::{self, SessionAttention};
use crate::screen_reader::ScreenReader;
use crate::terminal::Terminal;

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
    /// Whether the person has turned on a screen reader, or the like.
    is_assisted: Arc<AtomicBool>,
    session_watch: Once,
    lookout: Lookout,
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
            is_assisted: Arc::default(),
            session_watch: Once::new(),
            lookout: Lookout::default(),
        };
        let backend = match connect() {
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

fn is_display_wanted() -> bool {
    env::var_os("HERALD_DISPLAY").is_none_or(|it| it != "none")
}

fn connect() -> display::Result<Box<dyn Display>> {
    if is_display_wanted() { platform::connect() } else { Err("HERALD_DISPLAY is none".into()) }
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
        self.session_watch.call_once(|| {
            let (appearance, mailbox) = (self.appearance.clone(), Arc::clone(&self.mailbox));
            let is_assisted = Arc::clone(&self.is_assisted);
            platform::watch_session(move |preferences| {
                appearance.prefer(preferences);
                is_assisted.store(preferences.is_assisted, Ordering::Relaxed);
                mailbox.wake();
            });
            let mailbox = Arc::clone(&self.mailbox);
            self.lookout.listen_to(SessionAttention::watch(Arc::new(move || mailbox.wake())));
        });
        let renderer = Renderer::with_system_fonts();
        let mut columns = Columns::new(renderer, self.appearance.clone(), self.scene.clone());
        let why = self.draw_until_quit(&mut columns, &mut *display).err()?.to_string();

        let lost = display.name();
        tracing::warn!(
            "lost {lost}: {why}; printing banners until it is back. If your desktop now has \
             another display, start Herald again there."
        );
        columns.abandon(&self.report);
        let terminal = self.open_terminal(why);
        // After the new surface is reported, or an absent person would seem back for a moment.
        self.lookout.abandon(&self.report);
        terminal.inspect_err(|error| tracing::error!(%error, "cannot print")).ok()
    }

    fn draw_until_quit(
        &mut self,
        columns: &mut Columns,
        display: &mut dyn Display,
    ) -> display::Result<()> {
        let mut reader = None;
        while !self.mailbox.should_quit() {
            let frame_began = self.take_due_scene();
            if frame_began.is_some() {
                columns.set_scene(self.scene.clone());
            }
            let has_changed = columns.refresh(display, &self.report)?;
            if reader.is_none() && self.is_assisted.load(Ordering::Relaxed) {
                reader = Some(ScreenReader::connect(display.waker()));
            }
            if let Some(reader) = reader.as_mut().filter(|it| it.needs_tree() || has_changed) {
                reader.update(columns.has_keyboard(), || columns.describe(&display.screens()));
            }
            if let Some(began) = frame_began {
                self.pacer.record_frame(began, Instant::now());
            }
            self.lookout.watch(display, self.scene.idle_after, &self.report)?;
            let waits =
                [self.time_to_next_scene(), columns.time_to_refresh(), self.lookout.time_to_look()];
            let events = display.wait(waits.into_iter().flatten().min())?;
            // The person is back before whatever they pressed.
            self.lookout.look(display, &self.report);
            for event in events {
                columns.handle(event, display, &self.report)?;
            }
            for request in reader.iter().flat_map(ScreenReader::requests) {
                columns.assist(request, &self.report);
            }
        }
        display.set_keyboard(None)?;
        display.commit()
    }

    /// Returns the backend to go on with, or `None` to stop.
    fn run_terminal(&mut self, mut terminal: Terminal) -> Option<Backend> {
        let is_display_expected = is_display_wanted() && platform::expects_display();
        let (mut last_attempt, mut failures) = (Instant::now(), 0);
        terminal.show(&self.scene, &self.report);
        // The display is tried for a new scene and while banners wait, so an idle Herald sleeps.
        let mut attempt_owed = is_display_expected && self.has_banners();
        while !self.mailbox.should_quit() {
            if let Some(began) = self.take_due_scene() {
                terminal.show(&self.scene, &self.report);
                self.pacer.record_frame(began, Instant::now());
                (attempt_owed, failures) = (is_display_expected, 0);
            }
            if attempt_owed && last_attempt.elapsed() >= pause_after(failures) {
                if let Ok(found) = platform::connect() {
                    tracing::info!("drawing banners on {}", found.name());
                    return Some(self.adopt(found));
                }
                (last_attempt, failures) = (Instant::now(), failures + 1);
                attempt_owed = self.has_banners();
            }
            let time_to_attempt =
                attempt_owed.then(|| pause_after(failures).saturating_sub(last_attempt.elapsed()));
            let timeout = time_to_attempt.into_iter().chain(self.time_to_next_scene()).min();
            terminal.wait(timeout, &self.report);
        }
        None
    }

    fn has_banners(&self) -> bool {
        !self.scene.piles.is_empty() || !self.scene.cards.is_empty()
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
