//! What a hook that does not wait costs its agent, beside `notify-send`: `cargo bench`.
//!
//! It needs Xvfb, dunst and `notify-send`.

#![cfg_attr(not(target_os = "linux"), no_main)]
#![cfg(target_os = "linux")]

mod measure;
#[path = "../tests/support/mod.rs"]
mod support;

use std::fs::{self, File};
use std::process::{Command, ExitCode};

use measure::{dunst, herald_on_a_desktop, medians, time_process};
use serde_json::json;
use support::hooks::{bash, claude};
use support::{HERALD, Herald};

/// What a hook may cost, as a share of `notify-send`'s time.
const ALLOWED: f64 = 0.5;
const EVENTS: [&str; 3] = ["UserPromptSubmit", "PostToolUse", "Stop"];

fn main() -> ExitCode {
    let mut desktop = herald_on_a_desktop();
    let (_dunst, herald) = (dunst::lean(&desktop), &mut desktop.home);
    for (event, own) in
        EVENTS.into_iter().zip([json!({}), bash("ls"), json!({"last_assistant_message": "Done."})])
    {
        fs::write(herald.home().join(event), claude(event, own).to_string()).unwrap();
    }
    let up = measure("Daemon up", herald);
    assert_eq!(herald.unread().len(), 1, "the hooks were heard");
    herald.stop();
    let down = measure("Daemon down", herald);
    if up.max(down) <= ALLOWED { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// It replaces its last banner, as a status does.
fn notify_send(herald: &Herald) -> Command {
    let mut command = herald.command("notify-send");
    command.args(["--replace-id=1", "Claude Code finished", "Done."]);
    command
}

/// Gives the slowest event's share.
fn measure(name: &str, herald: &Herald) -> f64 {
    let [peer, hooks @ ..] = medians(|| {
        let [prompt, tool, stop] = EVENTS.map(|event| {
            let input = File::open(herald.home().join(event)).unwrap();
            time_process(
                herald.command(HERALD).args(["hook", "--client", "claude-code"]).stdin(input),
            )
        });
        [time_process(&mut notify_send(herald)), prompt, tool, stop]
    });
    println!("{name}: notify-send {peer:.2} ms");
    for (event, hook) in EVENTS.iter().zip(hooks) {
        println!("  {event}: {hook:.2} ms, ratio {:.2}", hook / peer);
    }
    hooks.into_iter().fold(0.0, f64::max) / peer
}
