//! What speaking leaves in the daemon's memory once the worker has gone: `cargo bench`.
//!
//! It needs PulseAudio, and the variables that `scripts/test-models` sets.

#![cfg_attr(not(target_os = "linux"), no_main)]
#![cfg(target_os = "linux")]

mod measure;
#[path = "../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use serde_json::json;
use support::sound_server::{self, SoundServer};
use support::usage;
use support::{Herald, eventually};

/// Memory afterwards, as a multiple of memory before.
const ALLOWED: f64 = 1.1;
const MESSAGES: usize = 10;

fn main() -> ExitCode {
    let mut herald = Herald::with_models();
    sound_server::prepare(&mut herald);
    herald.set_env("HERALD_VOICE_IDLE_SECONDS", "2");
    herald.start();
    let _server = SoundServer::start(&herald);
    herald.put("/v1/settings", json!({"voiceEngine": "kokoro"}));
    // What any notification costs is not the cost of speech.
    herald.post("/v1/notify", json!({"app": "ci", "id": "plain", "title": "Built"}));
    herald.record("plain");

    let before = resident_mebibytes(&herald);
    for number in 0..MESSAGES {
        let text =
            format!("Build {number} passed. I changed four files. Shall I open a pull request?");
        herald.said(&number.to_string(), &text);
    }
    eventually("the worker to go", || herald.workers().is_empty().then_some(()));
    let after = resident_mebibytes(&herald);

    let ratio = after / before;
    println!(
        "Resident before and after speaking: {before:.1} and {after:.1} MiB, ratio {ratio:.2}"
    );
    if ratio <= ALLOWED { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Once the threads that serve a call have ended.
fn resident_mebibytes(herald: &Herald) -> f64 {
    thread::sleep(Duration::from_secs(3));
    usage::mebibytes(usage::resident_bytes(herald.daemon()))
}
