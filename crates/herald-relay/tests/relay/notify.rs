//! What a sender may say, and how much.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::rig::*;

fn icon(bytes: usize) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(vec![7; bytes]))
}

fn with_title(field: &str, value: &Value) -> Value {
    let mut payload = json!({"title": "T"});
    payload[field] = value.clone();
    payload
}

on_both_databases!(
    fn every_field_reaches_the_desktop(db: &Database) {
        let (_relay, desktop, agent) = db.paired(&[]);
        let payload = json!({
            "notificationId": "kiln:9._-", "title": "é".repeat(200), "subtitle": "a\0b 🔥",
            "body": "b".repeat(8000), "status": "done", "project": "p", "session": "s", "task": "t",
            "tool": "t", "duration": "4m", "link": "https://example.com/a", "group": "g",
            "priority": "urgent", "expectReply": true, "allowVoiceReply": false,
            "speak": {"text": "Hi", "voice": "af_heart", "speed": 1.5, "lang": "de-de"},
            "persistent": true, "timeoutSeconds": 3600, "sound": "Glass 2", "voice": "am_adam",
            "speed": 0.5, "presentation": "both", "icon": icon(9),
            "imageURL": "https://example.com/a.png", "tags": ["a", "b"], "choices": ["Yes", "No"],
        });
        let receipt = agent
            .send("POST", "/v1/notify", format!("\u{feff}{payload}"))
            .has_status(202)
            .has(json!({
                "duplicate": false, "notificationId": "kiln:9._-", "received": true, "queued": true,
                "expectReply": true, "displayed": false, "spoken": false, "replied": false,
                "suppressed": false, "dismissed": false, "displayedAt": null, "reason": null,
            }));
        assert_shape(&receipt.text("receivedAt"), "####-##-##T##:##:##.###Z");
        let frame = desktop.connect().expect(json!({
            "type": "notify", "createdAt": receipt["receivedAt"], "payload": payload,
            "key": {"id": agent.key_id(), "name": "kiln", "client": "other"},
        }));
        assert_shape(&text(&frame["id"]), &format!("r_{}", hex(24)));
        agent.receipt("kiln%3A9._-").ok(json!({"queued": true}));
        agent.receipt("%00%FF").fails(404, "not_found");
    }

    fn values_arrive_in_their_normal_form(db: &Database) {
        let (_relay, desktop, agent) = db.paired(&[]);
        let mut stream = desktop.connect();
        for (field, given, normal) in [
            ("status", json!("DONE"), json!("done")),
            ("duration", json!(12), json!("12")),
            ("duration", json!(12.0), json!("12")),
            ("duration", json!(1.5), json!("1.5")),
            ("tags", json!(["a", "b", "a"]), json!(["a", "b"])),
            ("subtitle", Value::Null, Value::Null),
            ("speak", json!(false), json!(false)),
            ("speak", json!("Hi"), json!("Hi")),
            ("speak", json!({}), json!({})),
        ] {
            let name = agent.post("/v1/notify", with_title(field, &given)).text("notificationId");
            assert_shape(&name, &format!("n_{}", hex(24)));
            stream.expect(json!({"notificationId": name, "payload": {field: normal}}));
        }
    }

    fn a_bad_value_is_refused_by_name(db: &Database) {
        let (_relay, desktop, agent) = db.paired(&[]);
        let long = |length| "a".repeat(length);
        let labels = |count: u8| Vec::from_iter((0..count).map(|it| it.to_string()));
        let cases = json!({
            "title": [null, " ", 5, long(201)], "subtitle": [long(201)], "body": [long(8001)],
            "notificationId": ["", "a b", "é", "a\0", long(129)], "status": ["a b", long(33)],
            "project": [long(101)], "session": [long(101)], "task": [long(101)],
            "tool": [long(101)],
            "group": [long(101)], "duration": [true, long(41)], "priority": ["critical"],
            "link": ["http://example.com", "javascript:1", "/a",
                     format!("https://a.b/{}", long(2048))],
            "speak": [1, long(2001)], "expectReply": ["yes"], "allowVoiceReply": [0],
            "persistent": [[]], "timeoutSeconds": [0, 3601, "5"], "sound": ["../a", long(41)],
            "voice": ["", "a-b"], "speed": [0.4, 2.1], "presentation": ["alert"],
            "icon": ["a.png", "data:image/svg+xml;base64,AAAA", "data:image/png;base64,!",
                     icon((256 << 10) + 1)],
            "imageURL": [icon(9)], "tags": ["a", ["a,b"], [long(33)], [1], labels(11)],
            "choices": [["a", "a"], [""], labels(9)],
        });
        for (field, values) in cases.as_object().unwrap() {
            for value in values.as_array().unwrap() {
                agent
                    .post("/v1/notify", with_title(field, value))
                    .has(json!({"fields": [field]}))
                    .fails(400, "invalid_request");
            }
        }
        agent
            .post("/v1/notify", with_title("speak", &json!({"speed": 3})))
            .has(json!({"fields": ["speak.speed"]}));
        for body in [&b""[..], b"{", b"[]", b"null", b"{\"title\":\"\xff\"}", &[b'['; 9000]] {
            agent.send("POST", "/v1/notify", body).fails(400, "invalid_request");
        }
        desktop.get("/v1/device/info").ok(json!({"pending": 0}));
    }

    fn every_unknown_field_is_listed_before_any_value_is_judged(db: &Database) {
        let (_relay, _, agent) = db.paired(&[]);
        let payload =
            json!({"buttons": null, "colour": 1, "command": "ls", "speak": {"path": "a"}});
        let refusal = agent.post("/v1/notify", payload).fails(400, "forbidden_fields");
        let message = refusal
            .has(json!({"fields": ["buttons", "colour", "command", "speak.path"]}))
            .text("message");
        assert!(message.starts_with("rejected fields: buttons, colour, command, speak.path"));
        assert!(message.contains("as buttons, command could") && message.contains("imageURL"));
    }

    fn a_body_has_one_limit_and_its_icon_another(db: &Database) {
        let (_relay, desktop, agent) = db.paired(&[("MAX_BODY_BYTES", "100")]);
        let send = |body: String| agent.send("POST", "/v1/notify", body);
        send(format!("{:100}", r#"{"title":"T"}"#)).has_status(202);
        send(format!("{:101}", r#"{"title":"T"}"#)).fails(413, "too_large");
        send("{".repeat(101)).fails(413, "too_large");
        send(" ".repeat(8 << 20)).fails(413, "too_large");
        let largest = icon(256 << 10);
        agent
            .post("/v1/notify", json!({"title": "T".repeat(101), "icon": largest}))
            .fails(413, "too_large");
        agent.post("/v1/notify", json!({"title": "T", "icon": largest})).has_status(202);
        let mut stream = desktop.connect();
        stream.expect(json!({"payload": {"icon": null}}));
        stream.expect(json!({"payload": {"icon": largest}}));
    }

    fn an_id_is_one_notification_for_a_day(db: &Database) {
        let (_relay, desktop, agent) = db.paired(&[("RATE_LIMIT_PER_KEY", "2")]);
        let mut stream = desktop.connect();
        let first = stream.receive_from(&agent, "a");
        desktop.reply(&first, "Yes");
        agent.notify("a").ok(json!({"duplicate": true, "reply": "Yes"}));
        stream.receive_from(&agent, "b");
        agent.notify("a").ok(json!({"duplicate": true}));
        db.advance(DAY - MINUTE);
        agent.notify("a").ok(json!({"duplicate": true}));
        db.advance(MINUTE);
        assert_ne!(stream.receive_from(&agent, "a"), first);
        desktop.report(&first, json!({"kind": "displayed"}));
        agent.receipt("a").ok(json!({"replied": false, "displayed": false}));
    }
);
