//! The two ways in which agents reach custom tools: the gateway, and `herald-mcp`.

use std::process::Output;

use serde_json::{Value, json};

use crate::support::mock::Mock;
use crate::support::workspace::{GATEWAY, WORKSPACE, definition, tool_path};
use crate::support::{Api, HERALD_MCP, Herald, python, repository};
use crate::values::each;

const NOTE: &str = "\"a\"\n{{api_key}}";

fn with_note_tool() -> (Herald, Mock) {
    let (herald, mock) = (Herald::started(), Mock::answering(json!({"saved": true})));
    let tool = json!({
        "label": "Notes", "method": "PUT", "body": r#"{"note":"{{note}}","key":"{{api_key}}"}"#,
        "params": [{"name": "note", "type": "string", "description": "What to keep.", "required": true}],
        "secrets": {"api_key": "sk-4417"},
    });
    herald.add_tool("note", definition(&mock.origin, tool));
    (herald, mock)
}

fn holder(herald: &Herald, key: Value) -> Api {
    herald.api().presenting(herald.mint("keys", key)["key"].as_str().unwrap())
}

fn request(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
}

fn printed(output: Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_official_client_calls_a_tool_through_the_gateway_and_over_stdio() {
    let (herald, mock) = with_note_tool();
    let (key, arguments) = (herald.mint("keys", json!({"name": "IDE"})), json!({"note": NOTE}));
    let client = |script: &str| {
        let mut client = herald.command(python());
        client.arg(repository().join("crates/herald/tests").join(script));
        client
    };
    for (mode, version) in [("auto", "2026-07-28"), ("legacy", "2025-06-18")] {
        let mut client = client("programs/gateway_client.py");
        client.args(["mcpURL", "key"].map(|it| key[it].as_str().unwrap()));
        let seen = printed(client.args([mode, "note", &arguments.to_string()]).output().unwrap());
        assert_eq!((&seen[0], &seen[1]), (&json!(version), &json!(["note"])));
        assert_eq!(seen[2]["body"], json!({"saved": true}));
    }
    let calls = json!([["note", arguments]]).to_string();
    let over_stdio =
        client("desktop/mcp_client.py").args([&calls, HERALD_MCP, "--agent", "codex"]).output();
    assert_eq!(printed(over_stdio.unwrap())["body"], json!({"saved": true}));

    let bodies: Vec<_> = mock.requests().into_iter().map(|request| request.body).collect();
    assert_eq!(bodies, [r#"{"note":"\"a\"\n{{api_key}}","key":"sk-4417"}"#; 3]);
    let actors = each(&herald.get(&format!("{WORKSPACE}/audit?limit=2"))["items"], "actor");
    assert_eq!(
        actors,
        [json!({"kind": "api", "name": "agent.codex"}), json!({"kind": "key", "name": "IDE"})]
    );
    assert!(herald.get(&format!("{WORKSPACE}/keys"))["keys"][0]["lastUsedAt"].is_string());
}

#[test]
fn a_key_sees_only_the_enabled_tools_that_it_is_allowed() {
    let (herald, mock) = with_note_tool();
    herald.add_tool("other", definition(&mock.origin, json!({})));
    herald.put(&tool_path("draft"), definition(&mock.origin, json!({})));
    let api = holder(&herald, json!({"name": "IDE", "tools": ["note", "draft"]}));
    assert_eq!(
        api.post(GATEWAY, request("tools/list", json!({}))).ok()["result"]["tools"],
        json!([{
            "name": "note", "title": "Notes", "description": "Does a thing.",
            "inputSchema": {
                "type": "object", "required": ["note"], "additionalProperties": false,
                "properties": {"note": {"type": "string", "description": "What to keep."}},
            },
            "annotations": {
                "readOnlyHint": false, "destructiveHint": true, "idempotentHint": true,
                "openWorldHint": true,
            },
        }])
    );
    let call = |name: &str| api.post(GATEWAY, request("tools/call", json!({"name": name}))).ok();
    assert_eq!(call("note")["result"]["isError"], true);
    let deep = format!(r#"{{"note":{}{}}}"#, "[".repeat(100), "]".repeat(100));
    let refused =
        api.post(GATEWAY, request("tools/call", json!({"name": "note", "arguments": deep})));
    assert_eq!(refused.ok()["error"]["message"], "Nest at most 64 levels deep.");
    herald.post(&tool_path("note/disable"), json!({}));
    for name in ["note", "other", "draft", "ask_user"] {
        assert_eq!(
            call(name)["error"],
            json!({"code": -32602, "message": format!("unknown tool: {name}")})
        );
    }
    assert_eq!(mock.requests().len(), 0);
}

#[test]
fn a_key_opens_its_own_gateway_and_nothing_else_until_it_is_revoked() {
    let mut herald = Herald::started();
    herald.post("/v1/workspaces", json!({"id": "lab"}));
    let minted = herald.mint("keys", json!({"name": "IDE", "client": "cursor"}));
    let key = minted["key"].as_str().unwrap();
    let server =
        json!({"url": minted["mcpURL"], "headers": {"Authorization": format!("Bearer {key}")}});
    assert_eq!(minted["connectorConfig"], json!({"mcpServers": {"herald-default": server}}));
    herald.kill();
    herald.start();

    let (api, ping) = (herald.api().presenting(key), request("ping", json!({})));
    let status = |api: &Api, path| api.post(path, ping.clone()).status;
    let paths = [GATEWAY, "/v1/workspaces/lab/mcp", "/v1/workspaces/none/mcp", "/v1/notify"];
    assert_eq!(paths.map(|path| status(&api, path)), [200, 401, 401, 401]);
    assert_eq!(status(&herald.api(), GATEWAY), 401);
    let from_a_page = api.send("POST", GATEWAY, &[("Origin", "https://example.com")], b"{}");
    assert_eq!(from_a_page.unwrap().status, 403);
    herald.api().delete(&format!("{WORKSPACE}/keys/{}", minted["id"].as_str().unwrap())).ok();
    assert_eq!(status(&api, GATEWAY), 401);

    let mint = |_| herald.api().post(&format!("{WORKSPACE}/keys"), json!({"name": "More"})).status;
    assert_eq!(Vec::from_iter((0..21).map(mint))[19..], [201, 429]);
}

#[test]
fn the_transport_names_each_fault() {
    let herald = Herald::started();
    let api = holder(&herald, json!({"name": "IDE"}));
    let version = |version| ("MCP-Protocol-Version", version);
    let meta = json!({"_meta": {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    }});
    let stateless = |method| vec![version("2026-07-28"), ("Mcp-Method", method)];
    let (ping, other) = (request("ping", json!({})), request("other", json!({})));
    for (method, headers, body, status, code) in [
        ("GET", vec![], String::new(), 405, -32000),
        ("POST", vec![], "{".to_owned(), 400, -32700),
        ("POST", vec![], json!([ping]).to_string(), 400, -32600),
        ("POST", vec![], other.to_string(), 200, -32601),
        ("POST", vec![], request("tools/call", json!([])).to_string(), 200, -32602),
        ("POST", vec![version("1999-01-01")], ping.to_string(), 400, -32022),
        ("POST", vec![], request("ping", meta.clone()).to_string(), 400, -32020),
        ("POST", stateless("ping"), ping.to_string(), 400, -32602),
        ("POST", stateless("other"), request("ping", meta.clone()).to_string(), 400, -32020),
        ("POST", stateless("other"), request("other", meta.clone()).to_string(), 404, -32601),
    ] {
        let refused = api.send(method, GATEWAY, &headers, body.as_bytes()).unwrap();
        assert_eq!(
            (refused.status, &refused.json["error"]["code"]),
            (status, &json!(code)),
            "{body}"
        );
    }
}

#[test]
fn herald_mcp_says_when_its_list_changes_across_a_restart_too() {
    let (mut herald, mock) = with_note_tool();
    let mut mcp = herald.mcp(&["--toolsets", "core"]);
    let mut custom = |herald: &Herald, change: Option<&dyn Fn(&Herald)>| {
        if let Some(change) = change {
            change(herald);
            assert_eq!(mcp.read()["method"], "notifications/tools/list_changed");
        }
        each(&mcp.request("tools/list", json!({}))["result"]["tools"], "name").split_off(7)
    };
    assert_eq!(custom(&herald, None), ["note"]);
    let add = |herald: &Herald| drop(herald.add_tool("added", definition(&mock.origin, json!({}))));
    assert_eq!(custom(&herald, Some(&add)), ["added", "note"]);
    herald.stop();
    assert_eq!(custom(&herald, None), ["added", "note"]);
    herald.start();
    let disable = |herald: &Herald| drop(herald.post(&tool_path("note/disable"), json!({})));
    assert_eq!(custom(&herald, Some(&disable)), ["added"]);

    assert_eq!(mcp.request("tools/call", json!({"name": "note"}))["error"]["code"], -32602);
    assert_eq!(mcp.call("added", json!({}))["status"], 200);
    assert!(mcp.finish().0.success());

    herald.post("/v1/workspaces", json!({"id": "lab"}));
    let mut elsewhere = herald.mcp(&["--workspace", "lab", "--toolsets", "tools"]);
    assert_eq!(elsewhere.request("tools/call", json!({"name": "added"}))["error"]["code"], -32602);
    assert_eq!(elsewhere.call("list_tools", json!({})), json!({"tools": []}));
}
