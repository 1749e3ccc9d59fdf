//! How `herald-mcp` orders, overlaps and ends its calls.

use std::io::Write;
use std::process::Stdio;

use rustix::process::{Signal, WaitOptions, kill_process, waitpid};
use serde_json::{Value, json};

use crate::support::{HERALD_MCP, Herald, Process, eventually};
use crate::terminal::Terminal;

#[test]
fn piped_calls_take_effect_in_order_and_are_all_answered() {
    let herald = Herald::started();
    let mut mcp = herald.mcp(&["--agent", "codex"]);
    let wait = mcp.begin("wait_for_reply", json!({"notificationId": "never", "timeoutSeconds": 1}));
    for count in 0..20 {
        mcp.begin(
            "send_notification",
            json!({"id": "a", "title": count.to_string(), "body": "b".repeat(301)}),
        );
    }
    mcp.begin("dismiss", json!({"all": true}));
    mcp.write(
        r#"{"jsonrpc":"2.0","id":"last","method":"tools/call","params":{"name":"list_history"}}"#,
    );
    let (status, responses) = mcp.finish();
    assert_eq!((status.code(), responses.len()), (Some(0), 23));
    let result = |id: Value| -> Value {
        let response = responses.iter().find(|response| response["id"] == id).unwrap();
        response["result"]["content"][0]["text"].as_str().unwrap().parse().unwrap()
    };
    assert_eq!(result(json!(wait))["timedOut"], true);
    let item = &result(json!("last"))["items"][0];
    assert_eq!((&item["title"], item["dismissedAt"].is_string()), (&json!("19"), true));
    assert_eq!(item["fields"]["body"], format!("{}... <301 characters in all>", "b".repeat(100)));
}

#[test]
fn a_cancelled_wait_gets_no_response_and_consumes_no_reply() {
    let herald = Herald::new();
    let mut terminal = Terminal::serving(&herald);
    let mut mcp = herald.mcp(&["--agent", "codex"]);
    let wait = mcp.begin("wait_for_reply", json!({"notificationId": "a"}));
    mcp.call("send_notification", json!({"id": "a", "title": "Finished"}));
    mcp.cancel(wait);
    mcp.call("herald_status", json!({}));
    terminal.answer("Finished", "thanks");
    eventually("the reply", || herald.record("a")["reply"].is_string().then_some(()));
    assert_eq!(mcp.finish().1, Vec::<Value>::new());
    assert_eq!(herald.get("/v1/replies")["count"], 1);
}

#[test]
fn a_reply_that_is_there_goes_to_the_call_that_came_first() {
    let herald = Herald::new();
    let mut terminal = Terminal::serving(&herald);
    let mut mcp = herald.mcp(&["--agent", "codex"]);
    for id in ["a", "b", "c", "d", "e"] {
        let title = format!("Finished {id}");
        mcp.call("send_notification", json!({"id": id, "title": title}));
        terminal.answer(&title, "thanks");
        eventually("the reply", || herald.record(id)["reply"].is_string().then_some(()));
        let wait = mcp.begin("wait_for_reply", json!({"notificationId": id}));
        let take = mcp.begin("get_replies", json!({"consume": true}));
        assert_eq!(
            (&mcp.result(wait)["reply"]["text"], &mcp.result(take)["count"]),
            (&json!("thanks"), &json!(0))
        );
    }
}

#[test]
fn a_wait_reports_progress_and_outlives_the_daemon() {
    let mut herald = Herald::started();
    let mut mcp = herald.mcp(&["--agent", "codex"]);
    mcp.call("send_notification", json!({"id": "a", "title": "Finished"}));
    let call = json!({"name": "wait_for_reply", "arguments": {"notificationId": "a"}, "_meta": {"progressToken": "p"}});
    let wait = mcp.send("tools/call", call);
    let progress = mcp.read();
    assert_eq!(
        (&progress["method"], &progress["params"]["progressToken"]),
        (&json!("notifications/progress"), &json!("p"))
    );
    herald.kill();
    let mut terminal = Terminal::serving(&herald);
    terminal.answer("Finished", "thanks");
    assert_eq!(mcp.result(wait)["reply"]["text"], "thanks");
}

#[test]
fn a_question_does_not_outlive_a_client_that_crashes_or_ends_its_server() {
    let herald = Herald::started();
    for is_crash in [true, false] {
        let mut server =
            Process::spawn(herald.command(HERALD_MCP).stdin(Stdio::piped()).stdout(Stdio::piped()));
        let call = json!({"id": 1, "method": "tools/call", "params": {"name": "ask_user", "arguments": {"question": "Ship?"}}});
        writeln!(server.child().stdin.take().unwrap(), "{call}").unwrap();
        herald.pending_questions(1);
        if is_crash {
            drop(server.child().stdout.take());
        } else {
            kill_process(server.pid(), Signal::TERM).unwrap();
        }
        assert!(server.finish().status.success());
        herald.pending_questions(0);
    }
}

#[test]
fn a_question_cut_off_by_a_crash_is_asked_once() {
    let mut herald = Herald::started();
    let mut mcp = herald.mcp(&[]);
    kill_process(herald.daemon().pid(), Signal::STOP).unwrap();
    waitpid(Some(herald.daemon().pid()), WaitOptions::UNTRACED).unwrap();
    let asking = mcp.begin("ask_user", json!({"question": "Ship it?", "choices": ["yes"]}));
    let connected = format!(":{:04X} 01 ", herald.port());
    eventually("the call to connect", || {
        std::fs::read_to_string("/proc/net/tcp").unwrap().contains(&connected).then_some(())
    });
    herald.kill();
    let mut terminal = Terminal::serving(&herald);
    terminal.answer("Ship it?", "yes");
    assert_eq!(mcp.result(asking)["answer"]["choices"], json!(["yes"]));
    assert_eq!(herald.get("/v1/questions")["count"], 1);
}

#[test]
fn a_cancelled_question_is_withdrawn() {
    let herald = Herald::started();
    let mut mcp = herald.mcp(&[]);
    let asking = mcp.begin("ask_user", json!({"question": "Ship?"}));
    herald.pending_questions(1);
    mcp.cancel(asking);
    assert_eq!(mcp.finish().1, Vec::<Value>::new());
    assert_eq!(herald.get("/v1/questions?state=withdrawn&app=agent.mcp")["count"], 1);
}

#[test]
fn a_pending_question_says_how_to_keep_waiting_and_outlives_the_daemon() {
    let mut herald = Herald::started();
    let mut mcp = herald.mcp(&["--agent", "codex"]);
    let pending = mcp.call(
        "ask_user",
        json!({"question": "Ship it?", "choices": r#"["yes", "no"]"#, "waitSeconds": "0"}),
    );
    let next = pending["next"].as_str().unwrap();
    assert!(
        pending["state"] == "pending"
            && next.contains("wait_for_answer")
            && next.contains("no display"),
        "{pending}"
    );

    let waiting = mcp.begin("wait_for_answer", json!({"id": pending["id"]}));
    herald.kill();
    let mut terminal = Terminal::serving(&herald);
    terminal.answer("Ship it?", "yes");
    let answered = mcp.result(waiting);
    assert_eq!((&answered["answer"]["choices"], answered.get("next")), (&json!(["yes"]), None));
}
