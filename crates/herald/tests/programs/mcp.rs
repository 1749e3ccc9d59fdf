//! `herald-mcp`.

use serde_json::{Value, json};

use crate::support::{HERALD, Herald, Mcp};

/// Nothing is sent to a folder whose lock nobody holds, so no test can reach a real Herald.
fn stopped() -> Herald {
    let mut herald = Herald::started();
    herald.stop();
    herald
}

#[test]
fn the_protocol_is_forgiving_and_every_fault_gets_its_code() {
    let herald = stopped();
    let mut mcp = Mcp::start(herald.command(HERALD).args(["mcp", "serve"]));
    for (asked, agreed) in [("2024-11-05", "2024-11-05"), ("2099-01-01", "2025-06-18")] {
        assert_eq!(
            mcp.request("initialize", json!({"protocolVersion": asked}))["result"]["protocolVersion"],
            agreed
        );
    }
    for (method, params, code) in [
        ("initialize", json!({}), -32602),
        ("prompts/list", json!({}), -32601),
        ("tools/call", json!(7), -32602),
        ("tools/call", json!({"name": "nothing"}), -32602),
        ("tools/call", json!({"name": "herald_status", "arguments": []}), -32602),
    ] {
        assert_eq!(mcp.request(method, params)["error"]["code"], code, "{method}");
    }
    for (line, code) in [
        ("{oops".to_owned(), -32700),
        ("[]".to_owned(), -32600),
        (json!(vec![0; 101]).to_string(), -32600),
        ("x".repeat(9 << 20), -32600),
    ] {
        mcp.write(&format!("{line}\n"));
        assert_eq!(mcp.read()["error"]["code"], code);
    }
    mcp.write("\u{feff}\r\n[{\"id\":\"a\",\"method\":\"ping\"},{\"method\":\"notifications/unknown\"},3]\r\n");
    let batch = mcp.read();
    assert_eq!(
        (&batch[0], &batch[1]["error"]["code"], &batch[2]),
        (&json!({"jsonrpc": "2.0", "id": "a", "result": {}}), &json!(-32600), &Value::Null)
    );
}

#[test]
fn with_the_daemon_down_every_tool_says_how_to_start_it() {
    let herald = stopped();
    let mut mcp = herald.mcp(&[]);
    let status = mcp.call("herald_status", Value::Null);
    assert_eq!((&status["running"], &status["tokenFile"]), (&json!(false), &json!(true)));
    assert!(status["hint"].as_str().unwrap().ends_with("Start it with: herald serve"));
    let message = mcp.failure("ask_user", json!({"question": "Ship?"}));
    assert!(
        message.starts_with("Herald is not running or not reachable")
            && message.contains(herald.support().to_str().unwrap())
    );
}

#[test]
fn a_running_server_follows_the_daemon_and_reports_a_wrong_token() {
    let mut herald = stopped();
    let (mut mcp, mut stranger) = (herald.mcp(&[]), herald.mcp(&["--token", "wrong"]));
    assert_eq!(mcp.call("herald_status", json!({}))["running"], false);
    herald.start();
    let status = mcp.call("herald_status", json!({}));
    assert_eq!(
        (&status["port"], &status["apps"], status.get("hint")),
        (&json!(herald.port()), &json!(["herald"]), None)
    );
    assert_eq!(stranger.call("herald_status", json!({}))["authorized"], false);
    assert!(stranger.failure("get_replies", json!({})).starts_with("Herald rejected the token"));
}

#[test]
fn arguments_are_forgiven_where_their_meaning_is_plain() {
    let herald = Herald::started();
    let mut mcp = herald.mcp(&["--agent", "Claude Code"]);
    let arguments = json!({
        "app": " ", "id": "a", "title": "Done", "body": null, "timeout": "60", "showBody": "False", "tests": "412",
        "fields": r#"{"title": "loses", "status": "done"}"#, "buttons": r#"[{"label": "OK"}]"#,
    });
    let sent = mcp.call("send_notification", json!(arguments.to_string()));
    assert_eq!(
        sent,
        json!({"sent": true, "id": "a", "app": "agent.claude-code", "held": {"banner": "no-display", "sound": "no-audio"}})
    );
    assert_eq!(
        herald.record("a")["notification"],
        json!({
            "app": "agent.claude-code", "id": "a", "title": "Done", "timeout": 60.0, "showBody": false, "template": "agent",
            "metadata": {"status": "done", "tests": "412"}, "buttons": [{"label": "OK"}],
        })
    );
    assert_eq!(
        mcp.call("get_replies", json!({"since": 0, "consume": "true", "unknown": 1})),
        json!({"count": 0, "replies": []})
    );
}

#[test]
fn a_bad_argument_is_named() {
    let herald = Herald::started();
    let mut mcp = herald.mcp(&[]);
    for (tool, arguments, message) in [
        ("send_notification", json!({"title": "t"}), "Missing required argument 'app'."),
        (
            "wait_for_reply",
            json!({"notificationId": " "}),
            "Missing required argument 'notificationId'.",
        ),
        ("send_notification", json!({"app": 5}), "Argument 'app' must be a string."),
        (
            "send_notification",
            json!({"app": "a", "fields": "[]"}),
            "Argument 'fields' must be a JSON object.",
        ),
        (
            "wait_for_reply",
            json!({"notificationId": "a", "timeoutSeconds": "soon"}),
            "Argument 'timeoutSeconds' must be a number.",
        ),
        ("list_history", json!({"limit": 1.5}), "Argument 'limit' must be an integer."),
        ("dismiss", json!({"app": "a", "all": "maybe"}), "Argument 'all' must be true or false."),
        (
            "ask_user",
            json!({"question": "t", "choices": [1]}),
            "Argument 'choices[0]' must be a string.",
        ),
        (
            "ask_user",
            json!({"question": "t".repeat(1025)}),
            "Herald returned 413: question is too large (at most 1024 bytes)",
        ),
        ("dismiss", json!({"app": "a"}), "Say what to dismiss: give 'id', 'group' or 'all': true."),
        ("send_notification", json!({"app": "a"}), "Herald returned 400: missing field: title"),
        ("wait_for_answer", json!({"id": "a/b"}), "Herald returned 404: no such question"),
    ] {
        assert_eq!(mcp.failure(tool, arguments), message);
    }
}

#[test]
fn code_is_refused_wherever_it_hides_unless_it_is_allowed() {
    let herald = Herald::started();
    let mut mcp = herald.mcp(&["--agent", "codex"]);
    let button = json!([{"label": "Fix", "command": "make"}]);
    for mut arguments in [
        json!({"buttons": button}),
        json!({"actions": [{"label": "Fix", "script": "fix.sh"}]}),
        json!({"buttons": [{"label": "Fix", "callback": {"url": "http://127.0.0.1:9", "method": "PUT"}}]}),
        json!({"fields": {"buttons": button.to_string(), "allowCommandButtons": true}}),
        json!({"followUp": r#"{"after": 60, "action": {"shortcut": "Fix"}}"#}),
    ] {
        arguments["title"] = json!("t");
        assert!(mcp.failure("send_notification", arguments).contains("allowCommandButtons"));
    }
    assert_eq!(herald.get("/v1/history"), json!({"items": []}));
    mcp.call(
        "send_notification",
        json!({"id": "a", "title": "t", "buttons": button, "allowCommandButtons": true}),
    );
    assert_eq!(herald.record("a")["notification"]["buttons"], button);
}
