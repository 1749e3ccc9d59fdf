//! Whatever goes wrong, the hook succeeds with no decision, or with the person's real one.

use std::process::Stdio;

use rustix::process::{Signal, kill_process};
use serde_json::{Value, json};

use crate::support::hooks::{Hook, bash, claude, permission};
use crate::support::{HERALD, Herald, Process, eventually};

fn asking(herald: &Herald) -> Hook {
    herald.hook("claude-code", &claude("PermissionRequest", bash("make")))
}

#[test]
fn bad_input_and_bad_flags_come_to_nothing() {
    let herald = Herald::started();
    let stop = claude("Stop", json!({})).to_string();
    let unknown = claude("SomethingNew", json!({})).to_string();
    let deep = "[".repeat(100_000);
    let inputs: [&[u8]; 9] = [
        b"",
        b"{",
        b"null",
        b"[1]",
        b"\xff\xfe{\0",
        b"{}",
        br#"{"hook_event_name": 7}"#,
        unknown.as_bytes(),
        deep.as_bytes(),
    ];
    for input in inputs {
        assert_eq!(Hook::start(herald.command(HERALD).arg("hook"), input).decision(), Value::Null);
    }
    for words in
        [&["hook", "--client", "emacs"][..], &["hook", "--port", "many"], &["--port=0", "hook"]]
    {
        assert_eq!(
            Hook::start(herald.command(HERALD).args(words), stop.as_bytes()).decision(),
            Value::Null
        );
    }
    assert_eq!(herald.sessions(), [] as [Value; 0]);
}

#[test]
fn input_that_never_ends_is_given_up_on() {
    let herald = Herald::started();
    let mut hook = herald.command(HERALD);
    hook.arg("hook").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut hook = Process::spawn(&mut hook);
    let _left_open = hook.child().stdin.take();
    assert_eq!(Hook(hook).decision(), Value::Null);
}

#[test]
fn an_event_counts_whatever_else_comes_with_it() {
    let herald = Herald::started();
    let stop = |id: &str| claude("Stop", json!({"session_id": id})).to_string();
    let half_an_emoji = stop("cut").replacen('{', r#"{"last_assistant_message": "\ud83d","#, 1);
    let notify =
        json!({"type": "agent-turn-complete", "thread-id": "notify", "turn-id": "1"}).to_string();
    let cases: [(&[&str], String); 5] = [
        (&["hook"], format!("\u{feff}\u{feff}{}\r\n", stop("marked"))),
        (&["hook", "--shiny", "stray", "--client"], stop("flags")),
        (&["hook", "--client=Claude-Code"], stop("joined")),
        (&["hook"], half_an_emoji),
        (&["hook", &notify], String::new()),
    ];
    for (count, (words, input)) in (1..).zip(cases) {
        assert_eq!(
            Hook::start(herald.command(HERALD).args(words), input.as_bytes()).decision(),
            Value::Null
        );
        assert_eq!(herald.unread().len(), count, "{words:?} {input}");
    }
}

#[test]
fn input_that_cannot_be_shown_whole_is_only_told_of() {
    let herald = Herald::started();
    let _page = herald.open_page();
    let nested = (0..100).fold(json!("rm"), |inner, _| json!([inner]));
    for input in [json!({"content": "x".repeat(8 << 20)}), nested, Value::Null] {
        let call = json!({"tool_name": "Write", "tool_input": input});
        herald.tell("claude-code", &claude("PermissionRequest", call.clone()));
        assert_eq!(herald.unread()[0]["body"], "It asks to use Write.");
        herald.tell("claude-code", &claude("PostToolUse", call));
        assert_eq!(herald.unread(), [] as [Value; 0]);
    }
}

#[test]
fn a_daemon_that_is_down_or_hung_is_no_decision() {
    let mut herald = Herald::started();
    let _page = herald.open_page();
    let waiting = asking(&herald);
    herald.pending_questions(1);
    kill_process(herald.daemon().pid(), Signal::STOP).unwrap();
    assert_eq!(asking(&herald).decision(), Value::Null);
    assert_eq!(waiting.decision(), Value::Null);
    herald.kill();
    assert_eq!(asking(&herald).decision(), Value::Null);
}

#[test]
fn a_decision_outlasts_a_restart() {
    let mut herald = Herald::started();
    let _page = herald.open_page();
    let hook = asking(&herald);
    herald.pending_questions(1);
    herald.kill();
    herald.start();
    let page = herald.open_page();
    page.press(&page.banner_with("consent"), json!({"consent": "once"})).ok();
    assert_eq!(hook.decision(), permission(json!({"behavior": "allow"})));
}

#[test]
fn a_question_goes_with_its_hook_and_an_alert_stays_unless_the_client_called_it_off() {
    let herald = Herald::started();
    let _page = herald.open_page();
    for signal in [Signal::TERM, Signal::KILL] {
        let hook = asking(&herald);
        let id = herald.pending_questions(1)[0]["id"].as_str().unwrap().to_owned();
        let output = hook.0.end(signal);
        assert!(output.stdout.is_empty() && (signal == Signal::KILL || output.status.success()));
        herald.pending_questions(0);
        assert_eq!(herald.get(&format!("/v1/questions/{id}"))["state"], "withdrawn");
        let alerts = herald.unread().iter().filter(|it| it["status"] == "waiting").count();
        assert_eq!(alerts, usize::from(signal == Signal::KILL));
    }
}

#[test]
fn a_hook_stops_waiting_when_the_last_place_to_answer_closes() {
    let herald = Herald::started();
    eventually("a question while a page has just looked", || {
        herald.person().post("/ui/api/person/change", json!({})).ok();
        assert_eq!(asking(&herald).decision(), Value::Null);
        herald.get("/v1/questions?state=withdrawn")["questions"].get(0).cloned()
    });
}
