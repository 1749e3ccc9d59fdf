//! Banners that share one place on screen.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::limits::require;
use crate::operation::Request;
use crate::{AppId, Error, Frame, NotificationId, StackingLevel, Time};

/// Lists the stacks of two or more banners, newest first.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListStacks {
    /// Only the stacks that hold a banner of this app.
    pub app: Option<AppId>,
}

impl Request for ListStacks {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Stacks {
    pub stacks: Vec<Stack>,
}

impl Stacks {
    pub fn new(stacks: Vec<Stack>) -> Self {
        Self { stacks }
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Stack {
    pub level: StackingLevel,
    /// Under `byApp`, the family.
    pub app: AppId,
    /// Of the top banner.
    pub group: String,
    pub count: usize,
    pub expanded: bool,
    /// Newest first.
    pub members: Vec<StackMember>,
    /// In points. Absent while the stack is off screen.
    pub frame: Option<Frame>,
}

impl Stack {
    /// A closed stack that is off screen.
    pub fn new(level: StackingLevel, app: AppId, group: String, members: Vec<StackMember>) -> Self {
        Self { level, app, group, count: members.len(), expanded: false, members, frame: None }
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct StackMember {
    pub app: AppId,
    pub id: NotificationId,
    pub title: String,
    pub group: Option<String>,
    pub delivered_at: Time,
}

impl StackMember {
    pub fn new(app: AppId, id: NotificationId, title: String, delivered_at: Time) -> Self {
        Self { app, id, title, group: None, delivered_at }
    }
}

/// Opens a stack, or folds it again.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ExpandStack {
    /// The stack's own, or that of any of its banners.
    #[serde(default)]
    #[schemars(!default)]
    pub app: AppId,
    /// Default: the app id.
    pub group: Option<String>,
    /// False folds it. Default: true.
    pub expanded: Option<bool>,
}

impl ExpandStack {
    pub fn new(app: impl Into<AppId>) -> Self {
        Self { app: app.into(), group: None, expanded: None }
    }
}

impl Request for ExpandStack {
    fn admit(mut self) -> Result<Self, Error> {
        self.group.take_if(|group| group.is_empty());
        require("app", self.app.as_str()).map(|()| self)
    }
}
