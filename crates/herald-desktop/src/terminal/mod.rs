//! The backend for a machine with no display: banners are printed, and answers are typed as lines.

mod command;
mod consent;
#[cfg_attr(unix, path = "input_unix.rs")]
#[cfg_attr(not(unix), path = "input_plain.rs")]
mod input;
mod printer;
mod text;
mod transcript;

use std::io;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use herald_api::scene::{Report, Scene, Shown, Surface};

use self::input::Input;
use self::printer::Printer;
use self::transcript::Transcript;
use crate::mailbox::Waker;

pub(crate) struct Terminal {
    transcript: Transcript,
    printer: Printer,
    input: Input,
    surface: Surface,
    sender: mpsc::Sender<Event>,
    events: mpsc::Receiver<Event>,
}

enum Event {
    /// There may be a new scene, or the process may have moved to or from the foreground.
    Wake,
    Line(String),
}

impl Terminal {
    pub(crate) fn open(report: &dyn Fn(Report)) -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let input = Input::listen(sender.clone())?;
        let printer = Printer::start()?;
        let surface = surface_of(&input);
        report(Report::Surface(surface));
        Ok(Self { transcript: Transcript::default(), printer, input, surface, sender, events })
    }

    pub(crate) fn name(&self) -> &'static str {
        match self.surface {
            Surface::Terminal => "this terminal",
            _ => "standard output",
        }
    }

    pub(crate) fn waker(&self) -> Waker {
        let sender = self.sender.clone();
        Arc::new(move || _ = sender.send(Event::Wake))
    }

    pub(crate) fn show(&mut self, scene: &Scene, report: &dyn Fn(Report)) {
        self.printer.print(self.transcript.follow(scene, self.surface == Surface::Terminal));
        let hidden = scene.cards.len() + scene.unlisted + scene.held;
        report(Report::Shown(Shown { generation: scene.generation, hidden, ..Shown::default() }));
    }

    /// Sleeps until woken, a line is typed or `timeout` has passed.
    pub(crate) fn wait(&mut self, timeout: Option<Duration>, report: &dyn Fn(Report)) {
        let event = self.events.recv_timeout(timeout.unwrap_or(Duration::MAX));

        let surface = surface_of(&self.input);
        if surface != self.surface {
            self.surface = surface;
            report(Report::Surface(surface));
            if surface == Surface::Terminal {
                self.printer.print(self.transcript.open_questions());
            }
        }
        if let Ok(Event::Line(line)) = event {
            match self.transcript.interpret(&line) {
                Ok(Some(meaning)) => report(meaning),
                Ok(None) => {}
                Err(advice) => self.printer.print(advice + "\n"),
            }
        }
    }
}

fn surface_of(input: &Input) -> Surface {
    if input.is_ours() { Surface::Terminal } else { Surface::Log }
}
