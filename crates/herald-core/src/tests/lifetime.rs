use herald_api::DismissAll;
use serde_json::json;

use super::bench::Bench;
use crate::Input;

fn timed(seconds: u32) -> Bench {
    let mut bench = Bench::default();
    bench.notify(json!({"app": "ci", "id": "a", "title": "t", "timeout": seconds}));
    bench
}

#[track_caller]
fn assert_closes_in(bench: &mut Bench, seconds: f64) {
    bench.wait(seconds - 0.25);
    assert_eq!(bench.shown(), ["a"]);
    bench.wait(0.25);
    assert_eq!(bench.record("a").action_used.as_deref(), Some("timeout"));
}

#[test]
fn timeout_and_persistent_decide_the_lifetime() {
    for (timeout, persistent, lifetime) in [
        (json!(2.5), json!(true), Some(2.5)),
        (json!(0), json!(false), Some(8.0)),
        (json!(-1), json!(null), None),
        (json!(null), json!(null), None),
        (json!(1e300), json!(null), Some(1e9)),
    ] {
        let mut bench = Bench::default();
        bench.notify(json!({"app": "ci", "id": "a", "title": "t", "timeout": timeout, "persistent": persistent}));
        match lifetime {
            Some(seconds) => assert_closes_in(&mut bench, seconds),
            None => assert_eq!(bench.center.next_deadline(&bench.now()), None),
        }
    }
}

#[test]
fn hovering_pauses_the_countdown() {
    let mut bench = timed(10);
    bench.wait(7.0);
    bench.apply(Input::Hovered(Some(bench.card("a").slot))).unwrap();
    bench.wait(60.0);
    bench.apply(Input::Hovered(None)).unwrap();
    assert_closes_in(&mut bench, 3.0);
}

#[test]
fn composing_suspends_the_countdown_and_then_restarts_it() {
    let mut bench = timed(10);
    let slot = bench.card("a").slot;
    bench.wait(7.0);
    bench.apply(Input::Composing { slot, active: true }).unwrap();
    bench.wait(60.0);
    bench.apply(Input::Composing { slot, active: false }).unwrap();
    assert_closes_in(&mut bench, 10.0);
}

#[test]
fn sending_again_restarts_the_countdown() {
    let mut bench = timed(10);
    bench.wait(7.0);
    bench.notify(json!({"app": "ci", "id": "a", "title": "t", "timeout": 5}));
    assert_closes_in(&mut bench, 5.0);
}

#[test]
fn a_restart_brings_back_only_what_was_meant_to_stay() {
    let mut bench = timed(10);
    for id in ["b", "c", "b"] {
        bench.notify(json!({"app": "ci", "id": id, "title": "t", "group": id}));
    }
    bench.restart();
    assert_eq!(bench.shown(), ["c", "b"]);
    assert_eq!(bench.record("a").action_used.as_deref(), Some("timeout"));
}

#[test]
fn a_notification_without_a_group_is_in_its_apps() {
    let mut bench = Bench::default();
    for (app, id, group) in
        [("ci", "a", None), ("ci", "b", Some("main")), ("other", "c", Some("ci"))]
    {
        bench.notify(json!({"app": app, "id": id, "title": "t", "group": group}));
    }
    let mut which = DismissAll::default();
    (which.app, which.group) = (Some("ci".into()), Some("ci".into()));
    bench.apply(Input::DismissAll(which)).unwrap();
    assert_eq!(bench.shown(), ["c", "b"]);
}
