//! What the person typed on a banner, queued for its sender.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::operation::{Request, clamp_wait};
use crate::{AppId, Ending, NotificationId, Time};

/// Text that the person sent from a banner's reply button.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Reply {
    pub notification_id: NotificationId,
    pub app: AppId,
    /// Of the notification.
    pub title: String,
    pub text: String,
    pub replied_at: Time,
}

impl Reply {
    pub fn new(
        app: AppId,
        id: NotificationId,
        title: String,
        text: String,
        replied_at: Time,
    ) -> Self {
        Self { notification_id: id, app, title, text, replied_at }
    }
}

/// Reads the reply queue, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListReplies {
    /// Only this app's replies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub app: Option<AppId>,
    /// Only replies after this time: ISO 8601 or epoch seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<Time>,
    /// Removes what is returned from the queue. Default: false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub consume: Option<bool>,
}

impl Request for ListReplies {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Replies {
    pub count: usize,
    pub replies: Vec<Reply>,
}

impl Replies {
    pub fn new(replies: Vec<Reply>) -> Self {
        Self { count: replies.len(), replies }
    }
}

/// Waits for the reply to a notification, or for its banner to close without one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WaitForReply {
    /// The notification's id.
    pub id: NotificationId,
    /// The notification's app. With it, a reply that was already consumed is found too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub app: Option<AppId>,
    /// Seconds to wait, 1 to 300. Default: 60.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout: Option<f64>,
    /// Removes the reply from the queue. Default: true.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub consume: Option<bool>,
    /// Looks once instead of waiting. Default: false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub immediate: Option<bool>,
}

impl WaitForReply {
    pub fn new(id: impl Into<NotificationId>) -> Self {
        Self { id: id.into(), app: None, timeout: None, consume: None, immediate: None }
    }
}

impl Request for WaitForReply {
    fn wait(&self) -> Duration {
        if self.immediate == Some(true) {
            return Duration::ZERO;
        }
        clamp_wait(self.timeout.unwrap_or(60.0), 1.0)
    }
}

/// How a wait ended: with a `reply`, `timedOut`, or `ended` because no reply can come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Waited {
    pub replied: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<Reply>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timed_out: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waited_seconds: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action_used: Option<String>,
    /// What the caller should do now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
}

impl Waited {
    pub fn replied(reply: Reply) -> Self {
        Self { replied: true, reply: Some(reply), ..Self::default() }
    }

    pub fn timed_out(waited: Duration) -> Self {
        let waited_seconds = Some(waited.as_secs_f64().round() as u64);
        Self { timed_out: Some(true), waited_seconds, ..Self::default() }
    }

    pub fn ended(ending: Ending, action_used: Option<String>, waited: Duration) -> Self {
        let cause = match ending {
            Ending::Replaced => "The notification was sent again with no way to reply",
            _ => "The banner is closed",
        };
        Self {
            timed_out: Some(false),
            ended: Some(ending),
            action_used,
            next: Some(format!("{cause}, so no reply will come. Stop waiting.")),
            ..Self::timed_out(waited)
        }
    }
}
