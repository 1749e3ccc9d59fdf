//! Plays an agent's client: it runs `herald hook` with an event, and reads its decision.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::{HERALD, Herald, Process};

pub(crate) struct Hook(pub(crate) Process);

impl Hook {
    pub(crate) fn start(command: &mut Command, input: &[u8]) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = Process::spawn(piped);
        process
            .child()
            .stdin
            .take()
            .unwrap()
            .write_all(input)
            .expect("the hook reads all its input");
        Self(process)
    }

    /// Null for none. It must succeed, and print nothing else.
    #[track_caller]
    pub(crate) fn decision(self) -> Value {
        let output = self.0.finish();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        if output.stdout.is_empty() {
            Value::Null
        } else {
            serde_json::from_slice(&output.stdout).unwrap()
        }
    }
}

impl Herald {
    pub(crate) fn hook(&self, client: &str, event: &Value) -> Hook {
        Hook::start(
            self.command(HERALD).args(["hook", "--client", client]),
            event.to_string().as_bytes(),
        )
    }

    /// For an event that takes no decision.
    #[track_caller]
    pub(crate) fn tell(&self, client: &str, event: &Value) {
        assert_eq!(self.hook(client, event).decision(), Value::Null);
    }

    pub(crate) fn sessions(&self) -> Vec<Value> {
        serde_json::from_value(self.get("/v1/sessions")["sessions"].take()).unwrap()
    }

    /// The fields of each notification that is live, newest first.
    pub(crate) fn unread(&self) -> Vec<Value> {
        let history = self.get("/v1/history?limit=1000");
        let records = history["items"].as_array().unwrap().iter();
        records.filter(|it| it["dismissedAt"].is_null()).map(|it| it["fields"].clone()).collect()
    }
}

/// An event as Claude Code sends it, with these members besides.
pub(crate) fn claude(event: &str, own: Value) -> Value {
    let common = json!({
        "session_id": "abc123",
        "transcript_path": "/home/me/.claude/projects/shop/abc123.jsonl",
        "cwd": "/home/me/shop",
        "permission_mode": "default",
        "hook_event_name": event,
    });
    with(common, own)
}

pub(crate) fn codex(event: &str, own: Value) -> Value {
    let common = json!({"turn_id": "turn-1", "transcript_path": null, "model": "a-model"});
    claude(event, with(common, own))
}

pub(crate) fn gemini(event: &str, own: Value) -> Value {
    let common = json!({
        "transcript_path": "/home/me/.gemini/tmp/chat.json",
        "timestamp": "2027-01-15T08:00:00.000Z",
    });
    claude(event, with(common, own))
}

pub(crate) fn cursor(event: &str, own: Value) -> Value {
    let common = json!({
        "conversation_id": "abc123",
        "generation_id": "g-1",
        "hook_event_name": event,
        "cursor_version": "3.7.21",
        "workspace_roots": ["/home/me/shop"],
        "user_email": "me@example.com",
    });
    with(common, own)
}

pub(crate) fn vscode(event: &str, own: Value) -> Value {
    let common = json!({
        "timestamp": "2027-01-15T08:00:00.000Z",
        "cwd": "/home/me/shop",
        "sessionId": "abc123",
        "hookEventName": event,
    });
    with(common, own)
}

pub(crate) fn bash(command: &str) -> Value {
    json!({"tool_name": "Bash", "tool_input": {"command": command}})
}

pub(crate) fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

/// The output that carries this decision on a permission request.
pub(crate) fn permission(decision: Value) -> Value {
    json!({"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": decision}})
}
