//! Idleness on GNOME, whose compositor tells of it only over D-Bus.

use std::time::Duration;

use zbus::Message;
use zbus::blocking::{Connection, Proxy};

use super::{comings_and_goings, has_come_or_gone, is_named};
use crate::platform::bus::{ask, proxy_for};

const MONITOR: &str = "org.gnome.Mutter.IdleMonitor";

pub(super) struct Mutter {
    monitor: Proxy<'static>,
    /// In milliseconds.
    after: Option<u64>,
    /// Fires each time that the person falls idle.
    idle_watch: Option<u32>,
    /// There is one while they are idle. It fires once, at their next input.
    active_watch: Option<u32>,
}

impl Mutter {
    pub(super) fn rules() -> [String; 2] {
        [format!("sender='{MONITOR}',member='WatchFired'"), comings_and_goings(MONITOR)]
    }

    pub(super) fn new(bus: &Connection) -> zbus::Result<Self> {
        let monitor = proxy_for(bus, MONITOR, "/org/gnome/Mutter/IdleMonitor/Core", MONITOR)?;
        Ok(Self { monitor, after: None, idle_watch: None, active_watch: None })
    }

    pub(super) fn is_idle(&self) -> bool {
        self.active_watch.is_some()
    }

    pub(super) fn watch_idleness(&mut self, after: Option<Duration>) {
        let after = after.and_then(|it| it.as_millis().try_into().ok());
        if after != self.after {
            self.after = after;
            self.remove(self.idle_watch);
            self.add_idle_watch();
            self.confirm_idleness();
        }
    }

    pub(super) fn hear(&mut self, signal: &Message) {
        if has_come_or_gone(MONITOR, signal) {
            // If it started just as Herald did, it has the watches already.
            self.remove(self.idle_watch);
            self.active_watch = None;
            return self.add_idle_watch();
        }
        let fired = signal.body().deserialize().ok().filter(|_| is_named("WatchFired", signal));
        if fired.is_some() && fired == self.active_watch {
            self.active_watch = None;
        } else if fired.is_some() && fired == self.idle_watch && !self.is_idle() {
            self.active_watch = ask(&self.monitor, "AddUserActiveWatch", &());
            self.confirm_idleness();
        }
    }

    /// It fires at once if the time has passed already.
    fn add_idle_watch(&mut self) {
        self.idle_watch = self.after.and_then(|after| ask(&self.monitor, "AddIdleWatch", &after));
    }

    /// Input may have come before the watch for it was added, or the limit may have grown.
    fn confirm_idleness(&mut self) {
        let has_lasted = |after| ask(&self.monitor, "GetIdletime", &()) >= Some::<u64>(after);
        if self.is_idle() && !self.after.is_some_and(has_lasted) {
            self.remove(self.active_watch);
            self.active_watch = None;
        }
    }

    fn remove(&self, watch: Option<u32>) {
        watch.and_then(|id| ask::<_, ()>(&self.monitor, "RemoveWatch", &id));
    }
}
