//! Questions over HTTP.

use std::thread;

use serde_json::{Value, json};

use crate::support::Herald;
use crate::terminal::Terminal;

fn target(question: &Value, query: &str) -> String {
    format!("/v1/questions/{}{query}", question["id"].as_str().unwrap())
}

#[test]
fn every_waiter_gets_the_one_answer_and_it_can_be_read_again() {
    let herald = Herald::new();
    let mut terminal = Terminal::serving(&herald);
    let api = herald.api();
    let asking = thread::spawn(move || {
        api.post(
            "/v1/questions",
            json!({"app": "ci", "title": "Ship it?", "choices": ["yes", "no"], "wait": 60}),
        )
    });
    let pending = herald.pending_questions(1).remove(0);
    assert_eq!(pending.get("answerable"), None);
    let (api, wait) = (herald.api(), target(&pending, "?wait=60"));
    let waiting = thread::spawn(move || api.get(&wait));

    terminal.answer("Ship it?", "no");
    let answered = asking.join().unwrap().ok();
    assert_eq!(
        (&answered["state"], &answered["answer"]["choices"], &answered["answer"]["via"]),
        (&json!("answered"), &json!(["no"]), &json!("terminal"))
    );
    assert_eq!(waiting.join().unwrap().ok(), answered);
    assert_eq!(herald.api().delete(&target(&pending, "")).ok(), answered);
    assert_eq!(
        herald.get("/v1/questions?state=answered&app=ci"),
        json!({"count": 1, "questions": [answered]})
    );
}

#[test]
fn a_question_is_withdrawn_dismissed_or_expires_and_never_changes() {
    let herald = Herald::started();
    let ask = |expires: Option<f64>| {
        herald.post("/v1/questions", json!({"app": "ci", "title": "t", "expiresSeconds": expires}))
    };
    let (withdrawn, dismissed, expired) = (ask(None), ask(None), ask(Some(0.05)));
    assert_eq!(
        (&withdrawn["held"], &withdrawn["answerable"]),
        (&json!({"banner": "no-display"}), &json!(false))
    );
    let replace = || {
        herald
            .api()
            .post("/v1/notify", json!({"app": "ci", "id": withdrawn["id"], "title": "other"}))
            .status
    };
    assert_eq!(replace(), 409);

    assert_eq!(herald.api().delete(&target(&withdrawn, "")).ok()["state"], "withdrawn");
    herald.post("/v1/dismiss", json!({"app": "ci", "id": dismissed["id"]}));
    herald.get(&target(&expired, "?wait=60"));
    let listed = herald.get("/v1/questions");
    let states: Vec<_> =
        listed["questions"].as_array().unwrap().iter().map(|it| &it["state"]).collect();
    assert_eq!(states, ["withdrawn", "dismissed", "expired"]);
    assert_eq!(replace(), 409);
}

#[test]
fn a_key_is_scoped_to_its_session() {
    let herald = Herald::started();
    let ask = |session: &str, title: &str| {
        let body = json!({"app": "ci", "title": title, "key": "deploy"}).to_string();
        herald
            .api()
            .send("POST", "/v1/questions", &[("Herald-Session", session)], body.as_bytes())
            .unwrap()
    };
    let first = ask("one", "Ship?").ok();
    assert_eq!(first["session"], "one");
    assert_eq!(ask("one", "Ship?").ok(), first);
    assert_eq!(ask("one", "Hold?").status, 409);
    assert_ne!(ask("two", "Ship?").ok()["id"], first["id"]);
}

#[test]
fn a_question_that_cannot_be_answered_is_refused() {
    let herald = Herald::started();
    for (mut body, field) in [
        (json!({"choices": ["a", " a"]}), "choices[1]"),
        (json!({"choices": [" "]}), "choices[0]"),
        (json!({"choices": ["1", "2", "3", "4", "5", "6", "7", "8", "9"]}), "choices"),
        (json!({"choices": "yes"}), "choices"),
        (json!({"allowText": false}), "choices"),
        (json!({"expiresSeconds": 0}), "expiresSeconds"),
    ] {
        (body["app"], body["title"]) = (json!("ci"), json!("t"));
        let response = herald.api().post("/v1/questions", body);
        assert_eq!((response.status, &response.json["field"]), (400, &json!(field)));
    }
    assert_eq!(herald.api().get("/v1/questions?state=open").status, 400);
    assert_eq!(herald.get("/v1/questions")["count"], 0);
}
