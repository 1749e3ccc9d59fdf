//! Herald as `org.freedesktop.Notifications`, on a bus of the test's own.

use std::fs;

use serde_json::{Value, json};
use zbus::fdo::RequestNameFlags;
use zbus::zvariant::Value as Hint;

use crate::rig::{Bus, Desk, Notice, Notifier, Session, Xvfb};
use crate::support::{Herald, eventually, repository};

/// With no display.
fn serving() -> (Herald, Notifier, Bus) {
    let mut herald = Herald::new();
    let bus = Bus::start_for(&mut herald);
    herald.start();
    assert_eq!(herald.switch_server(true), None);
    (herald, Notifier::on(&bus), bus)
}

fn chat(summary: &str) -> Notice<'_> {
    Notice { app: "Chat", summary, ..Notice::default() }
}

fn hinting<'a>(name: &'a str, hint: impl Into<Hint<'a>>) -> Notice<'a> {
    Notice { hints: vec![(name, hint.into())], ..chat("Hello") }
}

fn titles(herald: &Herald) -> Value {
    let history = herald.get("/v1/history?limit=1000");
    history["items"].as_array().unwrap().iter().map(|it| it["fields"]["title"].clone()).collect()
}

#[test]
fn the_setting_takes_and_frees_the_name_at_once() {
    let (herald, program, bus) = serving();
    let (name, _, _, version): (String, String, String, String) =
        program.server.call("GetServerInformation", &()).unwrap();
    assert_eq!([name, version], ["Herald", "1.2"]);
    let id = program.notify(chat("Hello"));
    assert_eq!(herald.unread()[0]["subtitle"], "Chat");
    let impostor = json!({"app": "desktop.chat", "id": id.to_string(), "title": "Lunch"});
    assert_eq!(herald.api().post("/v1/notify", impostor).status, 409);
    assert_eq!(herald.switch_server(false), None);
    assert!(herald.unread().is_empty(), "no button outlives its server");
    assert!(!bus.has_a_notification_server());
    assert_eq!(program.next_signal(), format!("NotificationClosed {id} 4"));
    herald.switch_server(true);
    assert!(program.notify(chat("Again")) > id);
}

#[test]
fn not_even_a_server_that_would_give_way_is_replaced() {
    let (herald, _, bus) = serving();
    herald.switch_server(false);
    let other = bus.connection().build().unwrap();
    let gives_way = RequestNameFlags::AllowReplacement.into();
    other.request_name_with_flags("org.freedesktop.Notifications", gives_way).unwrap();
    assert!(herald.switch_server(true).unwrap().contains("is the notification server"));
}

#[test]
fn a_missing_or_lost_bus_costs_only_this() {
    let (mut herald, _, bus) = serving();
    let problem =
        |herald: &Herald| herald.get("/v1/settings")["desktopNotificationsProblem"].to_string();
    drop(bus);
    assert!(problem(&herald).contains("has lost the session bus"));
    herald.stop();
    herald.start();
    assert!(problem(&herald).contains("cannot reach the session bus"));
    herald.post("/v1/notify", json!({"app": "ci", "title": "Still here"}));

    let bus = Bus::start_for(&mut herald);
    assert_eq!(herald.switch_server(true), None);
    assert!(bus.has_a_notification_server());
}

#[test]
fn a_bus_that_comes_back_or_starts_late_is_served_unasked() {
    let (mut herald, _, mut bus) = serving();
    for is_restarted in [false, true] {
        drop(bus);
        if is_restarted {
            herald.stop();
            herald.start();
        }
        let problem = herald.get("/v1/settings")["desktopNotificationsProblem"].to_string();
        assert!(problem.contains("session bus") && problem.contains("keeps trying"), "{problem}");
        bus = Bus::start_for(&mut herald);
        eventually("the server", || bus.has_a_notification_server().then_some(()));
        Notifier::on(&bus).notify(chat("Back"));
        assert!(herald.get("/v1/settings")["desktopNotificationsProblem"].is_null());
    }
    assert_eq!(titles(&herald), json!(["Back", "Back"]));
}

#[test]
fn each_ending_has_its_reason_and_a_transient_one_leaves_no_record() {
    let (herald, program, _bus) = serving();
    let id = program.notify(Notice { timeout: 1, ..chat("Expires") });
    assert_eq!(program.next_signal(), format!("NotificationClosed {id} 1"));
    let id = program.notify(chat("Dismissed"));
    herald.post("/v1/dismiss", json!({"app": "desktop.chat", "id": id.to_string()}));
    assert_eq!(program.next_signal(), format!("NotificationClosed {id} 2"));
    program.close(id);
    let id = program.notify(hinting("transient", true));
    assert_eq!(titles(&herald)[0], "Hello");
    program.close(id);
    assert_eq!(program.next_signal(), format!("NotificationClosed {id} 3"));
    herald.wait_for_commit();
    assert_eq!(titles(&herald), json!(["Dismissed", "Expires"]));
}

#[test]
fn an_id_or_a_tag_replaces_only_the_programs_own_open_banner() {
    let (herald, program, _bus) = serving();
    let id = program.notify(chat("0"));
    for step in 1..=200 {
        program.notify_without_waiting(Notice { replaces: id, ..chat(&step.to_string()) });
    }
    program.close(id);
    assert_eq!(program.next_signal(), format!("NotificationClosed {id} 3"));
    assert!(titles(&herald) == json!(["200"]) && herald.unread().is_empty());

    let after_closing = program.notify(Notice { replaces: id, ..chat("New") });
    let strangers = program.notify(Notice { app: "Mail", replaces: after_closing, ..chat("Mail") });
    let made_up = [1, 2].map(|_| program.notify(Notice { replaces: u32::MAX, ..chat("Volume") }));
    let tagged = [1, 2].map(|_| program.notify(hinting("x-dunst-stack-tag", "light")));
    assert!([id, after_closing, strangers, made_up[0], tagged[0]].is_sorted_by(|a, b| a < b));
    assert_eq!(titles(&herald), json!(["Hello", "Volume", "Mail", "New", "200"]));
}

#[test]
fn a_restart_keeps_open_banners_and_gives_no_id_twice() {
    let (mut herald, program, bus) = serving();
    let tagged = program.notify(hinting("x-dunst-stack-tag", "light"));
    program.notify(Notice { timeout: 60_000, ..hinting("transient", 1) });
    let erased = program.notify(chat("Erased"));
    herald.api().delete(&format!("/v1/history/item?app=desktop.chat&id={erased}")).ok();
    herald.kill();
    eventually("the name to be free", || (!bus.has_a_notification_server()).then_some(()));
    herald.start();
    assert_eq!(herald.get("/v1/settings")["desktopNotificationsProblem"], Value::Null);
    assert_eq!(program.notify(hinting("x-dunst-stack-tag", "light")), tagged);
    assert!(program.notify(chat("New")) > erased);
    assert_eq!(titles(&herald), json!(["New", "Hello"]));
}

#[test]
fn hints_become_fields_whatever_their_types() {
    let (herald, program, _bus) = serving();
    let sent = |notice| herald.record(&program.notify(notice).to_string())["notification"].take();
    let hints = vec![
        ("desktop-entry", "org.example.Chat".into()),
        ("urgency", 2_u8.into()),
        ("value", 1_i32.into()),
        ("category", "im".into()),
        ("sound-file", "/a/ring.wav".into()),
        ("x-unheard-of", Hint::new(vec![("a", vec![Hint::new(1_u8)])])),
    ];
    let mut critical = sent(Notice { hints, timeout: 5, body: "a <b && *c*", ..chat("<b>") });
    critical["id"].take();
    assert_eq!(
        critical,
        json!({"app": "desktop.org.example.chat", "id": null, "title": "<b>",
               "subtitle": "Chat", "body": "a <b && *c*",
               "priority": "urgent", "persistent": true, "timeout": 0.0, "sound": "/a/ring.wav",
               "metadata": {"plainText": true, "progress": 0.01, "showProgress": true, "category": "im"}})
    );
    assert_eq!(sent(hinting("urgency", 0_u32))["priority"], "low");
    assert_eq!(sent(hinting("value", "250"))["metadata"]["progress"], 1.0);
    assert_eq!(sent(hinting("sound-name", "no-such-sound"))["sound"], "Glass");
    assert_eq!(sent(hinting("suppress-sound", true))["sound"], "none");

    let usual = sent(Notice { timeout: -1, ..chat("") });
    assert_eq!(
        json!([usual["title"], usual["persistent"], usual["timeout"]]),
        json!(["Chat", null, null])
    );
    let app = herald.get("/v1/apps/settings?app=desktop.chat")["apps"][0].take();
    let read = json!([app["appName"], app["settings"]["sound"], app["settings"]["persistent"]]);
    assert_eq!(read, json!(["Chat", "none", false]));
}

#[test]
fn what_is_too_long_or_too_many_is_cut_rather_than_lost() {
    let (herald, program, _bus) = serving();
    let long = "é".repeat(100_000);
    let actions = [["a", &long]; 20].concat();
    let notice = Notice { app: &long, icon: &long, body: &long, actions: &actions, ..chat(&long) };
    let notification = herald.record(&program.notify(notice).to_string())["notification"].take();
    for text in
        [&notification["title"], &notification["body"], &notification["buttons"][7]["label"]]
    {
        assert!(text.as_str().unwrap().ends_with("é…"));
    }
    let ids: Vec<_> =
        (0..70).map(|n| program.notify(Notice { app: &n.to_string(), ..chat("a") })).collect();
    assert_eq!(herald.record(&ids[69].to_string())["app"], "desktop.other");
}

#[test]
fn a_picture_comes_as_pixels_a_file_or_a_name_and_a_bad_one_costs_only_itself() {
    let (herald, program, _bus) = serving();
    let picture = |notice| {
        let record = herald.record(&program.notify(notice).to_string());
        record["imagePath"].as_str().map(|path| image::open(path).unwrap().into_rgb8())
    };
    let pixels = |height| (1, height, 4, false, 8, 3, vec![1_u8, 2, 3, 0, 4, 5, 6]);
    assert_eq!(picture(hinting("image-data", pixels(2))).unwrap().into_raw(), [1, 2, 3, 4, 5, 6]);
    assert_eq!(picture(hinting("image-data", pixels(i32::MAX))), None);
    assert_eq!(picture(hinting("image-data", "no pixels")), None);

    let file = repository().join("docs/images/banners.png");
    let status = herald.home().join(".local/share/icons/hicolor/48x48/status");
    fs::create_dir_all(&status).unwrap();
    fs::copy(&file, status.join("herald-test.png")).unwrap();
    let url = format!("file://{}", file.display());
    assert!(picture(hinting("image-path", url.as_str())).is_some());
    assert!(picture(Notice { icon: "herald-test", ..hinting("image-data", pixels(3)) }).is_some());
    assert_eq!(picture(hinting("image-path", "/no/such/file.png")), None);
}

#[test]
fn a_resident_banner_outlasts_its_actions_and_a_reply_reaches_its_program() {
    let mut herald = Herald::new();
    let bus = Bus::start_for(&mut herald);
    let desk = Desk::with(herald, Xvfb::start());
    desk.herald.switch_server(true);
    let program = Notifier::on(&bus);

    let id = program.notify(Notice { actions: &["next", "Next"], ..hinting("resident", true) });
    for _ in 0..2 {
        desk.click(&desk.banner(&id.to_string()), "next");
        assert_eq!(program.next_signal(), format!("ActionInvoked {id} next"));
    }
    program.notify(Notice { replaces: id, actions: &["inline-reply", ""], ..chat("Lunch?") });
    let banner = desk.banner(&id.to_string());
    desk.click_into(&banner, "reply");
    desk.session.type_text("At noon");
    desk.session.press(&["Return"]);
    assert_eq!(program.next_signal(), format!("NotificationReplied {id} At noon"));
    assert_eq!(program.next_signal(), format!("NotificationClosed {id} 2"));
}
