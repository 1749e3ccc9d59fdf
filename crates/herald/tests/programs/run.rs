//! `herald run`.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::{HERALD, Herald, Process};

fn reported(herald: &Herald) -> Value {
    herald.get("/v1/history")["items"][0]["fields"].clone()
}

/// Once the script has printed its first line.
fn running(herald: &Herald, script: &str) -> Process {
    let mut process = herald.spawn(&["run", "--", "sh", "-c", script]);
    BufReader::new(process.child().stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    process
}

#[test]
fn streams_and_status_pass_through_and_the_result_is_shown() {
    let herald = Herald::started();
    let mut command = herald.command(HERALD);
    command.args(["run", "--", "sh", "-c", r#"cat; echo "$0" >&2; exit 3"#, "--port"]);
    let mut process =
        Process::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()));
    process.child().stdin.take().unwrap().write_all(b"\xff in").unwrap();
    let output = process.finish();
    assert_eq!(
        (output.status.code(), &output.stdout[..], &output.stderr[..]),
        (Some(3), &b"\xff in"[..], &b"--port\n"[..])
    );
    let fields = reported(&herald);
    assert_eq!((&fields["app"], &fields["status"]), (&json!("cli"), &json!("failed")));
    assert_eq!(
        fields["body"],
        format!("Failed after {}, with exit status: 3", fields["duration"].as_str().unwrap())
    );

    assert!(herald.run(&["run", "--app", "ci", "true", "--token", "x"]).status.success());
    assert_eq!(
        json!([reported(&herald)["title"], reported(&herald)["status"]]),
        json!(["true --token x", "done"])
    );
    assert_eq!(herald.run(&["run", "--", "no-such-program"]).status.code(), Some(127));
}

#[test]
fn signals_reach_the_command_and_its_death_is_herald_runs_too() {
    let herald = Herald::started();
    let trapping = running(&herald, "trap 'exit 7' USR1; echo; while :; do sleep 0.01; done");
    assert_eq!(trapping.end(Signal::USR1).status.code(), Some(7));
    assert_eq!(running(&herald, "echo; exec sleep 60").end(Signal::TERM).status.signal(), Some(15));
    assert!(reported(&herald)["body"].as_str().unwrap().contains("SIGTERM"));

    let under_nohup =
        herald.command("nohup").args([HERALD, "run", "--", "sh", "-c", "kill -HUP $$"]).status();
    assert!(under_nohup.unwrap().success());
}

#[test]
fn with_herald_down_the_command_still_runs() {
    let mut herald = Herald::started();
    herald.stop();
    let output = herald.run(&["run", "--", "echo", "hello"]);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"hello\n"[..]));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Herald is not running"));
}
