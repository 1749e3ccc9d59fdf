//! The limits of `herald-mcp`'s own. Its tools have the daemon's.

use serde_json::json;

use super::*;
use crate::support::{Herald, Mcp};

#[rustfmt::skip]
const SIZES: &[Limit<Mcp>] = &[
    ("a message", 8 * MIB, |it, n| exchange(it, &pad(r#"{"jsonrpc":"2.0","id":1,"method":"ping"}"#, n))),
    ("a batch", 100, |it, n| exchange(it, &list(n, |id| json!({"jsonrpc": "2.0", "id": id, "method": "tools/list"})).to_string())),
];

impl Subject for Mcp {
    fn process(&self) -> &Process {
        Mcp::process(self)
    }

    fn assert_working(&mut self) {
        self.call("send_notification", json!({"app": "a", "title": "t"}));
    }
}

fn exchange(mcp: &mut Mcp, line: &str) -> Response {
    mcp.write(line);
    mcp.write("\n");
    let json = mcp.read();
    Response { status: if json.get("error").is_none() { 200 } else { 400 }, json }
}

#[test]
#[ignore = "scripts/soak runs it"]
fn sizes() {
    let herald = Herald::started();
    assert_none(SIZES.iter().filter_map(|&limit| size_fault(herald.mcp(&[]), limit)));
}

#[test]
#[ignore = "scripts/soak runs it"]
fn what_would_swell_in_memory() {
    let herald = Herald::started();
    let mut server = capped(herald.mcp(&[]));
    let batch = format!("[{}0]", r#"{"a":0},"#.repeat(MIB - 1));
    for (name, line) in [("nesting", "[".repeat(8 * MIB)), ("a batch", batch)] {
        let began = Instant::now();
        assert_eq!(exchange(&mut server, &line).status, 400, "{name}");
        assert!(report(&server, name, began) < QUICK);
    }
    // Larger than the cap. It has to be read to its end, which takes as long as the pipe does.
    assert_eq!(exchange(&mut server, &x(600 * MIB)).status, 400);
    server.assert_working();
}
