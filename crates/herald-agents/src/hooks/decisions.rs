//! The person's answer, as each client wants it on the hook's standard output.

use herald_api::{Answer, Question};
use serde_json::{Map, Value, json};

use super::{Expectation, HookCall};
use crate::Client;

const NO_REASON: &str = "The user denied this.";

impl HookCall {
    /// Given what came of each report, in order. `None` is no decision.
    pub fn decide(&self, questions: &[Question]) -> Option<Value> {
        let answers: Option<Vec<_>> = questions.iter().map(|it| it.answer.as_ref()).collect();
        let answers = answers.filter(|answers| answers.len() == self.reports.len())?;
        let is_allowed = questions.first()?.is_allowed();
        let reason = answers.first()?.text.as_deref().unwrap_or(NO_REASON);
        let output = match &self.expects {
            Expectation::Permission => {
                let decision = match is_allowed {
                    true => json!({"behavior": "allow"}),
                    false => json!({"behavior": "deny", "message": reason}),
                };
                json!({"hookEventName": "PermissionRequest", "decision": decision})
            }
            Expectation::Plan(input) if is_allowed => going_ahead_with(input),
            Expectation::Plan(_) => json!({
                "hookEventName": "PreToolUse",
                "permissionDecision": "deny",
                "permissionDecisionReason": reason,
            }),
            Expectation::Answers(input) => {
                let asked = questions.iter().map(|question| question.title.clone());
                let mut input = input.clone();
                input["answers"] =
                    Map::from_iter(asked.zip(answers.into_iter().map(in_words))).into();
                going_ahead_with(&input)
            }
            Expectation::Prompt | Expectation::Nothing => return None,
        };
        Some(json!({"hookSpecificOutput": output}))
    }

    /// What makes the client go on with the person's reply as its next prompt.
    pub fn resume(&self, reply: &str) -> Option<Value> {
        matches!(self.expects, Expectation::Prompt).then(|| match self.client {
            Client::Cursor => json!({"followup_message": reply}),
            Client::Gemini => json!({"decision": "deny", "reason": reply}),
            Client::VsCode => json!({
                "hookSpecificOutput": {"hookEventName": "Stop", "decision": "block", "reason": reply},
            }),
            _ => json!({"decision": "block", "reason": reply}),
        })
    }
}

/// A dialog is skipped only if its input comes back.
fn going_ahead_with(input: &Value) -> Value {
    json!({"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": input})
}

fn in_words(answer: &Answer) -> Value {
    answer
        .choices
        .iter()
        .chain(&answer.text)
        .map(String::as_str)
        .collect::<Vec<_>>()
        .join(", ")
        .into()
}
