//! HTTP written by hand, for what a well-behaved client would never send or do.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Resource, getrlimit, setrlimit};

use crate::support::{Herald, PATIENCE, Response};

pub(crate) struct Wire(pub(crate) BufReader<TcpStream>);

impl Wire {
    pub(crate) fn send(herald: &Herald, request: &str) -> Self {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, herald.port())).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        Self(BufReader::new(stream))
    }

    /// Sends `line` with the Host and the token, then `rest`, which must end the head.
    pub(crate) fn authorized(herald: &Herald, line: &str, rest: &str) -> Self {
        Self::send(
            herald,
            &format!(
                "{line}\r\nHost: localhost\r\nAuthorization: bEaReR {}\r\n{rest}",
                herald.token()
            ),
        )
    }

    /// So many connections, each of which has sent this request.
    pub(crate) fn crowd(herald: &Herald, count: usize, line: &str) -> Vec<Self> {
        let mut files = getrlimit(Resource::Nofile);
        files.current = files.maximum;
        setrlimit(Resource::Nofile, files).unwrap();
        (0..count).map(|_| Self::authorized(herald, line, "\r\n")).collect()
    }

    pub(crate) fn has_response(&self) -> bool {
        let mut socket = [PollFd::new(self.0.get_ref(), PollFlags::IN)];
        poll(&mut socket, Some(&Timespec::default())) == Ok(1)
    }

    /// The lines up to the next blank one.
    pub(crate) fn paragraph(&mut self) -> Vec<String> {
        self.0.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect()
    }

    pub(crate) fn response(mut self) -> Response {
        let head = self.paragraph();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
        let mut body = vec![0; length.parse().unwrap()];
        self.0.read_exact(&mut body).unwrap();
        Response { status: status_in(&head), json: serde_json::from_slice(&body).unwrap() }
    }
}

pub(crate) fn status_in(head: &[String]) -> u16 {
    head[0].split(' ').nth(1).unwrap().parse().unwrap()
}
