//! HTTP by hand, so that little but the server and the kernel is timed.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use serde_json::Value;

pub(crate) struct Connection(BufReader<TcpStream>);

impl Connection {
    pub(crate) fn to(port: u16) -> Self {
        Self::over(TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap())
    }

    pub(crate) fn over(stream: TcpStream) -> Self {
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    pub(crate) fn exchange(&mut self, request: &str) -> String {
        self.write(request);
        self.read()
    }

    pub(crate) fn write(&mut self, message: &str) {
        self.0.get_mut().write_all(message.as_bytes()).unwrap();
    }

    /// A request or a response that has a `Content-Length`.
    pub(crate) fn read(&mut self) -> String {
        let mut message = String::new();
        while !message.ends_with("\r\n\r\n") {
            assert_ne!(self.0.read_line(&mut message).unwrap(), 0, "the connection was closed");
        }
        let mut headers = message.lines().filter_map(|line| line.split_once(": "));
        let (_, length) =
            headers.find(|(name, _)| name.eq_ignore_ascii_case("content-length")).unwrap();
        (&mut self.0).take(length.parse().unwrap()).read_to_string(&mut message).unwrap();
        message
    }
}

pub(crate) fn post(path: &str, token: &str, body: &Value) -> String {
    let body = body.to_string();
    format!(
        "POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n\
         Accept: application/json, text/event-stream\r\nContent-Type: application/json\r\n\
         Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
}
