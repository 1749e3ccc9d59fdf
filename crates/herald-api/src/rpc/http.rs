//! Streamable HTTP with no sessions: one JSON-RPC request in, one JSON body out.

use base64::prelude::{BASE64_STANDARD, Engine};
use herald_api::rpc::{self, Code, Fault, HANDSHAKE_VERSIONS, Message};
use herald_api::{Error, limits};
use hyper::Method;
use hyper::header::{ALLOW, HeaderValue};
use hyper::http::request::Parts;
use serde_json::{Value, json};

use crate::http::{self, Response};

/// The version that has no handshake: each request says for itself who is calling.
const STATELESS: &str = "2026-07-28";
const VERSION_HEADER: &str = "MCP-Protocol-Version";
const META_VERSION: &str = "io.modelcontextprotocol/protocolVersion";
const META_CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
const META_SERVER: &str = "io.modelcontextprotocol/serverInfo";

pub(super) struct Request {
    id: Value,
    pub(super) method: String,
    pub(super) params: Value,
    pub(super) is_stateless: bool,
}

/// The response to something that no method needs to see.
type Early = Box<Result<Response, Error>>;

pub(super) fn versions() -> Vec<&'static str> {
    [STATELESS].into_iter().chain(HANDSHAKE_VERSIONS).collect()
}

impl Request {
    pub(super) fn read(head: &Parts, body: &[u8]) -> Result<Self, Early> {
        let (id, method, params) = match message(head, body)? {
            Message::Request { id, method, params } => (id, method, params),
            Message::Notification { .. } | Message::Response => {
                return Err(Box::new(Ok(http::empty(202))));
            }
            Message::Invalid { id } => {
                let rule = "Send one request, an object with a method and an id.";
                return Err(refuse(400, &id, Fault(Code::InvalidRequest, rule.to_owned())));
            }
        };
        let version = header(head, VERSION_HEADER);
        if let Some(version) = version.as_deref().filter(|it| !versions().contains(it)) {
            let fault = Fault(Code::UnknownVersion, "Unsupported protocol version".to_owned());
            let mut response = rpc::response(&id, Err(fault));
            response["error"]["data"] =
                json!({"supported": versions(), "requested": limits::excerpt(version)});
            return Err(Box::new(http::json_with(400, &response)));
        }
        let is_stateless = version.as_deref() == Some(STATELESS);
        let request = Self { id, method, params, is_stateless };
        request.check_envelope(head).map_err(|fault| refuse(400, &request.id, fault))?;
        Ok(request)
    }

    /// Whatever routes by the headers must be told the same as the body says.
    fn check_envelope(&self, head: &Parts) -> Result<(), Fault> {
        let meta = &self.params["_meta"];
        let agrees = |name: &str, value: Option<&str>| {
            let mismatch = || Fault(Code::HeaderMismatch, format!("{name} must match the body."));
            (header(head, name).as_deref() == value).then_some(()).ok_or_else(mismatch)
        };
        if !self.is_stateless {
            return meta[META_VERSION]
                .as_str()
                .map_or(Ok(()), |it| agrees(VERSION_HEADER, Some(it)));
        }
        if !meta[META_VERSION].is_string() || !meta[META_CAPABILITIES].is_object() {
            return Err(Fault::params(format!(
                "_meta needs {META_VERSION} and {META_CAPABILITIES}."
            )));
        }
        agrees(VERSION_HEADER, meta[META_VERSION].as_str())?;
        agrees("Mcp-Method", Some(&self.method))?;
        if self.method == "tools/call" {
            agrees("Mcp-Name", self.params["name"].as_str())
        } else {
            Ok(())
        }
    }

    pub(super) fn answer(
        self,
        mut outcome: Result<Value, Fault>,
        server_info: Value,
    ) -> Result<Response, Error> {
        let mut status = 200;
        match &mut outcome {
            _ if !self.is_stateless => {}
            Ok(result) => {
                result["resultType"] = "complete".into();
                result["_meta"] = json!({META_SERVER: server_info});
                // No notice is sent when the list changes, so none of it may be cached.
                if matches!(self.method.as_str(), "tools/list" | "server/discover") {
                    (result["ttlMs"], result["cacheScope"]) = (0.into(), "private".into());
                }
            }
            Err(Fault(Code::UnknownMethod, _)) => status = 404,
            Err(_) => {}
        }
        http::json_with(status, &rpc::response(&self.id, outcome))
    }
}

fn message(head: &Parts, body: &[u8]) -> Result<Message, Early> {
    if head.method != Method::POST {
        let mut refusal = refuse(405, &Value::Null, Fault(Code::NotPosted, "Use POST.".to_owned()));
        if let Ok(response) = &mut *refusal {
            response.headers_mut().insert(ALLOW, HeaderValue::from_static("POST"));
        }
        return Err(refusal);
    }
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    serde_json::from_slice::<Value>(body).map(Message::from).map_err(|error| {
        refuse(400, &Value::Null, Fault(Code::Parse, format!("Send one JSON message: {error}.")))
    })
}

fn header(head: &Parts, name: &str) -> Option<String> {
    let value = head.headers.get(name)?.to_str().ok()?;
    match value.strip_prefix("=?base64?").and_then(|it| it.strip_suffix("?=")) {
        Some(encoded) => String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok(),
        None => Some(value.to_owned()),
    }
}

fn refuse(status: u16, id: &Value, fault: Fault) -> Early {
    Box::new(http::json_with(status, &rpc::response(id, Err(fault))))
}
