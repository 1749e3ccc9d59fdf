//! A sender token reaches the person as its one app, and can do nothing else.

use serde_json::{Value, json};

use crate::support::hooks::{bash, claude};
use crate::support::{Api, Herald};

const OPEN_TO_SENDERS: [&str; 15] = [
    "get /v1/health",
    "post /v1/notify",
    "post /v1/speak",
    "post /v1/dismiss",
    "post /v1/dismissAll",
    "post /v1/snooze",
    "post /v1/unsnooze",
    "get /v1/replies",
    "get /v1/replies/wait",
    "post /v1/questions",
    "get /v1/questions",
    "get /v1/questions/{id}",
    "delete /v1/questions/{id}",
    "put /v1/sessions/{id}",
    "post /v1/sessions/events",
];

fn holder(herald: &Herald, minted: &Value) -> Api {
    herald.api().presenting(minted["token"].as_str().unwrap())
}

fn sender_for(herald: &Herald, app: &str) -> Api {
    let minted = herald.api().post("/v1/tokens", json!({"app": app}));
    assert_eq!(minted.status, 201);
    holder(herald, &minted.json)
}

#[test]
fn every_other_route_is_forbidden() {
    let herald = Herald::started();
    let sender = sender_for(&herald, "far");
    let mut refused = 0;
    for (path, methods) in herald.get("/v1/openapi.json")["paths"].as_object().unwrap() {
        for method in methods.as_object().unwrap().keys() {
            if !OPEN_TO_SENDERS.contains(&format!("{method} {path}").as_str()) {
                let target = path.replace(['{', '}'], "");
                let response = sender.send(&method.to_uppercase(), &target, &[], b"").unwrap();
                assert_eq!(response.status, 403, "{method} {path}");
                refused += 1;
            }
        }
    }
    assert!(refused > 80);
    assert_eq!(sender.post("/owner/code", json!({})).status, 403);
    assert_eq!(sender.post("/ui/api/person/live", json!({})).status, 401);
}

#[test]
fn it_is_held_to_its_app() {
    let herald = Herald::started();
    let sender = sender_for(&herald, "far");
    herald.post("/v1/notify", json!({"app": "near", "id": "n", "title": "t"}));
    let body = json!({"app": "near", "id": "n", "title": "t", "text": "t", "minutes": 5, "event": "started", "session": {"id": "n", "app": "near"}});
    for route in [
        "notify",
        "speak",
        "dismiss",
        "dismissAll",
        "snooze",
        "unsnooze",
        "questions",
        "sessions/events",
    ] {
        assert_eq!(sender.post(&format!("/v1/{route}"), body.clone()).status, 403, "{route}");
    }
    for route in ["replies?", "replies/wait?id=n&", "questions?"] {
        assert_eq!(sender.get(&format!("/v1/{route}app=near")).status, 403, "{route}");
    }
    assert_eq!(sender.put("/v1/sessions/s", json!({"client": "codex"})).status, 403);

    sender.post("/v1/notify", json!({"app": "far", "title": "t"})).ok();
    sender.post("/v1/dismissAll", json!({})).ok();
    assert_eq!(herald.unread().iter().map(|it| &it["app"]).collect::<Vec<_>>(), ["near"]);
}

#[test]
fn it_reads_nothing_of_a_local_agent_that_has_the_same_app() {
    let herald = Herald::started();
    let (app, page) = ("agent.claude-code", herald.open_page());
    let sender = sender_for(&herald, app);
    for (api, id) in [(&herald.api(), "near"), (&sender, "far")] {
        api.post("/v1/notify", json!({"app": app, "id": id, "title": "t", "actionIds": ["reply"]}))
            .ok();
        page.press(&page.banner_with("actions"), json!({"reply": {"action": "reply", "text": id}}))
            .ok();
    }
    assert_eq!(sender.get("/v1/replies/wait?id=near").status, 403);
    sender.post("/v1/notify", json!({"app": app, "id": "near", "title": "mine now"})).ok();
    assert_eq!(sender.get("/v1/replies/wait?id=near&immediate=true").ok()["replied"], false);
    let replies = sender.get("/v1/replies?consume=true").ok();
    assert_eq!((&replies["count"], &replies["replies"][0]["text"]), (&json!(1), &json!("far")));

    let _hook = herald.hook("claude-code", &claude("PermissionRequest", bash("deploy --key 1234")));
    let target =
        format!("/v1/questions/{}", herald.pending_questions(1)[0]["id"].as_str().unwrap());
    assert_eq!([sender.get(&target).status, sender.delete(&target).status], [403, 403]);
    assert_eq!(sender.get("/v1/questions").ok()["count"], 0);
    sender.post("/v1/dismissAll", json!({})).ok();
    herald.pending_questions(1);
    herald.tell("claude-code", &claude("Stop", json!({})));
    let status = json!({"app": app, "id": "status-abc123", "title": "t", "minutes": 5});
    for route in ["/v1/notify", "/v1/dismiss", "/v1/snooze"] {
        assert_eq!(sender.post(route, status.clone()).status, 403, "{route}");
    }
    assert_eq!(herald.api().post("/v1/notify", status).status, 409);
    assert_eq!(
        sender
            .post("/v1/sessions/events", json!({"event": "ended", "session": {"id": "abc123"}}))
            .status,
        403
    );
    let ask = json!({"app": app, "title": "?"}).to_string();
    let posing =
        sender.send("POST", "/v1/questions", &[("Herald-Session", "abc123")], ask.as_bytes());
    assert!(posing.unwrap().ok()["session"].is_null());
}

#[test]
fn no_template_or_manifest_gives_its_banners_code_or_a_local_file() {
    let herald = Herald::started();
    let (sender, page) = (sender_for(&herald, "far"), herald.open_page());
    let picture = herald.home().join("private.png");
    image::RgbImage::new(8, 8).save(&picture).unwrap();
    herald.put(
        "/v1/manifest",
        json!({"app": "far", "appName": "Far", "actions": [
            {"id": "run", "label": "Run", "kind": "command", "command": "true"},
            {"id": "docs", "label": "Docs", "kind": "url", "url": "https://example.com"},
        ]}),
    );
    herald.put(
        "/v1/templates",
        json!({"app": "far", "name": "t", 
        "grid": {"rowSizes": ["auto"], "colSizes": [96]},
        "cells": [{"id": "face", "row": 0, "col": 0, "component": {"type": "image", "binding": "{face}"}}],
        "actionRules": [{"add": {"id": "own", "label": "Own", "kind": "command", "command": "true"}}],
        }),
    );
    let body = json!({"app": "far", "id": "n", "title": "t", "template": "t", "face": picture, "actionIds": ["run", "docs"]});
    let shown = |api: &Api| {
        api.post("/v1/notify", body.clone()).ok();
        let banner = page.banner_with("actions");
        let copies =
            std::fs::read_dir(herald.support().join("history/images")).map_or(0, Iterator::count);
        (banner["actions"].as_array().unwrap().len(), copies)
    };
    assert_eq!(shown(&sender), (1, 0));
    assert_eq!(shown(&herald.api()), (3, 1));
}

#[test]
fn it_is_shown_once_stored_hashed_and_works_until_it_is_revoked() {
    let mut herald = Herald::started();
    assert_eq!(herald.api().post("/v1/tokens", json!({"app": "herald"})).status, 400);
    let minted: Value =
        serde_json::from_slice(&herald.run(&["token", "create", "--app", "far"]).stdout).unwrap();
    let (id, token) = (minted["id"].as_str().unwrap(), minted["token"].as_str().unwrap());
    assert!(token.starts_with("hst_"));
    assert!(herald.stop().success());
    let database = std::fs::read(herald.support().join("herald.db")).unwrap();
    assert!(!String::from_utf8_lossy(&database).contains(&token[4..40]));

    herald.start();
    let listed = String::from_utf8(herald.run(&["token", "list"]).stdout).unwrap();
    assert!(listed.contains(id) && !listed.contains("hst_"));
    let sender = holder(&herald, &minted);
    sender.put("/v1/sessions/s", json!({"terminal": {"window": 7}})).ok();
    assert_eq!(herald.sessions()[0]["canOpen"], false);

    assert!(herald.run(&["token", "revoke", id]).status.success());
    assert_eq!(sender.post("/v1/notify", json!({"app": "far", "title": "t"})).status, 401);
    assert_eq!(herald.sessions(), [] as [Value; 0]);
    assert_eq!(herald.api().delete(&format!("/v1/tokens/{id}")).status, 404);
}
