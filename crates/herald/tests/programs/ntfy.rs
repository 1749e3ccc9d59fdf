//! Publishing as to an ntfy server.

use std::fs;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use herald_api::Time;
use serde_json::{Value, json};

use crate::designs::png;
use crate::support::mock::{Mock, respond};
use crate::support::{Api, Herald, Response};
use crate::wire::Wire;

type Headers<'a> = &'a [(&'a str, &'a str)];

fn publish(api: &Api, target: &str, headers: Headers, body: impl AsRef<[u8]>) -> Response {
    api.send("POST", target, headers, body.as_ref()).unwrap()
}

/// The reply to a message for the topic `ci`, and its notification.
#[track_caller]
fn sent(herald: &Herald, headers: Headers, body: impl AsRef<[u8]>) -> (Value, Value) {
    let reply = publish(&herald.api(), "/ntfy/ci/a", headers, body).ok();
    (reply, herald.record("a")["notification"].take())
}

fn sender(herald: &Herald) -> Api {
    let minted = herald.api().post("/v1/tokens", json!({"app": "ntfy.ci"})).json;
    herald.api().presenting(minted["token"].as_str().unwrap())
}

#[test]
fn headers_a_query_and_json_all_say_the_same() {
    let herald = Herald::started();
    let (api, click) = (herald.api(), "https://ci.example/1");
    let headers = [("X-Title", "Red"), ("prio", "HIGH"), ("Tags", "warning, db"), ("Click", click)];
    let query = format!("title=Red&p=4&ta=warning,db&click={click}&m=one%5Cntwo");
    let object = json!({"topic": "ci", "title": "Red", "message": "one\ntwo", "priority": 4,
                        "tags": ["warning", "db"], "click": click, "icon": null, "email": ""});
    let replies = [
        publish(&api, "/ntfy/ci?title=Loses&m=Loses", &headers, " one\ntwo\n"),
        api.send("PUT", &format!("/ntfy/ci?{query}"), &[("Priority", "u=3, i")], b"").unwrap(),
        api.get(&format!("/ntfy/ci/trigger?{query}")),
        api.post("/ntfy", object.clone()),
        api.put("/ntfy/", object.clone()),
        api.post("/", object),
    ];
    for reply in replies.map(Response::ok) {
        let (id, time) = (reply["id"].as_str().unwrap(), reply["time"].as_i64().unwrap());
        assert_eq!(
            reply,
            json!({"id": id, "time": time, "expires": time + 43_200, "event": "message",
                   "topic": "ci", "title": "Red", "message": "one\ntwo", "priority": 4,
                   "tags": ["warning", "db"], "click": click})
        );
        assert_eq!(
            herald.record(id)["notification"],
            json!({"app": "ntfy.ci", "id": id, "title": "⚠️ Red", "subtitle": "ci · db",
                   "body": "one\ntwo", "url": click, "priority": "high", "persistent": true,
                   "timeout": 0.0,
                   "metadata": {"topic": "ci", "tags": ["warning", "db"], "plainText": true}})
        );
    }
}

#[test]
fn a_priority_sets_sound_persistence_and_urgency() {
    let herald = Herald::started();
    let read = |priority| {
        let (_, it) = sent(&herald, &[("Priority", priority)], "");
        assert_eq!([&it["title"], &it["body"]], ["ci", "triggered"]);
        json!([it["sound"], it["persistent"], it["priority"]])
    };
    assert_eq!(
        json!(["min", "2", "default", "max"].map(read)),
        json!([
            ["none", false, "min"],
            ["none", null, "low"],
            [null, null, null],
            [null, true, "urgent"]
        ])
    );
}

#[test]
fn accents_arrive_in_each_way_that_a_header_can_hold_them() {
    let herald = Herald::started();
    for title in
        ["Café 窯", "=?UTF-8?B?Q2Fmw6kg56qv?=", "=?ISO-8859-1?Q?Caf=E9_?= =?utf-8?q?=E7=AA=AF?="]
    {
        let rest = format!("Title: {title}\r\n\r\n");
        let reply = Wire::authorized(&herald, "POST /ntfy/ci HTTP/1.1", &rest).response().ok();
        assert_eq!(reply["title"], "Café 窯");
    }
    let mut latin_1 = Wire::authorized(&herald, "POST /ntfy/ci HTTP/1.1", "Title: Caf");
    std::io::Write::write_all(latin_1.0.get_mut(), b"\xE9\r\n\r\n").unwrap();
    assert_eq!(latin_1.response().ok()["title"], "Café");
}

#[test]
fn only_markdown_is_drawn_as_markdown() {
    let herald = Herald::started();
    let drawn = |headers: Headers, body| {
        let (_, mut notification) = sent(&herald, headers, body);
        notification["showTimestamp"] = json!(false);
        let request =
            json!({"app": "ntfy.ci", "template": "builtin.imageLeft", "data": notification});
        herald.api().png("POST", "/v1/preview", &request)
    };
    let plain = drawn(&[], "rm *a* `b`");
    assert!(plain == drawn(&[("Markdown", "yes")], r"rm \*a\* \`b\`"));
    assert!(plain != drawn(&[("Content-Type", "text/markdown")], "rm *a* `b`"));
}

#[test]
fn the_token_comes_in_any_of_ntfys_ways_and_is_never_logged() {
    let mut herald = Herald::new();
    herald.set_env("HERALD_LOG", "debug");
    herald.start();
    let token = herald.token();
    let status = |query: &str, headers: &str| {
        let head = format!("POST /ntfy/ci{query} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n");
        Wire::send(&herald, &head).response().json["code"].as_u64().unwrap_or(200)
    };
    let basic = |pair: String| format!("Authorization: Basic {}\r\n", STANDARD.encode(pair));
    let in_query = URL_SAFE_NO_PAD.encode(format!("Bearer {token}"));
    assert_eq!(status(&format!("?auth={in_query}"), ""), 200);
    for pair in [format!(":{token}"), format!("me:{token}"), format!("{token}:")] {
        assert_eq!(status("", &basic(pair)), 200);
    }
    let owner_key = fs::read_to_string(herald.support().join("owner-key")).unwrap();
    for refused in [String::new(), basic("me:wrong".into()), basic(format!(":{owner_key}"))] {
        assert_eq!(status("", &refused), 40101);
    }
    assert_eq!(status("?auth=%FF", ""), 40101);
    for page in ["Origin: http://localhost\r\n", "Host: ci.example\r\n"] {
        assert_eq!(status(&format!("?auth={in_query}"), page), 40301);
    }
    let log = herald.log();
    assert!(log.contains("POST /ntfy/ci 200") && !log.contains(&in_query) && !log.contains(&token));
}

#[test]
fn a_refusal_has_ntfys_number_and_names_the_field() {
    let herald = Herald::started();
    fs::write(herald.home().join("a.png"), png()).unwrap();
    let file = herald.home().join("a.png").display().to_string();
    let (file_url, long) = (format!("file://{file}"), "a".repeat(1025));
    for (target, header, body, code, field) in [
        ("/ntfy/a.b", ("t", "t"), &b""[..], 40009, "topic"),
        ("/ntfy", ("t", "t"), b"{}", 40009, "topic"),
        ("/ntfy", ("t", "t"), b"Hello", 40024, "/ntfy/TOPIC"),
        ("/ntfy", ("t", "t"), br#"{"topic": "ci", "tags": [1]}"#, 40024, "tags"),
        ("/ntfy/ci", ("p", "6"), b"", 40007, "priority"),
        ("/ntfy/ci", ("sid", "a b"), b"", 40049, "sequence_id"),
        ("/ntfy/ci", ("Icon", &file), b"", 40021, "icon"),
        ("/ntfy/ci", ("Attach", &file_url), b"", 40013, "attach"),
        ("/ntfy/ci", ("Actions", "view, Open"), b"", 40018, "actions"),
        ("/ntfy/ci", ("In", "9s"), b"", 40005, "delay"),
        ("/ntfy/ci", ("Email", "me@ci.example"), b"", 40001, "email"),
        ("/ntfy/ci", ("Call", "yes"), b"", 40032, "call"),
        ("/ntfy/ci", ("Template", "yes"), b"{}", 40047, "template"),
        ("/ntfy/ci", ("Filename", "a.zip"), b"PK\x03\x04\xFF", 40014, "Attach"),
        ("/ntfy/ci", ("Tags", &long), b"", 41301, "tags"),
        ("/ntfy/ci/a/b", ("t", "t"), b"", 40401, "POST /ntfy/TOPIC"),
    ] {
        let refused = publish(&herald.api(), target, &[header], body);
        assert_eq!([&refused.json["code"], &refused.json["http"]], [code, code / 100], "{field}");
        assert!(refused.status == code / 100 && refused.refusal().1.contains(field), "{refused:?}");
    }
    assert_eq!(herald.get("/v1/history")["items"], json!([]));
}

#[test]
fn what_is_left_out_is_named_in_the_reply() {
    let herald = Herald::started();
    let actions = "broadcast, Photo, extras.a=b; view, Map, geo:0; view, Logs, https://ci.example";
    let headers = [("Click", "ntfy://a"), ("Actions", actions), ("Title", &"a".repeat(1025))];
    let (reply, notification) = sent(&herald, &headers, "é".repeat(9000));
    let warnings = reply["warnings"].to_string();
    for left_out in ["the end of the message", "the end of the title", "click", "Photo", "Map"] {
        assert!(warnings.contains(left_out), "{warnings}");
    }
    assert!(notification["body"].as_str().unwrap().ends_with("éé…"));
    let logs = json!({"label": "Logs", "url": "https://ci.example", "keepOpen": true});
    assert_eq!(notification["buttons"], json!([logs]));
}

#[test]
fn a_picture_is_uploaded_or_fetched_and_any_other_file_is_linked_or_shown() {
    let herald = Herald::started();
    let server = Mock::new(|request, stream| match request.target() {
        "/gone.png" => respond(stream, "404 Not Found", &[], b""),
        _ => respond(stream, "200 OK", &[], &png()),
    });
    let picture = || herald.record("a")["imagePath"].as_str().map(|it| fs::read(it).unwrap());
    let at = |name| format!("{}/{name}", server.origin);

    let (reply, _) = sent(&herald, &[("Filename", "/etc/cat.png")], png());
    assert_eq!((&reply["attachment"]["name"], picture()), (&json!("/etc/cat.png"), Some(png())));
    let (_, notification) = sent(&herald, &[("Attach", &at("a.zip"))], "Built");
    assert_eq!((&notification["buttons"][0]["label"], picture()), (&json!("Open a.zip"), None));
    assert!(server.requests().is_empty());
    for header in ["Attach", "Icon"] {
        let (reply, _) = sent(&herald, &[(header, &at("a.png"))], "");
        assert_eq!((&reply["warnings"], picture()), (&Value::Null, Some(png())));
    }
    let (reply, _) = sent(&herald, &[("Icon", &at("gone.png"))], "");
    assert!(reply["warnings"][0].as_str().unwrap().contains("picture"));
    let (_, notification) = sent(&herald, &[("Filename", "a.log"), ("m", "Failed")], "line 1\n");
    assert_eq!(notification["body"], "Failed\n\na.log:\nline 1");
}

#[test]
fn a_sender_token_keeps_to_its_topic_and_has_nothing_fetched_or_sent() {
    let (herald, server) = (Herald::started(), Mock::answering(json!({})));
    let api = sender(&herald);
    for refused in [publish(&api, "/ntfy/other", &[], ""), api.delete("/ntfy/other/a")] {
        assert!(refused.status == 403 && refused.refusal().1.contains("--app ntfy.other"));
    }
    let action = format!("http, Go, {}", server.origin);
    let reply = publish(&api, "/ntfy/ci/a", &[("Icon", &server.origin), ("Actions", &action)], "");
    assert_eq!(reply.ok()["warnings"].as_array().unwrap().len(), 2);
    assert!(
        herald.record("a")["notification"]["buttons"].is_null() && server.requests().is_empty()
    );

    publish(&api, "/ntfy/ci/a", &[], png()).ok();
    api.delete("/ntfy/ci/a").ok();
    let record = herald.record("a");
    assert!(record["imagePath"].is_string() && record["dismissedAt"].is_string());
}

#[test]
fn a_sequence_is_replaced_cleared_and_deleted() {
    let herald = Herald::started();
    let api = herald.api();
    let first = publish(&api, "/ntfy/ci", &[], "1").ok();
    let id = first["id"].as_str().unwrap();
    publish(&api, &format!("/ntfy/ci/{id}"), &[("sid", "loses")], "2").ok();
    publish(&api, "/ntfy/ci", &[("X-Sequence-ID", id)], "3").ok();
    let last = api.post("/ntfy", json!({"topic": "ci", "sequence_id": id, "message": "4"})).ok();
    assert!(last["sequence_id"] == id && last["id"] != id);
    assert_eq!(Vec::from_iter(herald.unread().iter().map(|it| &it["body"])), ["4"]);

    let cleared = api.send("PUT", &format!("/ntfy/ci/{id}/clear"), &[], b"").unwrap().ok();
    assert!(cleared["event"] == "message_clear" && herald.record(id)["dismissedAt"].is_string());
    assert_eq!(api.delete(&format!("/ntfy/ci/{id}")).ok()["event"], "message_delete");
    assert_eq!(herald.get("/v1/history")["items"], json!([]));
}

#[test]
fn a_delayed_message_waits_on_disk_with_its_picture() {
    let mut herald = Herald::started();
    sent(&herald, &[], "Now");
    let (reply, _) = sent(&herald, &[("In", "2 hours"), ("m", "Later")], png());
    herald.kill();
    herald.start();
    let record = herald.record("a");
    let [delivered, due] = ["deliveredAt", "snoozedUntil"]
        .map(|key| record[key].as_str().unwrap().parse::<Time>().unwrap());
    assert_eq!(reply["time"], due.epoch_millis() / 1000);
    assert!((7170..=7200).contains(&due.since(delivered).as_secs()));
    assert!(record["imagePath"].is_string() && !herald.log().contains("Later"));
}

#[test]
fn a_topic_for_each_job_crowds_out_no_other_app() {
    let herald = Herald::started();
    for job in 1..=34 {
        publish(&herald.api(), &format!("/ntfy/job-{job}/run"), &[], "Done").ok();
    }
    let apps = herald.get("/v1/apps")["apps"].to_string();
    assert!(apps.contains("ntfy.job-32") && !apps.contains("ntfy.job-33"), "{apps}");
    herald.api().put("/ntfy/job-33/run/clear", json!({})).ok();
    let [cleared, kept] = ["job-33.run", "job-34.run"].map(|id| herald.record(id));
    assert!(cleared["dismissedAt"].is_string() && kept["dismissedAt"].is_null());
    assert_eq!([&kept["app"], &kept["fields"]["title"]], ["ntfy.other", "job-34"]);
}

#[test]
fn a_button_that_could_not_work_or_would_act_undrawn_is_refused() {
    let herald = Herald::started();
    let (url, click) = ("http://127.0.0.1:9", json!({"label": "A", "onClick": true}));
    for (buttons, field) in [
        (json!([click, click]), "buttons"),
        (json!([{"label": "A", "onClick": true, "command": "make"}]), "buttons[0].onClick"),
        (json!([{"label": "A", "onClick": true, "reply": {}}]), "buttons[0].onClick"),
        (
            json!([{"label": "A", "reply": {"callback": {"method": "PUT"}}}]),
            "buttons[0].reply.callback",
        ),
        (
            json!([{"label": "A", "callback": {"url": url, "body": "b"}}]),
            "buttons[0].callback.method",
        ),
        (json!([{"label": "A", "callback": {"method": "NO PE"}}]), "buttons[0].callback.method"),
        (
            json!([{"label": "A", "callback": {"method": "PUT", "headers": {"A": "b\nC: d"}}}]),
            "buttons[0].callback.headers",
        ),
    ] {
        let refusal =
            herald.api().post("/v1/notify", json!({"app": "ci", "title": "t", "buttons": buttons}));
        assert_eq!((refusal.status, refusal.json["field"].as_str()), (400, Some(field)));
    }
}
