//! Acknowledged means on disk.

use std::collections::HashSet;
use std::sync::Mutex;
use std::thread;

use rustix::process::{Resource, Rlimit, prlimit};
use serde_json::json;

use crate::support::{HERALD, Herald, eventually};
use crate::terminal::Terminal;

fn stored_ids(herald: &Herald) -> HashSet<String> {
    let history = herald.get("/v1/history?limit=1000000");
    history["items"]
        .as_array()
        .unwrap()
        .iter()
        .map(|record| record["id"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_kill_during_a_burst_loses_nothing_acknowledged() {
    let mut herald = Herald::started();
    let acknowledged = Mutex::new(HashSet::new());
    for round in 1..=3 {
        let api = herald.api();
        thread::scope(|scope| {
            for sender in 0..16 {
                let (api, acknowledged) = (&api, &acknowledged);
                scope.spawn(move || {
                    for id in (0..10_000).map(|count| format!("{round}-{sender}-{count}")) {
                        let body = json!({"app": format!("app{sender}"), "id": id, "title": "t"})
                            .to_string();
                        let Ok(response) = api.send("POST", "/v1/notify", &[], body.as_bytes())
                        else {
                            return;
                        };
                        response.ok();
                        acknowledged.lock().unwrap().insert(id);
                    }
                });
            }
            eventually("a burst", || {
                (acknowledged.lock().unwrap().len() > 400 * round).then_some(())
            });
            herald.kill();
        });
        herald.start();
        assert_eq!(acknowledged.lock().unwrap().difference(&stored_ids(&herald)).count(), 0);
    }
}

#[test]
fn herald_ask_gets_its_answer_across_a_crash_and_a_clean_stop() {
    let mut herald = Herald::started();
    let asking = herald.spawn(&["ask", "Ship it?", "--choice", "yes", "--choice", "no"]);
    herald.pending_questions(1);
    herald.kill();
    herald.start();
    assert!(herald.stop().success());
    let mut terminal = Terminal::serving(&herald);
    terminal.answer("Ship it?", "yes");
    let output = asking.finish();
    assert_eq!((output.status.code(), output.stdout.as_slice()), (Some(0), &b"yes\n"[..]));
}

/// A limit on file size makes writes fail as a full disk does, and needs no root.
#[test]
fn a_full_disk_is_an_error_and_herald_carries_on_once_there_is_room() {
    let mut herald = Herald::new();
    let mut serve = herald.command("sh");
    serve.args(["-c", r#"trap '' XFSZ; exec "$0" serve --port 0"#, HERALD]);
    herald.start_with(serve);
    let set_room = |bytes| {
        prlimit(
            Some(herald.daemon().pid()),
            Resource::Fsize,
            Rlimit { current: bytes, maximum: None },
        )
    };
    herald.post("/v1/notify", json!({"app": "ci", "id": "before", "title": "t"}));

    set_room(Some(0)).unwrap();
    for (target, body) in [
        ("/v1/notify", json!({"app": "agent.new", "id": "refused", "title": "t"})),
        ("/v1/questions", json!({"app": "ci", "title": "t"})),
        ("/v1/dismiss", json!({"app": "ci", "id": "before"})),
    ] {
        let response = herald.api().post(target, body);
        assert_eq!((response.status, &response.json["code"]), (500, &json!("storage")), "{target}");
    }
    assert_eq!(herald.get("/v1/banners")["hidden"], 1);
    assert_eq!(herald.record("before").get("dismissedAt"), None);

    set_room(None).unwrap();
    herald.post("/v1/notify", json!({"app": "agent.new", "id": "after", "title": "t"}));
    herald.kill();
    herald.start();
    assert_eq!(stored_ids(&herald), ["before", "after"].map(str::to_owned).into());
    assert_eq!(herald.get("/v1/apps")["apps"][2], json!({"app": "agent.new", "appName": "new"}));
}
