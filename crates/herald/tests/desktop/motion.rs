//! Animations move on a real display, unless the person has asked for less motion.

use std::collections::HashMap;
use std::fs;

use serde_json::{Value, json};
use zbus::zvariant::OwnedValue;

use crate::rig::{Bus, Desk, Session, Xvfb, start};
use crate::support::{Herald, eventually};

const TICK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/gallery/tick.lottie.json");

fn show(desk: &Desk<impl Session>, component: Value) {
    let cells = json!([{"row": 0, "col": 0, "component": component}]);
    desk.put(
        "/v1/templates",
        json!({"app": "tests", "name": "moving", "grid": {}, "cells": cells}),
    );
    desk.notify(json!({"template": "moving", "persistent": true}));
}

fn pulsing_bell() -> Value {
    let effect = json!({"kind": "pulse", "trigger": "repeating"});
    json!({"type": "issuerIcon", "size": 48, "symbol": {"name": "bell.fill", "effect": effect}})
}

/// More looks than a banner that merely appears could have.
fn wait_for_motion(desk: &Desk<impl Session>) {
    let mut looks = Vec::new();
    eventually("the banner to move", || {
        let look = desk.session.photograph();
        looks.extend((!looks.contains(&look)).then_some(look));
        (looks.len() > 4).then_some(())
    });
}

fn wait_for_stillness(desk: &Desk<impl Session>) {
    eventually("the banner to stand still", || {
        let first = desk.session.photograph();
        (0..6).all(|_| desk.session.photograph() == first).then_some(())
    });
}

fn a_symbol_pulses(desk: Desk<impl Session>) {
    show(&desk, pulsing_bell());
    wait_for_motion(&desk);
}

on_both_displays!(a_symbol_pulses);

#[test]
fn a_lottie_file_plays_until_xsettings_turns_animations_off() {
    let desk = Desk::on(Xvfb::bare(None));
    show(&desk, json!({"type": "lottie", "path": TICK, "height": 48}));
    wait_for_motion(&desk);

    fs::write(desk.session.folder().join(".xsettingsd"), "Gtk/EnableAnimations 0\n").unwrap();
    let _manager = start(&mut desk.session.command("xsettingsd"));
    wait_for_stillness(&desk);
}

struct Portal {
    namespace: &'static str,
    key: &'static str,
    value: OwnedValue,
}

#[zbus::interface(name = "org.freedesktop.portal.Settings")]
impl Portal {
    fn read_all(&self, namespaces: Vec<String>) -> HashMap<String, HashMap<String, OwnedValue>> {
        let own = namespaces.into_iter().filter(|namespace| namespace == self.namespace);
        own.map(|namespace| (namespace, [(self.key.into(), self.value.clone())].into())).collect()
    }
}

#[test]
fn motion_follows_either_setting_of_the_portal() {
    let mut herald = Herald::new();
    let bus = Bus::start_for(&mut herald);
    let desk = Desk::with(herald, Xvfb::bare(None));
    show(&desk, pulsing_bell());
    for (namespace, key, value) in [
        ("org.freedesktop.appearance", "reduced-motion", 1_u32.into()),
        ("org.gnome.desktop.interface", "enable-animations", false.into()),
    ] {
        wait_for_motion(&desk);
        let portal = bus
            .connection()
            .serve_at("/org/freedesktop/portal/desktop", Portal { namespace, key, value })
            .and_then(|bus| bus.name("org.freedesktop.portal.Desktop")?.build())
            .unwrap();
        wait_for_stillness(&desk);
        portal.close().unwrap();
    }
}
