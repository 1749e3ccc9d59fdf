//! A secret goes to its origin, and shows nowhere else.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::support::Herald;
use crate::support::mock::{JSON, Mock, respond};
use crate::support::workspace::{GATEWAY, WORKSPACE, definition, tool_path};

/// No escaping changes its `Zqx`.
const SECRET: &str = "sk/live+\"Zqx\"";

#[test]
fn no_secret_is_in_the_database_the_log_or_any_reply() {
    let mut herald = Herald::new();
    herald.set_env("HERALD_LOG", "trace");
    herald.start();
    let echo = Mock::new(|request, stream| {
        let echo = json!([request.line, request.headers, request.body]).to_string();
        respond(stream, "500 Echo", JSON, echo.as_bytes())
    });
    let tool = json!({
        "headers": [{"name": "A", "value": "{{key}}"}, {"name": "B", "value": "{{key|base64}}"}],
        "body": r#"{"key": "{{key}}", "note": "{{note}}"}"#,
        "params": [{"name": "note", "type": "string"}],
        "secrets": {"key": SECRET, "hook": format!("{}/hooks/Zqx-path", echo.origin)},
    });
    let tool = definition("{{hook}}/{{key}}?k={{key}}", tool);
    let mut replies = vec![herald.add_tool("t", tool.clone())];
    let key = herald.mint("keys", json!({"name": "IDE"}))["key"].as_str().unwrap().to_owned();
    let hook = herald.mint("webhooks", json!({"name": "In", "verify": "github", "secret": SECRET}));
    let token = hook["url"].as_str().unwrap().rsplit('/').next().unwrap().to_owned();

    let args = json!({"note": SECRET});
    let call = json!({"id": 1, "method": "tools/call", "params": {"name": "t", "arguments": args}});
    replies.extend([
        herald.call_tool("t", args.clone()),
        herald.post(&tool_path("t/test"), json!({"args": {"note": "{{key}}"}, "send": true})),
        herald.api().presenting(&key).post(GATEWAY, call).ok(),
        herald.api().post(&format!("/v1/inbound/{token}"), json!({})).json,
        herald.put(&tool_path("t"), tool),
        json!(herald.person().prompts(1)),
    ]);
    herald.call_tool("t", json!({SECRET: 1}));
    herald.call_tool("t", json!({"note": "x".repeat(4080) + SECRET}));
    let lists = ["tools", "offer", "keys", "audit", "usage", "webhooks", "inbox"];
    replies.extend(lists.map(|list| herald.get(&format!("{WORKSPACE}/{list}"))));
    replies.extend(["/v1/history", "/v1/questions"].map(|list| herald.get(list)));
    assert_eq!(echo.requests()[0].header("a"), Some(SECRET));
    assert_eq!(
        replies[1]["body"][0],
        "POST [redacted:hook]/[redacted:key]?k=[redacted:key] HTTP/1.1"
    );

    herald.kill();
    let master_key = fs::read_to_string(herald.support().join("master-key")).unwrap();
    let mut places = vec![json!(replies).to_string(), herald.log()];
    for file in ["herald.db", "herald.db-wal"] {
        places
            .push(String::from_utf8_lossy(&fs::read(herald.support().join(file)).unwrap()).into());
    }
    assert!(places[1].contains("POST /v1/inbound/") && places[3].contains("{{key}}"));
    let base64 = BASE64_STANDARD.encode(SECRET);
    for secret in ["Zqx", &base64[..16], &key[13..], &token, master_key.trim()] {
        let holds = |place: &String| place.contains(secret);
        assert_eq!(places.iter().position(holds), None, "{secret}");
    }
}

#[test]
fn a_lost_master_key_is_explained_and_loses_nothing_else() {
    let (mut herald, mock) = (Herald::started(), Mock::answering(json!({})));
    let tool = |secret: &str| definition("{{hook}}", json!({"secrets": {"hook": secret}}));
    herald.add_tool("kept", definition(&mock.origin, json!({})));
    let before = herald.add_tool("t", tool(&mock.origin));
    let file = herald.support().join("master-key");
    let backup = fs::read(&file).unwrap();
    let stolen = herald.api().post(&format!("{WORKSPACE}/import/openapi"), json!({"path": file}));
    assert!(stolen.refusal().1.ends_with("one of Herald's own files"));
    herald.stop();
    fs::remove_file(&file).unwrap();
    herald.start();

    let refused = herald.call_tool("t", json!({}));
    assert_eq!(refused["outcome"], "missing_secret");
    assert_eq!(
        refused["error"],
        "the secret 'hook' cannot be read, since the master key that sealed it is lost. Restore \
         master-key in Herald's support folder, or enter the secret again."
    );
    assert_eq!(herald.add_tool("t", tool("")), before);
    assert_eq!(herald.call_tool("kept", json!({}))["ok"], true);
    fs::write(&file, backup).unwrap();
    assert_eq!(herald.call_tool("t", json!({}))["ok"], true);

    // While Herald still has the key, the next secret puts it back.
    fs::remove_file(&file).unwrap();
    herald.add_tool("other", tool(&mock.origin));
    herald.kill();
    herald.start();
    assert_eq!(herald.call_tool("t", json!({}))["ok"], true);

    herald.kill();
    fs::remove_file(&file).unwrap();
    herald.start();
    herald.add_tool("t", tool(&mock.origin));
    let outcomes = ["t", "other"].map(|name| herald.call_tool(name, json!({}))["outcome"].take());
    assert_eq!(outcomes, ["ok", "missing_secret"]);
}
