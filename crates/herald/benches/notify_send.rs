//! From starting `notify-send` to its finished banner, through dunst and through Herald:
//! `cargo bench --bench notify_send`.
//!
//! Each server has an Xvfb and a bus of its own, and they take turns. It needs Xvfb, `dbus-daemon`,
//! dunst and `notify-send`.

#![cfg_attr(not(target_os = "linux"), no_main)]
#![cfg(target_os = "linux")]

mod measure;
#[path = "../tests/support/mod.rs"]
mod support;

use std::process::{ExitCode, Stdio};
use std::time::Duration;

use measure::desktop::Desktop;
use measure::dunst::{self, Caller};
use measure::{APP, BODY, TITLE, herald_on_a_desktop, ratio};
use serde_json::json;
use support::Process;

/// What Herald may take, as a multiple of dunst's time.
const ALLOWED: f64 = 1.0;

fn main() -> ExitCode {
    let (mut theirs, mut ours) = (Desktop::new(), herald_on_a_desktop());
    let (_dunst, dunst) = dunst::lean(&theirs);
    ours.home.put("/v1/settings", json!({"desktopNotifications": true}));
    let herald = Caller::new(&ours);

    let name = "notify-send to a finished banner, dunst and Herald";
    let multiple = ratio(name, || [time_one(&mut theirs, &dunst), time_one(&mut ours, &herald)]);
    assert_eq!(ours.home.get("/v1/history")["items"][0]["app"], "desktop.bench");
    if multiple <= ALLOWED { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn time_one(desktop: &mut Desktop, server: &Caller) -> Duration {
    let mut command = desktop.home.command("notify-send");
    command.args(["--print-id", "--app-name", APP, TITLE, BODY]).stdout(Stdio::piped());
    let (took, sender) = desktop.time_banner(|| Process::spawn(&mut command));
    server.close(String::from_utf8(sender.finish().stdout).unwrap().trim().parse().unwrap());
    desktop.wait_until_empty();
    took
}
