//! The rules that hold for every route.

use serde_json::json;

use crate::support::{Herald, eventually};
use crate::wire::Wire;

#[test]
fn only_health_is_served_without_the_token() {
    let herald = Herald::started();
    let anonymous = |line: &str| {
        Wire::send(&herald, &format!("{line} HTTP/1.1\r\nHost: [::1]:1\r\n\r\n")).response()
    };
    let health = anonymous("GET /v1/health").ok();
    assert_eq!(
        health,
        json!({"ok": true, "pid": herald.daemon().pid().as_raw_pid(), "version": env!("CARGO_PKG_VERSION")})
    );
    for line in ["GET /v1/history", "GET /v1/nothing", "POST /v1/health", "POST /owner/focus"] {
        assert_eq!(anonymous(line).refusal(), (401, "unauthorized"), "{line}");
    }
    // Refused on its head alone: the body never comes.
    let wrong = "POST /v1/notify HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer 00\r\nContent-Length: 9\r\n\r\n";
    assert_eq!(Wire::send(&herald, wrong).response().json["code"], "unauthorized");
}

#[test]
fn web_pages_are_refused_even_with_the_token() {
    let herald = Herald::started();
    assert_eq!(
        Wire::authorized(&herald, "GET /v1/history HTTP/1.1", "Origin: null\r\n\r\n")
            .response()
            .status,
        403
    );
    for host in ["Host: rebound.example\r\n", "Host: localhost\r\nHost: rebound.example\r\n", ""] {
        assert_eq!(
            Wire::send(&herald, &format!("GET /v1/health HTTP/1.0\r\n{host}\r\n"))
                .response()
                .status,
            403,
            "{host}"
        );
    }
}

#[test]
fn the_api_token_cannot_act_as_the_person() {
    let herald = Herald::started();
    assert_eq!(herald.api().post("/owner/focus", json!({})).status, 403);
}

#[test]
fn paths_and_methods_are_exact() {
    let herald = Herald::started();
    for target in ["/v1/History", "/v1/history/", "/v1/questions/", "/v1/questions/a/b", "/"] {
        assert_eq!(herald.api().get(target).refusal(), (404, "not found"), "{target}");
    }
    assert_eq!(herald.api().get("/v1/notify").refusal(), (405, "method not allowed"));
    assert_eq!(herald.api().get("/v1/questions/a").refusal(), (404, "no such question"));
}

#[test]
fn oversize_requests_are_told_why() {
    let herald = Herald::started();
    let post = |rest: &str| Wire::authorized(&herald, "POST /v1/notify HTTP/1.1", rest).response();
    let body = " ".repeat((1 << 20) + 1);
    assert_eq!(
        post(&format!("Content-Length: {}\r\n\r\n{body}", body.len())).refusal(),
        (413, "payload too large")
    );
    let chunked =
        format!("Transfer-Encoding: chunked\r\n\r\n{:x}\r\n{body}\r\n0\r\n\r\n", body.len());
    assert_eq!(post(&chunked).refusal(), (413, "payload too large"));
    assert_eq!(
        post(&format!("X-Padding: {}\r\n\r\n", "x".repeat(65_536))).refusal(),
        (400, "headers too large")
    );
}

#[test]
fn a_body_may_be_chunked_and_begin_with_a_byte_order_mark() {
    let herald = Herald::started();
    let body = "\u{feff}{\"app\":\"ci\",\r\n\"id\":\"é\",\"title\":\"t\"}\r\n";
    let rest = format!("Transfer-Encoding: chunked\r\n\r\n{:x}\r\n{body}\r\n0\r\n\r\n", body.len());
    assert_eq!(
        Wire::authorized(&herald, "POST /v1/notify HTTP/1.1", &rest).response().ok()["id"],
        "é"
    );
}

#[test]
fn malformed_json_is_named_as_such() {
    let herald = Herald::started();
    let deep = format!(r#"{{"app":"ci","title":"t","x":{}{}}}"#, "[".repeat(64), "]".repeat(64));
    for body in [
        &b"{\"app\":"[..],
        b"[\"ci\",\"t\"]",
        b"null",
        b"{\"app\":\"\xff\"}",
        deep.as_bytes(),
        &[b'['; 500_000],
    ] {
        let response = herald.api().send("POST", "/v1/notify", &[], body).unwrap();
        assert_eq!(response.refusal(), (400, "invalid JSON"));
        assert!(response.json["hint"].is_string());
    }
}

#[test]
fn a_plus_in_a_query_is_a_plus() {
    let herald = Herald::started();
    for app in ["c++", "c  "] {
        herald.post("/v1/notify", json!({"app": app, "title": "t"}));
    }
    assert_eq!(herald.get("/v1/history?app=c++")["items"][0]["app"], "c++");
    assert_eq!(herald.get("/v1/history?app=&limit=")["items"].as_array().unwrap().len(), 2);
}

#[test]
fn a_thousand_waits_leave_room_for_a_question_and_the_next_gets_a_503() {
    let herald = Herald::started();
    let mut waits = Wire::crowd(&herald, 1001, "GET /v1/replies/wait?id=a&timeout=300 HTTP/1.1");
    let refused = eventually("one to be refused", || waits.iter().position(Wire::has_response));
    let too_many = (503, "too many waits (at most 1000)");
    assert_eq!(waits.remove(refused).response().refusal(), too_many);
    let offer = herald.get("/v1/workspaces/default/offer");
    let offer = format!(
        "/v1/workspaces/default/offer?wait=30&since={}",
        offer["version"].as_str().unwrap()
    );
    for target in ["/v1/events", "/v1/workspaces/default/inbox?wait=30", &offer] {
        assert_eq!(herald.api().get(target).refusal(), too_many);
    }

    let asking = herald.spawn(&["ask", "Ship?", "--choice", "yes", "--choice", "no"]);
    let id = herald.pending_questions(1)[0]["id"].take();
    let cut_short = herald.get(&format!("/v1/questions/{}?wait=300", id.as_str().unwrap()));
    assert_eq!(cut_short["state"], "pending");
    let page = herald.open_page();
    page.press(&page.banner_with("prompt"), json!({"answer": {"choices": [0]}})).ok();
    assert_eq!(asking.finish().stdout, b"yes\n");

    waits.pop();
    eventually("a hung-up wait to free its place", || {
        (herald.api().get("/v1/replies/wait?id=b&timeout=1").status == 200).then_some(())
    });
}

#[test]
fn the_connection_past_the_limit_gets_a_503_until_there_is_room() {
    let herald = Herald::started();
    // On a slow machine the first may be closed for idling before the last is open.
    let (mut open, refused) = eventually("a full house", || {
        let open = Wire::crowd(&herald, 2000, "GET /v1/health HTTP/1.1");
        Some((open, herald.api().get("/v1/health"))).filter(|(_, next)| next.status != 200)
    });
    assert_eq!(refused.refusal(), (503, "too many connections (at most 2000)"));
    open.pop();
    eventually("a closed connection to free its seat", || {
        (herald.api().get("/v1/health").status == 200).then_some(())
    });
}
