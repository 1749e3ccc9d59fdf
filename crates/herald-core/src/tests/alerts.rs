use herald_api::scene::MenuChoice;
use herald_api::{Held, HeldReason};
use serde_json::{Value, json};

use super::bench::{Bench, delivery};
use crate::Input;

fn heard(bench: &mut Bench, notification: Value) -> Vec<String> {
    bench.played.clear();
    bench.notify(notification);
    bench.played.concat()
}

#[test]
fn a_sound_falls_back_on_the_apps_and_then_on_glass() {
    let mut bench = Bench::default();
    let mut sounds = |app: Value, sound: &str| {
        bench.set_app(json!({"app": "ci", "sound": app}));
        heard(
            &mut bench,
            json!({"app": "ci", "id": format!("{app}{sound}"), "title": "t", "sound": sound}),
        )
    };
    assert_eq!(sounds(json!("Ping"), "/a.wav"), ["/a.wav", "Ping", "Glass"]);
    assert_eq!(sounds(json!("Ping"), "Default"), ["Ping", "Glass"]);
    assert_eq!(sounds(json!("Ping"), "None"), [""; 0]);
    assert_eq!(sounds(json!("none"), "Hero"), ["Hero"]);
    assert_eq!(sounds(json!("none"), ""), [""; 0]);
    assert_eq!(
        heard(&mut bench, json!({"app": "agent.codex", "id": "a", "title": "t"}))[0],
        "Tink"
    );
}

#[test]
fn progress_does_not_chime_but_news_and_a_reshow_do() {
    let mut bench = Bench::default();
    let report = |step: &str, done| json!({"app": "ci", "id": "a", "title": "t", "step": step, "n": {"done": done}});
    let chimes = [report("build", 1), report("build", 2), report("test", 2)]
        .map(|report| !heard(&mut bench, report).is_empty());
    assert_eq!(chimes, [true, false, true]);
    let mut again = delivery(report("test", 2));
    again.is_reshown = true;
    assert!(bench.apply(Input::Deliver(again)).unwrap().has_sounded);
}

#[test]
fn urgency_breaks_quiet_hours_only_with_leave_and_never_breaks_mute() {
    let mut bench = Bench::default();
    let urgent = |id| json!({"app": "ci", "id": id, "title": "t", "priority": "URGENT"});
    bench.set_quiet(json!({"adHoc": {"minutes": 30, "banners": true}}));
    assert_eq!(bench.notify(urgent("a")).banner, Some(HeldReason::QuietHours));
    bench.set_app(json!({"app": "ci", "urgentBreaksQuiet": true}));
    assert_eq!((bench.notify(urgent("b")), bench.played.len()), (Held::default(), 1));
    bench.apply(Input::Chose(MenuChoice::Mute(true))).unwrap();
    let held = bench.notify(urgent("c"));
    assert_eq!((held.banner, held.sound), (None, Some(HeldReason::Muted)));
}

#[test]
fn a_muted_app_is_heard_and_stays_unread_and_its_questions_show() {
    let mut bench = Bench::default();
    bench.set_app(json!({"app": "ci", "muteBanners": true, "timeout": 1}));
    let held = bench.notify(json!({"app": "ci", "id": "a", "title": "t"}));
    assert_eq!((held, bench.played.len()), (Held::banner(HeldReason::Muted), 1));
    bench.ask(json!({"app": "ci", "title": "t"}));
    bench.notify(
        json!({"app": "ci", "id": "asks", "title": "t", "status": "question", "timeout": 0}),
    );
    bench.wait(60.0);
    bench.restart();
    assert_eq!((bench.overflow(), bench.center.scene().overview.unread), (0, 3));
    bench.apply(Input::Clear).unwrap();
    assert_eq!(bench.shown(), ["asks", "q1"]);
}
