//! What a preview costs beside a real banner of the same notification: `cargo bench`.

#![cfg_attr(not(target_os = "linux"), no_main)]
#![cfg(target_os = "linux")]

mod measure;
#[path = "../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::time::Instant;

use measure::{herald_on_a_desktop, ratio, time_to_screen};
use serde_json::json;

/// What the preview may cost, as a multiple of the banner's time to screen.
const ALLOWED: f64 = 3.0;

fn main() -> ExitCode {
    let desktop = herald_on_a_desktop();
    let herald = &desktop.home;
    let api = herald.api_kept_alive();
    let notification = json!({
        "app": "agent.claude-code",
        "id": "new",
        "title": "Migration finished",
        "body": "All 14 tables moved, and the tests pass.",
        "status": "done",
        "project": "storefront",
        "actionIds": ["open", "reply"],
    });
    let preview =
        json!({"app": notification["app"], "template": "agent", "data": notification, "scale": 2});
    let ratio = ratio("An agent's banner on screen at 1x, and its preview at 2x", || {
        let banner = time_to_screen(&api, notification.clone());
        let began = Instant::now();
        api.png("POST", "/v1/preview", &preview);
        [banner, began.elapsed()]
    });
    if ratio <= ALLOWED { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
