//! Webhooks and the Inbox.

use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};

use crate::support::workspace::{WORKSPACE, definition};
use crate::support::{Api, Herald, Response, eventually};
use crate::values::each;

const BODY: &str = r#"{"a":1}"#;
/// Of that body, with the secret `kettle`.
const SIGNED: (&str, &str) = (
    "X-Hub-Signature-256",
    "sha256=19933ca83fab0d520d0bea62301f2a096e2f2c9d2332a8a566aadef1d2cc72fd",
);

fn deliver(api: Api, hook: &Value, headers: &[(&str, &str)], body: &str) -> Response {
    let url = hook["url"].as_str().unwrap();
    api.presenting("none")
        .send("POST", &url[url.find("/v1/").unwrap()..], headers, body.as_bytes())
        .unwrap()
}

fn inbox(herald: &Herald, query: &str) -> Value {
    herald.get(&format!("{WORKSPACE}/inbox?{query}"))["items"].take()
}

fn path_of(hook: &Value) -> String {
    format!("{WORKSPACE}/webhooks/{}", hook["webhook"]["id"].as_str().unwrap())
}

#[test]
fn tools_aimed_at_a_webhook_land_in_the_inbox_with_a_banner() {
    let herald = Herald::started();
    let plain = herald.mint("webhooks", json!({"name": "Plain"}));
    let signed =
        herald.mint("webhooks", json!({"name": "Signed", "verify": "standard", "notify": false}));
    let tool = json!({
        "body": r#"{"event":"{{message}}","buttons":[{"label":"Run","command":"true"}]}"#,
        "params": [{"name": "message", "type": "string"}], "allowPrivate": false,
    });
    herald.add_tool("report", definition(plain["url"].as_str().unwrap(), tool));
    let secrets = json!({"url": signed["url"], "signing_secret": signed["secret"]});
    herald.add_tool("alert", json!({"template": "webhook", "secrets": secrets}));

    let api = herald.api();
    let waiting = std::thread::spawn(move || api.get(&format!("{WORKSPACE}/inbox?wait=55")).ok());
    assert_eq!(herald.call_tool("report", json!({"message": "kiln cooled"}))["status"], 202);
    assert_eq!(waiting.join().unwrap()["items"][0]["event"], "kiln cooled");
    assert_eq!(herald.call_tool("alert", json!({"message": "Down"}))["status"], 202);
    let items = inbox(&herald, "");
    assert_eq!(
        (each(&items, "title"), each(&items, "verified")),
        (vec![json!("kiln cooled"), json!("Down")], vec![json!(false), json!(true)])
    );
    assert_eq!(
        each(&herald.get("/v1/history?app=inbox.default")["items"], "notification"),
        [
            json!({"app": "inbox.default", "id": "item-1", "title": "kiln cooled", "subtitle": "Plain"})
        ]
    );
}

#[test]
fn github_deliveries_are_checked_and_stored_once() {
    let mut herald = Herald::started();
    let hook =
        herald.mint("webhooks", json!({"name": "Repo", "verify": "github", "secret": "kettle"}));
    assert_eq!(hook.get("secret"), None);
    let from = |id| [SIGNED, ("X-GitHub-Delivery", id), ("X-GitHub-Event", "push")];
    assert_eq!(deliver(herald.api(), &hook, &[], BODY).refusal(), (401, "bad signature"));
    assert_eq!(deliver(herald.api(), &hook, &from("1"), r#"{"a":2}"#).status, 401);
    let stored = deliver(herald.api(), &hook, &from("1"), BODY);
    assert_eq!((stored.status, stored.json), (202, json!({"ok": true, "id": 1})));

    herald.kill();
    herald.start();
    for replayed in ["1", "2"] {
        let repeat = deliver(herald.api(), &hook, &from(replayed), BODY).ok();
        assert_eq!(repeat, json!({"ok": true, "id": 1, "duplicate": true}));
    }
    let item = &inbox(&herald, "")[0];
    assert_eq!(
        ["title", "deliveryId", "body"].map(|key| item[key].clone()),
        [json!("push"), json!("1"), json!({"a": 1})]
    );
    let listed = &herald.get(&format!("{WORKSPACE}/webhooks"))["webhooks"][0];
    assert_eq!((&listed["rejected"], &listed["lastReceivedAt"]), (&json!(2), &item["receivedAt"]));
}

#[test]
fn a_weaker_check_waits_for_the_person() {
    let herald = Herald::started();
    let hook = herald.mint("webhooks", json!({"name": "Repo", "verify": "github"}));
    let person = herald.person();
    for (allow, status) in [(false, 401), (true, 202)] {
        assert_eq!(herald.put(&path_of(&hook), json!({"verify": "none"}))["approval"], "pending");
        assert_eq!(deliver(herald.api(), &hook, &[], BODY).status, 401);
        assert_eq!(person.rule(allow)["question"], "Weaken a webhook's check?");
        eventually("the ruling", || {
            let listed = herald.get(&format!("{WORKSPACE}/webhooks"));
            listed["webhooks"][0]["pendingVerify"].is_null().then_some(())
        });
        assert_eq!(deliver(herald.api(), &hook, &[], BODY).status, status);
    }
    let stronger = herald.put(&path_of(&hook), json!({"verify": "standard"}));
    assert_eq!(
        (&stronger["approval"], &stronger["secret"].as_str().unwrap()[..6]),
        (&json!("none"), "whsec_")
    );
}

#[test]
fn a_delivery_is_refused_when_disabled_moved_too_big_or_too_fast() {
    let herald = Herald::started();
    let old = herald.mint("webhooks", json!({"name": "In", "notify": false}));
    let hook = herald.put(&path_of(&old), json!({"rotate": true, "enabled": false}));
    let status = |hook, body: &str| deliver(herald.api(), hook, &[], body).status;
    assert_eq!(status(&hook, ""), 404);
    herald.put(&path_of(&old), json!({"enabled": true}));
    assert_eq!([status(&old, ""), status(&hook, &"x".repeat((1 << 20) + 1))], [404, 413]);

    let statuses: Vec<_> = (0..121).map(|_| status(&hook, "words")).collect();
    assert_eq!(statuses[119..], [202, 429]);
}

#[test]
fn items_are_paged_marked_and_deleted() {
    let herald = Herald::started();
    let [a, b] = ["A", "B"].map(|name| herald.mint("webhooks", json!({"name": name})));
    for (hook, key) in [(&a, "1"), (&b, "1"), (&a, "1"), (&a, "2"), (&b, "2")] {
        deliver(herald.api(), hook, &[("Idempotency-Key", key)], BODY);
    }
    let ids = |query: &str| each(&inbox(&herald, query), "id");
    assert_eq!(ids(&format!("webhook={}", a["webhook"]["id"].as_str().unwrap())), [1, 3]);
    assert_eq!(
        (ids("after=1&limit=2"), ids("newestFirst=true&before=3")),
        (vec![json!(2), json!(3)], vec![json!(2), json!(1)])
    );

    let mark = |which| herald.api().post(&format!("{WORKSPACE}/inbox/read"), which);
    assert_eq!(
        (mark(json!({})).status, mark(json!({"ids": [1, 2, 99]})).ok()),
        (400, json!({"count": 2}))
    );
    assert_eq!(ids("unread=true"), [3, 4]);
    let delete = |query: &str| herald.api().delete(&format!("{WORKSPACE}/inbox?{query}"));
    assert_eq!([delete("").status, delete("ids=x").status], [400, 400]);
    assert_eq!(
        [delete("ids=").ok(), delete("ids=1,3").ok()],
        [json!({"count": 0}), json!({"count": 2})]
    );
    let mut mcp = herald.mcp(&["--toolsets", "tools"]);
    assert_eq!(mcp.call("delete_inbox", json!({"ids": [4]}))["count"], 1);
    assert_eq!(mcp.call("delete_inbox", json!({"all": true}))["count"], 1);
}

#[test]
fn the_second_port_takes_any_host_and_serves_only_webhooks() {
    let mut herald = Herald::started();
    let hook = herald.mint("webhooks", json!({"name": "In"}));
    let tunnel = [("Host", "hooks.example.com")];
    assert_eq!(deliver(herald.api(), &hook, &tunnel, BODY).status, 403);

    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    assert_eq!(
        herald.api().put("/v1/settings", json!({"inboundPort": port})).json["field"],
        "inboundPort"
    );
    drop(taken);
    herald.put("/v1/settings", json!({"inboundPort": port}));
    assert_eq!(deliver(herald.api().on_port(port), &hook, &tunnel, BODY).status, 202);
    herald.stop();
    herald.start();
    assert_eq!(deliver(herald.api().on_port(port), &hook, &tunnel, BODY).status, 202);
    for path in ["/v1/health", "/v1/history", "/ui"] {
        assert_eq!(herald.api().on_port(port).get(path).status, 404);
    }
    herald.put("/v1/settings", json!({"inboundPort": null}));
    eventually("the port to close", || TcpStream::connect(("127.0.0.1", port)).err());
}
