//! A stand-in for a panel with a tray.

use std::collections::HashMap;
use std::sync::mpsc::{self, Sender};

use zbus::blocking::{Connection, Proxy, proxy};
use zbus::proxy::CacheProperties;
use zbus::zvariant::{OwnedObjectPath, OwnedValue, Value};

use crate::support::bus::Bus;
use crate::support::{PATIENCE, eventually};

struct Watcher(Sender<String>);

#[zbus::interface(name = "org.kde.StatusNotifierWatcher")]
impl Watcher {
    fn register_status_notifier_item(&self, service: String) {
        _ = self.0.send(service);
    }
}

pub(crate) struct Panel {
    bus: Connection,
    pub(crate) item: Proxy<'static>,
    pub(crate) menu: Proxy<'static>,
}

type Layout = (i32, HashMap<String, OwnedValue>, Vec<OwnedValue>);

impl Panel {
    /// Runs `meanwhile` once it watches, and then waits for an item to register.
    pub(crate) fn start(bus: &Bus, meanwhile: impl FnOnce()) -> Self {
        let (sender, registered) = mpsc::channel();
        let bus = bus
            .connection()
            .serve_at("/StatusNotifierWatcher", Watcher(sender))
            .and_then(|bus| bus.name("org.kde.StatusNotifierWatcher")?.build())
            .unwrap();
        meanwhile();
        let service = registered.recv_timeout(PATIENCE).expect("an item to register");
        let proxy = |path: &str, interface: &'static str| -> zbus::Result<Proxy<'static>> {
            let proxy = proxy::Builder::new(&bus).cache_properties(CacheProperties::No);
            proxy.destination(service.clone())?.path(path.to_owned())?.interface(interface)?.build()
        };
        let item = proxy("/StatusNotifierItem", "org.kde.StatusNotifierItem").unwrap();
        let menu: OwnedObjectPath = item.get_property("Menu").unwrap();
        let menu = proxy(menu.as_str(), "com.canonical.dbusmenu").unwrap();
        Self { bus, item, menu }
    }

    pub(crate) fn quit(self) {
        self.bus.release_name("org.kde.StatusNotifierWatcher").unwrap();
    }

    pub(crate) fn icon(&self) -> Vec<(i32, i32, Vec<u8>)> {
        self.item.get_property("IconPixmap").unwrap()
    }

    /// Top to bottom, submenus opened, with `✓ ` before whatever is checked.
    pub(crate) fn labels(&self) -> Vec<String> {
        self.entries().into_iter().map(|(_, label)| label).collect()
    }

    /// Waits for an entry whose label begins so.
    pub(crate) fn entry(&self, label: &str) -> (i32, String) {
        eventually(label, || self.entries().into_iter().find(|(_, it)| it.starts_with(label)))
    }

    pub(crate) fn click(&self, label: &str) {
        let event = (self.entry(label).0, "clicked", Value::from(0), 0_u32);
        self.menu.call_noreply("Event", &event).unwrap();
    }

    fn entries(&self) -> Vec<(i32, String)> {
        let everything = (0, -1, Vec::<String>::new());
        let (_revision, root): (u32, Layout) = self.menu.call("GetLayout", &everything).unwrap();
        flattened(root)
    }
}

fn flattened((id, properties, children): Layout) -> Vec<(i32, String)> {
    let is_checked = properties.get("toggle-state").is_some_and(|state| **state == Value::I32(1));
    let mark = if is_checked { "✓ " } else { "" };
    let label = properties.get("label").map(|label| label.downcast_ref::<&str>().unwrap());
    let below = children.into_iter().flat_map(|child| flattened(child.try_into().unwrap()));
    label.map(|label| (id, format!("{mark}{label}"))).into_iter().chain(below).collect()
}
