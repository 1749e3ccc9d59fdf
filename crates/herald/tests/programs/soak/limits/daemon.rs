//! The daemon's limits.

use std::time::Instant;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Map, Value, json};

use super::*;
use crate::bundles::import_made;
use crate::designs::{LOTTIE, RIVE, file, png};
use crate::support::hooks::with;
use crate::support::mock::Mock;
use crate::support::relay::text;
use crate::support::workspace::{WORKSPACE, definition, tool_path};
use crate::support::{Herald, eventually};
use crate::wire::{Wire, status_in};

#[rustfmt::skip]
const SIZES: &[Limit<Herald>] = &[
    ("body", MIB, |it, n| padded(it, "/v1/notify", r#"{"app":"a","title":"t"}"#, n)),
    ("headers", 100, |it, n| headers(it, n)),
    ("JSON nesting", 64, |it, n| padded(it, "/v1/notify", &format!(r#"{{"app":"a","title":"t","x":{}{}}}"#, "[".repeat(n - 1), "]".repeat(n - 1)), 0)),
    ("Herald-Session", 256, |it, n| it.api().send("GET", "/v1/apps", &[("Herald-Session", &x(n))], b"").unwrap()),
    ("q", 2048, |it, n| it.api().get(&format!("/v1/history/search?q={}", x(n)))),
    ("app", 128, |it, n| notify(it, json!({"app": x(n)}))),
    ("id", 256, |it, n| notify(it, json!({"id": x(n)}))),
    ("title", 1024, |it, n| notify(it, json!({"title": x(n)}))),
    ("subtitle", 1024, |it, n| notify(it, json!({"subtitle": x(n)}))),
    ("a notification's body", 16 * KIB, |it, n| notify(it, json!({"body": x(n)}))),
    ("metadata", 64 * KIB, |it, n| notify(it, json!({"metadata": {"k": x(n - 8)}}))),
    ("actionIds", 64 * KIB, |it, n| notify(it, json!({"actionIds": [x(n - 4)]}))),
    ("the size of buttons", 64 * KIB, |it, n| notify(it, json!({"buttons": sized(n, |fill| json!([{"label": "a", "callback": {"payload": fill}}]))}))),
    ("followUp", 64 * KIB, |it, n| notify(it, json!({"followUp": sized(n, |fill| json!({"after": 60.0, "action": {"label": "a", "callback": {"payload": fill}}}))}))),
    ("icon", 256 * KIB, |it, n| it.api().post("/v1/register", json!({"app": "a", "icon": format!("data:,{}", x(n - 6))}))),
    ("image", 256 * KIB, |it, n| notify(it, json!({"image": format!("data:,{}", x(n - 6))}))),
    ("url", 2048, |it, n| notify(it, json!({"url": format!("https://a.test/{}", x(n - 15))}))),
    ("group", 2048, |it, n| notify(it, json!({"group": x(n)}))),
    ("buttons", 8, |it, n| notify(it, json!({"buttons": list(n, |name| json!({"label": name}))}))),
    ("snooze minutes", 30 * 1440, |it, n| { notify(it, json!({"id": "s"})); it.api().post("/v1/snooze", json!({"app": "a", "id": "s", "minutes": n})) }),
    ("key", 256, |it, n| ask(it, json!({"key": x(n)}))),
    ("choices", 8, |it, n| ask(it, json!({"choices": list(n, Value::from)}))),
    ("a choice", 1024, |it, n| ask(it, json!({"choices": [x(n)]}))),
    ("expiresSeconds", 365 * 86_400, |it, n| ask(it, json!({"expiresSeconds": n}))),
    ("historyCapPerApp", 100_000, |it, n| it.api().put("/v1/settings", json!({"historyCapPerApp": n}))),
    ("quiet windows", 24, |it, n| it.api().put("/v1/settings/quiet-hours", json!({"windows": list(n, |_| json!({"days": ["mon"], "start": "01:00", "end": "02:00"}))}))),
    ("forwarding rules", 20, |it, n| it.api().put("/v1/forwarding", json!({"rules": list(n, |app| json!({"what": "all", "when": "away", "to": "phone", "apps": [app]}))}))),
    ("afterSeconds", 7 * 86_400, |it, n| it.api().put("/v1/forwarding", json!({"rules": [{"what": "all", "when": "away", "to": "phone", "afterSeconds": n}]}))),
    ("a sample", 16 * KIB, |it, n| manifest(it, json!({"fields": [{"key": "k", "sample": x(n)}]}))),
    ("a manifest's assets", 32, |it, n| manifest(it, json!({"assets": list(n, |id| json!({"id": id, "type": "rive", "path": file(it, "a.riv", RIVE)}))}))),
    ("a manifest's fields", 200, |it, n| manifest(it, json!({"fields": list(n, |key| json!({"key": key}))}))),
    ("a manifest's actions", 32, |it, n| manifest(it, json!({"actions": list(n, |name| json!({"label": name}))}))),
    ("a template's name", 128, |it, n| template(it, json!({"name": x(n)}))),
    ("a template's rows", 12, |it, n| template(it, json!({"grid": {"rows": n, "cols": 1}, "cells": []}))),
    ("a template's columns", 12, |it, n| template(it, json!({"grid": {"rows": 1, "cols": n}, "cells": []}))),
    ("a template's cells", 100, |it, n| template(it, json!({"grid": {"rows": 12, "cols": 12}, "cells": Value::from_iter((0..n).map(|at| json!({"row": at / 12, "col": at % 12, "component": {"type": "spacer"}})))}))),
    ("a template's rules", 100, |it, n| template(it, json!({"actionRules": list(n, |name| json!({"match": name, "hide": true}))}))),
    ("a template's buttons", 8, |it, n| template(it, json!({"buttons": list(n, |name| json!({"label": name}))}))),
    ("a template's extra", 64 * KIB, |it, n| template(it, json!({"extra": {"k": x(n - 8)}}))),
    ("a Rive file", 10 * MIB, |it, n| asset(it, "a.riv", RIVE, n)),
    ("a Lottie file", 2 * MIB, |it, n| asset(it, "a.json", LOTTIE, n)),
    ("an image file", 10 * MIB, |it, n| asset(it, "a.png", &png(), n)),
    ("a bundle's entries", 80, |it, n| bundle(it, &vec![1; n - 1])),
    ("one of those", 10 * MIB, |it, n| bundle(it, &[n])),
    ("all of them, in MB", 64 - 1, |it, n| bundle(it, &vec![MIB; n])),
    ("a tool's name", 64, |it, n| tool(it, &x(n), json!({}))),
    ("a tool's parameters", 50, |it, n| tool(it, "t", json!({"params": list(n, |name| json!({"name": name, "type": "string"}))}))),
    ("a tool's headers", 30, |it, n| tool(it, "t", json!({"headers": list(n, |name| json!({"name": name, "value": "v"}))}))),
    ("a tool's secrets", 20, |it, n| tool(it, "t", json!({"secrets": table(n)}))),
    ("a secret", 8 * KIB, |it, n| tool(it, "t", json!({"secrets": {"s": x(n)}}))),
    ("a tool's URL", 8 * KIB, |it, n| tool(it, "t", json!({"url": format!("https://a.test/{}", x(n - 15))}))),
    ("a body template", 64 * KIB, |it, n| tool(it, "t", json!({"bodyType": "text", "body": x(n)}))),
    ("a call's arguments", 256 * KIB, |it, n| call(it, "{{a}}", sized(n, |fill| json!({"a": fill})))),
    ("a call's body", MIB, |it, n| call(it, &("{{a}}".repeat(8) + &x(n % 8)), json!({"a": x(n / 8)}))),
    ("maxOperations", 200, |it, n| it.api().post(&format!("{WORKSPACE}/import/openapi"), json!({"spec": OPENAPI, "maxOperations": n}))),
    ("an OpenAPI import", 64 * MIB, |it, n| padded(it, &format!("{WORKSPACE}/import/openapi"), &json!({"spec": OPENAPI}).to_string(), n)),
    ("a webhook's body", MIB, |it, n| padded(it, &webhook(it), "{}", n)),
    ("ntfy's JSON", 32 * KIB, |it, n| padded(it, "/ntfy", r#"{"topic":"a"}"#, n)),
    ("an upload to ntfy", 10 * MIB, |it, n| it.api().send("PUT", "/ntfy/a?filename=a.png", &[], &lengthened(&png(), n)).unwrap()),
];

/// Each call adds one more. Herald has an app and a workspace of its own.
#[rustfmt::skip]
const COUNTS: &[Limit<Herald>] = &[
    ("apps", 200 - 1, |it, n| notify(it, json!({"app": format!("n{n}")}))),
    ("templates", 500, |it, n| template(it, json!({"name": format!("n{n}")}))),
    ("animations", 32, |it, n| it.api().post("/v1/assets", json!({"app": "a", "name": format!("n{n}.riv"), "base64": STANDARD.encode(RIVE)}))),
    ("images", 100, |it, n| asset(it, &format!("n{n}.png"), &png(), 0)),
    ("sender tokens", 200, |it, _| it.api().post("/v1/tokens", json!({"app": "a"}))),
    ("workspaces", 20 - 1, |it, n| it.api().post("/v1/workspaces", json!({"id": format!("n{n}")}))),
    ("tools", 200, |it, n| tool(it, &format!("n{n}"), json!({}))),
    ("gateway keys", 20, |it, n| it.api().post(&format!("{WORKSPACE}/keys"), json!({"name": format!("n{n}")}))),
    ("webhooks", 50, |it, n| it.api().post(&format!("{WORKSPACE}/webhooks"), json!({"name": format!("n{n}")}))),
];

const OPENAPI: &str = r#"{"openapi": "3.0.0", "info": {"title": "A", "version": "1"},
    "servers": [{"url": "https://a.test"}], "paths": {"/a": {"get": {"operationId": "a"}}}}"#;

impl Subject for Herald {
    fn process(&self) -> &Process {
        self.daemon()
    }

    fn assert_working(&mut self) {
        notify(self, json!({"app": "herald"})).ok();
    }
}

fn table(count: usize) -> Map<String, Value> {
    (0..count).map(|number| (format!("n{number}"), "value".into())).collect()
}

/// What `make` gives when its filler brings it to this length as JSON.
fn sized(length: usize, make: impl Fn(String) -> Value) -> Value {
    make(x(length - make(String::new()).to_string().len()))
}

fn padded(herald: &Herald, target: &str, json: &str, length: usize) -> Response {
    let body = pad(json, length);
    let rest = format!("Content-Length: {}\r\n\r\n{body}", body.len());
    Wire::authorized(herald, &format!("POST {target} HTTP/1.1"), &rest).response()
}

/// The refusal has no body.
fn headers(herald: &Herald, count: usize) -> Response {
    let rest = "X: x\r\n".repeat(count - ["Host", "Authorization"].len()) + "\r\n";
    let head = Wire::authorized(herald, "GET /v1/apps HTTP/1.1", &rest).paragraph();
    Response { status: status_in(&head), json: Value::Null }
}

fn notify(herald: &Herald, fields: Value) -> Response {
    herald.api().post("/v1/notify", with(json!({"app": "a", "title": "t"}), fields))
}

fn ask(herald: &Herald, fields: Value) -> Response {
    herald.api().post("/v1/questions", with(json!({"app": "a", "title": "t"}), fields))
}

fn manifest(herald: &Herald, fields: Value) -> Response {
    herald.api().put("/v1/manifest", with(json!({"app": "a"}), fields))
}

fn template(herald: &Herald, fields: Value) -> Response {
    herald.api().put("/v1/templates", with(json!({"app": "a", "name": "t"}), fields))
}

fn asset(herald: &Herald, name: &str, bytes: &[u8], length: usize) -> Response {
    let path = file(herald, name, lengthened(bytes, length));
    herald.api().post("/v1/assets", json!({"app": "a", "path": path}))
}

/// Of a template, and files of these sizes.
fn bundle(herald: &Herald, sizes: &[usize]) -> Response {
    let files = format!("for n, size in enumerate({sizes:?}): z.writestr(str(n), bytes(size))");
    import_made(herald, &format!("z.writestr('template.json', T)\n{files}"), "")
}

/// A call that is refused before it is sent says so in its result.
fn call(herald: &Herald, body: &str, args: Value) -> Response {
    let service = Mock::answering(json!({}));
    let fields =
        json!({"bodyType": "text", "body": body, "params": [{"name": "a", "type": "string"}]});
    herald.add_tool("t", definition(&service.origin, fields));
    let json = herald.call_tool("t", args);
    Response { status: if json["ok"] == true { 200 } else { 400 }, json }
}

fn tool(herald: &Herald, name: &str, fields: Value) -> Response {
    herald.api().put(&format!("{WORKSPACE}/tools/{name}"), definition("https://a.test", fields))
}

/// The path of a new one.
fn webhook(herald: &Herald) -> String {
    let hook = herald.mint("webhooks", json!({"name": "Hook", "notify": false}));
    format!("/v1/{}", text(&hook["url"]).split_once("/v1/").unwrap().1)
}

#[test]
#[ignore = "scripts/soak runs it"]
fn sizes_and_counts() {
    let sizes = SIZES.iter().filter_map(|&limit| size_fault(Herald::started(), limit));
    let counts = COUNTS.iter().filter_map(|&limit| count_fault(Herald::started(), limit));
    assert_none(sizes.chain(counts));
}

#[test]
#[ignore = "scripts/soak runs it"]
fn rates() {
    let (herald, service) = (capped(Herald::started()), Mock::answering(json!({})));
    let hook = webhook(&herald);
    herald.add_tool("t", definition(&service.origin, json!({})));
    let deliver = || padded(&herald, &hook, "{}", 0).status == 429;
    let call = || herald.call_tool("t", json!({}))["outcome"] == "rate_limited";
    for (per_minute, is_refused) in [(120, &deliver as &dyn Fn() -> bool), (60, &call)] {
        let began = Instant::now();
        let accepted = (0..1000).take_while(|_| !is_refused()).count();
        let earned = began.elapsed().as_secs_f64() / 60.0 * per_minute as f64;
        assert!((per_minute..=per_minute + earned as usize + 1).contains(&accepted), "{accepted}");
    }
}

#[test]
#[ignore = "scripts/soak runs it"]
fn connections_and_waits_at_once() {
    for (most, line) in [(2000, "/v1/health"), (1000, "/v1/replies/wait?id=a&timeout=300")] {
        let herald = capped(Herald::started());
        let _crowd = Wire::crowd(&herald, most, &format!("GET {line} HTTP/1.1"));
        let is_refused = || herald.api().get("/v1/replies/wait?id=a&timeout=1").status == 503;
        eventually("the crowd to be seated", || is_refused().then_some(()));
        let began = Instant::now();
        assert!(is_refused() && report(&herald, &format!("{most} at once: 503"), began) < QUICK);
    }
}

#[test]
#[ignore = "scripts/soak runs it"]
fn calls_at_once() {
    let (herald, (service, gate)) = (capped(Herald::started()), Mock::gated());
    herald.add_tool("sent", definition(&service.origin, json!({})));
    herald.add_tool("asked", definition(&service.origin, json!({"confirm": true})));
    let hold = |name, count| {
        let line = format!("POST {}/call HTTP/1.1", tool_path(name));
        let call = |_| Wire::authorized(&herald, &line, "Content-Length: 2\r\n\r\n{}");
        Vec::from_iter((0..count).map(call))
    };
    let _asked = hold("asked", 3);
    herald.person().prompts(3);
    let _sent = hold("sent", 8);
    eventually("the calls", || (service.requests().len() == 8).then_some(()));
    for name in ["asked", "sent"] {
        let began = Instant::now();
        let refused = herald.call_tool(name, json!({}));
        assert_eq!(refused["outcome"], "rate_limited");
        assert!(report(&herald, text(&refused["error"]), began) < QUICK);
    }
    drop(gate);
}

/// Each is small as it is sent, or as it lies on disk, and vast if it is taken at its word.
#[test]
#[ignore = "scripts/soak runs it"]
fn what_would_swell_in_memory() {
    let herald = capped(Herald::started());
    let import = |document: String| {
        herald.api().post(&format!("{WORKSPACE}/import/openapi"), json!({"spec": document}))
    };
    let vast = |name: &str| {
        let path = file(&herald, name, RIVE);
        std::fs::File::options().write(true).open(&path).unwrap().set_len(8 << 30).unwrap();
        json!({"app": "a", "path": path})
    };
    let aliases: String = (1..30)
        .map(|level| format!("a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(9)))
        .collect();
    let head =
        |rest: String| Wire::authorized(&herald, "POST /v1/notify HTTP/1.1", &rest).response();
    let import_file = || herald.api().post(&format!("{WORKSPACE}/import/openapi"), vast("a.json"));
    let cases: [(&str, &dyn Fn() -> Response); 8] = [
        ("headers too large", &|| head(format!("X-Padding: {}\r\n\r\n", x(64 * KIB)))),
        ("payload too large", &|| head(format!("Content-Length: {}\r\n\r\n", 1_u64 << 40))),
        ("invalid JSON", &|| padded(&herald, "/v1/notify", &"[".repeat(MIB), 0)),
        ("neither JSON nor valid YAML", &|| import("[".repeat(MIB))),
        ("its YAML aliases", &|| import(format!("a0: &a0 x\n{aliases}"))),
        ("too large", &|| herald.api().post("/v1/assets", vast("a.riv"))),
        ("too large", &|| herald.api().post("/v1/templates/import", vast("a.heraldtemplate"))),
        ("too large", &import_file),
    ];
    for (words, call) in cases {
        let began = Instant::now();
        let response = call();
        let (status, message) = response.refusal();
        let took = report(&herald, &format!("{message}: {status}"), began);
        assert!((400..500).contains(&status) && message.contains(words) && took < QUICK);
    }
}
