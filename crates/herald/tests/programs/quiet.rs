//! Quiet hours over HTTP. The core's own tests move the clock.

use jiff::Timestamp;
use jiff::tz::{TimeZone, offset};
use serde_json::json;

use crate::support::{Herald, eventually};
use crate::terminal::Terminal;

const QUIET: &str = "/v1/settings/quiet-hours";

#[test]
fn a_window_runs_by_the_daemons_own_time_zone() {
    let mut herald = Herald::new();
    herald.set_env("TZ", "<+11>-11");
    herald.start();
    let hour = TimeZone::fixed(offset(11)).to_datetime(Timestamp::now()).hour();
    let window = json!({"start": format!("{hour}:00"), "end": format!("{}:00", (hour + 2) % 24), "sounds": true, "banners": true});
    let hours = herald.put(QUIET, json!({"windows": [window]}));
    assert_eq!(
        (&hours["status"]["active"], &hours["status"]["source"]),
        (&json!(true), &json!("window"))
    );

    herald.kill();
    herald.start();
    let delivered = herald.post("/v1/notify", json!({"app": "ci", "id": "a", "title": "t"}));
    assert_eq!(delivered["held"], json!({"banner": "quiet-hours", "sound": "quiet-hours"}));
    let question = herald.post("/v1/questions", json!({"app": "ci", "title": "t"}));
    assert_eq!(question["held"], json!({"banner": "quiet-hours"}));

    let status = &herald.put(QUIET, json!({"resume": true}))["status"];
    assert_eq!(
        *status,
        json!({"active": false, "speech": false, "sounds": false, "banners": false})
    );
    assert_eq!(herald.pending_questions(1)[0]["held"], json!({"banner": "no-display"}));
}

#[test]
fn windows_come_back_spelled_out() {
    let herald = Herald::started();
    let windows = json!([{"days": ["SUNDAY", "mon", "Mon"], "start": "7:05", "end": "8:00"}, {"id": "window-1", "start": "1:00", "end": "2:00"}]);
    herald.put(QUIET, json!({"windows": windows}));
    assert_eq!(
        herald.get(QUIET)["windows"][0],
        json!({"id": "window-2", "days": ["mon", "sun"], "start": "07:05", "end": "08:00",
               "speech": true, "sounds": false, "banners": false, "speakSummary": false})
    );
}

#[test]
fn each_fault_has_its_words_and_changes_nothing() {
    let herald = Herald::started();
    let fine = json!({"id": "a", "start": "22:00", "end": "07:00"});
    let second = |window| json!({"windows": [fine, window]});
    let silence = |ad_hoc| json!({"windows": [fine], "adHoc": ad_hoc});
    for (body, message) in [
        (json!({"windows": vec![&fine; 25]}), "at most 24 windows"),
        (
            second(json!({"start": "24:00", "end": "1:00"})),
            "windows[1].start must be HH:MM (24-hour)",
        ),
        (second(json!({"start": "1:00"})), "windows[1].end must be HH:MM (24-hour)"),
        (
            second(json!({"start": "1:00", "end": "01:00"})),
            "windows[1]: start and end are the same",
        ),
        (
            second(json!({"start": "1:00", "end": "2:00", "days": ["éé"]})),
            "windows[1].days: unknown day 'éé'",
        ),
        (second(fine.clone()), "windows[1]: duplicate id"),
        (silence(json!({})), "adHoc needs until or minutes"),
        (
            silence(json!({"minutes": 10_081})),
            "adHoc.minutes must be greater than 0 and at most 10080",
        ),
        (silence(json!({"until": "2001-01-01T00:00:00Z"})), "adHoc.until is in the past"),
        (silence(json!({"until": "noon"})), "adHoc.until must be HH:MM or an ISO 8601 date"),
    ] {
        assert_eq!(herald.api().put(QUIET, body).refusal(), (400, message));
    }
    assert_eq!(herald.get(QUIET)["windows"], json!([]));
}

#[test]
fn a_terminal_says_that_banners_are_held_and_prints_them_when_asked() {
    let herald = Herald::new();
    let mut terminal = Terminal::serving(&herald);
    herald.put(QUIET, json!({"adHoc": {"minutes": 30, "banners": true}}));
    herald.post("/v1/notify", json!({"app": "ci", "title": "Held back"}));
    eventually("the notice", || terminal.text().contains("Type `show`").then_some(()));
    assert!(!terminal.text().contains("Held back"));
    terminal.type_line("show");
    eventually("the banner", || terminal.text().contains("Held back").then_some(()));
}
