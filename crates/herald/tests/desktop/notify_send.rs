//! The real `notify-send`, on a bus of the test's own, with real clicks.

use std::process::Stdio;

use serde_json::json;

use crate::rig::{Bus, Desk, Session, Xvfb, center, control, printed_by, run, start};
use crate::support::{Herald, Process, eventually};

fn desk() -> (Desk<Xvfb>, Bus) {
    let mut herald = Herald::new();
    let bus = Bus::start_for(&mut herald);
    (Desk::with(herald, Xvfb::start()), bus)
}

fn notify_send(herald: &Herald, arguments: &[&str]) -> Process {
    let mut command = herald.command("notify-send");
    Process::spawn(command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()))
}

#[test]
fn a_waiting_notify_send_prints_the_action_that_was_clicked() {
    let (desk, _bus) = desk();
    assert_eq!(desk.herald.switch_server(true), None);
    let asking = ["--wait", "-t", "0", "-A", "default=Show", "-A", "a=Go", "-A", "b=Go", "Deploy?"];

    let waiting = notify_send(&desk.herald, &asking);
    let banner = desk.newest_banner();
    assert!(banner.app.as_str() == "desktop.notify-send" && control(&banner, "show").is_none());
    desk.click(&banner, "go-2");
    assert_eq!(printed_by(waiting), "b\n");
    desk.wait_for_banners(0);

    let waiting = notify_send(&desk.herald, &asking);
    let frame = desk.newest_banner().frame;
    desk.click_at((center(frame).0, frame.y + 20));
    assert_eq!(printed_by(waiting), "default\n");
    desk.wait_for_banners(0);

    let waiting = notify_send(&desk.herald, &asking);
    desk.click(&desk.newest_banner(), "dismiss");
    assert_eq!(printed_by(waiting), "");
}

#[test]
fn a_running_server_keeps_its_name_until_it_ends() {
    let (desk, bus) = desk();
    let herald = &desk.herald;
    let dunst = start(&mut herald.command("dunst"));
    // A call any earlier would have the bus start a server of its own.
    eventually("dunst", || bus.has_a_notification_server().then_some(()));
    let verdict = || {
        let report = herald.run(&["doctor", "--json"]).stdout;
        let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
        let check =
            report["checks"].as_array().unwrap().iter().find(|it| it["name"] == "notify-send");
        check.map(|it| json!([it["verdict"], it["detail"]]))
    };
    assert_eq!(verdict(), None);

    herald.switch_server(true);
    let problem = "dunst is the notification server. Stop it, and Herald takes over";
    assert_eq!(verdict().unwrap(), json!(["warning", problem]));
    run(herald.command("notify-send").arg("For dunst"));
    assert!(herald.unread().is_empty());

    drop(dunst);
    eventually("Herald to take over", || (verdict()?[0] == "ok").then_some(()));
    run(herald.command("notify-send").arg("For Herald"));
    assert_eq!(herald.unread()[0]["title"], "For Herald");
}
