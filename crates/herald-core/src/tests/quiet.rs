use herald_api::{HeldReason, QuietSource, Time};
use serde_json::{Value, json};

use super::bench::{Bench, request};
use crate::Input;

fn scheduled(window: Value) -> Bench {
    let mut bench = Bench::default();
    bench.set_quiet(json!({"windows": [window]}));
    bench
}

/// Each row is a time, and when the silence that is then running ends.
#[track_caller]
fn check(window: Value, rows: &[(&str, Option<&str>)]) {
    let mut bench = scheduled(window);
    for (now, until) in rows {
        bench.set_clock(now);
        let until = until.map(|until| until.parse::<Time>().unwrap());
        assert_eq!(bench.center.quiet_hours(&bench.now()).status.until, until, "at {now}");
        assert_eq!(bench.center.scene().overview.quiet_until, until.map(Into::into), "at {now}");
    }
}

#[test]
fn a_window_belongs_to_the_day_on_which_it_starts() {
    // 15 January 2027 is a Friday.
    let end = Some("2027-01-16T07:00+01:00");
    check(
        json!({"days": ["Friday"], "start": "22:00", "end": "7:00"}),
        &[
            ("2027-01-15T06:00+01:00", None),
            ("2027-01-15T21:59:59+01:00", None),
            ("2027-01-15T22:00+01:00", end),
            ("2027-01-16T06:59:59+01:00", end),
            ("2027-01-16T07:00+01:00", None),
            ("2027-01-16T23:00+01:00", None),
            ("2027-01-15T23:00+01:00", end),
        ],
    );
}

#[test]
fn a_night_is_an_hour_shorter_in_spring_and_longer_in_autumn() {
    check(
        json!({"start": "22:00", "end": "07:00"}),
        &[
            ("2027-03-27T23:00+01:00", Some("2027-03-28T07:00+02:00")),
            ("2027-03-28T07:00+02:00", None),
            ("2027-10-30T23:00+02:00", Some("2027-10-31T07:00+01:00")),
            ("2027-10-31T06:30+01:00", Some("2027-10-31T07:00+01:00")),
        ],
    );
}

#[test]
fn an_edge_in_the_skipped_hour_falls_on_the_jump() {
    let jump = "2027-03-28T03:00+02:00";
    check(
        json!({"start": "01:00", "end": "02:30"}),
        &[("2027-03-28T01:59+01:00", Some(jump)), (jump, None)],
    );
    check(
        json!({"start": "02:30", "end": "04:00"}),
        &[("2027-03-28T01:59+01:00", None), (jump, Some("2027-03-28T04:00+02:00"))],
    );
}

#[test]
fn the_repeated_hour_is_quiet_both_times() {
    check(
        json!({"start": "01:00", "end": "02:30"}),
        &[
            ("2027-10-31T02:15+02:00", Some("2027-10-31T02:30+02:00")),
            ("2027-10-31T02:45+02:00", None),
            ("2027-10-31T02:15+01:00", Some("2027-10-31T02:30+01:00")),
        ],
    );
}

#[test]
fn resume_ends_tonight_alone_and_outlives_a_restart() {
    let mut bench = scheduled(json!({"start": "22:00", "end": "07:00", "sounds": true}));
    let status = |bench: &Bench| bench.center.quiet_hours(&bench.now()).status;
    bench.set_clock("2027-01-15T23:00+01:00");
    bench.set_quiet(json!({"adHoc": {"until": "08:00", "sounds": false, "banners": true}}));
    let both = status(&bench);
    assert_eq!((both.source, both.sounds, both.banners), (Some(QuietSource::Both), true, true));
    assert_eq!(both.until, "2027-01-16T08:00+01:00".parse().ok());

    bench.set_quiet(json!({"resume": true}));
    bench.restart();
    bench.set_clock("2027-01-16T03:00+01:00");
    assert!(!status(&bench).active);
    bench.set_clock("2027-01-16T22:00+01:00");
    assert_eq!(status(&bench).source, Some(QuietSource::Window));
}

#[test]
fn a_refused_silence_leaves_the_schedule_as_it_was() {
    let mut bench = scheduled(json!({"start": "22:00", "end": "07:00"}));
    let change = request(json!({"windows": [], "adHoc": {"until": "2020-01-01T00:00"}}));
    assert_eq!(
        bench.apply(Input::SetQuietHours(change)).unwrap_err().message,
        "adHoc.until is in the past"
    );
    assert_eq!(bench.center.quiet_hours(&bench.now()).windows.len(), 1);
}

#[test]
fn held_banners_stay_in_the_pill_but_a_question_comes_out_when_the_silence_ends() {
    let mut bench = Bench::default();
    bench.set_quiet(json!({"adHoc": {"minutes": 30, "banners": true}}));
    let held = bench.notify(json!({"app": "ci", "id": "a", "title": "t", "timeout": 1}));
    assert_eq!(
        (held.banner, held.sound),
        (Some(HeldReason::QuietHours), Some(HeldReason::QuietHours))
    );
    bench.ask(json!({"app": "ci", "title": "t"}));
    bench.restart();
    assert_eq!((bench.piles().len(), bench.overflow(), bench.played.len()), (0, 2, 0));

    bench.wait(1800.0);
    assert_eq!(
        (bench.piles(), bench.overflow(), bench.played.len()),
        (vec!["q1".to_owned()], 1, 1)
    );
    bench.apply(Input::ShowHeld).unwrap();
    assert_eq!(bench.piles(), ["q1", "a"]);
}

#[test]
fn focus_brings_out_a_held_question() {
    let mut bench = Bench::default();
    bench.set_quiet(json!({"adHoc": {"minutes": 30, "banners": true}}));
    bench.ask(json!({"app": "ci", "title": "t"}));
    bench.apply(Input::Focus).unwrap();
    assert_eq!(bench.center.scene().focus.unwrap().slot, bench.card("q1").slot);
}

#[test]
fn a_failed_commit_does_not_make_the_center_sleep_through_the_end_of_a_silence() {
    let mut bench = Bench::default();
    bench.set_quiet(json!({"adHoc": {"minutes": 30, "banners": true}}));
    bench.ask(json!({"app": "ci", "title": "t"}));
    bench.reload();
    bench.wait(1800.0);
    assert_eq!(bench.piles(), ["q1"]);
}
