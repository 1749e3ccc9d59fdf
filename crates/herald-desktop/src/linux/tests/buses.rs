//! Stand-ins for the desktop's services, on a real bus.

use std::collections::HashMap;
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use nix::sys::signal::Signal;
use zbus::blocking::{Connection, connection};
use zbus::object_server::Interface;
use zbus::zvariant::Value;

use super::{IDLE, LATE, LOCKED, PRESENT, Post};
use crate::platform::SessionAttention;
use crate::platform::bus::PROPERTIES;
use crate::rig::{PATIENCE, Rig, eventually, signal};

/// An X server to be woken on, and one bus. The other bus is missing.
struct Desk {
    rig: Rig,
    daemon: u32,
}

impl Desk {
    fn start() -> Self {
        let mut rig = Rig::new();
        rig.start_xvfb();
        let mut desk = Self { rig, daemon: 0 };
        let address = desk.address("bus");
        desk.daemon =
            desk.rig.start(&format!("dbus-daemon --session --nofork --address {address}"));
        eventually("the bus", || UnixStream::connect(desk.rig.path("bus")).is_ok());
        desk
    }

    fn address(&self, name: &str) -> String {
        format!("unix:path={}", self.rig.path(name).display())
    }

    fn watch(&self, session: &str, system: &str) -> Post {
        let mut post = Post::on_x11(&self.rig);
        let [session, system] = [session, system].map(|name| self.address(name).parse());
        post.lookout.listen_to(SessionAttention::on(session, system, post.display.waker()));
        post
    }

    fn serve(&self, name: &str, path: &str, object: impl Interface) -> Connection {
        let builder = connection::Builder::address(&*self.address("bus")).unwrap();
        builder.serve_at(path, object).unwrap().name(name).unwrap().build().unwrap()
    }
}

struct ActiveSaver;

#[zbus::interface(name = "org.gnome.ScreenSaver")]
impl ActiveSaver {
    fn get_active(&self) -> bool {
        true
    }
}

#[test]
fn a_screen_saver_locks_until_it_says_otherwise_or_it_or_the_bus_is_gone() {
    let desk = Desk::start();
    let gnome = desk.serve("org.gnome.ScreenSaver", "/org/gnome/ScreenSaver", ActiveSaver);
    let mut post = desk.watch("bus", "missing");
    assert_eq!(post.next(), LOCKED);
    gnome.close().unwrap();
    assert_eq!(post.next(), PRESENT);

    let name = "org.freedesktop.ScreenSaver";
    let kde = desk.serve(name, "/ScreenSaver", ActiveSaver);
    for (is_active, expected) in [(true, LOCKED), (false, PRESENT), (true, LOCKED)] {
        kde.emit_signal(None::<&str>, "/ScreenSaver", name, "ActiveChanged", &is_active).unwrap();
        assert_eq!(post.next(), expected);
    }
    signal(desk.daemon, Signal::SIGKILL);
    assert_eq!(post.next(), PRESENT);
}

#[test]
fn a_service_that_never_answers_does_not_hide_the_others() {
    let desk = Desk::start();
    let mute = connection::Builder::address(&*desk.address("bus")).unwrap().build().unwrap();
    mute.request_name("org.freedesktop.ScreenSaver").unwrap();
    let _gnome = desk.serve("org.gnome.ScreenSaver", "/org/gnome/ScreenSaver", ActiveSaver);
    assert_eq!(desk.watch("bus", "missing").next(), LOCKED);
}

struct Session(bool);

#[zbus::interface(name = "org.freedesktop.login1.Session")]
impl Session {
    #[zbus(property)]
    fn locked_hint(&self) -> bool {
        self.0
    }
}

#[test]
fn logind_is_asked_again_when_a_session_changes() {
    let desk = Desk::start();
    let (auto, real) =
        ("/org/freedesktop/login1/session/auto", "/org/freedesktop/login1/session/_32");
    let logind = desk.serve("org.freedesktop.login1", auto, Session(true));
    let mut post = desk.watch("missing", "bus");
    assert_eq!(post.next(), LOCKED);
    for (is_locked, expected) in [(false, PRESENT), (true, LOCKED)] {
        logind.object_server().interface::<_, Session>(auto).unwrap().get_mut().0 = is_locked;
        let changed = HashMap::from([("LockedHint", Value::from(is_locked))]);
        let body = (Session::name(), changed, Vec::<&str>::new());
        logind.emit_signal(None::<&str>, real, PROPERTIES, "PropertiesChanged", &body).unwrap();
        assert_eq!(post.next(), expected);
    }
}

/// The person has been idle for a minute.
struct IdleMonitor {
    limits: Sender<u64>,
}

const IDLE_WATCH: u32 = 1;
const ACTIVE_WATCH: u32 = 2;

#[zbus::interface(name = "org.gnome.Mutter.IdleMonitor")]
impl IdleMonitor {
    fn add_idle_watch(&self, interval: u64) -> u32 {
        self.limits.send(interval).unwrap();
        IDLE_WATCH
    }

    fn add_user_active_watch(&self) -> u32 {
        ACTIVE_WATCH
    }

    fn get_idletime(&self) -> u64 {
        60_000
    }

    fn remove_watch(&self, _id: u32) {}
}

#[test]
fn gnome_tells_of_idleness_by_the_limit_of_the_moment() {
    let desk = Desk::start();
    let (name, path) = ("org.gnome.Mutter.IdleMonitor", "/org/gnome/Mutter/IdleMonitor/Core");
    let (limits, asked) = mpsc::channel();
    let mutter = desk.serve(name, path, IdleMonitor { limits });
    let fire = |watch: u32| mutter.emit_signal(None::<&str>, path, name, "WatchFired", &watch);
    let mut post = desk.watch("bus", "missing");
    // Longer than the X server will have been idle for.
    post.idle_after = Some(Duration::from_secs(50));
    post.watch();
    assert_eq!(asked.recv_timeout(PATIENCE), Ok(50_000));

    for (watch, expected) in [(IDLE_WATCH, IDLE), (ACTIVE_WATCH, PRESENT), (IDLE_WATCH, IDLE)] {
        fire(watch).unwrap();
        assert_eq!(post.next(), expected);
    }
    post.idle_after = LATE;
    assert_eq!(post.next(), PRESENT);
    assert_eq!(asked.recv_timeout(PATIENCE), Ok(3_600_000));
}
