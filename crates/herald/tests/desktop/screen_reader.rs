//! Hearing and working banners with no eyes and no pointer.

use std::time::Duration;
use std::{fs, thread};

use serde_json::json;
use zbus::blocking::fdo::DBusProxy;

use crate::rig::{Bus, Desk, Reader, Session, Sway, Xvfb};
use crate::support::{Herald, eventually};

fn desk_on<S: Session>(session: S) -> (Desk<S>, Bus) {
    let mut herald = Herald::new();
    let bus = Bus::start_for(&mut herald);
    (Desk::with(herald, session), bus)
}

#[test]
fn a_question_is_announced_and_answered() {
    let (desk, bus) = desk_on(Sway::start());
    let reader = Reader::start(&bus);
    let question =
        desk.ask(json!({"title": "Deploy?", "body": "To `staging`", "choices": ["Yes", "No"]}));
    assert_eq!(reader.next_announcement(), "tests\nDeploy?\nquestion\nTo staging");

    reader.set_text("Or type an answer…", "after lunch");
    reader.press("No");
    let answer = desk.answer(&question);
    assert_eq!((&answer["choices"], &answer["text"]), (&json!(["No"]), &json!("after lunch")));
}

#[test]
fn a_stack_is_opened_snoozed_from_and_dismissed() {
    let (desk, bus) = desk_on(Xvfb::bare(None));
    desk.notify(json!({"id": "0"}));
    // Turned on with a banner up, which is no news by then.
    let reader = Reader::start(&bus);
    for id in ["1", "2", "3"] {
        desk.notify(json!({"id": id, "title": id, "snooze": true}));
        assert_eq!(reader.next_announcement(), format!("tests\n{id}"));
    }

    reader.press("Show all 4");
    reader.wait_for("Stack of 4 notifications");
    reader.press("Snooze");
    reader.press("1 hour");
    reader.wait_for("Stack of 3 notifications");
    assert!(desk.herald.record("3")["snoozedUntil"].is_string());
    reader.press("Dismiss");
    desk.wait_for_ids(&["1", "0"]);
    reader.press("Collapse");
    reader.press("Show all 2");
    reader.press("Dismiss all");
    desk.wait_for_banners(0);

    desk.notify(json!({"title": "Next"}));
    assert_eq!(reader.next_announcement(), "tests\nNext");
}

#[test]
fn nothing_is_started_unasked_and_nothing_wakes_either_way() {
    let (desk, bus) = desk_on(Xvfb::bare(None));
    desk.notify(json!({}));
    wait_for_stillness(&desk.herald);
    let names = DBusProxy::new(&bus.connection().build().unwrap()).unwrap().list_names().unwrap();
    assert!(names.iter().all(|name| !name.contains("a11y")), "{names:?}");

    let _reader = Reader::start(&bus);
    wait_for_stillness(&desk.herald);
}

fn wait_for_stillness(herald: &Herald) {
    let tasks = format!("/proc/{}/task", herald.daemon().pid().as_raw_nonzero());
    let switches = || -> Vec<String> {
        let statuses =
            fs::read_dir(&tasks).unwrap().map(|task| task.unwrap().path().join("status"));
        let statuses: String = statuses.filter_map(|path| fs::read_to_string(path).ok()).collect();
        statuses.lines().filter(|it| it.starts_with("voluntary_ctxt")).map(Into::into).collect()
    };
    eventually("two seconds in which no thread wakes", || {
        let before = switches();
        thread::sleep(Duration::from_secs(2));
        (!before.is_empty() && switches() == before).then_some(())
    });
}
