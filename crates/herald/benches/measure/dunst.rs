//! dunst, and a caller of it or of any other notification server.

use std::collections::HashMap;
use std::fs;
use std::process::Stdio;

use zbus::Message;
use zbus::blocking::fdo::DBusProxy;
use zbus::blocking::{Connection, MessageIterator, connection};
use zbus::zvariant::Value;

use super::desktop::Desktop;
use super::{APP, BODY, TITLE};
use crate::support::{Process, eventually};

/// dunst at its fastest, with no icon to look for.
const LEAN: &str = "[global]\nicon_position = off\nformat = \"<b>%s</b>\\n%b\"\n";
const NAME: &str = "org.freedesktop.Notifications";
const PATH: &str = "/org/freedesktop/Notifications";

pub(crate) fn lean(desktop: &Desktop) -> (Process, Caller) {
    fs::write(desktop.home.home().join("dunstrc"), LEAN).unwrap();
    start(desktop, &["-config", "dunstrc"])
}

pub(crate) fn as_installed(desktop: &Desktop) -> (Process, Caller) {
    start(desktop, &[])
}

fn start(desktop: &Desktop, arguments: &[&str]) -> (Process, Caller) {
    let dunst = Process::spawn(desktop.home.command("dunst").args(arguments).stderr(Stdio::null()));
    (dunst, Caller::new(desktop))
}

pub(crate) struct Caller(Connection);

impl Caller {
    /// Waits for the server, since a call that came before it would have the bus start another.
    pub(crate) fn new(desktop: &Desktop) -> Self {
        let bus = connection::Builder::address(&*desktop.bus_address).unwrap().build().unwrap();
        let names = DBusProxy::new(&bus).unwrap();
        eventually("the server", || names.get_name_owner(NAME.try_into().unwrap()).ok());
        Self(bus)
    }

    /// Gives what sends a notification without waiting, and what then waits for its id.
    pub(crate) fn prepare(&self, number: usize) -> (impl FnOnce(), impl FnOnce() -> u32) {
        let (actions, hints) = (Vec::<&str>::new(), HashMap::<&str, Value>::new());
        let arguments = (APP, 0_u32, "", format!("{TITLE} {number}"), BODY, actions, hints, -1);
        let call = Message::method_call(PATH, "Notify")
            .and_then(|call| call.destination(NAME)?.interface(NAME)?.build(&arguments));
        let (call, messages) = (call.unwrap(), MessageIterator::from(&self.0));
        let serial = Some(call.primary_header().serial_num());
        let wait = move || {
            let reply = messages.flatten().find(|it| it.header().reply_serial() == serial);
            reply.unwrap().body().deserialize().unwrap()
        };
        (move || self.0.send(&call).unwrap(), wait)
    }

    pub(crate) fn close(&self, id: u32) {
        self.0.call_method(Some(NAME), PATH, Some(NAME), "CloseNotification", &id).unwrap();
    }
}
