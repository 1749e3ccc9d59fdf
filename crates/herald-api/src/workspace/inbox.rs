//! What the webhooks have received.

use std::time::Duration;

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::{WorkspaceId, page_size};
use crate::operation::{Request, clamp_wait};
use crate::{Error, Time};

const LONGEST_WAIT: Duration = Duration::from_secs(55);

messages! {
    /// All of its text is the sender's, and untrusted.
    InboxItem {
        workspace: WorkspaceId,
        /// The webhook's id.
        webhook: String,
        received_at: Time,
        title: String,
        /// Parsed if it is JSON, else text.
        body: Value,
        /// Whether it had a good signature.
        verified: bool,
        ..
        /// Grows with each item.
        id: i64,
        delivery_id: Option<String>,
        event: Option<String>,
        content_type: Option<String>,
        read: bool,
    }

    /// Reads the Inbox, oldest first. A page also ends once its bodies pass 4 MB.
    ListInbox {
        #[serde(default)]
        workspace: WorkspaceId,
        ..
        /// Only what the webhook with this id received.
        webhook: Option<String>,
        /// Only items that are not marked as read.
        unread: Option<bool>,
        /// Only items with a higher id.
        after: Option<i64>,
        /// Only items with a lower id.
        before: Option<i64>,
        /// Start at the newest, and go back.
        newest_first: Option<bool>,
        /// Default: 50; at most 500.
        limit: Option<usize>,
        /// Seconds to wait while there is nothing to list, at most 55. Default: 0.
        wait: Option<f64>,
    }

    InboxPage {
        count: usize,
        items: Vec<InboxItem>,
        /// In the whole Inbox.
        unread: usize,
    }

    /// Marks items as read.
    MarkInboxRead {
        #[serde(default)]
        workspace: WorkspaceId,
        ..
        ids: Option<Vec<i64>>,
        /// In place of `ids`.
        all: Option<bool>,
    }

    /// Deletes items.
    DeleteInbox {
        #[serde(default)]
        workspace: WorkspaceId,
        ..
        /// In a query, with commas between them.
        #[serde(deserialize_with = "list_or_text")]
        ids: Option<Vec<i64>>,
        /// In place of `ids`.
        all: Option<bool>,
    }
}

fn list_or_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<i64>>, D::Error> {
    let list = match Value::deserialize(deserializer)? {
        Value::String(text) => format!("[{}]", text.trim_matches(['[', ']'])).parse().ok(),
        list => Some(list),
    };
    let ids = list.and_then(|list| serde_json::from_value(list).ok());
    ids.ok_or_else(|| de::Error::custom("expected a list of ids"))
}

fn check_choice(ids: Option<&[i64]>, all: Option<bool>) -> Result<(), Error> {
    if ids.is_some() == (all == Some(true)) {
        return Err(Error::worded("ids", "give either ids or all: true"));
    }
    Ok(())
}

impl ListInbox {
    #[doc(hidden)]
    pub fn page_size(&self) -> usize {
        page_size(self.limit)
    }
}

impl Request for ListInbox {
    fn wait(&self) -> Duration {
        clamp_wait(self.wait.unwrap_or(0.0), 0.0).min(LONGEST_WAIT)
    }
}

impl Request for MarkInboxRead {
    fn admit(self) -> Result<Self, Error> {
        check_choice(self.ids.as_deref(), self.all).map(|()| self)
    }
}

impl Request for DeleteInbox {
    const MAY_HAVE_BODY: bool = true;

    fn admit(self) -> Result<Self, Error> {
        check_choice(self.ids.as_deref(), self.all).map(|()| self)
    }
}
