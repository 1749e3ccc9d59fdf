//! What a banner asks before an action runs, or a tool or an agent's call is allowed.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::ToolUse;

/// The choices of a permission.
pub const ALLOW: &str = "Allow";
pub const DENY: &str = "Deny";

/// A question of Herald's own, which takes the place of a banner's buttons. It always offers a no
/// besides its `offers`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Consent {
    pub question: String,
    /// What a yes covers. It must be shown whole and exactly, or no offer may be.
    pub subjects: Vec<Subject>,
    pub notes: Vec<String>,
    /// The narrowest first.
    pub offers: Vec<(Grant, String)>,
    /// The label of the no, if it is not Cancel.
    pub refusal: Option<String>,
    /// Whether a no may come with the person's words.
    pub takes_reason: bool,
    pub is_destructive: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    /// Drawn apart, where the text cannot imitate it.
    pub caption: Option<String>,
    /// Untrusted, and shown in a monospaced font.
    pub text: String,
}

/// How far a yes reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Grant {
    Once,
    /// This exact code, whenever this app offers it.
    ThisCode,
    /// The app, the template or the host that the question names.
    Always,
}

impl Grant {
    /// The id of its control in `GET /v1/banners`.
    pub fn control_id(self) -> &'static str {
        match self {
            Self::Once => "approve",
            Self::ThisCode => "approve-command",
            Self::Always => "approve-always",
        }
    }
}

impl Subject {
    pub fn new(text: impl Into<String>) -> Self {
        Self { caption: None, text: text.into() }
    }

    pub fn captioned(caption: &str, text: impl Into<String>) -> Self {
        Self { caption: Some(caption.to_owned()), text: text.into() }
    }
}

impl Consent {
    pub fn refusal(&self) -> &str {
        self.refusal.as_deref().unwrap_or("Cancel")
    }

    /// A question with one yes, which has this label, and Deny.
    pub fn yes_or_deny(question: &str, yes: &str) -> Self {
        Self {
            question: question.to_owned(),
            offers: vec![(Grant::Once, yes.to_owned())],
            refusal: Some(DENY.to_owned()),
            ..Self::default()
        }
    }

    pub fn destructive(label: &str) -> Self {
        Self {
            question: format!("Run \"{label}\"?"),
            offers: vec![(Grant::Once, label.to_owned())],
            is_destructive: true,
            ..Self::default()
        }
    }

    /// For a call that an agent's client wants leave to make. It covers every member of the input.
    pub fn permission(question: &str, ToolUse { input, .. }: &ToolUse) -> Self {
        let text =
            |value: &Value| value.as_str().map_or_else(|| format!("{value:#}"), str::to_owned);
        let (mut subjects, mut notes) = (Vec::new(), Vec::new());
        match input {
            Value::Object(members) => {
                for (name, value) in members {
                    match value {
                        Value::Null | Value::Bool(_) | Value::Number(_) => {
                            notes.push(format!("{name}: {value}"))
                        }
                        _ => subjects.push(Subject::captioned(name, text(value))),
                    }
                }
            }
            Value::Null => {}
            other => subjects.push(Subject::new(text(other))),
        }
        Self { subjects, notes, takes_reason: true, ..Self::yes_or_deny(question, ALLOW) }
    }

    /// For code that an app sent.
    pub fn app_code(app_name: &str, code: Subject) -> Self {
        Self {
            question: format!("Run this command for {app_name}?"),
            subjects: vec![code],
            notes: vec![format!("Allowing {app_name} covers any code sent as that app.")],
            offers: vec![
                (Grant::Once, "Run once".to_owned()),
                (Grant::ThisCode, "Always allow this command".to_owned()),
                (Grant::Always, format!("Always allow {app_name}")),
            ],
            ..Self::default()
        }
    }

    /// For a template's code: first what would run now, then the `others` that it holds.
    /// `replaced` is the label of an issuer's action whose id it has taken.
    pub fn template_code(
        template: &str,
        code: Subject,
        others: Vec<Subject>,
        replaced: Option<&str>,
    ) -> Self {
        let rest = (!others.is_empty())
            .then(|| "The first runs now. Allowing the template covers them all.".to_owned());
        let replaces = replaced.map(|label| {
            format!(
                "It replaces the app's own \"{label}\", and the app will not hear of the press."
            )
        });
        Self {
            question: format!("Run a command from the \"{template}\" template?"),
            subjects: [code].into_iter().chain(others).collect(),
            notes: rest.into_iter().chain(replaces).collect(),
            offers: vec![
                (Grant::Once, "Run once".to_owned()),
                (Grant::Always, "Always allow this template".to_owned()),
            ],
            ..Self::default()
        }
    }

    pub fn callback_host(app_name: &str, host: &str, url: &str) -> Self {
        Self {
            question: format!("Send {app_name}'s button action to {host}?"),
            subjects: vec![Subject::new(url)],
            offers: vec![
                (Grant::Once, "Send once".to_owned()),
                (Grant::Always, format!("Always allow {host}")),
            ],
            ..Self::default()
        }
    }
}
