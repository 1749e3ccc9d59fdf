//! As many requests as a server will take, from `wrk`; and ntfy under that load.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;

use serde_json::{Value, json};

use super::{APP, BODY, TITLE};
use crate::support::{Herald, Process, eventually, repository};

/// In a body, this becomes the number of its request.
pub(crate) const NUMBER: &str = "@N@";
const SECONDS: u32 = 5;
const TURNS: usize = 3;

/// Of rates that are measured turn and turn about.
pub(crate) fn median_rates<const N: usize>(measure_each: impl Fn() -> [f64; N]) -> [f64; N] {
    let turns = [(); TURNS].map(|()| measure_each());
    std::array::from_fn(|side| {
        let mut rates = turns.map(|turn| turn[side]);
        rates.sort_by(f64::total_cmp);
        rates[TURNS / 2]
    })
}

/// Fails if any is refused. No `token` is sent if it is empty.
pub(crate) fn posts_a_second(url: &str, token: &str, body: &Value, connections: usize) -> f64 {
    let host = Herald::new();
    let script = format!(
        "local n = 0
         function request()
           n = n + 1
           return wrk.format('POST', nil, nil, (string.gsub([[{body}]], '{NUMBER}', n)))
         end"
    );
    fs::write(host.home().join("post.lua"), script).unwrap();
    let mut wrk = host.command("wrk");
    wrk.args(["-t1", &format!("-c{connections}"), &format!("-d{SECONDS}s"), "-s", "post.lua", url]);
    wrk.args((!token.is_empty()).then(|| format!("--header=Authorization: Bearer {token}")));
    let report = String::from_utf8(Process::spawn(wrk.stdout(Stdio::piped())).finish().stdout);
    let report = report.unwrap();
    assert!(!report.contains("Non-2xx"), "{report}");
    let (_, rate) = report.split_once("Requests/sec:").expect(&report);
    rate.split_whitespace().next().unwrap().parse().unwrap()
}

/// With WAL and `synchronous=FULL`, its fastest mode that syncs before it answers.
pub(crate) fn ntfy_a_second(connections: usize) -> f64 {
    let host = Herald::new();
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut ntfy = host.command(repository().join("target/test-tools/ntfy/bin/ntfy"));
    ntfy.args([
        "serve",
        "--config=/dev/null",
        "--cache-file=cache.db?_journal_mode=WAL&_sync=FULL",
        &format!("--listen-http={address}"),
        "--visitor-request-limit-exempt-hosts=127.0.0.1",
    ]);
    let _ntfy = Process::spawn(ntfy.stderr(Stdio::null()));
    eventually("ntfy to start", || TcpStream::connect(address).ok());
    let body = json!({"topic": APP, "title": format!("{TITLE} {NUMBER}"), "message": BODY});
    posts_a_second(&format!("http://{address}/"), "", &body, connections)
}
