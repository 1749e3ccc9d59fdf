//! Streamable HTTP with no sessions: one JSON-RPC request in, one JSON body out.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{Code, Fault, HANDSHAKE_VERSIONS, Message};
use crate::limits::excerpt;

/// The version that has no handshake: each request says for itself who is calling.
const STATELESS: &str = "2026-07-28";
const VERSION_HEADER: &str = "MCP-Protocol-Version";
const META_VERSION: &str = "io.modelcontextprotocol/protocolVersion";
const META_CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
const META_SERVER: &str = "io.modelcontextprotocol/serverInfo";

pub struct Request {
    id: Value,
    pub method: String,
    pub params: Value,
    pub is_stateless: bool,
}

/// A 405 is for the server to send with `Allow: POST`.
pub struct Response {
    pub status: u16,
    pub body: Option<Value>,
}

/// What a server says of itself.
pub struct Server {
    pub name: &'static str,
    pub title: &'static str,
    pub instructions: &'static str,
    pub has_events: bool,
}

fn versions() -> Vec<&'static str> {
    [STATELESS].into_iter().chain(HANDSHAKE_VERSIONS).collect()
}

impl Server {
    fn info(&self) -> Value {
        json!({"name": self.name, "title": self.title, "version": crate::VERSION})
    }

    /// Serves the methods that every server has, and refuses any other.
    pub fn serve(&self, request: &Request) -> Result<Value, Fault> {
        let mut result = match request.method.as_str() {
            "ping" => return Ok(json!({})),
            "initialize" => {
                let asked = request.params["protocolVersion"].as_str().unwrap_or_default();
                let capabilities = json!({"tools": {"listChanged": false}});
                json!({"protocolVersion": super::agreed_version(asked), "capabilities": capabilities})
            }
            "server/discover" if request.is_stateless => {
                let mut capabilities = json!({"tools": {}});
                if self.has_events {
                    capabilities["events"] = json!({});
                }
                json!({"supportedVersions": versions(), "capabilities": capabilities})
            }
            method => {
                let message = format!("Method not found: {}", excerpt(method));
                return Err(Fault(Code::UnknownMethod, message));
            }
        };
        (result["serverInfo"], result["instructions"]) = (self.info(), self.instructions.into());
        Ok(result)
    }
}

impl Request {
    /// The error is the response to something that no method needs to see.
    pub fn read<'a>(
        http_method: &str,
        raw_header: impl Fn(&str) -> Option<&'a str>,
        body: &[u8],
    ) -> Result<Self, Response> {
        let (id, method, params) = match message(http_method, body)? {
            Message::Request { id, method, params } => (id, method, params),
            Message::Notification { .. } | Message::Response => {
                return Err(Response { status: 202, body: None });
            }
            Message::Invalid { id } => {
                let rule = "Send one request, an object with a method and an id.";
                return Err(refuse(400, &id, Fault(Code::InvalidRequest, rule.to_owned())));
            }
        };
        let header = |name: &str| raw_header(name).and_then(decode_header);
        let version = header(VERSION_HEADER);
        if let Some(version) = version.as_deref().filter(|it| !versions().contains(it)) {
            let fault = Fault(Code::UnknownVersion, "Unsupported protocol version".to_owned());
            let data = json!({"supported": versions(), "requested": excerpt(version)});
            return Err(refuse(400, &id, fault).with_data(data));
        }
        let is_stateless = version.as_deref() == Some(STATELESS);
        let request = Self { id, method, params, is_stateless };
        request.check_envelope(header).map_err(|fault| refuse(400, &request.id, fault))?;
        Ok(request)
    }

    /// Whatever routes by the headers must be told the same as the body says.
    fn check_envelope(&self, header: impl Fn(&str) -> Option<String>) -> Result<(), Fault> {
        let meta = &self.params["_meta"];
        let agrees = |name: &str, value: Option<&str>| {
            let mismatch = || Fault(Code::HeaderMismatch, format!("{name} must match the body."));
            (header(name).as_deref() == value).then_some(()).ok_or_else(mismatch)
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

    pub fn answer(self, mut outcome: Result<Value, Fault>, server: &Server) -> Response {
        let mut status = 200;
        match &mut outcome {
            _ if !self.is_stateless => {}
            Ok(result) => {
                result["resultType"] = "complete".into();
                result["_meta"] = json!({META_SERVER: server.info()});
                // No notice is sent when the list changes, so none of it may be cached.
                if matches!(self.method.as_str(), "tools/list" | "server/discover") {
                    (result["ttlMs"], result["cacheScope"]) = (0.into(), "private".into());
                }
            }
            Err(Fault(Code::UnknownMethod, _)) => status = 404,
            Err(_) => {}
        }
        Response { status, body: Some(super::response(&self.id, outcome)) }
    }
}

impl Response {
    /// Adds to the error that it holds.
    #[must_use]
    pub fn with_data(mut self, data: Value) -> Self {
        self.body.get_or_insert_default()["error"]["data"] = data;
        self
    }
}

fn message(http_method: &str, body: &[u8]) -> Result<Message, Response> {
    if http_method != "POST" {
        return Err(refuse(405, &Value::Null, Fault(Code::NotPosted, "Use POST.".to_owned())));
    }
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    serde_json::from_slice::<Value>(body).map(Message::from).map_err(|error| {
        refuse(400, &Value::Null, Fault(Code::Parse, format!("Send one JSON message: {error}.")))
    })
}

fn decode_header(value: &str) -> Option<String> {
    match value.strip_prefix("=?base64?").and_then(|it| it.strip_suffix("?=")) {
        Some(encoded) => String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok(),
        None => Some(value.to_owned()),
    }
}

fn refuse(status: u16, id: &Value, fault: Fault) -> Response {
    Response { status, body: Some(super::response(id, Err(fault))) }
}
