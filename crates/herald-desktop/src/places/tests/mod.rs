//! Going to places and looking at them, with the real programs wherever they run without a screen.

mod terminals;
mod tmux;
mod windows;

use std::fs;
use std::sync::Arc;
use std::time::{Duration, Instant};

use herald_api::places::Place;

use super::{Errand, Windows, focus, processes};
use crate::rig::{Rig, eventually};

impl Rig {
    fn windows(&self) -> Windows {
        Windows { variables: Arc::new(self.variables.clone()) }
    }

    /// With time to spare, so that a no on a busy machine is still a real one.
    fn is_at(&self, place: &Place) -> bool {
        let deadline = Instant::now() + Duration::from_secs(30);
        focus::has_focus(&Errand::new(Arc::new(self.variables.clone()), deadline), place)
    }

    /// Returns its process and its window, once it is on screen.
    fn start_xterm(&mut self, title: &str, program: &str) -> (u32, String) {
        let pid = self.start(&format!("xterm -T {title} -e {program}"));
        let search = format!("xdotool search --onlyvisible --name ^{title}$");
        eventually("xterm", || self.attempt(&search).is_some());
        (pid, self.run(&search))
    }

    /// A command that stays, and lets `place_of_agent` find it.
    fn agent(&self) -> &'static str {
        fs::write(self.path("agent"), "echo $$ >agent.pid; exec cat").unwrap();
        "sh agent"
    }

    fn place_of_agent(&self) -> Place {
        let pid = || fs::read_to_string(self.path("agent.pid")).ok()?.trim().parse().ok();
        eventually("the agent", || pid().is_some());
        Place { terminal: processes::terminal_of(pid().unwrap()), project: None }
    }

    #[track_caller]
    fn await_focus_on(&self, window: &str) {
        let focused = || self.attempt("xdotool getwindowfocus");
        eventually("the window to have the keyboard", || focused().as_deref() == Some(window));
    }
}

fn under(pid: u32) -> Place {
    let mut place = Place::default();
    place.terminal.pids = vec![pid];
    place
}
