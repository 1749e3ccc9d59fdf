//! The holder of an agent key or an access token.

use std::ops::Deref;

use super::{Answer, Client, Value, json};

pub(crate) const STATELESS: &str = "2026-07-28";

pub(crate) struct Agent {
    pub(crate) token: String,
    client: Client,
}

impl Agent {
    pub(crate) fn new(relay: &Client, token: String) -> Self {
        Self { client: relay.bearing(&token), token }
    }

    /// The same agent, calling another node.
    pub(crate) fn at(&self, relay: &Client) -> Self {
        Self::new(relay, self.token.clone())
    }

    pub(crate) fn key_id(&self) -> &str {
        self.token.split('_').nth(2).unwrap()
    }

    pub(crate) fn notify(&self, name: &str) -> Answer {
        self.post("/v1/notify", json!({"notificationId": name, "title": "The kiln is hot"}))
    }

    pub(crate) fn receipt(&self, name: &str) -> Answer {
        self.get(&format!("/v1/receipts/{name}"))
    }

    pub(crate) fn wait_for(&self, name: &str) -> Answer {
        self.get(&format!("/v1/replies/{name}?wait=60"))
    }

    pub(crate) fn status(&self) -> Answer {
        self.get("/v1/status")
    }

    /// In MCP's handshake generation.
    pub(crate) fn rpc(&self, method: &str, params: Value) -> Answer {
        self.post("/mcp", json!({"jsonrpc": "2.0", "id": 7, "method": method, "params": params}))
    }

    pub(crate) fn tool(&self, name: &str, arguments: Value) -> Answer {
        self.rpc("tools/call", json!({"name": name, "arguments": arguments}))
    }

    pub(crate) fn stateless(&self, method: &str, mut params: Value) -> Answer {
        params["_meta"] = json!({
            "io.modelcontextprotocol/protocolVersion": STATELESS,
            "io.modelcontextprotocol/clientCapabilities": {},
        });
        let client = self.with("MCP-Protocol-Version", STATELESS).with("Mcp-Method", method);
        client.post("/mcp", json!({"jsonrpc": "2.0", "id": 7, "method": method, "params": params}))
    }
}

impl Deref for Agent {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}
