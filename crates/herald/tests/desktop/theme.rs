//! Light or dark with the system.

use std::fs;

use rustix::process::{Signal, kill_process};
use serde_json::json;
use zbus::zvariant::Value;

use crate::rig::{Bus, Desk, Session, Xvfb, center, start};
use crate::support::{Herald, eventually};

const PORTAL_PATH: &str = "/org/freedesktop/portal/desktop";

#[track_caller]
fn wait_for_theme(desk: &Desk<Xvfb>, theme: &str) {
    let frame = desk.newest_banner().frame;
    eventually(theme, || {
        let seen = match desk.session.color_at((center(frame).0, frame.y + 4)) {
            [0, 0, 0] => "none",
            [..128, ..] => "dark",
            _ => "light",
        };
        (seen == theme).then_some(())
    });
}

#[test]
fn the_theme_follows_xsettings() {
    let desk = Desk::on(Xvfb::bare(None));
    desk.notify(json!({}));
    wait_for_theme(&desk, "light");

    let settings = desk.session.folder().join(".xsettingsd");
    fs::write(&settings, "Xft/Hinting 1\nNet/ThemeName \"Adwaita-dark\"\n").unwrap();
    let manager = start(&mut desk.session.command("xsettingsd"));
    wait_for_theme(&desk, "dark");

    fs::write(&settings, "Net/ThemeName \"Adwaita\"\n").unwrap();
    kill_process(manager.pid(), Signal::HUP).unwrap();
    wait_for_theme(&desk, "light");
}

struct Portal {
    color_scheme: u32,
}

#[zbus::interface(name = "org.freedesktop.portal.Settings")]
impl Portal {
    /// The real portal wraps the value twice, too.
    fn read(&self, namespace: &str, key: &str) -> Value<'static> {
        assert_eq!((namespace, key), ("org.freedesktop.appearance", "color-scheme"));
        Value::Value(Box::new(self.color_scheme.into()))
    }
}

#[test]
fn the_theme_follows_a_portal_that_starts_late() {
    let mut herald = Herald::new();
    let bus = Bus::start_for(&mut herald);
    let desk = Desk::with(herald, Xvfb::bare(None));
    desk.notify(json!({}));
    wait_for_theme(&desk, "light");

    let portal = bus
        .connection()
        .serve_at(PORTAL_PATH, Portal { color_scheme: 1 })
        .and_then(|bus| bus.name("org.freedesktop.portal.Desktop")?.build())
        .unwrap();
    wait_for_theme(&desk, "dark");

    let settings = portal.object_server().interface::<_, Portal>(PORTAL_PATH).unwrap();
    settings.get_mut().color_scheme = 0;
    let change = ("org.freedesktop.appearance", "color-scheme", Value::U32(0));
    let interface = "org.freedesktop.portal.Settings";
    portal.emit_signal(None::<&str>, PORTAL_PATH, interface, "SettingChanged", &change).unwrap();
    wait_for_theme(&desk, "light");
}

#[test]
fn the_theme_is_followed_again_on_a_bus_that_comes_back() {
    let serve = |bus: &Bus, color_scheme| {
        let portal = bus.connection().serve_at(PORTAL_PATH, Portal { color_scheme }).unwrap();
        portal.name("org.freedesktop.portal.Desktop").unwrap().build().unwrap()
    };
    let mut herald = Herald::new();
    let bus = Bus::start_for(&mut herald);
    let _dark = serve(&bus, 1);
    let mut desk = Desk::with(herald, Xvfb::bare(None));
    desk.notify(json!({}));
    wait_for_theme(&desk, "dark");

    drop(bus);
    let bus = Bus::start_for(&mut desk.herald);
    let _light = serve(&bus, 2);
    wait_for_theme(&desk, "light");
}

#[test]
fn variables_override_theme_and_scale() {
    let mut herald = Herald::new();
    herald.set_env("GTK_THEME", "Adwaita");
    herald.set_env("HERALD_THEME", "dark");
    herald.set_env("HERALD_SCALE", "1.5");
    let desk = Desk::with(herald, Xvfb::bare(None));
    assert_eq!(desk.notify(json!({})).frame.y, 18);
    wait_for_theme(&desk, "dark");
}
