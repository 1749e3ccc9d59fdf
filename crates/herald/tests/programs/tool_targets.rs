//! Whatever a tool's target does, the result is bounded and says what happened.

use std::io::{Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::support::mock::{JSON, Mock, respond};
use crate::support::workspace::{WORKSPACE, definition, tool_path};
use crate::support::{Herald, eventually};

fn call(herald: &Herald, url: &str, changes: Value) -> Value {
    herald.api().delete(&tool_path("t"));
    herald.add_tool("t", definition(url, changes));
    herald.call_tool("t", json!({}))
}

#[test]
fn a_target_that_misbehaves_gets_a_bounded_result() {
    let herald = Herald::started();
    let mock = Mock::new(|request, stream| match request.target() {
        "/hang" => stream.read(&mut [0]).map(drop),
        "/endless" => {
            stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n\r\n[\"")?;
            loop {
                stream.write_all("é".repeat(4096).as_bytes())?;
            }
        }
        "/binary" => respond(stream, "200 OK", &["Content-Type: image/png"], b"\x89PNG\0"),
        "/latin" => respond(stream, "200 OK", &["Content-Type: text/plain"], b"caf\xe9 noir"),
        "/brotli" => respond(stream, "200 OK", &["Content-Encoding: br"], b"\x0b\x00\x80a\x03"),
        "/long-id" => respond(stream, "200 OK", JSON, b"[123456789012345678901234]"),
        "/busy" => respond(stream, "429 Too Many Requests", &["Retry-After: 7"], b"later"),
        _ => Ok(()),
    });
    let at =
        |path: &str| call(&herald, &format!("{}{path}", mock.origin), json!({"timeoutSeconds": 2}));

    assert_eq!(
        at("/hang")["error"],
        format!("{} did not finish answering within 2 s", mock.origin)
    );
    let endless = at("/endless");
    assert_eq!((&endless["ok"], &endless["truncated"]), (&json!(true), &json!(true)));
    assert_eq!(endless["body"].as_str().unwrap().len(), 64 << 10);
    let binary = at("/binary");
    assert_eq!(binary["note"], "The body is 5 bytes of binary data, and is left out.");
    assert_eq!((binary.get("body"), &at("/latin")["body"]), (None, &json!("caf\u{fffd} noir")));
    assert_eq!(
        at("/brotli")["note"],
        "The body is in an encoding other than gzip, and is left out."
    );
    assert_eq!(at("/long-id")["body"], "[123456789012345678901234]");
    let busy = at("/busy");
    assert_eq!((&busy["outcome"], &busy["retryAfterSeconds"]), (&json!("http_error"), &json!(7.0)));
    let dropped = at("/dropped?private");
    assert_eq!(dropped["outcome"], "network_error");
    assert!(!dropped["error"].as_str().unwrap().contains("private"), "{dropped}");
    assert_eq!(mock.requests().len(), 8, "nothing is sent twice");
}

#[test]
fn a_redirect_is_followed_only_within_the_origin_and_without_secrets() {
    let (herald, other) = (Herald::started(), Mock::answering(json!({})));
    let away = format!("Location: {}/hidden", other.origin);
    let mock = Mock::new(move |request, stream| match request.target() {
        "/near" => respond(stream, "307 Moved", &["Location: /end"], b""),
        "/loop" => respond(stream, "307 Moved", &["Location: /loop"], b""),
        "/away" => respond(stream, "307 Moved", &[&away], b""),
        _ => respond(stream, "200 OK", JSON, b"{}"),
    });
    for (path, secrets, status) in [
        ("/near", json!({}), 200),
        ("/near", json!({"key": "sk-4417"}), 307),
        ("/loop", json!({}), 307),
        ("/away", json!({}), 307),
    ] {
        let result = call(&herald, &format!("{}{path}", mock.origin), json!({"secrets": secrets}));
        assert_eq!(result["status"], status, "{path}");
        assert!(!result.to_string().contains("hidden"));
    }
    assert_eq!((mock.requests().len(), other.requests().len()), (2 + 1 + 4 + 1, 0));
}

#[test]
fn a_private_address_needs_the_flag_and_heralds_own_api_is_never_called() {
    let (herald, mock) = (Herald::started(), Mock::answering(json!({})));
    let refused = call(&herald, &mock.origin, json!({"allowPrivate": false}));
    assert_eq!((&refused["outcome"], mock.requests().len()), (&json!("blocked"), 0));
    assert!(refused["error"].as_str().unwrap().contains("allowPrivate"), "{refused}");
    for path in ["/v1/notify", "/v1/inbound/../notify"] {
        let own = format!("http://localhost:{}{path}", herald.port());
        assert_eq!(call(&herald, &own, json!({}))["outcome"], "blocked");
    }
    assert_eq!(herald.get(&format!("{WORKSPACE}/usage"))["days"], json!([]));
}

#[test]
fn calls_past_a_limit_are_refused_at_once() {
    let (herald, (mock, gate)) = (Herald::started(), Mock::gated());
    herald.add_tool("t", definition(&mock.origin, json!({"callsPerMinute": 10})));
    let running = [(); 8].map(|()| {
        let api = herald.api();
        std::thread::spawn(move || api.post(&tool_path("t/call"), json!({})).ok()["status"].take())
    });
    eventually("the calls", || (mock.requests().len() == 8).then_some(()));
    assert_eq!(
        herald.call_tool("t", json!({}))["error"],
        "a workspace makes at most 8 calls at once"
    );
    drop(gate);
    assert_eq!(running.map(|call| call.join().unwrap()), [204; 8]);

    assert_eq!(herald.call_tool("t", json!({}))["ok"], true);
    let refused = herald.call_tool("t", json!({}));
    assert_eq!(refused["error"], "this tool takes at most 10 calls a minute");
    assert!((1.0..=60.0).contains(&refused["retryAfterSeconds"].as_f64().unwrap()));
    let is_audited = |_: &u8| herald.call_tool("t", json!({"unknown": 1}))["auditId"].is_i64();
    assert_eq!((0..125).take_while(is_audited).count(), 120 - 2);
}

#[test]
fn an_alert_is_sent_again_when_told_to_wait_unless_the_wait_is_too_long() {
    let (herald, count) = (Herald::started(), AtomicUsize::new(0));
    let mock = Mock::new(move |_, stream| match count.fetch_add(1, Ordering::Relaxed) {
        0 => respond(stream, "429 Slow", &["Retry-After: 0"], b""),
        1 => respond(stream, "503 Away", &["Retry-After: 0"], b""),
        2 => respond(stream, "200 OK", &[], b""),
        _ => respond(stream, "429 Slow", &["Retry-After: 3600"], b""),
    });
    let alert =
        json!({"template": "webhook", "secrets": {"url": mock.origin}, "allowPrivate": true});
    herald.add_tool("alert", alert);
    assert_eq!(herald.call_tool("alert", json!({"message": "Down"}))["ok"], true);
    assert_eq!(herald.get(&format!("{WORKSPACE}/audit"))["items"][0]["attempts"], 3);

    let refused = herald.call_tool("alert", json!({"message": "Down"}));
    assert_eq!(
        (&refused["outcome"], &refused["retryAfterSeconds"]),
        (&json!("rate_limited"), &json!(3600.0))
    );
    let requests = mock.requests();
    let is_first =
        requests.iter().map(|it| it.header("webhook-id") == requests[0].header("webhook-id"));
    assert_eq!(Vec::from_iter(is_first), [true, true, true, false]);
}

#[test]
fn an_alert_is_not_sent_again_once_its_tool_is_disabled() {
    let herald = Herald::started();
    let api = herald.api();
    let mock = Mock::new(move |_, stream| {
        api.post(&tool_path("alert/disable"), json!({})).ok();
        respond(stream, "429 Slow", &["Retry-After: 0"], b"")
    });
    let secrets = json!({"webhook_url": mock.origin});
    herald
        .add_tool("alert", json!({"template": "slack", "secrets": secrets, "allowPrivate": true}));
    assert_eq!(herald.call_tool("alert", json!({"message": "Down"}))["status"], 429);
    assert_eq!(mock.requests().len(), 1);
}
