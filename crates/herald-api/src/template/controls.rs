//! The components that can be pressed, and the rules that say which actions they get.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{EmptyBehavior, Symbol};
use crate::action::{Action, ActionKind, ActionStyle};

/// What pressing a single control does.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Trigger {
    /// Beats `action_ref`.
    pub action: Option<ActionChoice>,
    #[serde(alias = "actionId")]
    pub action_ref: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ActionChoice {
    Ref(String),
    Inline(Box<Action>),
}

impl Trigger {
    pub fn inline(&self) -> Option<&Action> {
        if let Some(ActionChoice::Inline(action)) = &self.action { Some(action) } else { None }
    }

    /// The id of one of the banner's actions, unless the control has its own.
    pub fn reference(&self) -> Option<&str> {
        match &self.action {
            Some(ActionChoice::Inline(_)) => None,
            Some(ActionChoice::Ref(id)) => Some(id),
            None => self.action_ref.as_deref(),
        }
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SingleButton {
    #[serde(flatten)]
    pub trigger: Trigger,
    pub style: Option<ActionStyle>,
    pub destructive: Option<bool>,
    /// Used when the action has none.
    pub symbol: Option<Symbol>,
    pub empty_behavior: Option<EmptyBehavior>,
}

impl SingleButton {
    /// The style that it gives its action.
    pub fn imposed_style(&self) -> Option<ActionStyle> {
        self.style.or((self.destructive == Some(true)).then_some(ActionStyle::Destructive))
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IconButton {
    pub symbol: Symbol,
    #[serde(flatten)]
    pub trigger: Trigger,
    pub size: Option<f32>,
    pub color: Option<String>,
    /// Also the accessible name; the action's label unless set.
    pub tooltip: Option<String>,
    pub empty_behavior: Option<EmptyBehavior>,
}

impl IconButton {
    /// Whether it only closes the banner, which needs no action on the card.
    pub fn is_close_button(&self) -> bool {
        self.trigger.inline().is_some_and(|action| {
            action.kind == ActionKind::Dismiss && action.style != ActionStyle::Destructive
        })
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Actions {
    pub source: Option<ActionsSource>,
    /// The ids to show, in order. Without any, every action that no other cell claims.
    pub include: Option<Vec<String>>,
    pub layout: Option<ActionsLayout>,
    pub wrap: Option<bool>,
    pub max_visible: Option<u32>,
    pub align: Option<ActionsAlign>,
    pub spacing: Option<f32>,
    /// For buttons whose action has none.
    pub symbol: Option<Symbol>,
    pub empty_behavior: Option<EmptyBehavior>,
}

keywords! {
    /// Whose actions a cell shows.
    ActionsSource {
        Issuer = "issuer",
        Template = "template",
        Merged = "merged",
    }
}

keywords! {
    ActionsLayout {
        Wrap = "wrap",
        Stack = "stack",
        Row = "row",
    }
}

keywords! {
    ActionsAlign {
        Leading = "leading",
        Center = "center",
        Trailing = "trailing",
        SpaceBetween = "spaceBetween",
    }
}

/// One change to a banner's list of actions.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ActionRule {
    /// An id or a label in any case, or `*`.
    #[serde(rename = "match")]
    pub selector: Option<String>,
    pub hide: Option<bool>,
    pub relabel: Option<String>,
    /// An [`ActionStyle`], or empty for none.
    pub style: Option<String>,
    /// An empty name takes the symbol away.
    pub symbol: Option<Symbol>,
    pub position: Option<usize>,
    pub add: Option<Action>,
}

impl ActionRule {
    pub fn selects(&self, id: &str, label: &str) -> bool {
        let Some(selector) = self.selector.as_deref().map(str::trim) else { return false };
        let is_named = |name: &str| name.to_lowercase() == selector.to_lowercase();
        selector == "*" || is_named(id) || is_named(label)
    }
}
