//! Re-showing and deleting records, and the cap.

use std::{fs, thread};

use serde_json::json;

use crate::support::{Herald, eventually};
use crate::terminal::Terminal;
use crate::values::{has_kept_pictures, ids, picture, send};

fn invite_reply(herald: &Herald, terminal: &mut Terminal) {
    herald.post("/v1/notify", json!({"app": "ci", "id": "a", "title": "Ready?", "buttons": [{"label": "Reply", "reply": {}}]}));
    terminal.answer("Ready?", "yes");
    eventually("the reply", || herald.record("a").get("reply").cloned());
}

#[test]
fn the_cap_takes_an_apps_oldest_but_nothing_awaited_or_snoozed() {
    let herald = Herald::started();
    let question = herald.post("/v1/questions", json!({"app": "ci", "title": "t"}))["id"].clone();
    herald
        .post("/v1/notify", json!({"app": "ci", "id": "asks", "title": "t", "status": "question"}));
    send(&herald, "other", ["x", "y"]);
    send(&herald, "ci", ["snoozed", "a", "b", "c"]);
    herald.post("/v1/snooze", json!({"app": "ci", "id": "snoozed", "minutes": 60}));

    herald.put("/v1/settings", json!({"historyCapPerApp": 5}));
    assert_eq!(
        json!(ids(&herald, "/v1/history?app=ci")),
        json!(["c", "b", "snoozed", "asks", question])
    );
    herald.put("/v1/settings", json!({"historyCapPerApp": 1}));
    send(&herald, "ci", ["d"]);
    assert_eq!(json!(ids(&herald, "/v1/history")), json!(["d", "snoozed", "y", "asks", question]));
    assert_eq!(herald.get("/v1/banners")["hidden"], 4);
}

#[test]
fn a_queued_reply_outlives_its_record() {
    let herald = Herald::new();
    let mut terminal = Terminal::serving(&herald);
    invite_reply(&herald, &mut terminal);
    herald.put("/v1/settings", json!({"historyCapPerApp": 1}));
    send(&herald, "ci", ["b"]);
    assert_eq!(herald.get("/v1/replies/wait?id=a&app=ci")["reply"]["text"], "yes");
    assert_eq!(herald.get("/v1/replies")["count"], 0);
}

#[test]
fn a_reshown_record_is_unread_and_keeps_its_reply_which_answers_no_new_wait() {
    let herald = Herald::new();
    let mut terminal = Terminal::serving(&herald);
    invite_reply(&herald, &mut terminal);
    assert_eq!(herald.post("/v1/history/reshow", json!({"app": "ci", "id": "a"}))["id"], "a");
    let record = herald.record("a");
    assert_eq!((record.get("dismissedAt"), &record["reply"]), (None, &json!("yes")));
    assert_eq!(herald.get("/v1/replies/wait?id=a&app=ci&immediate=true")["timedOut"], true);

    let question = herald.post("/v1/questions", json!({"app": "ci", "title": "t"}));
    let reshow = |id| herald.api().post("/v1/history/reshow", json!({"app": "ci", "id": id}));
    assert_eq!(reshow(question["id"].clone()).status, 409);
    assert_eq!(reshow(json!("never")).refusal(), (404, "no such notification in History"));
}

#[test]
fn deleting_closes_banners_and_an_empty_app_deletes_nothing() {
    let herald = Herald::started();
    let api = herald.api();
    send(&herald, "ci", ["a", "b"]);
    send(&herald, "other", ["c"]);
    for query in ["app=", "app", "app=%20"] {
        assert_eq!(api.delete(&format!("/v1/history?{query}")).refusal(), (400, "app is required"));
    }
    for (query, field) in [("App=ci", "App"), ("app=ci&id=a", "id")] {
        assert_eq!(api.delete(&format!("/v1/history?{query}")).json["field"], field);
    }
    api.delete("/v1/history/item?app=ci&id=a").ok();
    assert_eq!(api.delete("/v1/history/item?app=ci&id=a").status, 404);
    assert_eq!(ids(&herald, "/v1/history"), ["c", "b"]);
    api.delete("/v1/history?app=ci").ok();
    assert_eq!(
        (ids(&herald, "/v1/history"), &herald.get("/v1/banners")["hidden"]),
        (vec![json!("c")], &json!(1))
    );
    api.delete("/v1/history").ok();
    assert_eq!(herald.get("/v1/banners")["hidden"], 0);
}

#[test]
fn deleting_tells_a_waiting_asker_and_erases_settled_questions() {
    let herald = Herald::started();
    let ask = |title| {
        let question = herald.post("/v1/questions", json!({"app": "ci", "title": title}));
        format!("/v1/questions/{}", question["id"].as_str().unwrap())
    };
    let (settled, pending) = (ask("Settled"), ask("Pending"));
    herald.api().delete(&settled).ok();
    let api = herald.api();
    let waiting = thread::spawn(move || api.get(&format!("{pending}?wait=30")).ok());
    herald.api().delete("/v1/history").ok();
    assert_eq!(waiting.join().unwrap()["state"], "dismissed");
    assert_eq!(herald.api().get(&settled).status, 404);

    let database = rusqlite::Connection::open(herald.support().join("herald.db")).unwrap();
    let sql = "SELECT count(*) FROM events WHERE document LIKE '%Settled%'";
    assert_eq!(database.query_row(sql, [], |row| row.get(0)), Ok(0));
}

#[test]
fn a_picture_goes_with_the_last_record_that_uses_it() {
    let mut herald = Herald::started();
    let image = picture(&herald);
    for id in ["deleted", "replaced", "evicted"] {
        herald.post("/v1/notify", json!({"app": "ci", "id": id, "title": "t", "image": image}));
    }
    fs::remove_file(image).unwrap();
    herald.api().delete("/v1/history/item?app=ci&id=deleted").ok();
    herald.post("/v1/history/reshow", json!({"app": "ci", "id": "evicted"}));
    send(&herald, "ci", ["replaced"]);
    let stray = herald.support().join("history/images/left-by-a-crash.png");
    fs::write(&stray, "").unwrap();
    herald.kill();
    herald.start();
    assert!(
        fs::exists(herald.record("evicted")["imagePath"].as_str().unwrap()).unwrap()
            && !stray.exists()
    );

    herald.put("/v1/settings", json!({"historyCapPerApp": 1}));
    assert!(!has_kept_pictures(&herald));
}
