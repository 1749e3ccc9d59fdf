//! Remote MCP, in both generations.

use crate::rig::*;

const VERSIONS: [&str; 4] = [STATELESS, "2025-06-18", "2025-03-26", "2024-11-05"];

/// What a tool gave, which it must have given both as text and as JSON.
#[track_caller]
fn content(answer: Answer, is_error: Option<bool>) -> Value {
    let answer =
        answer.ok(json!({"id": 7, "result": {"isError": is_error, "content": [{"type": "text"}]}}));
    let as_text: Value = text(&answer["result"]["content"][0]["text"]).parse().unwrap();
    assert_eq!(as_text, answer["result"]["structuredContent"]);
    as_text
}

on_both_databases!(
    fn the_handshake_agrees_on_a_version(db: &Database) {
        let (_relay, _, agent) = db.paired(&[]);
        for (asked, agreed) in
            [("2024-11-05", "2024-11-05"), ("2025-03-26", "2025-03-26"), (STATELESS, "2025-06-18")]
        {
            let answer = agent.rpc("initialize", json!({"protocolVersion": asked}));
            let answer = answer.ok(json!({"result": {
                "protocolVersion": agreed, "capabilities": {"tools": {"listChanged": false}},
                "serverInfo": {"name": "herald-relay", "title": "Herald cloud relay"},
                "resultType": null,
            }}));
            assert_eq!(answer.header("Mcp-Session-Id"), "");
        }
        assert_eq!(agent.rpc("ping", json!({}))["result"], json!({}));
        for unanswered in [
            json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
            json!({"jsonrpc": "2.0", "id": 1, "result": {}}),
        ] {
            assert_eq!(agent.post("/mcp", unanswered).has_status(202).body(), "");
        }
    }

    fn a_stranger_is_told_where_to_sign_in(db: &Database) {
        let (relay, _, agent) = db.paired(&[]);
        let challenge = |client: &Client| {
            client.post("/mcp", json!({})).has_status(401).header("WWW-Authenticate").to_owned()
        };
        let expected = format!(
            "Bearer resource_metadata=\"{}/.well-known/oauth-protected-resource\"",
            relay.origin()
        );
        assert_eq!(challenge(&relay), expected);
        assert_eq!(
            challenge(&relay.bearing(&tampered(&agent.token))),
            expected + ", error=\"invalid_token\""
        );
    }

    fn the_four_tools_are_the_four_routes(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        let reads = |name| json!({"name": name, "annotations": {"readOnlyHint": true}});
        agent.rpc("tools/list", json!({})).ok(json!({"result": {"tools": [
            {"name": "send_notification",
             "inputSchema": {"required": ["title"], "additionalProperties": false}},
            reads("get_receipt"), reads("wait_for_reply"), reads("herald_status"),
        ]}}));
        let sent = agent.tool("send_notification", json!({"notificationId": "a", "title": "T"}));
        assert_has(&content(sent, None), json!({"duplicate": false, "queued": true}));
        let about_it = json!({"notificationId": "a"});
        assert_eq!(
            content(agent.tool("get_receipt", about_it.clone()), None),
            agent.receipt("a").json
        );
        assert_eq!(content(agent.tool("herald_status", json!({})), None), agent.status().json);
        let wait = |seconds| {
            agent.tool("wait_for_reply", json!({"notificationId": "a", "timeoutSeconds": seconds}))
        };
        assert_has(&content(wait(-5), None), json!({"replied": false, "timedOut": null}));
        let clamped = relay.holding(db, || wait(999), || db.advance(MINUTE));
        assert_has(&content(clamped, None), json!({"timedOut": true}));
        desktop.get("/v1/device/usage").ok(json!({"pollSeconds": 55}));
        let reply = || desktop.reply(&desktop.connect().receive("a"), "Yes");
        let answered = relay.holding(db, || agent.tool("wait_for_reply", about_it), reply);
        assert_has(&content(answered, None), json!({"reply": "Yes"}));
    }

    fn a_refusal_is_a_result_that_the_model_can_read(db: &Database) {
        let (_relay, _, agent) = db.paired(&[]);
        for (tool, arguments, error) in [
            ("send_notification", json!({"title": "T", "command": "ls"}), "forbidden_fields"),
            ("send_notification", json!({}), "invalid_request"),
            ("send_notification", json!({"title": "T".repeat(33 << 10)}), "too_large"),
            ("get_receipt", json!({"notificationId": "a"}), "not_found"),
        ] {
            assert_eq!(content(agent.tool(tool, arguments), Some(true))["error"], error);
        }
        agent.tool("wait_for_reply", json!({})).ok(json!({
            "result": {"isError": true, "content": [{"text": "notificationId is required"}]},
        }));
    }

    fn a_malformed_call_gets_its_code(db: &Database) {
        let (_relay, _, agent) = db.paired(&[]);
        agent.send("POST", "/mcp", "{").faults(400, -32700);
        agent
            .post("/mcp", json!([{"jsonrpc": "2.0", "id": 1, "method": "ping"}]))
            .faults(400, -32600);
        for method in
            ["nothing", "server/discover", "events/list", "events/subscribe", "events/unsubscribe"]
        {
            agent.rpc(method, json!({})).faults(200, -32601);
        }
        agent.stateless("nothing", json!({})).faults(404, -32601);
        agent
            .tool("eat", json!({}))
            .faults(200, -32602)
            .has(json!({"error": {"message": "unknown tool: eat"}}));
        for params in
            [Value::Null, json!([]), json!("a"), json!({"name": "herald_status", "arguments": 1})]
        {
            agent.rpc("tools/call", params).faults(200, -32602);
        }
        for refusal in [agent.get("/mcp"), agent.delete("/mcp")] {
            assert_eq!(refusal.faults(405, -32000).header("Allow"), "POST");
        }
    }

    fn the_stateless_generation_describes_itself(db: &Database) {
        let (_relay, _, agent) = db.paired(&[]);
        agent.stateless("server/discover", json!({})).ok(json!({"result": {
            "supportedVersions": VERSIONS, "capabilities": {"tools": {}, "events": {}},
            "resultType": "complete",
            "_meta": {"io.modelcontextprotocol/serverInfo": {"name": "herald-relay"}},
        }}));
        agent.stateless("events/list", json!({})).ok(json!({"result": {"events": [{
            "name": "notification.reply", "delivery": ["webhook"],
            "payloadSchema": {"required": ["notificationId", "id", "kind"]},
        }]}}));
    }

    fn the_stateless_generation_holds_headers_to_the_body(db: &Database) {
        let (_relay, _, agent) = db.paired(&[]);
        let meta = json!({
            "io.modelcontextprotocol/protocolVersion": STATELESS,
            "io.modelcontextprotocol/clientCapabilities": {},
        });
        let call = |client: Client, meta: &Value| {
            let params = json!({"name": "herald_status", "_meta": meta});
            client.post(
                "/mcp",
                json!({"jsonrpc": "2.0", "id": 7, "method": "tools/call", "params": params}),
            )
        };
        let nameless =
            agent.with("MCP-Protocol-Version", STATELESS).with("Mcp-Method", "tools/call");
        let good = nameless.with("Mcp-Name", "=?base64?aGVyYWxkX3N0YXR1cw==?=");
        call(good.clone(), &meta).ok(
            json!({"result": {"resultType": "complete", "structuredContent": {"online": false}}}),
        );
        call(good.clone(), &json!({})).faults(400, -32602);
        for at_odds in [
            Client::clone(&agent),
            nameless,
            good.with("Mcp-Name", "get_receipt"),
            good.with("Mcp-Method", "ping"),
            good.with("MCP-Protocol-Version", "2025-06-18"),
        ] {
            call(at_odds, &meta).faults(400, -32020);
        }
        call(good.with("MCP-Protocol-Version", "1999"), &meta)
            .faults(400, -32022)
            .has(json!({"error": {"data": {"supported": VERSIONS, "requested": "1999"}}}));
    }
);
