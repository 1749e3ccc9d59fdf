//! What is reported of the person, on real window systems and buses.

mod buses;
mod compositor;
mod displays;

use std::cell::RefCell;
use std::time::{Duration, Instant};

use herald_api::scene::{Attention, Report};

use super::{Wayland, X11};
use crate::attention::Lookout;
use crate::display::Display;
use crate::rig::{PATIENCE, Rig};

const PRESENT: Attention = Attention { is_idle: false, is_locked: false };
const IDLE: Attention = Attention { is_idle: true, ..PRESENT };
const LOCKED: Attention = Attention { is_locked: true, ..PRESENT };

const SOON: Option<Duration> = Some(Duration::from_millis(400));
const LATE: Option<Duration> = Some(Duration::from_secs(3600));

/// The event loop's part in it.
struct Post {
    display: Box<dyn Display>,
    lookout: Lookout,
    idle_after: Option<Duration>,
}

impl Post {
    fn on_x11(rig: &Rig) -> Self {
        Self::on(X11::connect(rig.get("DISPLAY")).unwrap())
    }

    fn on_wayland(rig: &Rig) -> Self {
        Self::on(Wayland::connect(rig.path("wayland-1").to_str().unwrap()).unwrap())
    }

    fn on(display: impl Display + 'static) -> Self {
        Self { display: Box::new(display), lookout: Lookout::default(), idle_after: None }
    }

    /// Passes `idle_after` on, and returns what is reported without any waiting.
    fn watch(&mut self) -> Option<Attention> {
        let heard = RefCell::new(None);
        let report = |report| _ = heard.replace(Some(report));
        self.lookout.watch(&mut *self.display, self.idle_after, &report).unwrap();
        heard.take().map(|report| match report {
            Report::Attention(attention) => attention,
            other => panic!("reported {other:?}"),
        })
    }

    /// Sleeps until the next report, which therefore has to wake it.
    #[track_caller]
    fn next(&mut self) -> Attention {
        let began = Instant::now();
        loop {
            assert!(began.elapsed() < PATIENCE, "nothing woke the loop with a change");
            if let Some(attention) = self.watch() {
                return attention;
            }
            self.display.wait(Some(PATIENCE)).unwrap();
        }
    }
}
