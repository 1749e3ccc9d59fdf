use herald_api::scene::{Press, SnoozeChoice};
use herald_api::{ErrorCode, Time};
use serde_json::json;

use super::bench::{Bench, delivery};
use crate::{Absence, Input, Key};

fn key(id: &str) -> Key {
    Key { app: "ci".into(), id: id.into() }
}

fn snoozed(minutes: u32) -> Bench {
    let mut bench = Bench::default();
    bench.set_clock("2027-03-27T12:00:00+01:00");
    bench.notify(json!({"app": "ci", "id": "a", "title": "t", "timeout": 10}));
    bench.press("a", Press::Snooze(SnoozeChoice::Minutes(minutes)));
    bench.played.clear();
    bench
}

#[test]
fn a_snoozed_stack_returns_in_order_as_the_newest_with_one_sound() {
    let mut bench = Bench::default();
    bench.send(&["ci/a", "ci/b", "ci/c", "other"]);
    bench.press("c", Press::Snooze(SnoozeChoice::Minutes(5)));
    bench.played.clear();
    bench.wait(299.0);
    assert_eq!((bench.piles(), bench.overflow()), (vec!["other".to_owned()], 0));
    bench.wait(1.0);
    assert_eq!(bench.piles(), ["c+2", "other"]);
    assert_eq!(bench.shown(), ["c", "b", "a", "other"]);
    assert_eq!(bench.played.len(), 1);
}

#[test]
fn a_snooze_outlives_a_restart_and_the_banner_then_gets_its_whole_time() {
    let mut bench = snoozed(5);
    bench.restart();
    bench.wait(300.0);
    bench.wait(9.0);
    assert_eq!(bench.shown(), ["a"]);
    bench.wait(1.0);
    assert_eq!(bench.record("a").action_used.as_deref(), Some("timeout"));
}

#[test]
fn a_snooze_that_ran_out_while_herald_was_away_shows_at_the_start() {
    let mut bench = snoozed(5);
    bench.skip(3600.0);
    bench.restart();
    assert_eq!((bench.shown(), bench.played.len()), (vec!["a".to_owned()], 1));
}

#[test]
fn a_snooze_follows_the_wall_clock_through_sleep_and_when_it_is_set() {
    let mut bench = snoozed(60);
    bench.set_clock("2027-03-27T11:00:00+01:00");
    bench.wait(3600.0);
    assert_eq!(bench.shown(), [""; 0]);
    bench.set_clock("2027-03-27T20:00:00+01:00");
    assert_eq!(bench.shown(), ["a"]);
}

#[test]
fn tomorrow_is_nine_on_the_next_calendar_day_even_as_the_clocks_change() {
    for (now, until) in [
        ("2027-03-27T23:50:00+01:00", "2027-03-28T09:00:00+02:00"),
        ("2027-03-28T00:10:00+01:00", "2027-03-29T09:00:00+02:00"),
    ] {
        let mut bench = Bench::default();
        bench.set_clock(now);
        bench.send(&["ci/a"]);
        bench.press("a", Press::Snooze(SnoozeChoice::Tomorrow));
        let until: Time = until.parse().unwrap();
        assert_eq!(bench.disk.entries[&key("a")].absence, Some(Absence::SnoozedUntil(until)));
    }
}

#[test]
fn unsnooze_is_silent_and_sending_again_or_dismissing_cancels() {
    let mut bench = snoozed(5);
    bench.apply(Input::Unsnooze(key("a"))).unwrap();
    assert_eq!((bench.shown().len(), bench.played.len()), (1, 0));

    let mut bench = snoozed(5);
    bench.send(&["ci/a"]);
    assert_eq!((bench.shown().len(), bench.center.next_appointment()), (1, None));

    let mut bench = snoozed(5);
    bench.apply(Input::Clear).unwrap();
    assert_eq!(bench.record("a").dismissed_at, None);
    bench.apply(Input::Dismiss(key("a"))).unwrap();
    assert_eq!(bench.center.next_appointment(), None);
    assert_eq!(bench.apply(Input::Unsnooze(key("a"))).unwrap_err().code, ErrorCode::NotFound);
}

#[test]
fn a_snooze_that_returns_in_quiet_hours_obeys_them() {
    let mut bench = snoozed(5);
    bench.set_quiet(json!({"adHoc": {"minutes": 60, "banners": true}}));
    bench.wait(300.0);
    assert_eq!((bench.shown().len(), bench.overflow(), bench.played.len()), (0, 1, 0));
}

#[test]
fn the_menu_keeps_its_id_beside_a_button_of_that_name() {
    let mut bench = Bench::default();
    bench.notify(json!({"app": "ci", "id": "a", "title": "t", "snooze": true, "buttons": [{"label": "Snooze"}]}));
    let card = bench.card("a");
    assert_eq!(card.actions.iter().map(|it| &it.id).collect::<Vec<_>>(), ["snooze-2", "snooze"]);
}

fn send_in_a_minute(bench: &mut Bench, title: &str) {
    let mut delayed = delivery(json!({"app": "ci", "id": "a", "title": title, "speak": true}));
    delayed.due = Some(bench.now().wall.plus_minutes(1.0));
    bench.apply(Input::Deliver(delayed)).unwrap();
}

#[test]
fn a_delayed_notification_is_neither_seen_nor_heard_early_even_across_a_restart() {
    for replaces_one_on_screen in [false, true] {
        let mut bench = Bench::default();
        if replaces_one_on_screen {
            bench.notify(json!({"app": "ci", "id": "a", "title": "Early"}));
            bench.played.clear();
        }
        send_in_a_minute(&mut bench, "Late");
        assert!(bench.shown().is_empty() && bench.listen().is_empty());
        bench.restart();
        bench.wait(59.0);
        assert!(bench.shown().is_empty() && bench.played.is_empty());
        bench.wait(1.0);
        assert_eq!(
            (bench.card("a").fields["title"].clone(), bench.played.len()),
            ("Late".into(), 1)
        );
    }
}

#[test]
fn a_delayed_notification_is_put_off_by_sending_it_again_and_cancelled_by_a_dismissal() {
    let mut bench = Bench::default();
    for _ in 0..3 {
        send_in_a_minute(&mut bench, "The backup has stopped");
        bench.wait(59.0);
        assert!(bench.shown().is_empty());
    }
    bench.apply(Input::Dismiss(key("a"))).unwrap();
    bench.wait(3600.0);
    assert!(bench.shown().is_empty() && bench.played.is_empty());
}
