//! Requests, and what is expected of their answers.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::ops::Index;

use ureq::http::{HeaderMap, Request};

use super::{PATIENCE, Value, assert_has, json, text};

#[derive(Clone)]
pub(crate) struct Client {
    pub(crate) address: SocketAddr,
    headers: Vec<(&'static str, String)>,
}

pub(crate) struct Answer {
    pub(crate) status: u16,
    pub(crate) bytes: Vec<u8>,
    /// Null if the body is something else.
    pub(crate) json: Value,
    headers: HeaderMap,
    request: String,
}

impl Client {
    pub(super) fn new(address: SocketAddr) -> Self {
        Self { address, headers: Vec::new() }
    }

    pub(crate) fn origin(&self) -> String {
        format!("http://{}", self.address)
    }

    pub(crate) fn with(&self, name: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.retain(|(other, _)| *other != name);
        client.headers.push((name, value.to_owned()));
        client
    }

    pub(crate) fn bearing(&self, token: &str) -> Self {
        self.with("Authorization", &format!("Bearer {token}"))
    }

    pub(crate) fn get(&self, path: &str) -> Answer {
        self.send("GET", path, "")
    }

    pub(crate) fn delete(&self, path: &str) -> Answer {
        self.send("DELETE", path, "")
    }

    pub(crate) fn post(&self, path: &str, body: Value) -> Answer {
        self.send("POST", path, body.to_string())
    }

    pub(crate) fn put(&self, path: &str, body: Value) -> Answer {
        self.send("PUT", path, body.to_string())
    }

    pub(crate) fn form(&self, path: &str, fields: &[(&str, &str)]) -> Answer {
        self.send("POST", path, encode(fields))
    }

    pub(crate) fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Answer {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let agent = config.max_redirects(0).timeout_global(Some(PATIENCE)).build().new_agent();
        let request = Request::builder().method(method).uri(self.origin() + path);
        let request =
            self.headers.iter().fold(request, |it, (name, value)| it.header(*name, value));
        let response = match method {
            "POST" | "PUT" => agent.run(request.body(body.as_ref()).unwrap()),
            _ => agent.run(request.body(()).unwrap()),
        };
        let request = format!("{method} {path}");
        let (head, mut body) = response.unwrap_or_else(|it| panic!("{request}: {it}")).into_parts();
        let bytes = body.read_to_vec().unwrap();
        let json = serde_json::from_slice(&bytes).unwrap_or_default();
        Answer { status: head.status.as_u16(), bytes, json, headers: head.headers, request }
    }

    pub(crate) fn dial(&self) -> TcpStream {
        let socket = TcpStream::connect(self.address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.set_nodelay(true).unwrap();
        socket
    }

    /// Sends only a head, leaving the body to the test.
    pub(crate) fn begin(&self, method: &str, path: &str) -> TcpStream {
        let lines = self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n"));
        let head =
            format!("{method} {path} HTTP/1.1\r\nHost: relay\r\n{}\r\n", String::from_iter(lines));
        let mut socket = self.dial();
        socket.write_all(head.as_bytes()).unwrap();
        socket
    }
}

pub(super) fn encode(fields: &[(&str, &str)]) -> String {
    url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish()
}

pub(crate) fn read_head(socket: &mut TcpStream) -> String {
    let (mut head, mut byte) = (String::new(), [0]);
    while !head.ends_with("\r\n\r\n") {
        socket.read_exact(&mut byte).unwrap();
        head.push(byte[0].into());
    }
    head
}

impl Answer {
    #[track_caller]
    pub(crate) fn has_status(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}: {}", self.request, self.body());
        self
    }

    #[track_caller]
    pub(crate) fn has(self, expected: Value) -> Self {
        assert_has(&self.json, expected);
        self
    }

    #[track_caller]
    pub(crate) fn ok(self, expected: Value) -> Self {
        self.has_status(200).has(expected)
    }

    #[track_caller]
    pub(crate) fn fails(self, status: u16, code: &str) -> Self {
        self.has_status(status).has(json!({"error": code}))
    }

    #[track_caller]
    pub(crate) fn faults(self, status: u16, code: i64) -> Self {
        self.has_status(status).has(json!({"jsonrpc": "2.0", "error": {"code": code}}))
    }

    /// The wait may be short by as long as the test has run.
    #[track_caller]
    pub(crate) fn asks_to_wait(self, wait: std::time::Duration) {
        let seconds = self["retryAfterSeconds"].as_u64().unwrap();
        assert!((wait.as_secs() - 59..=wait.as_secs()).contains(&seconds), "{seconds}");
        assert_eq!(self.header("Retry-After"), seconds.to_string());
    }

    #[track_caller]
    pub(crate) fn shows(self, status: u16, words: &str) -> Self {
        assert_eq!(self.header("Content-Type"), "text/html; charset=utf-8", "{}", self.body());
        assert!(self.body().contains(words), "{}", self.body());
        self.has_status(status)
    }

    /// Empty if it is absent.
    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub(crate) fn body(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    #[track_caller]
    pub(crate) fn text(&self, member: &str) -> String {
        assert!(self[member].is_string(), "{}: no {member} in {}", self.request, self.body());
        text(&self[member])
    }
}

impl Index<&str> for Answer {
    type Output = Value;

    fn index(&self, member: &str) -> &Value {
        &self.json[member]
    }
}
