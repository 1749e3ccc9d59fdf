//! A service on loopback for tools to call, which keeps what it was sent.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use serde_json::Value;

pub(crate) struct Mock {
    pub(crate) origin: String,
    requests: Arc<Mutex<Vec<Received>>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Received {
    /// Such as `GET /a?b HTTP/1.1`.
    pub(crate) line: String,
    /// With their names in lower case.
    pub(crate) headers: Vec<(String, String)>,
    pub(crate) body: String,
}

impl Mock {
    /// Answers each request with 200 and this JSON.
    pub(crate) fn answering(json: Value) -> Self {
        Self::new(move |_, stream| respond(stream, "200 OK", JSON, json.to_string().as_bytes()))
    }

    /// Keeps each request waiting until the gate is dropped, and then answers 204.
    pub(crate) fn gated() -> (Self, mpsc::Sender<()>) {
        let (gate, opening) = mpsc::channel();
        let opening = Mutex::new(opening);
        let mock = Self::new(move |_, stream| {
            _ = opening.lock().unwrap().recv();
            respond(stream, "204 No Content", &[], b"")
        });
        (mock, gate)
    }

    /// `answer` writes the whole response, on a thread of its own.
    pub(crate) fn new(
        answer: impl Fn(&Received, &mut TcpStream) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::<Mutex<Vec<Received>>>::default();
        let (answer, log) = (Arc::new(answer), requests.clone());
        thread::spawn(move || {
            for mut stream in listener.incoming().map_while(Result::ok) {
                let (answer, log) = (answer.clone(), log.clone());
                thread::spawn(move || {
                    let request = Received::read(&stream)?;
                    log.lock().unwrap().push(request.clone());
                    answer(&request, &mut stream)
                });
            }
        });
        Self { origin, requests }
    }

    pub(crate) fn requests(&self) -> Vec<Received> {
        self.requests.lock().unwrap().clone()
    }
}

impl Received {
    fn read(stream: &TcpStream) -> io::Result<Self> {
        let mut reader = BufReader::new(stream);
        let mut lines =
            reader.by_ref().lines().map_while(Result::ok).take_while(|it| !it.is_empty());
        let line = lines.next().ok_or(io::ErrorKind::UnexpectedEof)?;
        let header = |line: String| {
            line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_owned()))
        };
        let headers = lines.filter_map(header).collect();
        let mut request = Self { line, headers, body: String::new() };
        let length = request.header("content-length").map_or(0, |it| it.parse().unwrap());
        reader.take(length).read_to_string(&mut request.body)?;
        Ok(request)
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub(crate) fn target(&self) -> &str {
        self.line.split(' ').nth(1).unwrap()
    }
}

pub(crate) const JSON: &[&str] = &["Content-Type: application/json"];

pub(crate) fn respond(
    stream: &mut TcpStream,
    status: &str,
    headers: &[&str],
    body: &[u8],
) -> io::Result<()> {
    let headers: String = headers.iter().flat_map(|header| [header, "\r\n"]).collect();
    let head = format!("HTTP/1.1 {status}\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
    stream.write_all(&[head.as_bytes(), body].concat())
}
