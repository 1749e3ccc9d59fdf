//! The record of every notification that was accepted.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::fields::Fields;
use crate::operation::Request;
use crate::{AppId, Notification, NotificationId, Time};

/// A notification and what became of it.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Record {
    pub id: NotificationId,
    pub app: AppId,
    pub delivered_at: Time,
    /// As delivered: with its id, its template and its buttons filled in.
    pub notification: Notification,
    /// The values of the template's tokens.
    #[serde(default)]
    pub fields: Fields,
    /// Herald's copy of the picture.
    pub image_path: Option<PathBuf>,
    /// Absent while the notification is unread.
    pub dismissed_at: Option<Time>,
    /// A button's or a choice's label, `open`, `reply` or `timeout`.
    pub action_used: Option<String>,
    /// Why an action could not do its job.
    pub action_note: Option<String>,
    pub reply: Option<String>,
    pub replied_at: Option<Time>,
}

impl Record {
    /// The record of a notification that nobody has acted on.
    pub fn new(
        id: NotificationId,
        notification: Notification,
        fields: Fields,
        delivered_at: Time,
    ) -> Self {
        Self {
            id,
            app: notification.app.clone(),
            delivered_at,
            notification,
            fields,
            image_path: None,
            dismissed_at: None,
            action_used: None,
            action_note: None,
            reply: None,
            replied_at: None,
        }
    }
}

/// Lists History, newest first.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListHistory {
    /// Default: every app.
    pub app: Option<AppId>,
    /// Default: 50.
    pub limit: Option<u64>,
    /// The `next` of the page before.
    pub before: Option<String>,
}

impl Request for ListHistory {}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct HistoryPage {
    pub items: Vec<Record>,
    /// Present when there are older records: pass it as `before`.
    pub next: Option<String>,
}

impl HistoryPage {
    pub fn new(items: Vec<Record>, next: Option<String>) -> Self {
        Self { items, next }
    }
}
