//! Starting and stopping the daemon.

use std::fs;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::os::unix::fs::PermissionsExt;
use std::process::Output;

use serde_json::json;

use crate::support::{HERALD, Herald, eventually};
use crate::terminal::Terminal;
use crate::wire::Wire;

#[track_caller]
pub(crate) fn assert_fails_saying(output: Output, words: &str) {
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && message.contains(words), "{message}");
}

#[test]
fn the_support_folder_is_private_and_the_token_is_kept() {
    let mut herald = Herald::started();
    let mode =
        |name| fs::metadata(herald.support().join(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!(
        [".", "token", "owner-key", "herald.db", "port"].map(mode),
        [0o700, 0o600, 0o600, 0o600, 0o644]
    );
    let token = herald.token();
    assert!(
        token.len() == 64 && token.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
    );
    assert!(herald.log().contains(&format!("listening on http://127.0.0.1:{}", herald.port())));
    herald.kill();
    herald.start();
    assert_eq!(herald.token(), token);
}

#[test]
fn a_clean_stop_answers_its_waiters_and_leaves_one_database_file() {
    let mut herald = Herald::started();
    let waiting = Wire::authorized(&herald, "GET /v1/replies/wait?id=a HTTP/1.1", "\r\n");
    herald.post("/v1/notify", json!({"app": "ci", "title": "t"}));
    assert!(herald.stop().success());
    assert_eq!(waiting.response().refusal(), (503, "Herald is stopping"));
    let mut files: Vec<_> =
        fs::read_dir(herald.support()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    files.sort();
    assert_eq!(files, ["herald.db", "lock", "owner-key", "scripts", "shortcuts", "token"]);
}

#[test]
fn a_second_daemon_is_refused_and_disturbs_nothing() {
    let herald = Herald::started();
    let port = herald.port().to_string();
    assert_fails_saying(herald.run(&["serve", "--port", &port]), "already running");
    assert_fails_saying(
        herald.run(&["serve", "--port", &port, "--support-dir", "other"]),
        "choose another with --port",
    );
    assert!(herald.run(&["history"]).status.success());
}

#[test]
fn nothing_is_sent_to_whoever_takes_a_dead_daemons_port() {
    let mut herald = Herald::started();
    herald.kill();
    let squatter = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    squatter.set_nonblocking(true).unwrap();
    fs::write(herald.support().join("port"), squatter.local_addr().unwrap().port().to_string())
        .unwrap();
    let output = herald.run(&["history"]);
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"Herald is not running."));
    assert_eq!(squatter.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn the_advice_on_starting_names_the_folder_and_port_that_the_caller_chose() {
    let mut herald = Herald::new();
    let folder = herald.home().join("second herald");
    // An unheld lock says that nothing runs, so no connection is tried.
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("lock"), "").unwrap();
    herald.set_env("HERALD_SUPPORT_DIR", &folder);
    herald.set_env("HERALD_PORT", "50000");
    let advice =
        format!("Start it with: herald serve --support-dir '{}' --port 50000", folder.display());

    let message = String::from_utf8(herald.run(&["history"]).stderr).unwrap();
    assert_eq!(message, format!("Herald is not running. {advice}\n"));
    let message = herald.mcp(&[]).failure("list_history", json!({}));
    assert!(message.ends_with(&advice), "{message}");
}

#[test]
fn a_newer_or_damaged_database_is_refused_untouched() {
    let mut herald = Herald::started();
    herald.stop();
    let path = herald.support().join("herald.db");
    let mut newer = fs::read(&path).unwrap();
    // Where SQLite's header keeps `user_version`.
    newer[60..64].copy_from_slice(&9999_u32.to_be_bytes());
    for (bytes, words) in [(newer, "from a newer Herald"), (vec![b'x'; 8192], "move it aside")] {
        fs::write(&path, &bytes).unwrap();
        assert_fails_saying(herald.run(&["serve", "--port", "0"]), words);
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[test]
fn only_the_first_start_on_a_terminal_says_welcome() {
    assert_eq!(Herald::started().get("/v1/history"), json!({"items": []}));

    let herald = Herald::new();
    let terminal = Terminal::serving(&herald);
    eventually("the welcome", || terminal.text().contains("Herald is running").then_some(()));
    herald.wait_for_commit();
    let delivered_at = herald.record("welcome")["deliveredAt"].clone();
    assert!(terminal.press_ctrl_c().success());
    let _terminal = Terminal::serving(&herald);
    herald.post("/v1/notify", json!({"app": "ci", "title": "t"}));
    assert_eq!(herald.record("welcome")["deliveredAt"], delivered_at);
}

#[test]
fn the_programs_link_only_the_c_library_and_its_companions() {
    let listing = Herald::new().command("ldd").arg(HERALD).output().unwrap();
    let listing = String::from_utf8(listing.stdout).unwrap();
    assert!(listing.contains("libc.so"), "{listing}");
    let allowed = [
        "linux-vdso",
        "ld-linux",
        "libc.so",
        "libm.so",
        "libgcc_s.so",
        "libdl.so",
        "libpthread.so",
    ];
    let others: Vec<_> =
        listing.lines().filter(|line| !allowed.iter().any(|name| line.contains(name))).collect();
    assert_eq!(others, [""; 0]);
}
