use std::sync::mpsc;
use std::thread;

use serde_json::json;
use zbus::blocking::Proxy;

use crate::panel::Panel;
use crate::put;
use crate::support::bus::Bus;
use crate::support::{Herald, PATIENCE, eventually};

fn desktop() -> (Herald, Panel, Bus) {
    let mut herald = Herald::new();
    // Five and a half hours ahead of UTC.
    herald.set_env("TZ", "IST-5:30");
    herald.record_opened_links();
    let bus = Bus::start_for(&mut herald);
    let panel = Panel::start(&bus, || herald.start());
    (herald, panel, bus)
}

fn notify(herald: &Herald, id: &str) {
    herald.post("/v1/notify", json!({"app": "ci", "id": id, "title": "Built"}));
}

/// A panel draws again only when it is told to.
fn expect_signal(proxy: &Proxy<'static>, name: &'static str, cause: impl FnOnce()) {
    let mut signals = proxy.receive_signal(name).unwrap();
    let (sender, received) = mpsc::channel();
    thread::spawn(move || _ = sender.send(signals.next()));
    cause();
    received.recv_timeout(PATIENCE).ok().flatten().expect(name);
}

#[test]
fn the_menu_lists_what_can_be_done() {
    let (_herald, panel, _bus) = desktop();
    let expected = [
        "No unread notifications",
        "Open Herald",
        "Compose…",
        "Design Template…",
        "History",
        "Mute Sounds",
        "Quiet for 1 Hour",
        "Stack Notifications",
        "By App",
        "By Issuer",
        "✓ By Sender",
        "Never",
        "Dismiss All",
        "Settings…",
        "Quit Herald",
    ];
    assert_eq!(panel.labels(), expected);
}

#[test]
fn each_page_opens_with_a_link_that_signs_in() {
    let (herald, panel, _bus) = desktop();
    let pages = [
        ("Open Herald", "now"),
        ("Compose", "send"),
        ("Design Template", "designer"),
        ("History", "history"),
        ("Settings", "settings"),
    ];
    for (index, (label, page)) in pages.into_iter().enumerate() {
        panel.click(label);
        let link = herald.opened_link(index);
        assert!(link.starts_with(&format!("http://127.0.0.1:{}/ui/{page}#", herald.port())));
        herald.api().signing_in(&link).ok();
    }
}

#[test]
fn the_count_follows_what_is_unread_until_all_is_dismissed() {
    let (herald, panel, _bus) = desktop();
    let plain = panel.icon();
    assert!(plain.iter().all(|(width, height, pixels)| pixels.len() as i32 == width * height * 4));
    expect_signal(&panel.item, "NewIcon", || notify(&herald, "first"));
    assert_ne!(panel.icon(), plain);
    expect_signal(&panel.menu, "ItemsPropertiesUpdated", || notify(&herald, "second"));
    panel.entry("2 unread");

    panel.click("Dismiss All");
    panel.entry("No unread");
    eventually("the plain bell", || (panel.icon() == plain).then_some(()));
    eventually("the record", || herald.record("first")["dismissedAt"].as_str().map(drop));
}

#[test]
fn mute_and_stacking_are_the_settings_of_those_names() {
    let (herald, panel, _bus) = desktop();
    let becomes = |key: &str, value| {
        eventually(key, || (herald.get("/v1/settings")["settings"][key] == value).then_some(()));
    };
    let bright = panel.icon();
    expect_signal(&panel.item, "NewIcon", || panel.click("Mute Sounds"));
    becomes("muteAllSounds", json!(true));
    assert_ne!(panel.icon(), bright);
    panel.click("✓ Mute Sounds");
    becomes("muteAllSounds", json!(false));

    for (label, level) in [
        ("By App", "byApp"),
        ("By Issuer", "byIssuer"),
        ("By Sender", "bySender"),
        ("Never", "never"),
    ] {
        panel.click(label);
        becomes("stacking", json!(level));
        panel.entry(&format!("✓ {label}"));
    }
    put(&herald, "/v1/settings", json!({"stacking": "byApp"}));
    panel.entry("✓ By App");
}

#[test]
fn an_hour_of_quiet_shows_its_local_end_and_can_be_ended() {
    let (herald, panel, _bus) = desktop();
    let status = || herald.get("/v1/settings/quiet-hours")["status"].clone();
    expect_signal(&panel.menu, "LayoutUpdated", || panel.click("Quiet for 1 Hour"));
    let until = eventually("the silence", || status()["until"].as_str().map(str::to_owned));
    assert_eq!((&status()["sounds"], &status()["banners"]), (&json!(true), &json!(false)));

    let local = herald.command("date").args(["-d", &until, "+Quiet until %H:%M"]).output().unwrap();
    assert_eq!(panel.entry("Quiet").1, String::from_utf8_lossy(&local.stdout).trim());

    panel.click("Resume Now");
    panel.entry("Quiet for 1 Hour");
    eventually("the silence to end", || (status()["active"] == false).then_some(()));
}

#[test]
fn quit_stops_the_daemon_cleanly() {
    let (mut herald, panel, _bus) = desktop();
    let process = format!("/proc/{}/stat", herald.daemon().pid().as_raw_nonzero());
    panel.click("Quit");
    let is_zombie = || std::fs::read_to_string(&process).unwrap().contains(") Z ");
    eventually("the daemon to exit", || is_zombie().then_some(()));
    assert!(herald.stop().success());
}

#[test]
fn a_panel_may_start_late_and_restart_and_the_bus_may_end() {
    let mut herald = Herald::new();
    let bus = Bus::start_for(&mut herald);
    herald.start();
    notify(&herald, "first");
    for _ in 0..2 {
        let panel = Panel::start(&bus, || ());
        panel.entry("1 unread");
        panel.quit();
    }
    drop(bus);
    notify(&herald, "second");
    assert!(herald.stop().success());
    assert!(!herald.log().contains("panicked"));
}

#[test]
fn the_tray_returns_with_its_bus_and_is_up_to_date() {
    let (mut herald, _, bus) = desktop();
    drop(bus);
    eventually("the warning", || herald.log().contains("lost the session bus").then_some(()));
    notify(&herald, "meanwhile");
    let bus = Bus::start_for(&mut herald);
    let panel = Panel::start(&bus, || ());
    panel.entry("1 unread");
    notify(&herald, "afterwards");
    panel.entry("2 unread");
    panel.click("Dismiss");
    eventually("the press", || herald.unread().is_empty().then_some(()));
}

#[test]
fn agents_head_the_menu_those_waiting_first() {
    let (herald, panel, _bus) = desktop();
    put(&herald, "/v1/sessions/a", json!({"client": "codex", "project": "api"}));
    let waiting =
        json!({"client": "claude-code", "project": "my_shop", "host": "box", "state": "waiting"});
    put(&herald, "/v1/sessions/b", waiting);
    panel.entry("my__shop");
    assert_eq!(
        panel.labels()[..2],
        ["my__shop @ box · Claude Code: waiting", "api · Codex: working"]
    );
    eventually("the tooltip", || {
        let tooltip: zbus::zvariant::OwnedValue = panel.item.get_property("ToolTip").unwrap();
        tooltip.to_string().contains("1 agent is waiting").then_some(())
    });
}
