//! Sessions and presence: the routes, the commands, and who reports them.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::hooks::{Hook, claude};
use crate::support::{HERALD, Herald, Process, eventually, python};

#[test]
fn sessions_are_listed_waiting_first_and_outlast_a_restart() {
    let mut herald = Herald::started();
    for (id, state) in [("a", "working"), ("b", "waiting"), ("c", "ended"), ("d", "done")] {
        let body =
            json!({"client": "codex", "cwd": format!("/src/{id}\u{1b}[2J/"), "state": state});
        assert_eq!(herald.put(&format!("/v1/sessions/{id}"), body)["app"], "agent.codex");
    }
    herald.kill();
    herald.start();
    let ids: Vec<_> = herald.sessions().iter().map(|session| session["id"].clone()).collect();
    assert_eq!(ids, ["b", "d", "a"]);

    let table = String::from_utf8(herald.run(&["status"]).stdout).unwrap();
    let first: Vec<_> = table.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!([first[0], first[2], first[3]], ["waiting", "Codex", "b"]);
    assert!(!table.contains('\u{1b}'));
    let line = String::from_utf8(herald.run(&["status", "--json"]).stdout).unwrap();
    let status: Value = line.parse().unwrap();
    assert_eq!(
        (line.lines().count(), &status["waiting"], &status["working"]),
        (1, &json!(1), &json!(1))
    );
}

#[test]
fn a_bad_report_names_its_field() {
    let herald = Herald::started();
    for (path, body, field) in [
        ("a", json!({"state": "napping"}), "state"),
        ("a", json!({"client": "日本"}), "client"),
        ("a", json!({"terminal": {"pids": vec![1; 65]}}), "terminal.pids"),
        ("a", json!({"terminal": {"tmux": "tmux kill-server"}}), "terminal.tmux"),
        ("events", json!({"session": {"id": "a"}, "event": "permission"}), "tool"),
        (
            "events",
            json!({"session": {"id": "a"}, "event": "question", "message": "?", "choices": ["a", "a"]}),
            "choices[1]",
        ),
    ] {
        let (api, target) = (herald.api(), format!("/v1/sessions/{path}"));
        let refusal = if path == "a" { api.put(&target, body) } else { api.post(&target, body) };
        assert_eq!(
            (refusal.status, &refusal.json["field"]),
            (400, &json!(field)),
            "{}",
            refusal.json
        );
    }
    assert_eq!(herald.sessions(), [] as [Value; 0]);
}

#[test]
fn away_lasts_until_back() {
    let mut herald = Herald::started();
    assert_eq!(herald.api().put("/v1/presence", json!({"state": "present"})).status, 400);
    assert!(herald.run(&["away"]).status.success());
    herald.kill();
    herald.start();
    assert_eq!(herald.get("/v1/presence")["reason"], "set");
    assert!(herald.run(&["back"]).status.success());
    let presence = herald.get("/v1/presence");
    assert_eq!((&presence["state"], &presence["reason"]), (&json!("away"), &json!("no-display")));
}

#[test]
fn an_agents_server_hooks_and_commands_are_one_session() {
    let herald = Herald::started();
    let mut server = herald.mcp(&["--agent", "claude-code"]);
    let sent = server.call("send_notification", json!({"title": "Halfway"}));
    let event = claude("UserPromptSubmit", json!({})).to_string();
    let through_a_shell = ["-c", "\"$0\" hook; true", HERALD];
    assert_eq!(
        Hook::start(herald.command("sh").args(through_a_shell), event.as_bytes()).decision(),
        Value::Null
    );
    let _asking = herald.spawn(&["ask", "Ship?"]);
    let question = herald.pending_questions(1).remove(0);

    let [session] = &herald.sessions()[..] else { panic!("{:?}", herald.sessions()) };
    assert_eq!(
        (&session["state"], &session["question"]["id"]),
        (&json!("waiting"), &question["id"])
    );
    assert_eq!(herald.unread()[0]["project"], "shop");
    herald.tell("claude-code", &claude("SessionEnd", json!({})));
    assert!(herald.record(sent["id"].as_str().unwrap())["dismissedAt"].is_null());
    herald.pending_questions(1);
}

#[test]
fn a_server_that_goes_leaves_the_session_that_hooks_have_joined() {
    let herald = Herald::started();
    let mut server = herald.mcp(&["--agent", "claude-code"]);
    server.call("send_notification", json!({"title": "Halfway"}));
    herald.tell("claude-code", &claude("UserPromptSubmit", json!({})));
    server.finish();
    assert_eq!(herald.sessions().len(), 1);
}

#[test]
fn a_command_by_itself_is_a_session_while_it_waits() {
    let herald = Herald::started();
    let asking = herald.spawn(&["ask", "Ship?"]);
    let id = herald.pending_questions(1)[0]["id"].as_str().unwrap().to_owned();
    assert_eq!(herald.sessions()[0]["app"], "cli");
    herald.api().delete(&format!("/v1/questions/{id}")).ok();
    asking.finish();
    assert_eq!(herald.sessions(), [] as [Value; 0]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_session_ends_with_its_process_even_across_a_restart() {
    let mut herald = Herald::started();
    let client = "import subprocess, sys; subprocess.run([sys.argv[1], 'hook'], input=sys.argv[2].encode()); input()";
    let event = claude("Notification", json!({"notification_type": "permission_prompt"}));
    let mut command = herald.command(python());
    let agent = Process::spawn(
        command.args(["-c", client, HERALD, &event.to_string()]).stdin(Stdio::piped()),
    );
    eventually("the session", || herald.sessions().pop());
    herald.kill();
    herald.start();
    assert_eq!(herald.unread().len(), 1);
    drop(agent);
    eventually("the session to end", || herald.sessions().is_empty().then_some(()));
    assert_eq!(herald.unread(), [] as [Value; 0]);
}
