//! HTTP itself: what is public, and clients that are slow or say too much.

use std::io::{self, Read, Write};
use std::net::TcpStream;

use crate::rig::*;

#[track_caller]
fn assert_status(socket: &mut TcpStream, status: u16) {
    let head = read_head(socket);
    assert!(head.starts_with(&format!("HTTP/1.1 {status} ")), "{head}");
}

fn send_chunks(socket: &mut TcpStream, chunk: &str, count: usize) -> io::Result<()> {
    let chunk = format!("{:x}\r\n{chunk}\r\n", chunk.len());
    (0..count).try_for_each(|_| socket.write_all(chunk.as_bytes()))?;
    socket.write_all(b"0\r\n\r\n")
}

/// It takes the real ten seconds, which no database has a part in.
#[test]
fn slow_clients_harm_nobody_and_are_cut_off() {
    let db = Database::sqlite();
    let (relay, desktop, agent) = db.paired(&[]);
    let mut stream = desktop.connect();
    let mut silent = Vec::from_iter((0..50).map(|_| relay.dial()));
    silent[0].write_all(b"GET /health HTT").unwrap();
    let mut unfinished = agent.with("Content-Length", "99").begin("POST", "/v1/notify");
    stream.receive_from(&agent, "a");
    let mut oversize = agent.with("Content-Length", "2000000").begin("POST", "/v1/notify");
    for _ in 0..20 {
        oversize.write_all(&[b' '; 100_000]).unwrap();
        std::thread::sleep(SECOND / 10);
    }
    assert_status(&mut oversize, 413);
    assert_status(&mut unfinished, 408);
    assert!(io::read_to_string(unfinished).unwrap().contains("request_timeout"));
    silent.iter_mut().for_each(|socket| assert_eq!(socket.read(&mut [0]).unwrap(), 0));
    stream.receive_from(&agent, "b");
}

on_both_databases!(
    fn anyone_may_see_that_it_runs(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        for (method, path) in [("GET", "/health"), ("GET", "/healthz"), ("POST", "/")] {
            relay.send(method, path, "").ok(json!({"service": "herald-relay", "ok": true}));
        }
        relay.get("/").shows(200, "/activate");
        relay.get("/assets/relay.css").has_status(200);
        for path in ["/v1/nothing", "/assets/..%2FCargo.toml", "//", "/%FF", "/v1/audio"] {
            relay.get(path).fails(404, "not_found");
        }
        desktop.get("/v1/device/nothing").fails(404, "not_found");
        for refusal in
            [relay.get("/v1/pair"), agent.get("/v1/notify"), desktop.delete("/v1/device/info")]
        {
            refusal.fails(405, "method_not_allowed");
        }
        relay.send("POST", "/v1/pair", " ".repeat(65 << 10)).fails(413, "too_large");
    }

    fn a_chunked_body_is_read_and_its_refusal_arrives(db: &Database) {
        let (_relay, _, agent) = db.paired(&[]);
        let chunked = agent.with("Transfer-Encoding", "chunked");
        let mut small = chunked.begin("POST", "/v1/notify");
        send_chunks(&mut small, r#"{"title":"T"}"#, 1).unwrap();
        assert_status(&mut small, 202);
        let mut invited = chunked.with("Expect", "100-continue").begin("POST", "/v1/notify");
        assert_status(&mut invited, 100);
        for mut socket in [invited, chunked.begin("POST", "/v1/notify")] {
            send_chunks(&mut socket, &" ".repeat(1 << 20), 16).unwrap();
            assert_status(&mut socket, 413);
        }
    }

    fn a_large_body_is_not_read_from_someone_who_only_knows_a_desktops_id(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        let asking = relay.with("Expect", "100-continue").with("Content-Type", "audio/mp4");
        for large in
            [asking.with("Content-Length", "1000000"), asking.with("Transfer-Encoding", "chunked")]
        {
            for (token, method, path) in [
                (&agent.token, "POST", "/v1/notify"),
                (&agent.token, "POST", "/mcp"),
                (&desktop.token, "PUT", "/v1/device/reply/a/audio"),
            ] {
                assert_status(&mut large.bearing(token).begin(method, path), 100);
                assert_status(&mut large.bearing(&tampered(token)).begin(method, path), 401);
            }
        }
    }
);
