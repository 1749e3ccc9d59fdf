//! The built programs among their neighbours: a sound server, a tray, agent clients, ntfy and nginx.

#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

#[allow(dead_code, reason = "these tests use a part of it")]
#[path = "../programs/console.rs"]
mod console;
#[path = "../../../herald-agents/tests/setup/tree.rs"]
mod tree;

mod doctor;
mod hosting;
mod installs;
mod login;
mod ntfy;
mod ntfy_clients;
mod ntfy_server;
mod panel;
mod real_clients;
mod setup;
mod sounds;
mod speech;
mod ssh;
mod tray;

use serde_json::Value;

/// Expects success.
#[track_caller]
fn put(herald: &support::Herald, target: &str, body: Value) -> Value {
    herald.api().send("PUT", target, &[], body.to_string().as_bytes()).unwrap().ok()
}
