//! What a banner's buttons do.

use serde::{Deserialize, Serialize};

/// A button with its id and kind settled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub id: String,
    pub label: String,
    pub kind: ActionKind,
    #[serde(default)]
    pub style: ActionStyle,
    /// Where a `url` action leads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// The hint in a `reply` action's field.
    #[serde(skip)]
    pub placeholder: Option<String>,
}

impl Action {
    pub fn new(id: impl Into<String>, label: impl Into<String>, kind: ActionKind) -> Self {
        let style = ActionStyle::Normal;
        Self { id: id.into(), label: label.into(), kind, style, url: None, placeholder: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ActionKind {
    Url,
    Callback,
    Command,
    Script,
    Shortcut,
    OpenApp,
    Reply,
    Dismiss,
    /// Opens the snooze menu.
    Snooze,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ActionStyle {
    #[default]
    #[serde(alias = "default")]
    Normal,
    Prominent,
    Destructive,
    Cancel,
}

/// Lower-case ASCII letters and digits, with one hyphen for each run of anything else between them.
pub fn slug(text: &str) -> Option<String> {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    Some(words.collect::<Vec<_>>().join("-").to_ascii_lowercase()).filter(|slug| !slug.is_empty())
}
