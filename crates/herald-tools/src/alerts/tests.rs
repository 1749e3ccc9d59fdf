use std::time::Duration;

use herald_api::{CallOutcome, CallResult, Time};
use herald_net::{Incoming, Outgoing, SendError};
use serde_json::{Value, json};

use super::find;
use crate::Call;
use crate::editing::tests::{Bench, PERSON};

const LINK: &str = "https://example.com/a?b=1";

/// Nothing here is sent.
fn request(id: &str, arguments: Value) -> Result<Outgoing, String> {
    let (secrets, config) = match id {
        "telegram" => (json!({"bot_token": "12:AB"}), json!({"chat_id": -5})),
        "ntfy" => (json!({"topic": "t".repeat(64), "token": "tk"}), json!({})),
        "pushover" => (json!({"token": "a", "user": "u"}), json!({})),
        "pagerduty" => (json!({"routing_key": "r"}), json!({"source": "{{routing_key}}"})),
        "webhook" => (json!({"url": "https://example.com/hook"}), json!({})),
        _ => {
            (json!({"webhook_url": "https://discord.com/api/webhooks/1/x?thread_id=2"}), json!({}))
        }
    };
    let mut bench = Bench::new();
    let tool = json!({"name": "a", "template": id, "secrets": secrets, "config": config});
    let call = Call::new(bench.put_whole(PERSON, tool).unwrap(), &bench);
    let checked =
        call.tool().check(arguments.as_object().unwrap(), Time::from_epoch_millis(0).unwrap());
    Ok(call.render(&checked.map_err(|refusal| refusal.reason)?).unwrap())
}

fn body(id: &str, arguments: Value) -> String {
    String::from_utf8(request(id, arguments).unwrap().body.unwrap()).unwrap()
}

#[test]
fn each_service_gets_the_request_that_it_documents() {
    let alert = json!({"message": "<a> & b", "title": "T", "severity": "critical", "link": LINK});
    let text = format!("T\n<a> & b\n{LINK}");
    let card = json!({
        "type": "AdaptiveCard", "version": "1.2",
        "body": [{"type": "TextBlock", "text": text, "wrap": true}],
    });
    let attachment = json!({
        "contentType": "application/vnd.microsoft.card.adaptive", "contentUrl": null, "content": card,
    });
    for (id, expected) in [
        ("slack", json!({"text": format!("T\n&lt;a&gt; &amp; b\n{LINK}")})),
        ("discord", json!({"content": text, "allowed_mentions": {"parse": []}})),
        ("telegram", json!({"chat_id": "-5", "text": text})),
        ("teams", json!({"type": "message", "attachments": [attachment]})),
        (
            "ntfy",
            json!({"topic": "t".repeat(64), "message": "<a> & b", "title": "T", "click": LINK, "priority": 5}),
        ),
        (
            "webhook",
            json!({
                "title": "T", "message": "<a> & b", "severity": "critical", "link": LINK,
                "source": "herald", "sentAt": "1970-01-01T00:00:00.000Z",
            }),
        ),
    ] {
        assert_eq!(body(id, alert.clone()).parse::<Value>().unwrap(), expected, "{id}");
    }
    assert_eq!(
        body("pushover", alert.clone()),
        "token=a&user=u&message=%3Ca%3E%20%26%20b&title=T\
         &url=https%3A%2F%2Fexample.com%2Fa%3Fb%3D1&priority=1"
    );
    for (id, url) in [
        ("discord", "https://discord.com/api/v10/webhooks/1/x?thread_id=2&wait=true"),
        ("telegram", "https://api.telegram.org/bot12:AB/sendMessage"),
        ("ntfy", "https://ntfy.sh/"),
        ("pushover", "https://api.pushover.net/1/messages.json"),
        ("pagerduty", "https://events.pagerduty.com/v2/enqueue"),
    ] {
        assert_eq!(request(id, alert.clone()).unwrap().url.as_str(), url);
    }
}

#[test]
fn pagerduty_needs_a_key_for_anything_but_a_trigger() {
    let sent = |arguments| body("pagerduty", arguments).parse::<Value>().unwrap();
    assert_eq!(
        sent(json!({"message": "Down", "action": "resolve", "dedup_key": "k", "link": LINK})),
        json!({
            "routing_key": "r", "event_action": "resolve", "dedup_key": "k",
            "payload": {
                "summary": "Down", "source": "{{routing_key}}", "severity": "info",
                "custom_details": {"message": "Down"},
            },
            "links": [{"href": LINK}],
        })
    );
    assert_eq!(sent(json!({"message": "Down"}))["dedup_key"].as_str().unwrap().len(), 32);
    let refusal = request("pagerduty", json!({"message": "Up", "action": "resolve"})).err();
    assert_eq!(refusal.unwrap(), "to resolve, give a 'dedup_key' of up to 255 bytes");
}

#[test]
fn overlong_text_is_cut_to_size_and_keeps_its_link() {
    let alert = json!({"message": "&\"😀\u{1}".repeat(9000), "title": "T", "link": LINK});
    for (id, key, most) in
        [("slack", "text", 4000), ("discord", "content", 2000), ("telegram", "text", 4096)]
    {
        let body: Value = body(id, alert.clone()).parse().unwrap();
        let text = body[key].as_str().unwrap();
        assert!((most - 5..=most).contains(&text.encode_utf16().count()), "{id}");
        assert!(text.ends_with(&format!("…\n{LINK}")), "{id}");
        assert_eq!(
            text.matches("&amp;").count(),
            if id == "slack" { text.matches('&').count() } else { 0 }
        );
    }
    for (id, most) in [("teams", 28_000), ("ntfy", 4096), ("webhook", 64_000)] {
        let body = body(id, alert.clone());
        assert!((most - 256..=most).contains(&body.len()) && body.contains(LINK), "{id}");
    }
}

#[test]
fn a_blank_message_or_a_link_that_is_not_https_is_refused() {
    assert!(request("slack", json!({"message": " "})).err().unwrap().contains("'message'"));
    for link in ["http://example.com", "javascript:alert(1)", "https://example.com/\n@here"] {
        let refusal = request("slack", json!({"message": "m", "link": link})).err().unwrap();
        assert!(refusal.contains("'link'"), "{link}");
    }
}

#[test]
fn only_what_cannot_double_a_message_is_sent_again() {
    let answer = |status, header: Option<u64>, body: &str| {
        let (retry_after, body) = (header.map(Duration::from_secs), body.into());
        Ok(Incoming { status, content_type: None, retry_after, body, is_cut: false })
    };
    let (unreached, lost) = (SendError::Unreached, SendError::Lost);
    for (id, reply, waits) in [
        ("slack", answer(429, None, ""), [Some(1.0), Some(4.0), None]),
        ("slack", answer(429, Some(7), ""), [Some(7.0), Some(7.0), None]),
        ("slack", Err(unreached(String::new())), [Some(1.0), Some(4.0), None]),
        ("slack", Err(lost(String::new())), [None; 3]),
        ("slack", answer(503, None, ""), [None; 3]),
        (
            "discord",
            answer(429, Some(1), r#"{"retry_after":0.25}"#),
            [Some(0.25), Some(0.25), None],
        ),
        ("discord", answer(404, None, ""), [None; 3]),
        (
            "telegram",
            answer(429, None, r#"{"parameters":{"retry_after":3}}"#),
            [Some(3.0), Some(3.0), None],
        ),
        ("pushover", answer(429, None, ""), [None; 3]),
        ("pushover", answer(500, None, ""), [Some(5.0), Some(5.0), None]),
        ("pagerduty", Err(lost(String::new())), [Some(1.0), Some(4.0), None]),
        ("pagerduty", answer(400, None, ""), [None; 3]),
        ("webhook", Err(SendError::TimedOut), [None; 3]),
    ] {
        let wait = |attempts| find(id).unwrap().wait_to_retry(&reply, attempts);
        assert_eq!([1, 2, 3].map(|it| wait(it).map(|it| it.as_secs_f64())), waits, "{id}");
    }
}

#[test]
fn a_200_that_does_not_confirm_the_message_is_a_failure() {
    for (id, body, is_ok) in [
        ("telegram", json!({"ok": true}), true),
        ("telegram", json!({"ok": false}), false),
        ("pushover", json!({"status": 1}), true),
        ("pushover", json!("<html>"), false),
        ("slack", json!("ok"), true),
    ] {
        let mut result = CallResult::new(true, CallOutcome::Ok);
        result.body = Some(body);
        find(id).unwrap().judge(&mut result, None, None);
        assert_eq!((result.ok, result.outcome == CallOutcome::Ok), (is_ok, is_ok), "{id}");
    }
}
