//! The bell in the desktop's tray, and its menu.
//!
//! `menu` and `icon` say what there is to show. `linux` or `native` offers that to the desktop.

mod icon;
mod menu;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "native/mod.rs")]
mod system;

use std::fmt::Display;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use herald_api::scene::{Overview, Report};
use herald_system::locking::lock;

use self::menu::Choice;

/// Each change costs the system a new icon and menu, so changes are spaced out.
const PAUSE: Duration = Duration::from_millis(200);

type Choose = Box<dyn Fn(Choice) + Send + Sync>;

/// Tells the tray what to show, from any thread.
#[derive(Clone)]
pub struct Tray {
    latest: Arc<Mutex<Overview>>,
    changed: SyncSender<()>,
}

impl Tray {
    /// Returns at once. The icon appears whenever the desktop has a tray, which may be never.
    /// `report` and `quit` are called from another thread, and should not block.
    pub fn start(
        report: impl Fn(Report) + Send + Sync + 'static,
        quit: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let (tray, overviews) = Self::channel();
        let choose = move |choice| match choice {
            Choice::Report(chosen) => report(chosen),
            Choice::Quit => quit(),
        };
        system::start(overviews, Box::new(choose));
        tray
    }

    /// Never waits. An overview that is like the last costs nothing, and a burst ends in its latest.
    pub fn show(&self, overview: &Overview) {
        let mut latest = lock(&self.latest);
        if *latest != *overview {
            latest.clone_from(overview);
            // This fails when a change is already waiting, or nothing listens.
            _ = self.changed.try_send(());
        }
    }

    fn channel() -> (Self, Overviews) {
        let (changed, changes) = mpsc::sync_channel(1);
        let latest = Arc::default();
        (Self { latest: Arc::clone(&latest), changed }, Overviews { latest, changes })
    }
}

/// Waits for each change, and ends with the last [`Tray`].
struct Overviews {
    latest: Arc<Mutex<Overview>>,
    changes: Receiver<()>,
}

impl Overviews {
    fn latest(&self) -> Overview {
        lock(&self.latest).clone()
    }
}

impl Iterator for Overviews {
    type Item = Overview;

    fn next(&mut self) -> Option<Overview> {
        self.changes.recv().ok().map(|()| self.latest())
    }
}

fn spawn<E: Display>(name: &str, work: impl FnOnce() -> Result<(), E> + Send + 'static) {
    let spawned = thread::Builder::new().name(name.to_owned()).spawn(move || {
        if let Err(error) = work() {
            tracing::debug!(%error, "no tray icon");
        }
    });
    if let Err(error) = spawned {
        tracing::warn!(%error, "no tray icon");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_one_change_and_a_repeat_is_none() {
        let (tray, mut overviews) = Tray::channel();
        let unread = |unread| Overview { unread, ..Overview::default() };
        (1..=100).for_each(|count| tray.show(&unread(count)));
        assert_eq!(overviews.next(), Some(unread(100)));

        tray.show(&unread(100));
        drop(tray);
        assert_eq!(overviews.next(), None);
    }
}
