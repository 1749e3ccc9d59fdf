//! What the person typed on a banner, queued for its sender.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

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
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListReplies {
    /// Only this app's replies.
    pub app: Option<AppId>,
    /// Only replies after this time: ISO 8601 or epoch seconds.
    pub since: Option<Time>,
    /// Removes what is returned from the queue. Default: false.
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
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WaitForReply {
    /// The notification's id.
    pub id: NotificationId,
    /// The notification's app. With it, a reply that was already consumed is found too.
    pub app: Option<AppId>,
    /// Seconds to wait, 1 to 300. Default: 60.
    pub timeout: Option<f64>,
    /// Removes the reply from the queue. Default: true.
    pub consume: Option<bool>,
    /// Looks once instead of waiting. Default: false.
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
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Waited {
    pub replied: bool,
    pub reply: Option<Reply>,
    pub timed_out: Option<bool>,
    pub waited_seconds: Option<u64>,
    pub ended: Option<Ending>,
    pub action_used: Option<String>,
    /// What the caller should do now.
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
