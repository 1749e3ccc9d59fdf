//! Offers the tray on the session bus, as a StatusNotifierItem with a dbusmenu.

mod dbusmenu;
mod item;

use std::sync::{Arc, Mutex};
use std::{process, thread};

use herald_api::scene::Overview;
use herald_system::locking::lock;
use jiff::ZonedDateTime;
use zbus::blocking::Connection;
use zbus::blocking::fdo::DBusProxy;
use zbus::message::{Flags, Message};

use self::dbusmenu::Menu;
use self::item::Item;
use super::menu::Entry;
use super::{Choose, Overviews, PAUSE, spawn};
use crate::platform::bus;

const WATCHER: &str = "org.kde.StatusNotifierWatcher";

/// The bus that the tray was last offered on.
type Current = Arc<Mutex<Option<Connection>>>;

pub(super) fn start(overviews: Overviews, choose: Choose) {
    spawn("tray", move || serve(overviews, choose));
}

fn serve(overviews: Overviews, choose: Choose) -> zbus::Result<()> {
    let (tray, choose) = (Arc::clone(&overviews.latest), Arc::new(choose));
    let (current, mut unfollowed) = (Current::default(), Some(overviews));
    bus::stay_on(bus::session, |bus| {
        // Held meanwhile, so that a change is either in `first` or shown afterwards.
        let mut offered_on = lock(&current);
        let first = lock(&tray).clone();
        offer(bus, first, Arc::clone(&choose))?;
        *offered_on = Some(bus.clone());
        drop(offered_on);
        if let Some(overviews) = unfollowed.take() {
            let current = Arc::clone(&current);
            spawn("tray-changes", move || follow(overviews, &current));
        }
        stay_registered(bus)?;
        tracing::warn!("lost the session bus; the tray icon returns when that does");
        Ok(())
    })
}

fn offer(bus: &Connection, first: Overview, choose: Arc<Choose>) -> zbus::Result<()> {
    let root = Entry::root(&first, &ZonedDateTime::now());
    bus.object_server().at(dbusmenu::PATH, Menu::new(root, Box::new(move |it| choose(it))))?;
    bus.object_server().at(item::PATH, Item::new(first)).map(drop)
}

fn follow(overviews: Overviews, current: &Current) -> zbus::Result<()> {
    for overview in overviews {
        let bus = lock(current).clone();
        if let Some(bus) = bus {
            // These fail while the bus is gone, and the next one starts from the latest.
            _ = Menu::show(&bus, Entry::root(&overview, &ZonedDateTime::now()));
            _ = Item::show(&bus, overview);
        }
        thread::sleep(PAUSE);
    }
    Ok(())
}

/// At login the panel may start after Herald, and it may restart at any time. Ends when the bus does.
fn stay_registered(bus: &Connection) -> zbus::Result<()> {
    let name = format!("org.kde.StatusNotifierItem-{}-1", process::id());
    bus.request_name(name.as_str())?;
    let register = || {
        // No reply is awaited, since a frozen panel would never send it.
        let call = Message::method_call("/StatusNotifierWatcher", "RegisterStatusNotifierItem")?
            .destination(WATCHER)?
            .interface(WATCHER)?
            .with_flags(Flags::NoReplyExpected)?
            .with_flags(Flags::NoAutoStart)?;
        bus.send(&call.build(&name)?)
    };

    // Listening first leaves no moment in which a watcher could appear unseen.
    let owners = DBusProxy::new(bus)?.receive_name_owner_changed_with_args(&[(0, WATCHER)])?;
    register()?;
    for change in owners {
        if change.args()?.new_owner().is_some() {
            register()?;
        }
    }
    Ok(())
}
