//! What happened, as it happens.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::operation::Request;
use crate::{AppId, NotificationId, Question, Session, Time};

/// Streams events as they happen. The `Last-Event-ID` header resumes a stream, across restarts too.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WatchEvents {
    /// Only this app's events.
    pub app: Option<AppId>,
}

impl Request for WatchEvents {}

/// The data of one server-sent event.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Event {
    #[serde(rename = "type")]
    pub kind: EventKind,
    pub app: AppId,
    /// Of the notification, question or session.
    pub id: NotificationId,
    pub at: Time,
    /// With `delivered`.
    pub title: Option<String>,
    /// With `closed`.
    pub ended: Option<Ending>,
    /// With `action` and `closed`, as in History.
    pub action_used: Option<String>,
    /// With `action`, if the button has a `key`.
    pub action_key: Option<String>,
    /// With `replied`.
    pub text: Option<String>,
    /// With `question`.
    pub question: Option<Box<Question>>,
    /// With `session`.
    pub session: Option<Box<Session>>,
}

impl Event {
    pub fn new(kind: EventKind, app: AppId, id: NotificationId, at: Time) -> Self {
        Self {
            kind,
            app,
            id,
            at,
            title: None,
            ended: None,
            action_used: None,
            action_key: None,
            text: None,
            question: None,
            session: None,
        }
    }
}

vocabulary! {
    /// The name of a server-sent event.
    EventKind {
        Delivered = "delivered",
        Closed = "closed",
        /// A button, or the banner itself, was pressed and did its job.
        Action = "action",
        Replied = "replied",
        /// A question was asked or settled.
        Question = "question",
        /// A session began, or its state changed.
        Session = "session",
        /// Its `id` says which changed: `app`, `forwarding`, `global`, `presence` or `quiet-hours`.
        Settings = "settings",
    }
}

vocabulary! {
    /// How a banner came to its end.
    Ending {
        Dismissed = "dismissed",
        Timeout = "timeout",
        Action = "action",
        /// Sent again with no way to reply.
        Replaced = "replaced",
    }
}
