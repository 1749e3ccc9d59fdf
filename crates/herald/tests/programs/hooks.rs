//! Each client's documented events, and exactly what the hook gives back.

use serde_json::{Value, json};

use crate::support::hooks::{Hook, bash, claude, codex, cursor, gemini, permission, vscode, with};
use crate::support::{HERALD, Herald};

/// For each client: the start of a turn, what comes in between, and its end.
fn turns() -> [(&'static str, Vec<Value>); 5] {
    let last =
        json!({"stop_hook_active": false, "last_assistant_message": "\n## All green.\n\n```\n"});
    let prompt = || json!({"prompt": "Run the tests"});
    [
        ("claude-code", vec![claude("UserPromptSubmit", prompt()), claude("Stop", last.clone())]),
        ("codex", vec![codex("UserPromptSubmit", prompt()), codex("Stop", last)]),
        (
            "gemini",
            vec![
                gemini("BeforeAgent", prompt()),
                gemini("AfterAgent", json!({"prompt_response": "All green."})),
            ],
        ),
        (
            "cursor",
            vec![
                cursor("beforeSubmitPrompt", prompt()),
                cursor("afterAgentResponse", json!({"text": "All green."})),
                cursor("stop", json!({"status": "completed", "loop_count": 0})),
            ],
        ),
        ("vscode", vec![vscode("UserPromptSubmit", prompt()), vscode("Stop", json!({}))]),
    ]
}

#[test]
fn each_clients_turn_ends_in_one_done_banner_with_or_without_its_name() {
    for (client, events) in turns() {
        let herald = Herald::started();
        herald.tell(client, &events[0]);
        assert_eq!(herald.sessions()[0]["state"], "working", "{client}");
        for event in &events[1..] {
            let unnamed =
                Hook::start(herald.command(HERALD).arg("hook"), event.to_string().as_bytes());
            assert_eq!(unnamed.decision(), Value::Null);
        }
        let [banner] = &herald.unread()[..] else { panic!("{client}: {:?}", herald.unread()) };
        let body = if client == "vscode" { Value::Null } else { json!("All green.") };
        assert_eq!(
            ["app", "status", "project", "body"].map(|key| &banner[key]),
            [&json!(format!("agent.{client}")), &json!("done"), &json!("shop"), &body]
        );
        assert!(banner["title"].as_str().unwrap().ends_with(banner["duration"].as_str().unwrap()));
        assert!(!herald.get("/v1/history").to_string().contains("me@example.com"));

        herald.tell(client, &events[0]);
        assert_eq!(herald.unread(), [] as [Value; 0]);
    }
}

#[test]
fn a_reply_resumes_each_client_in_its_own_words() {
    let block = json!({"decision": "block", "reason": "Now ship it"});
    let outputs = [
        block.clone(),
        block.clone(),
        json!({"decision": "deny", "reason": "Now ship it"}),
        json!({"followup_message": "Now ship it"}),
        json!({"hookSpecificOutput": with(block, json!({"hookEventName": "Stop"}))}),
    ];
    let herald = Herald::started();
    let page = herald.open_page();
    herald.put("/v1/settings", json!({"replyResumesAgent": true}));
    for ((client, events), output) in turns().into_iter().zip(outputs) {
        herald.tell(client, &events[0]);
        let hook = herald.hook(client, events.last().unwrap());
        let reply = json!({"reply": {"action": "reply", "text": "Now ship it"}});
        page.press(&page.banner_with("actions"), reply).ok();
        assert_eq!(hook.decision(), output, "{client}");
        assert_eq!(herald.sessions()[0]["state"], "working");
    }
    assert_eq!(herald.get("/v1/replies")["count"], 0);
}

#[test]
fn subagents_pauses_reminders_and_doubles_make_no_banner() {
    let herald = Herald::started();
    for event in [
        claude("SessionStart", json!({"source": "startup"})),
        claude("SubagentStop", json!({"agent_id": "a1", "agent_type": "Explore"})),
        claude("Stop", json!({"agent_id": "a1"})),
        claude("Stop", json!({"background_tasks": [{"id": "t1"}], "session_crons": []})),
        claude("Notification", json!({"notification_type": "idle_prompt", "message": "Waiting"})),
        claude("PreToolUse", bash("ls")),
        cursor("stop", json!({"status": "aborted"})),
    ] {
        herald.tell("claude-code", &event);
        assert_eq!(herald.unread(), [] as [Value; 0], "{event}");
    }

    herald.tell("cursor", &cursor("afterAgentResponse", json!({"text": "Once."})));
    for named in ["claude-code", "cursor"] {
        herald.tell(named, &cursor("stop", json!({"status": "completed"})));
    }
    let [banner] = &herald.unread()[..] else { panic!() };
    assert_eq!((&banner["app"], &banner["body"]), (&json!("agent.cursor"), &json!("Once.")));
}

#[test]
fn a_failure_names_its_cause_and_an_alert_its_prompt() {
    let herald = Herald::started();
    let latest = |client, event| {
        herald.tell(client, &event);
        let [banner] = &herald.unread()[..] else { panic!("{:?}", herald.unread()) };
        ["status", "body"].map(|key| banner[key].as_str().unwrap().to_owned())
    };
    let limit = json!({"error": "rate_limit", "error_details": "Resets at 1 am"});
    assert_eq!(
        latest("claude-code", claude("StopFailure", limit)),
        ["failed", "Rate limit reached: Resets at 1 am"]
    );
    assert_eq!(latest("cursor", cursor("stop", json!({"status": "error"})))[0], "failed");
    let alert =
        json!({"notification_type": "ToolPermission", "message": "Allow ls?", "details": {}});
    assert_eq!(latest("gemini", gemini("Notification", alert)), ["waiting", "Allow ls?"]);
    herald.tell("gemini", &gemini("AfterTool", bash("ls")));
    assert_eq!(herald.unread(), [] as [Value; 0]);

    // With nowhere to answer, the hook does not wait.
    assert_eq!(
        latest("claude-code", claude("PermissionRequest", bash("ls"))),
        ["waiting", "Allow Bash? ls"]
    );
    herald.tell("claude-code", &claude("SessionEnd", json!({"reason": "other"})));
    assert_eq!((herald.unread(), herald.sessions()), (vec![], vec![]));
}

#[test]
fn a_permission_gives_the_persons_decision_and_nothing_else_gives_any() {
    let herald = Herald::started();
    let page = herald.open_page();
    let presses = [
        (json!({"consent": "once"}), permission(json!({"behavior": "allow"}))),
        (
            json!({"consent": null}),
            permission(json!({"behavior": "deny", "message": "The user denied this."})),
        ),
        (
            json!({"refuse": {"reason": "Allow"}}),
            permission(json!({"behavior": "deny", "message": "Allow"})),
        ),
        (json!("close"), Value::Null),
    ];
    for (client, event) in [("claude-code", claude as fn(&str, Value) -> Value), ("codex", codex)] {
        for (press, output) in presses.clone() {
            let hook = herald.hook(client, &event("PermissionRequest", bash("rm -r build")));
            let banner = page.banner_with("consent");
            assert_eq!(
                banner["consent"]["subjects"],
                json!([{"caption": "command", "text": "rm -r build"}])
            );
            page.press(&banner, press).ok();
            assert_eq!(hook.decision(), output, "{client}");
        }
    }
}

#[test]
fn a_request_settled_in_the_terminal_leaves_and_a_late_press_does_nothing() {
    let herald = Herald::started();
    let page = herald.open_page();
    let asked =
        json!({"tool_name": "Bash", "tool_input": {"command": "make", "description": "Why"}});
    for settling in [
        claude(
            "PostToolUse",
            with(bash("make"), json!({"tool_response": "ok", "tool_use_id": "t"})),
        ),
        claude("PostToolUseFailure", bash("make")),
        claude("UserPromptSubmit", json!({})),
        claude("SessionEnd", json!({})),
        claude("Stop", json!({})),
    ] {
        let hook = herald.hook("claude-code", &claude("PermissionRequest", asked.clone()));
        let banner = page.banner_with("consent");
        herald.tell("claude-code", &claude("PostToolUse", bash("ls")));
        let session = &herald.sessions()[0];
        assert_eq!(
            (&session["state"], &session["question"]["kind"]),
            (&json!("waiting"), &json!("permission"))
        );

        herald.tell("claude-code", &settling);
        assert_eq!(page.press(&banner, json!({"consent": "once"})).status, 409);
        assert_eq!(hook.decision(), Value::Null, "{settling}");
    }
}

#[test]
fn claude_codes_own_questions_and_plan_are_answered_from_afar() {
    let herald = Herald::started();
    let page = herald.open_page();
    let input = json!({"questions": [
        {"question": "Which store?", "header": "Store", "multiSelect": false,
         "options": [{"label": "SQLite", "description": "One file"}, {"label": "Postgres"}]},
        {"question": "Which checks?", "header": "Checks", "multiSelect": true,
         "options": [{"label": "Lint"}, {"label": "Types"}]},
    ]});
    let before = |tool, input: &Value| {
        herald.hook(
            "claude-code",
            &claude("PreToolUse", json!({"tool_name": tool, "tool_input": input})),
        )
    };
    let going_ahead = |input| json!({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": input}});

    let hook = before("AskUserQuestion", &input);
    let first = page.banner_with("prompt");
    assert_eq!(
        (&first["title"], &first["body"]),
        (&json!("Which store?"), &json!("SQLite: One file"))
    );
    page.press(&first, json!({"answer": {"choices": [1]}})).ok();
    page.press(&page.banner_with("prompt"), json!({"answer": {"choices": [0, 1]}})).ok();
    let answers = json!({"answers": {"Which store?": "Postgres", "Which checks?": "Lint, Types"}});
    assert_eq!(hook.decision(), going_ahead(with(input.clone(), answers)));

    let hook = before("AskUserQuestion", &input);
    page.press(&page.banner_with("prompt"), json!({"answer": {"choices": [0]}})).ok();
    page.press(&page.banner_with("prompt"), json!("close")).ok();
    assert_eq!(hook.decision(), Value::Null, "half the answers are none");

    let plan = json!({"plan": "1. Migrate", "planFilePath": "/home/me/plan.md"});
    let hook = before("ExitPlanMode", &plan);
    page.press(&page.banner_with("consent"), json!({"consent": "once"})).ok();
    assert_eq!(hook.decision(), going_ahead(plan.clone()));
    let hook = before("ExitPlanMode", &plan);
    page.press(&page.banner_with("consent"), json!({"refuse": {"reason": "Back up first"}})).ok();
    let refusal = json!({"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "Back up first"});
    assert_eq!(hook.decision(), json!({"hookSpecificOutput": refusal}));
}
