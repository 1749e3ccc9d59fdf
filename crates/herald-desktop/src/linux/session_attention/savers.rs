//! The desktops' screen savers, which share one interface under names of their own.

use zbus::Message;
use zbus::blocking::Connection;

use super::{comings_and_goings, has_come_or_gone, is_named};
use crate::platform::bus::{ask, proxy_for};

/// Each service, which is also its interface, and its object. KDE has the first.
const SAVERS: [(&str, &str); 5] = [
    ("org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver"),
    ("org.gnome.ScreenSaver", "/org/gnome/ScreenSaver"),
    ("org.cinnamon.ScreenSaver", "/org/cinnamon/ScreenSaver"),
    ("org.mate.ScreenSaver", "/org/mate/ScreenSaver"),
    ("org.xfce.ScreenSaver", "/org/xfce/ScreenSaver"),
];

pub(super) struct Savers<'a> {
    bus: &'a Connection,
    are_active: [bool; SAVERS.len()],
}

impl<'a> Savers<'a> {
    pub(super) fn rules() -> impl Iterator<Item = String> {
        SAVERS.into_iter().flat_map(|(name, _)| {
            let changes = format!("sender='{name}',interface='{name}',member='ActiveChanged'");
            [changes, comings_and_goings(name)]
        })
    }

    pub(super) fn ask(bus: &'a Connection) -> Self {
        Self { bus, are_active: SAVERS.map(|(name, path)| is_active(bus, name, path)) }
    }

    pub(super) fn is_any_active(&self) -> bool {
        self.are_active.contains(&true)
    }

    pub(super) fn hear(&mut self, signal: &Message) {
        for ((name, path), active) in SAVERS.into_iter().zip(&mut self.are_active) {
            let is_its_own = signal.header().interface().is_some_and(|it| it == name);
            if is_its_own && is_named("ActiveChanged", signal) {
                *active = signal.body().deserialize().unwrap_or(false);
            } else if has_come_or_gone(name, signal) {
                *active = is_active(self.bus, name, path);
            }
        }
    }
}

fn is_active(bus: &Connection, name: &'static str, path: &'static str) -> bool {
    proxy_for(bus, name, path, name).is_ok_and(|saver| ask(&saver, "GetActive", &()) == Some(true))
}
