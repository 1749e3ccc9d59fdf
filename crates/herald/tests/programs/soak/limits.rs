//! Each size, count and rate here holds at its very number, and what is beyond it is refused quickly by
//! a daemon with little memory. The numbers are the manual's, and not taken from the code.

use std::time::{Duration, Instant};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rustix::process::{Resource, Rlimit, prlimit};
use serde_json::{Map, Value, json};

use super::memory;
use crate::designs::{RIVE, file};
use crate::support::hooks::with;
use crate::support::mock::Mock;
use crate::support::relay::text;
use crate::support::workspace::{WORKSPACE, definition};
use crate::support::{Herald, Response};
use crate::wire::Wire;

const MEMORY_CAP: u64 = 512 << 20;
const QUICK: Duration = Duration::from_secs(if cfg!(debug_assertions) { 15 } else { 1 });
const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;

/// Its name, its number, and a call of a given size.
type Limit = (&'static str, usize, fn(&Herald, usize) -> Response);

#[rustfmt::skip]
const SIZES: &[Limit] = &[
    ("body", MIB, |it, n| padded(it, "/v1/notify", r#"{"app":"a","title":"t"}"#, n)),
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
    ("a manifest's fields", 200, |it, n| manifest(it, json!({"fields": list(n, |key| json!({"key": key}))}))),
    ("a manifest's actions", 32, |it, n| manifest(it, json!({"actions": list(n, |name| json!({"label": name}))}))),
    ("a template's name", 128, |it, n| template(it, json!({"name": x(n)}))),
    ("a template's rows", 12, |it, n| template(it, json!({"grid": {"rows": n, "cols": 1}, "cells": []}))),
    ("a template's columns", 12, |it, n| template(it, json!({"grid": {"rows": 1, "cols": n}, "cells": []}))),
    ("a template's rules", 100, |it, n| template(it, json!({"actionRules": list(n, |name| json!({"match": name, "hide": true}))}))),
    ("a template's buttons", 8, |it, n| template(it, json!({"buttons": list(n, |name| json!({"label": name}))}))),
    ("a template's extra", 64 * KIB, |it, n| template(it, json!({"extra": {"k": x(n - 8)}}))),
    ("a Rive file", 10 * MIB, |it, n| it.api().post("/v1/assets", json!({"app": "a", "path": file(it, "a.riv", [RIVE, &vec![0; n - RIVE.len()]].concat())}))),
    ("a tool's name", 64, |it, n| tool(it, &x(n), json!({}))),
    ("a tool's parameters", 50, |it, n| tool(it, "t", json!({"params": list(n, |name| json!({"name": name, "type": "string"}))}))),
    ("a tool's headers", 30, |it, n| tool(it, "t", json!({"headers": list(n, |name| json!({"name": name, "value": "v"}))}))),
    ("a tool's secrets", 20, |it, n| tool(it, "t", json!({"secrets": table(n)}))),
    ("a secret", 8 * KIB, |it, n| tool(it, "t", json!({"secrets": {"s": x(n)}}))),
    ("a tool's URL", 8 * KIB, |it, n| tool(it, "t", json!({"url": format!("https://a.test/{}", x(n - 15))}))),
    ("a body template", 64 * KIB, |it, n| tool(it, "t", json!({"bodyType": "text", "body": x(n)}))),
    ("an OpenAPI import", 64 * MIB, |it, n| padded(it, &format!("{WORKSPACE}/import/openapi"), &json!({"spec": OPENAPI}).to_string(), n)),
    ("a webhook's body", MIB, |it, n| padded(it, &webhook(it), "{}", n)),
    ("ntfy's JSON", 32 * KIB, |it, n| padded(it, "/ntfy", r#"{"topic":"a"}"#, n)),
];

/// Each call adds one more. Herald has an app and a workspace of its own.
#[rustfmt::skip]
const COUNTS: &[Limit] = &[
    ("apps", 200 - 1, |it, n| notify(it, json!({"app": format!("n{n}")}))),
    ("templates", 500, |it, n| template(it, json!({"name": format!("n{n}")}))),
    ("animations", 32, |it, n| it.api().post("/v1/assets", json!({"app": "a", "name": format!("n{n}.riv"), "base64": STANDARD.encode(RIVE)}))),
    ("sender tokens", 200, |it, _| it.api().post("/v1/tokens", json!({"app": "a"}))),
    ("workspaces", 20 - 1, |it, n| it.api().post("/v1/workspaces", json!({"id": format!("n{n}")}))),
    ("tools", 200, |it, n| tool(it, &format!("n{n}"), json!({}))),
    ("gateway keys", 20, |it, n| it.api().post(&format!("{WORKSPACE}/keys"), json!({"name": format!("n{n}")}))),
    ("webhooks", 50, |it, n| it.api().post(&format!("{WORKSPACE}/webhooks"), json!({"name": format!("n{n}")}))),
];

const OPENAPI: &str = r#"{"openapi": "3.0.0", "info": {"title": "A", "version": "1"},
    "servers": [{"url": "https://a.test"}], "paths": {"/a": {"get": {"operationId": "a"}}}}"#;

fn x(length: usize) -> String {
    "x".repeat(length)
}

/// Of things with distinct names.
fn list(count: usize, item: impl Fn(String) -> Value) -> Value {
    (0..count).map(|number| item(format!("n{number}"))).collect()
}

fn table(count: usize) -> Map<String, Value> {
    (0..count).map(|number| (format!("n{number}"), "value".into())).collect()
}

fn padded(herald: &Herald, target: &str, json: &str, length: usize) -> Response {
    let body = json.to_owned() + &" ".repeat(length.saturating_sub(json.len()));
    let rest = format!("Content-Length: {}\r\n\r\n{body}", body.len());
    Wire::authorized(herald, &format!("POST {target} HTTP/1.1"), &rest).response()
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

fn tool(herald: &Herald, name: &str, fields: Value) -> Response {
    herald.api().put(&format!("{WORKSPACE}/tools/{name}"), definition("https://a.test", fields))
}

/// The path of a new one.
fn webhook(herald: &Herald) -> String {
    let hook = herald.mint("webhooks", json!({"name": "Hook", "notify": false}));
    format!("/v1/{}", text(&hook["url"]).split_once("/v1/").unwrap().1)
}

fn capped() -> Herald {
    let herald = Herald::started();
    let cap = Rlimit { current: Some(MEMORY_CAP), maximum: Some(MEMORY_CAP) };
    prlimit(Some(herald.daemon().pid()), Resource::Data, cap).unwrap();
    herald
}

/// Tries the sizes that are `within` a limit and then one more, and says what was wrong.
fn fault(within: impl IntoIterator<Item = usize>, (name, most, call): Limit) -> Option<String> {
    let herald = capped();
    let mut accepted = within.into_iter().map(|size| (size, call(&herald, size)));
    if let Some((size, response)) = accepted.find(|(_, response)| response.status >= 300) {
        return Some(format!("{name}: {size} is refused with {}", response.json));
    }
    let began = Instant::now();
    let (status, took) = (call(&herald, most + 1).status, began.elapsed());
    println!("{name}: {status} in {took:.1?}, {:.0} MiB at most", memory(&herald, "VmHWM"));
    notify(&herald, json!({"app": "herald"})).ok();
    let is_sound = (400..500).contains(&status) && took < QUICK;
    (!is_sound).then(|| format!("{name}: one too many gets {status} in {took:?}"))
}

#[test]
#[ignore = "scripts/soak runs it"]
fn sizes_and_counts() {
    let sizes = SIZES.iter().filter_map(|&limit| fault([limit.1], limit));
    let counts = COUNTS.iter().filter_map(|&limit| fault(1..=limit.1, limit));
    let faults = Vec::from_iter(sizes.chain(counts));
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "scripts/soak runs it"]
fn rates() {
    let (herald, service) = (capped(), Mock::answering(json!({})));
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

/// Each is small as it is sent, or as it lies on disk, and vast if it is taken at its word.
#[test]
#[ignore = "scripts/soak runs it"]
fn what_would_swell_in_memory() {
    let herald = capped();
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
        let (response, took) = (call(), began.elapsed());
        let (status, message) = response.refusal();
        println!("{message}: {status} in {took:.1?}, {:.0} MiB at most", memory(&herald, "VmHWM"));
        assert!((400..500).contains(&status) && message.contains(words) && took < QUICK);
    }
}
