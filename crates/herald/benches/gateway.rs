//! What the gateway adds to a tool's request, audit included: `cargo bench`.
//!
//! Herald opens a connection for each request of a tool, so the bare round trip does too, and sends
//! the very bytes that Herald sent. The call to the gateway is on one kept-alive connection, as an
//! agent's is. The same few lines of client make both, and the mock is one thread with a fixed
//! answer, so that little but Herald and the kernel is timed.

#![cfg_attr(not(target_os = "linux"), no_main)]
#![cfg(target_os = "linux")]

mod measure;
#[path = "../tests/support/mod.rs"]
mod support;

use std::fs::File;
use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};
use std::thread;

use measure::timed;
use measure::wire::{Connection, post};
use serde_json::{Value, json};
use support::Herald;
use support::workspace::{GATEWAY, definition};

/// What a call may add to the bare round trip.
const ALLOWED_WRITES: f64 = 2.0;
const ALLOWED_ROUND_TRIPS: f64 = 3.0;

const ANSWER: &str =
    "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 8\r\n\r\n{\"id\":7}";

fn main() -> ExitCode {
    let (mock, first_request) = start_mock();
    let herald = Herald::started();
    let call = gateway_call(&herald, mock);
    let mut gateway = Connection::to(herald.port());
    check_result(&gateway.exchange(&call));
    let request = first_request.get().unwrap();
    let mut file = File::create_new(herald.support().join("synced")).unwrap();

    let [bare, write, through] = measure::medians(|| {
        let (bare, answer) = timed(|| Connection::to(mock.port()).exchange(request));
        let (write, synced) = timed(|| file.write_all(&[1; 4096]).and_then(|()| file.sync_all()));
        let (through, response) = timed(|| gateway.exchange(&call));
        assert_eq!(answer, ANSWER);
        synced.unwrap();
        check_result(&response);
        [bare, write, through]
    });
    let (added, allowed) = (through - bare, ALLOWED_WRITES * write + ALLOWED_ROUND_TRIPS * bare);
    println!("A bare round trip: {bare:.3} ms");
    println!("A synced write of 4 KB: {write:.3} ms");
    println!("A call through the gateway: {through:.3} ms");
    println!("Added and allowed: {added:.3} and {allowed:.3} ms, ratio {:.2}", added / allowed);
    if added <= allowed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Gives its address, and the first request that it gets.
fn start_mock() -> (SocketAddr, Arc<OnceLock<String>>) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let (address, first) = (listener.local_addr().unwrap(), Arc::new(OnceLock::new()));
    let kept = first.clone();
    thread::spawn(move || {
        for stream in listener.incoming() {
            let mut connection = Connection::over(stream.unwrap());
            _ = kept.set(connection.read());
            connection.write(ANSWER);
        }
    });
    (address, first)
}

/// Sets up a tool that has a secret, and gives the HTTP request that calls it.
fn gateway_call(herald: &Herald, mock: SocketAddr) -> String {
    let tool = json!({
        "headers": [{"name": "Authorization", "value": "Bearer {{api_key}}"}],
        "body": r#"{"note":"{{note}}"}"#,
        "params": [{"name": "note", "type": "string", "required": true}],
        "secrets": {"api_key": "0123456789abcdef0123456789abcdef"},
        "callsPerMinute": 1_000_000,
    });
    herald.add_tool("add_note", definition(&format!("http://{mock}/notes"), tool));
    let minted = herald.mint("keys", json!({"name": "Benchmark"}));
    let params = json!({"name": "add_note", "arguments": {"note": "kiln cooled"}});
    let body = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});
    post(GATEWAY, minted["key"].as_str().unwrap(), &body)
}

/// A call that was refused, or not audited, would be quick for the wrong reason.
fn check_result(response: &str) {
    let body: Value = response.split_once("\r\n\r\n").unwrap().1.parse().unwrap();
    let result = &body["result"]["structuredContent"];
    assert!(result["body"]["id"] == 7 && result["auditId"].is_i64(), "{response}");
}
