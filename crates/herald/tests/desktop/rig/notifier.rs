//! A program that sends desktop notifications, and hears what becomes of them.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::json;
use zbus::blocking::Proxy;
use zbus::zvariant::Value;

use super::Bus;
use crate::support::{Herald, PATIENCE};

const NAME: &str = "org.freedesktop.Notifications";

pub(crate) struct Notifier {
    pub(crate) server: Proxy<'static>,
    signals: Receiver<String>,
}

/// The arguments of `Notify`. The time-out of 0 is never.
#[derive(Default)]
pub(crate) struct Notice<'a> {
    pub(crate) app: &'a str,
    pub(crate) replaces: u32,
    pub(crate) icon: &'a str,
    pub(crate) summary: &'a str,
    pub(crate) body: &'a str,
    pub(crate) actions: &'a [&'a str],
    pub(crate) hints: Vec<(&'a str, Value<'a>)>,
    pub(crate) timeout: i32,
}

impl Herald {
    /// Sets `desktopNotifications`, and gives the problem with that.
    pub(crate) fn switch_server(&self, is_on: bool) -> Option<String> {
        let sheet = self.put("/v1/settings", json!({"desktopNotifications": is_on}));
        sheet["desktopNotificationsProblem"].as_str().map(str::to_owned)
    }
}

impl Notifier {
    pub(crate) fn on(bus: &Bus) -> Self {
        let connection = bus.connection().method_timeout(PATIENCE).build().unwrap();
        let server = Proxy::new(&connection, NAME, "/org/freedesktop/Notifications", NAME).unwrap();
        let (stream, (heard, signals)) = (server.receive_all_signals().unwrap(), mpsc::channel());
        thread::spawn(move || {
            for signal in stream {
                let (body, name) = (signal.body(), signal.header().member().unwrap().to_string());
                let reason = body.deserialize().map(|(id, it): (u32, u32)| (id, it.to_string()));
                let (id, detail) = reason.or_else(|_| body.deserialize()).unwrap();
                _ = heard.send(format!("{name} {id} {detail}"));
            }
        });
        Self { server, signals }
    }

    pub(crate) fn notify(&self, notice: Notice<'_>) -> u32 {
        self.server.call("Notify", &notice.into_arguments()).unwrap()
    }

    pub(crate) fn notify_without_waiting(&self, notice: Notice<'_>) {
        self.server.call_noreply("Notify", &notice.into_arguments()).unwrap();
    }

    pub(crate) fn close(&self, id: u32) {
        self.server.call("CloseNotification", &id).unwrap()
    }

    /// Such as `NotificationClosed 7 2`.
    pub(crate) fn next_signal(&self) -> String {
        self.signals.recv_timeout(PATIENCE).expect("a signal")
    }
}

type Arguments<'a> =
    (&'a str, u32, &'a str, &'a str, &'a str, &'a [&'a str], HashMap<&'a str, Value<'a>>, i32);

impl<'a> Notice<'a> {
    fn into_arguments(self) -> Arguments<'a> {
        let Self { app, replaces, icon, summary, body, actions, hints, timeout } = self;
        (app, replaces, icon, summary, body, actions, hints.into_iter().collect(), timeout)
    }
}
