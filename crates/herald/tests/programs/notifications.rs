//! Notify, dismiss and History.

use serde_json::{Value, json};

use crate::support::Herald;

fn ids(page: &Value) -> Vec<&str> {
    page["items"].as_array().unwrap().iter().map(|record| record["id"].as_str().unwrap()).collect()
}

#[test]
fn a_notification_is_recorded_as_it_was_delivered() {
    let herald = Herald::started();
    let delivered = herald.post("/v1/notify", json!({
        "app": "acme.ci", "id": "run-981", "title": "Pipeline red", "body": null, "failedJobs": 2,
        "metadata": {"failedJobs": 1, "branch": "main"}, "actions": [{"id": "x", "label": "Retry", "kind": "callback"}],
    }));
    assert_eq!(
        delivered,
        json!({"ok": true, "id": "run-981", "held": {"banner": "no-display", "sound": "no-audio"}})
    );
    let record = herald.record("run-981");
    let at = record["deliveredAt"].as_str().unwrap();
    assert_eq!((at.len(), &at[19..20], &at[23..]), (24, ".", "Z"));
    assert_eq!(
        record,
        json!({
            "id": "run-981", "app": "acme.ci", "deliveredAt": at,
            "notification": {
                "app": "acme.ci", "id": "run-981", "title": "Pipeline red",
                "metadata": {"failedJobs": 2, "branch": "main"}, "buttons": [{"label": "Retry", "callback": {}}],
            },
            "fields": {"app": "acme.ci", "id": "run-981", "title": "Pipeline red", "deliveredAt": at, "failedJobs": 2, "branch": "main"},
        })
    );
    assert_eq!(herald.get("/v1/apps"), json!({"apps": [{"app": "acme.ci"}, {"app": "herald"}]}));
    assert_eq!(herald.get("/v1/banners"), json!({"banners": [], "hidden": 1}));
}

#[test]
fn an_absent_id_becomes_an_upper_case_uuid() {
    let herald = Herald::started();
    let delivered = herald.post("/v1/notify", json!({"app": "ci", "id": "", "title": "t"}));
    let id = delivered["id"].as_str().unwrap();
    assert_eq!(uuid::Uuid::parse_str(id).unwrap().to_string().to_uppercase(), id);
}

#[test]
fn a_bad_field_is_named_and_nothing_is_stored() {
    let herald = Herald::started();
    let long = |length: usize| "x".repeat(length);
    for (change, status, message) in [
        (json!({"app": null}), 400, "missing field: app"),
        (json!({"app": ""}), 400, "app is required"),
        (json!({"title": null}), 400, "missing field: title"),
        (json!({"title": ""}), 400, "title is required"),
        (
            json!({"title": null, "template": "won"}),
            400,
            "title is required (template won has none or does not exist)",
        ),
        (json!({"title": 5}), 400, "invalid field: title (expected a string)"),
        (json!({"timeout": "5"}), 400, "invalid field: timeout (expected a number)"),
        (json!({"metadata": []}), 400, "invalid field: metadata (expected an object)"),
        (
            json!({"layout": "wide"}),
            400,
            "invalid field: layout (expected one of imageLeft, imageRight, hero, compact)",
        ),
        (json!({"buttons": [{"url": "u"}]}), 400, "missing field: buttons[0].label"),
        (
            json!({"actions": [{"label": "a", "url": 1}]}),
            400,
            "invalid field: actions[0].url (expected a string)",
        ),
        (json!({"speak": {"speed": 9}}), 400, "speed must be between 0.5 and 2.0"),
        (json!({"speak": {"voice": "../x"}}), 400, "invalid voice"),
        (
            json!({"followUp": {"after": "4s", "actionRef": "a"}}),
            400,
            "invalid field: followUp.after (must be 5 to 604800 seconds)",
        ),
        (
            json!({"followUp": {"after": "soon"}}),
            400,
            "invalid field: followUp.after (expected seconds, or text such as 45s, 3m or 1h)",
        ),
        (
            json!({"followUp": {"after": 60}}),
            400,
            "invalid field: followUp (give exactly one of actionRef and action)",
        ),
        (json!({"app": long(129)}), 413, "app is too large (at most 128 bytes)"),
        (json!({"title": "é".repeat(513)}), 413, "title is too large (at most 1024 bytes)"),
        (json!({"body": long(16_385)}), 413, "body is too large (at most 16384 bytes)"),
        (json!({"notes": long(65_536)}), 413, "metadata is too large (at most 65536 bytes)"),
        (json!({"buttons": vec![json!({"label": "b"}); 9]}), 413, "too many buttons (at most 8)"),
    ] {
        let mut body = json!({"app": "ci", "title": "t"});
        body.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        let response = herald.api().post("/v1/notify", body);
        assert_eq!(response.refusal(), (status, message));
        assert!(response.json["code"].is_string() && response.json["field"].is_string());
    }
    assert_eq!(herald.get("/v1/history"), json!({"items": []}));
    assert_eq!(herald.get("/v1/apps"), json!({"apps": [{"app": "herald"}]}));
}

#[test]
fn the_first_dismissal_stands_until_the_id_is_sent_again() {
    let herald = Herald::started();
    let notification = json!({"app": "ci", "id": "a", "title": "t"});
    herald.post("/v1/notify", notification.clone());
    assert_eq!(herald.post("/v1/dismiss", json!({"app": "ci", "id": "a"})), json!({"ok": true}));
    let dismissed = herald.record("a");
    assert!(dismissed["dismissedAt"].is_string() && dismissed.get("actionUsed").is_none());
    herald.post("/v1/dismiss", json!({"app": "ci", "id": "a"}));
    herald.post("/v1/dismiss", json!({"app": "ci", "id": "unknown"}));
    assert_eq!(herald.record("a"), dismissed);

    herald.post("/v1/notify", notification);
    assert_eq!(ids(&herald.get("/v1/history")), ["a"]);
    assert_eq!(herald.record("a").get("dismissedAt"), None);
    assert_eq!(
        herald.api().post("/v1/dismiss", json!({"app": "ci"})).refusal(),
        (400, "id is required")
    );
}

#[test]
fn dismiss_all_takes_a_group_an_app_or_everything() {
    let herald = Herald::started();
    for (app, id, group) in [("ci", "a", "main"), ("ci", "b", "dev"), ("other", "c", "main")] {
        herald.post("/v1/notify", json!({"app": app, "id": id, "title": "t", "group": group}));
    }
    let unread = || ["a", "b", "c"].map(|id| herald.record(id).get("dismissedAt").is_none());
    assert_eq!(
        herald.api().post("/v1/dismissAll", json!({"group": "main"})).refusal(),
        (400, "app is required with group")
    );
    assert_eq!(
        herald.api().post("/v1/dismissAll", json!({"app": ""})).refusal(),
        (400, "app is required")
    );
    herald.post("/v1/dismissAll", json!({"app": "ci", "group": "main"}));
    assert_eq!(unread(), [false, true, true]);
    herald.post("/v1/dismissAll", json!({"app": "ci"}));
    assert_eq!(unread(), [false, false, true]);
    herald.api().send("POST", "/v1/dismissAll", &[], b"").unwrap().ok();
    assert_eq!(unread(), [false; 3]);
}

#[test]
fn history_comes_newest_first_in_pages() {
    let herald = Herald::started();
    for (app, id) in [("ci", "a"), ("ci", "b"), ("other", "c"), ("ci", "d"), ("ci", "a")] {
        herald.post("/v1/notify", json!({"app": app, "id": id, "title": "t"}));
    }
    assert_eq!(ids(&herald.get("/v1/history")), ["a", "d", "c", "b"]);
    let first = herald.get("/v1/history?app=ci&limit=2");
    let second = herald
        .get(&format!("/v1/history?app=ci&limit=2&before={}", first["next"].as_str().unwrap()));
    assert_eq!((ids(&first), ids(&second), second.get("next")), (vec!["a", "d"], vec!["b"], None));
    assert_eq!(herald.get("/v1/history?limit=0"), json!({"items": []}));
    for limit in ["-1", "1.5", "many"] {
        assert_eq!(
            herald.api().get(&format!("/v1/history?limit={limit}")).refusal(),
            (400, "invalid limit")
        );
    }
}

#[test]
fn whatever_is_accepted_can_be_read_back_and_stays_in_proportion() {
    let mut herald = Herald::started();
    let children: serde_json::Map<_, _> =
        (0..6000).map(|key| (key.to_string(), json!(1))).collect();
    let deepest = (0..63).fold(json!(1), |inner, _| json!([inner]));
    herald.post(
        "/v1/notify",
        json!({
            "app": "ci", "id": " ", "title": "a\0b", "deep": deepest, "k".repeat(1000): children,
            "$serde_json::private::RawValue": "x", "$serde_json::private::Number": "x",
        }),
    );
    herald.kill();
    herald.start();
    let history = herald.mcp(&[]).call("list_history", json!({"full": true}));
    assert_eq!(history["items"][0]["notification"]["title"], "a\0b");
    assert!(history.to_string().len() < 250_000);
    herald.post("/v1/dismiss", json!({"app": "ci", "id": " "}));
}

#[test]
fn a_script_button_must_name_its_script() {
    let body = json!({"app": "ci", "title": "t", "actions": [{"label": "Go", "kind": "script"}]});
    let refused = Herald::started().api().post("/v1/notify", body);
    assert_eq!(refused.refusal(), (400, "missing field: buttons[0].script"));
}
