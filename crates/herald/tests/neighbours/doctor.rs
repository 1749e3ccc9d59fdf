//! `herald doctor`.

use std::fs;

use serde_json::{Value, json};

use crate::installs::{without_clients, write};
use crate::setup::said;
use crate::support::mock::{JSON, Mock, respond};
use crate::support::sound_server::{self, SoundServer};
use crate::support::{HERALD, Herald};

/// Each check as `name=verdict`.
#[track_caller]
fn verdicts(herald: &Herald, status: i32) -> String {
    let report: Value = said(herald, "doctor --json", status).parse().unwrap();
    assert_eq!(report["ok"], status == 0);
    let checks = report["checks"].as_array().unwrap().iter();
    let checks: Vec<_> = checks.map(|it| format!("{}={}", it["name"], it["verdict"])).collect();
    checks.join(", ").replace('"', "")
}

#[test]
fn a_herald_that_is_down_is_broken_and_the_rest_is_still_checked() {
    let herald = without_clients();
    write(&herald, ".cursor/mcp.json", "{}");
    assert_eq!(
        verdicts(&herald, 1),
        "daemon=broken, display=skipped, sound=skipped, voice=skipped, login=warning, \
         cursor mcp=warning, cursor hooks=warning"
    );
    let text = said(&herald, "doctor", 1);
    assert!(
        text.starts_with(&format!(
            "BROKEN daemon Herald is not running. Start it: {HERALD} serve\n"
        )),
        "{text}"
    );
    assert!(text.ends_with(&format!("Run: {HERALD} setup --client cursor\n")), "{text}");
}

#[test]
fn what_is_only_absent_is_a_warning() {
    let mut herald = without_clients();
    herald.start();
    assert_eq!(
        verdicts(&herald, 0),
        "daemon=ok, display=warning, sound=warning, voice=warning, login=warning, clients=warning"
    );
    said(&herald, "settings set voiceEngine=kokoro", 0);
    assert!(said(&herald, "doctor", 0).contains("warning voice Kokoro is chosen, but lacks"));
    assert!(said(&herald, "doctor --token wrong", 1).contains("refuses the token"));
}

#[test]
fn a_sound_server_is_found_and_muting_is_told_apart() {
    let mut herald = Herald::new();
    sound_server::prepare(&mut herald);
    let _server = SoundServer::start(&herald);
    herald.start();
    assert!(said(&herald, "doctor", 0).contains("\nok sound "));
    said(&herald, "settings set muteAllSounds=true", 0);
    assert!(said(&herald, "doctor", 0).contains("warning sound all sounds are muted"));
}

#[test]
fn a_program_that_has_moved_is_broken_until_setup_runs_again() {
    let mut herald = without_clients();
    herald.start();
    write(&herald, ".gemini/settings.json", "{}");
    let copy = herald.home().join(".local/bin/herald");
    said(&herald, "mcp install cli", 0);
    assert!(herald.command(&copy).args(["setup", "--yes"]).output().unwrap().status.success());
    let healthy = "login=ok, gemini mcp=ok, gemini hooks=ok";
    assert!(verdicts(&herald, 0).ends_with(healthy));

    fs::remove_dir_all(copy.parent().unwrap()).unwrap();
    assert!(verdicts(&herald, 1).ends_with(&healthy.replace("=ok", "=broken")));
    said(&herald, "setup --yes", 0);
    assert!(verdicts(&herald, 0).ends_with(healthy));
}

#[test]
fn a_sender_token_asks_only_what_it_may_and_is_itself_checked() {
    let forwarded = Mock::new(|request, stream| {
        let reply = match request.target() {
            "/v1/health" => json!({"ok": true, "pid": 1, "version": "0.0.1"}),
            _ => json!({"questions": []}),
        };
        respond(stream, "200 OK", JSON, reply.to_string().as_bytes())
    });
    let mut herald = without_clients();
    herald.set_env("HERALD_PORT", forwarded.origin.rsplit(':').next().unwrap());
    herald.set_env("HERALD_TOKEN", "hst_secret");
    write(&herald, ".cursor/mcp.json", "{}");
    let text = said(&herald, "setup --yes", 0);
    assert!(!text.contains("login") && !text.contains("Start Herald"), "{text}");
    assert_eq!(
        verdicts(&herald, 0),
        "daemon=ok, display=skipped, sound=skipped, voice=skipped, login=skipped, \
         cursor mcp=ok, cursor hooks=ok"
    );
    for request in forwarded.requests() {
        assert!(
            ["/v1/health", "/v1/questions?state=pending"].contains(&request.target()),
            "{request:?}"
        );
    }

    let stranger = Herald::started();
    herald.set_env("HERALD_PORT", stranger.port().to_string());
    assert!(said(&herald, "doctor", 1).contains("Make a new sender token"));
}
