//! The JSON that a client writes to its hook.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;
use serde_json::value::RawValue;

use crate::Client;

/// The tools that are themselves a dialog. Their input has gained the answer once they have run.
pub(super) const QUESTION_TOOL: &str = "AskUserQuestion";
pub(super) const PLAN_TOOL: &str = "ExitPlanMode";

pub(super) const LAST_WORDS: &[&str] =
    &["last_assistant_message", "last-assistant-message", "prompt_response"];

pub(super) struct Payload(pub(super) Value);

impl Payload {
    pub(super) fn parse(input: &[u8]) -> Option<Self> {
        let text = str::from_utf8(input).ok()?;
        let members: BTreeMap<String, &RawValue> =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
        // One by one, so that half an emoji in a message costs only that message.
        let wanted = members.into_iter().filter(|(key, _)| key != "tool_response");
        let read = wanted.filter_map(|(key, raw)| Some((key, raw.get().parse::<Value>().ok()?)));
        Some(Self(read.collect()))
    }

    /// The first of these members that has any.
    pub(super) fn text(&self, keys: &[&str]) -> Option<&str> {
        keys.iter().filter_map(|key| self.0[key].as_str()).find(|text| !text.trim().is_empty())
    }

    pub(super) fn event(&self) -> Option<&str> {
        self.text(&["hook_event_name", "hookEventName", "type"])
    }

    pub(super) fn session(&self) -> Option<&str> {
        self.text(&["conversation_id", "session_id", "sessionId", "thread-id"])
    }

    pub(super) fn folder(&self) -> Option<&str> {
        self.text(&["cwd"]).or(self.0["workspace_roots"][0].as_str())
    }

    pub(super) fn tool(&self) -> Option<&str> {
        self.text(&["tool_name"])
    }

    /// Whose it seems to be.
    pub(super) fn client(&self) -> Client {
        let has = |key: &str| !self.0[key].is_null();
        let path = self.text(&["transcript_path"]).unwrap_or_default();
        match self.event() {
            _ if has("cursor_version") || has("conversation_id") => Client::Cursor,
            _ if has("turn_id") || has("thread-id") || path.contains(".codex") => Client::Codex,
            Some("BeforeAgent" | "AfterAgent" | "AfterTool") => Client::Gemini,
            _ if path.contains(".gemini") || self.0["notification_type"] == "ToolPermission" => {
                Client::Gemini
            }
            _ if has("hookEventName") || has("timestamp") && !path.contains(".claude") => {
                Client::VsCode
            }
            _ => Client::ClaudeCode,
        }
    }

    /// The same when a call is asked about and when it has run, since only the latter has an id.
    pub(super) fn call(&self) -> Option<String> {
        let (tool, input) = (self.tool()?, &self.0["tool_input"]);
        let mut hasher = DefaultHasher::new();
        match (tool, input) {
            (QUESTION_TOOL | PLAN_TOOL, _) => {}
            // Codex gives its reason there, and only when it asks.
            (_, Value::Object(members)) => members
                .iter()
                .filter(|it| it.0 != "description")
                .for_each(|it| it.hash(&mut hasher)),
            _ => input.hash(&mut hasher),
        }
        tool.hash(&mut hasher);
        Some(format!("{:016x}", hasher.finish()))
    }

    /// The same for each hook that is told of one turn's end.
    pub(super) fn turn(&self) -> Option<String> {
        let turn = self.text(&["generation_id", "turn_id", "turn-id", "timestamp"])?;
        let mut hasher = DefaultHasher::new();
        (turn, &self.0["loop_count"], self.0["stop_hook_active"] == true).hash(&mut hasher);
        // Codex goes on under the same id each time that it is resumed.
        self.text(LAST_WORDS).hash(&mut hasher);
        Some(format!("{:016x}", hasher.finish()))
    }
}
