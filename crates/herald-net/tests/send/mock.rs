use std::sync::{Arc, Mutex};
use std::time::Duration;

use herald_net::{Incoming, Outgoing, Rules, SendError};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::Instant;

pub(crate) const MOST_BYTES: usize = 100_000;

/// Gives one answer to each connection, and stops listening before the last.
pub(crate) struct Mock {
    pub(crate) port: u16,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Mock {
    pub(crate) async fn answering(answers: impl IntoIterator<Item = Vec<u8>>) -> Self {
        let (listener, port) = listen().await;
        let mock = Self { port, requests: Arc::default() };
        let requests = mock.requests.clone();
        let answers = Vec::from_iter(answers);
        tokio::spawn(async move {
            for answer in answers {
                let (mut stream, _) = listener.accept().await.unwrap();
                let request = read_request(&mut stream).await;
                requests.lock().unwrap().push(request);
                // A client that has read enough hangs up.
                tokio::spawn(async move { stream.write_all(&answer).await.ok() });
            }
        });
        mock
    }

    pub(crate) fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

pub(crate) async fn listen() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

pub(crate) async fn accept_request(listener: &TcpListener) -> TcpStream {
    let (mut stream, _) = listener.accept().await.unwrap();
    read_request(&mut stream).await;
    stream
}

pub(crate) async fn read_request(stream: &mut (impl AsyncRead + Unpin)) -> String {
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        head.push(stream.read_u8().await.unwrap());
    }
    let head = String::from_utf8(head).unwrap();
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
    let mut body = vec![0; length.map_or(0, |it| it.parse().unwrap())];
    stream.read_exact(&mut body).await.unwrap();
    head + str::from_utf8(&body).unwrap()
}

pub(crate) fn answer(status: u16, headers: &[&str], body: &[u8]) -> Vec<u8> {
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    let head = format!("HTTP/1.1 {status} X\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
    [head.as_bytes(), body].concat()
}

pub(crate) fn ok() -> Vec<u8> {
    answer(200, &[], b"ok")
}

pub(crate) fn request(method: &str, url: &str) -> Outgoing {
    Outgoing { method: method.into(), url: url.parse().unwrap(), headers: Vec::new(), body: None }
}

pub(crate) fn get(port: u16) -> Outgoing {
    request("GET", &format!("http://127.0.0.1:{port}/"))
}

pub(crate) fn rules() -> Rules {
    Rules {
        allows_private: true,
        own_ports: Vec::new(),
        is_own_webhook: |path| path == "/hook",
        most_redirects: 3,
        most_bytes: MOST_BYTES,
    }
}

pub(crate) async fn send(request: &Outgoing) -> Result<Incoming, SendError> {
    send_under(request, &rules()).await
}

/// Its signature proves that the future can move between threads.
pub(crate) fn send_under(
    request: &Outgoing,
    rules: &Rules,
) -> impl Future<Output = Result<Incoming, SendError>> + Send {
    herald_net::send(request, rules, Instant::now() + Duration::from_secs(30))
}
