//! JSON-RPC 2.0 envelopes.

use serde_json::{Value, json};

pub(crate) enum Message {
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
pub(crate) enum Code {
    Parse = -32700,
    InvalidRequest = -32600,
    UnknownMethod = -32601,
    InvalidParams = -32602,
    Internal = -32603,
    UnknownResource = -32002,
}

#[derive(Debug)]
pub(crate) struct Fault(pub(crate) Code, pub(crate) String);

impl Fault {
    pub(crate) fn params(message: impl Into<String>) -> Self {
        Self(Code::InvalidParams, message.into())
    }
}

pub(crate) fn response(id: &Value, outcome: Result<Value, Fault>) -> Value {
    match outcome {
        Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
        Err(Fault(code, message)) => {
            json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": message}})
        }
    }
}

pub(crate) fn notification(method: &str, params: &Value) -> Value {
    json!({"jsonrpc": "2.0", "method": method, "params": params})
}

pub(crate) fn text_param<'a>(params: &'a Value, name: &str) -> Result<&'a str, Fault> {
    params[name].as_str().ok_or_else(|| Fault::params(format!("params needs '{name}', a string.")))
}
