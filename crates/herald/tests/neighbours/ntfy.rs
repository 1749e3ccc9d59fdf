//! The `ntfy` alert template, with ntfy's own server saying what arrived.
//!
//! Not every system has that server, so these are ignored unless `scripts/test` asks for them.

use serde_json::{Value, json};

use crate::ntfy_server::{NtfyServer, OPEN_TOPIC, PRIVATE_TOPIC};
use crate::support::Herald;

fn add_alert(herald: &Herald, name: &str, ntfy: &NtfyServer, secrets: Value) {
    let config = json!({"server": ntfy.origin});
    let alert =
        json!({"template": "ntfy", "config": config, "secrets": secrets, "allowPrivate": true});
    // Before any call, since the template's default is a public server.
    assert_eq!(herald.add_tool(name, alert)["origin"], ntfy.origin);
}

#[track_caller]
fn send(herald: &Herald, name: &str, arguments: Value) {
    let result = herald.call_tool(name, arguments);
    assert_eq!(result["outcome"], "ok", "{result}");
}

#[test]
#[ignore = "needs an ntfy server; scripts/test runs this, or says how to get one"]
fn an_alert_arrives_as_it_was_written_with_its_severitys_priority() {
    let (herald, ntfy) = (Herald::started(), NtfyServer::started());
    add_alert(&herald, "phone", &ntfy, json!({"topic": OPEN_TOPIC}));
    let (title, link) = ("Kiln \"B\" – 窯 🔥", "https://kiln.example/firings/7?cone=6&at=1#log");
    let message = "She said \"it's cool\" \\o/\nSecond line\r\n\tThird 👩‍🔬 {{topic}}";
    send(&herald, "phone", json!({"title": title, "message": message, "link": link}));
    for severity in ["info", "warning", "error", "critical"] {
        send(&herald, "phone", json!({"message": severity, "severity": severity}));
    }

    let arrived = ntfy.messages(OPEN_TOPIC, 5);
    let read = |it: &Value| json!([it["title"], it["message"], it["click"], it["priority"]]);
    assert_eq!(
        arrived.iter().map(read).collect::<Vec<_>>(),
        [
            json!([title, message, link, 3]),
            json!([null, "info", null, 3]),
            json!([null, "warning", null, 4]),
            json!([null, "error", null, 4]),
            json!([null, "critical", null, 5]),
        ]
    );
}

#[test]
#[ignore = "needs an ntfy server; scripts/test runs this, or says how to get one"]
fn a_protected_topic_takes_an_alert_only_with_its_token() {
    let (herald, ntfy) = (Herald::started(), NtfyServer::started());
    add_alert(&herald, "stranger", &ntfy, json!({"topic": PRIVATE_TOPIC}));
    add_alert(&herald, "owner", &ntfy, json!({"topic": PRIVATE_TOPIC, "token": ntfy.token}));

    let refused = herald.call_tool("stranger", json!({"message": "Without"}));
    assert_eq!(json!([refused["outcome"], refused["status"]]), json!(["http_error", 403]));
    send(&herald, "owner", json!({"message": "With"}));
    assert_eq!(ntfy.messages(PRIVATE_TOPIC, 1)[0]["message"], "With");
}

#[test]
#[ignore = "needs an ntfy server; scripts/test runs this, or says how to get one"]
fn an_overlong_message_is_cut_and_still_accepted() {
    let (herald, ntfy) = (Herald::started(), NtfyServer::started());
    add_alert(&herald, "phone", &ntfy, json!({"topic": OPEN_TOPIC}));
    let link = "https://kiln.example/log";
    // Each takes another number of bytes in JSON.
    let messages = ["a", "🔥", "\"é\n"].map(|part| part.repeat(5000));
    for message in &messages {
        send(&herald, "phone", json!({"title": "Log", "message": message, "link": link}));
    }

    for (arrived, whole) in ntfy.messages(OPEN_TOPIC, 3).iter().zip(&messages) {
        let kept = arrived["message"].as_str().unwrap().strip_suffix('…').expect("an ellipsis");
        assert!(whole.starts_with(kept) && (2000..4096).contains(&kept.len()), "{}", kept.len());
        assert_eq!([&arrived["title"], &arrived["click"]], ["Log", link]);
    }
}
