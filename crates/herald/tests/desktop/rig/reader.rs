//! A screen reader, on the real accessibility bus and registry.

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde::Serialize;
use zbus::blocking::{Connection, MessageIterator, connection};
use zbus::zvariant::{DynamicType, OwnedObjectPath, OwnedValue, Structure, Value};

use super::Bus;
use crate::support::eventually;

const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
const PROPERTIES: &str = "org.freedesktop.DBus.Properties";
/// AccessKit joins the registry a moment before it takes calls, and drops any that come between.
/// A real reader stops waiting too.
const CALL_TIMEOUT: Duration = Duration::from_secs(5);

/// A program's bus name, and the path of one of its objects.
type Object = (String, OwnedObjectPath);

pub(crate) struct Reader {
    bus: Connection,
    announcements: Receiver<String>,
}

impl Reader {
    /// Turns accessibility on, as Orca does, and waits for Herald to show itself.
    pub(crate) fn start(session: &Bus) -> Self {
        let session = session.connection().build().unwrap();
        let launcher = object("org.a11y.Bus", "/org/a11y/bus");
        let address = call(&session, &launcher, "org.a11y.Bus", "GetAddress", &()).unwrap();
        let address: String = address.body().deserialize().unwrap();
        let bus = connection::Builder::address(address.as_str()).unwrap();
        let bus = bus.method_timeout(CALL_TIMEOUT).build().unwrap();

        let rule = "type='signal',interface='org.a11y.atspi.Event.Object',member='Announcement'";
        let signals = MessageIterator::for_match_rule(rule, &bus, None).unwrap();
        let (sender, announcements) = mpsc::channel();
        thread::spawn(move || {
            for signal in signals.map_while(Result::ok) {
                let body = signal.body();
                let event: Structure = body.deserialize().unwrap();
                _ = sender.send(event.fields()[3].downcast_ref::<String>().unwrap());
            }
        });

        let on = ("org.a11y.Status", "IsEnabled", Value::from(true));
        call(&session, &launcher, PROPERTIES, "Set", &on).unwrap();
        let reader = Self { bus, announcements };
        reader.wait_for("Notifications");
        reader
    }

    pub(crate) fn next_announcement(&self) -> String {
        self.announcements.recv_timeout(Duration::from_secs(20)).expect("an announcement")
    }

    /// Presses the first control that has this name.
    pub(crate) fn press(&self, name: &str) {
        call(&self.bus, &self.wait_for(name), "org.a11y.atspi.Action", "DoAction", &0).unwrap();
    }

    pub(crate) fn set_text(&self, field: &str, text: &str) {
        let interface = "org.a11y.atspi.EditableText";
        call(&self.bus, &self.wait_for(field), interface, "SetTextContents", &text).unwrap();
    }

    pub(crate) fn wait_for(&self, name: &str) -> Object {
        let desktop = object("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root");
        eventually(name, || self.find(&desktop, name))
    }

    /// An object may vanish between two calls, and is then not the one.
    fn find(&self, object: &Object, name: &str) -> Option<Object> {
        let own = call(&self.bus, object, PROPERTIES, "Get", &(ACCESSIBLE, "Name")).ok()?;
        if own.body().deserialize::<OwnedValue>().ok()?.downcast_ref() == Ok(name) {
            return Some(object.clone());
        }
        let children = call(&self.bus, object, ACCESSIBLE, "GetChildren", &()).ok()?;
        let children: Vec<Object> = children.body().deserialize().ok()?;
        children.iter().find_map(|child| self.find(child, name))
    }
}

fn object(program: &str, path: &str) -> Object {
    (program.to_owned(), path.try_into().unwrap())
}

fn call(
    bus: &Connection,
    (program, path): &Object,
    interface: &str,
    method: &str,
    arguments: &(impl Serialize + DynamicType),
) -> zbus::Result<zbus::Message> {
    bus.call_method(Some(program.as_str()), path, Some(interface), method, arguments)
}
