//! JSON-RPC 2.0 envelopes, and what else MCP's transports have in common.

pub mod http;

use serde_json::{Map, Value, json};

/// Those that begin with `initialize`. The first is offered to a client that asks for any other.
pub const HANDSHAKE_VERSIONS: [&str; 3] = ["2025-06-18", "2025-03-26", "2024-11-05"];

pub enum Message {
    Request {
        id: Value,
        method: String,
        params: Value,
    },
    Notification {
        method: String,
        params: Value,
    },
    /// This server asks nothing, so a response is to be ignored.
    Response,
    Invalid {
        id: Value,
    },
}

impl From<Value> for Message {
    fn from(message: Value) -> Self {
        let Value::Object(mut members) = message else { return Self::Invalid { id: Value::Null } };
        let params = members.remove("params").unwrap_or_default();
        match (members.remove("method"), members.remove("id")) {
            (Some(Value::String(method)), None) => Self::Notification { method, params },
            (Some(Value::String(method)), Some(id)) if !id.is_object() && !id.is_array() => {
                Self::Request { id, method, params }
            }
            (None, _) if members.contains_key("result") || members.contains_key("error") => {
                Self::Response
            }
            (_, id) => Self::Invalid {
                id: id.filter(|id| id.is_string() || id.is_number()).unwrap_or_default(),
            },
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Code {
    Parse = -32700,
    InvalidRequest = -32600,
    UnknownMethod = -32601,
    InvalidParams = -32602,
    Internal = -32603,
    NotPosted = -32000,
    UnknownResource = -32002,
    CallbackUnverified = -32015,
    HeaderMismatch = -32020,
    UnknownVersion = -32022,
}

#[derive(Debug)]
pub struct Fault(pub Code, pub String);

impl Fault {
    pub fn params(message: impl Into<String>) -> Self {
        Self(Code::InvalidParams, message.into())
    }
}

pub fn response(id: &Value, outcome: Result<Value, Fault>) -> Value {
    match outcome {
        Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
        Err(Fault(code, message)) => {
            json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": message}})
        }
    }
}

pub fn notification(method: &str, params: &Value) -> Value {
    json!({"jsonrpc": "2.0", "method": method, "params": params})
}

pub fn text_param<'a>(params: &'a Value, name: &str) -> Result<&'a str, Fault> {
    params[name].as_str().ok_or_else(|| Fault::params(format!("params needs '{name}', a string.")))
}

pub fn agreed_version(asked: &str) -> &'static str {
    HANDSHAKE_VERSIONS.into_iter().find(|known| *known == asked).unwrap_or(HANDSHAKE_VERSIONS[0])
}

/// Takes the arguments out of the params of a `tools/call`. Some clients send them as text.
pub fn take_arguments(params: &mut Value) -> Result<Map<String, Value>, Fault> {
    let arguments = match params.get_mut("arguments").map(Value::take) {
        None | Some(Value::Null) => Some(Map::new()),
        Some(Value::Object(arguments)) => Some(arguments),
        Some(Value::String(json)) => serde_json::from_str(&json).ok(),
        _ => None,
    };
    arguments.ok_or_else(|| Fault::params("'arguments' must be a JSON object."))
}

/// The result of a `tools/call` of a custom tool, from its [`CallResult`](crate::CallResult).
pub fn custom_result(result: Value) -> Value {
    let content = [json!({"type": "text", "text": result.to_string()})];
    json!({"content": content, "isError": result["ok"] != true, "structuredContent": result})
}
