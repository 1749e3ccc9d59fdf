//! The reply queue, and waiting on it.

use std::io::Read;
use std::net::Shutdown;
use std::thread::{self, JoinHandle};

use serde_json::{Value, json};

use crate::support::{Herald, eventually};
use crate::terminal::Terminal;
use crate::wire::Wire;

fn invite_reply(herald: &Herald, id: &str, title: &str) {
    herald.post("/v1/notify", json!({"app": "ci", "id": id, "title": title, "buttons": [{"label": "Reply", "reply": {}}]}));
}

fn reply(herald: &Herald, terminal: &mut Terminal, id: &str, text: &str) {
    let title = format!("Banner {id} for {text}");
    invite_reply(herald, id, &title);
    terminal.answer(&title, text);
    eventually("the reply to be stored", || (herald.record(id)["reply"] == text).then_some(()));
}

fn wait(herald: &Herald, query: &str) -> JoinHandle<Value> {
    let (api, target) = (herald.api(), format!("/v1/replies/wait?{query}"));
    thread::spawn(move || api.get(&target).ok())
}

fn texts(replies: Value) -> Vec<Value> {
    replies["replies"].as_array().unwrap().iter().map(|reply| reply["text"].clone()).collect()
}

#[test]
fn the_queue_is_read_oldest_first_and_consumed_exactly() {
    let herald = Herald::new();
    let mut terminal = Terminal::serving(&herald);
    reply(&herald, &mut terminal, "a", "first");
    reply(&herald, &mut terminal, "b", "second");
    let since = herald.record("a")["repliedAt"].as_str().unwrap().to_owned();
    assert_eq!(texts(herald.get("/v1/replies")), ["first", "second"]);
    assert_eq!(herald.get("/v1/replies?app=other&consume=true")["count"], 0);
    assert_eq!(texts(herald.get(&format!("/v1/replies?since={since}&consume=true"))), ["second"]);
    assert_eq!(texts(herald.get("/v1/replies?since=0.5")), ["first"]);
    assert_eq!(herald.record("b")["reply"], "second");
    assert_eq!(herald.api().get("/v1/replies?since=yesterday").json["field"], "since");
}

#[test]
fn a_reply_is_consumed_once_and_found_again_only_with_its_app() {
    let herald = Herald::new();
    let mut terminal = Terminal::serving(&herald);
    let waits = [wait(&herald, "id=a"), wait(&herald, "id=a")];
    reply(&herald, &mut terminal, "a", "go on");
    let mut replied = waits.map(|wait| wait.join().unwrap()["replied"] == true);
    replied.sort();
    assert_eq!(replied, [false, true]);
    assert_eq!(herald.get("/v1/replies")["count"], 0);
    assert_eq!(herald.get("/v1/replies/wait?id=a&app=ci")["reply"]["text"], "go on");
}

#[test]
fn a_reply_to_an_earlier_send_stays_queued_but_ends_no_wait() {
    let herald = Herald::new();
    let mut terminal = Terminal::serving(&herald);
    reply(&herald, &mut terminal, "a", "stale");
    invite_reply(&herald, "a", "Again");
    assert_eq!(
        herald.get("/v1/replies/wait?id=a&app=ci&timeout=0"),
        json!({"replied": false, "timedOut": true, "waitedSeconds": 1})
    );
    assert_eq!(texts(herald.get("/v1/replies")), ["stale"]);
}

#[test]
fn a_wait_whose_caller_has_gone_consumes_nothing() {
    let herald = Herald::new();
    let mut terminal = Terminal::serving(&herald);
    let mut gone = Wire::authorized(&herald, "GET /v1/replies/wait?id=a HTTP/1.1", "\r\n");
    gone.0.get_ref().shutdown(Shutdown::Write).unwrap();
    assert_eq!(gone.0.read(&mut [0]).unwrap(), 0);
    reply(&herald, &mut terminal, "a", "kept");
    assert_eq!(herald.get("/v1/replies/wait?id=a")["reply"]["text"], "kept");
}

#[test]
fn a_wait_ends_when_no_reply_can_come() {
    let herald = Herald::started();
    let ending = |wait: JoinHandle<Value>| {
        let waited = wait.join().unwrap();
        assert_eq!(
            (&waited["replied"], &waited["timedOut"], waited["next"].is_string()),
            (&json!(false), &json!(false), true)
        );
        waited["ended"].clone()
    };
    invite_reply(&herald, "a", "t");
    let dismissed = wait(&herald, "id=a");
    herald.post("/v1/dismiss", json!({"app": "ci", "id": "a"}));
    assert_eq!(ending(dismissed), "dismissed");
    assert!(herald.get("/v1/replies/wait?id=a")["waitedSeconds"].as_u64() >= Some(1));

    herald.post("/v1/notify", json!({"app": "ci", "id": "b", "title": "t", "timeout": 0.05}));
    assert_eq!(ending(wait(&herald, "id=b&app=ci")), "timeout");

    invite_reply(&herald, "c", "t");
    let replaced = wait(&herald, "id=c");
    herald.post("/v1/notify", json!({"app": "ci", "id": "c", "title": "t"}));
    assert_eq!(ending(replaced), "replaced");
    assert_eq!(ending(wait(&herald, "id=c")), "replaced");
    assert_eq!(herald.api().get("/v1/replies/wait?id=").refusal(), (400, "id is required"));
}

#[test]
fn another_apps_older_reply_is_no_answer_to_a_new_send() {
    let herald = Herald::new();
    let mut terminal = Terminal::serving(&herald);
    reply(&herald, &mut terminal, "a", "stale");
    let replied_at = herald.record("a")["repliedAt"].clone();
    eventually("a later send", || {
        herald.post("/v1/notify", json!({"app": "other", "id": "a", "title": "t", "buttons": [{"label": "R", "reply": {}}]}));
        (herald.record("a")["deliveredAt"] != replied_at).then_some(())
    });
    assert_eq!(herald.get("/v1/replies/wait?id=a&immediate=true")["timedOut"], true);
    assert_eq!(herald.get("/v1/replies/wait?id=a&app=ci")["reply"]["text"], "stale");
}

#[test]
fn a_wait_ends_when_its_record_is_deleted() {
    let herald = Herald::started();
    let waiting = wait(&herald, "id=a");
    // The wait has to have seen the record, and nothing says when it has.
    eventually("the wait to end", || {
        invite_reply(&herald, "a", "t");
        herald.api().delete("/v1/history/item?app=ci&id=a").ok();
        waiting.is_finished().then_some(())
    });
    assert_eq!(waiting.join().unwrap()["ended"], "dismissed");
}
