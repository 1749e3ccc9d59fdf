//! Snoozing over HTTP.

use serde_json::json;

use crate::support::{Herald, eventually};
use crate::values::send;

#[test]
fn a_snooze_outlives_a_crash_and_a_second_one_replaces_its_time() {
    let mut herald = Herald::started();
    send(&herald, "ci", ["a"]);
    let snoozed = herald.post("/v1/snooze", json!({"app": "ci", "id": "a", "minutes": 60}));
    herald.kill();
    herald.start();
    assert_eq!(
        herald.record("a")["snoozedUntil"].as_str(),
        Some(snoozed["until"].as_str().unwrap())
    );
    assert_eq!(herald.get("/v1/banners")["hidden"], 0);

    herald.post("/v1/snooze", json!({"app": "ci", "id": "a", "minutes": 0.001}));
    eventually("the banner to return", || {
        herald.record("a").get("snoozedUntil").is_none().then_some(())
    });
    assert_eq!(herald.get("/v1/banners")["hidden"], 1);
}

#[test]
fn each_fault_has_its_words() {
    let herald = Herald::started();
    send(&herald, "ci", ["live", "gone"]);
    herald.post("/v1/dismiss", json!({"app": "ci", "id": "gone"}));
    herald.post("/v1/unsnooze", json!({"app": "ci", "id": "live"}));
    let range = "minutes must be greater than 0 and at most 43200";
    for (route, id, minutes, refusal) in [
        ("snooze", None, Some(1), (400, "id is required")),
        ("snooze", Some("live"), None, (400, "minutes is required")),
        ("snooze", Some("live"), Some(0), (400, range)),
        ("snooze", Some("live"), Some(43_201), (400, range)),
        ("snooze", Some("never"), Some(1), (404, "notification not found")),
        ("snooze", Some("gone"), Some(1), (400, "notification is already dismissed")),
        ("unsnooze", Some("never"), None, (404, "notification not found")),
        ("unsnooze", Some("gone"), None, (400, "notification is already dismissed")),
    ] {
        let body = json!({"app": "ci", "id": id, "minutes": minutes});
        assert_eq!(herald.api().post(&format!("/v1/{route}"), body).refusal(), refusal);
    }
}
