//! The record of every notification that was accepted.

use std::collections::BTreeSet;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::fields::Fields;
use crate::limits::{self, fit};
use crate::operation::Request;
use crate::provenance::Provenance;
use crate::{AppId, Error, FollowUpRecord, Notification, NotificationId, SpeechRecord, Time};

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
    /// A button's or a choice's label, `open`, `reply`, `timeout` or `voice`.
    pub action_used: Option<String>,
    /// Why an action could not do its job.
    pub action_note: Option<String>,
    /// Present while the banner is snoozed.
    pub snoozed_until: Option<Time>,
    pub reply: Option<String>,
    pub replied_at: Option<Time>,
    /// The recording of a reply that was spoken.
    pub reply_audio_path: Option<PathBuf>,
    pub reply_transcript: Option<String>,
    pub follow_up: Option<FollowUpRecord>,
    pub speech: Option<SpeechRecord>,
    /// The keys of `notification` that its template filled in.
    #[doc(hidden)]
    #[serde(skip)]
    pub from_template: BTreeSet<String>,
    #[doc(hidden)]
    #[serde(skip)]
    pub provenance: Provenance,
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
            snoozed_until: None,
            reply: None,
            replied_at: None,
            reply_audio_path: None,
            reply_transcript: None,
            follow_up: None,
            provenance: Provenance::default(),
            speech: None,
            from_template: BTreeSet::new(),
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

/// Finds records by their title, subtitle, body and app, newest first.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SearchHistory {
    /// Each word must occur, if only as part of a longer one. Case and accents do not count.
    #[serde(default)]
    pub q: String,
    /// Default: every app.
    pub app: Option<AppId>,
    /// At most 1000. Default: 50.
    pub limit: Option<u64>,
    /// The `next` of the page before.
    pub before: Option<String>,
}

impl SearchHistory {
    pub fn new(words: impl Into<String>) -> Self {
        Self { q: words.into(), ..Self::default() }
    }
}

impl Request for SearchHistory {
    fn admit(self) -> Result<Self, Error> {
        fit("q", self.q.as_str(), limits::SHORT_TEXT).map(|()| self)
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct HistoryMatches {
    pub query: String,
    /// Of this page.
    pub count: usize,
    pub items: Vec<Record>,
    /// Present when there are older matches: pass it as `before`.
    pub next: Option<String>,
}

impl HistoryMatches {
    pub fn new(query: String, HistoryPage { items, next }: HistoryPage) -> Self {
        Self { query, count: items.len(), items, next }
    }
}

about_one_notification! {
    /// Delivers a record's notification again, under the same id and with its sound.
    Reshow
}

about_one_notification! {
    /// Deletes one record, and closes its banner.
    DeleteRecord
}

/// Deletes an app's records, or everyone's, and closes their banners.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
// A misspelt filter that was ignored would delete everything.
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ClearHistory {
    /// Default: every app.
    pub app: Option<AppId>,
}

impl Request for ClearHistory {
    fn admit(self) -> Result<Self, Error> {
        // A script's unset variable must not delete every app's records.
        if self.app.as_ref().is_some_and(|app| app.as_str().trim().is_empty()) {
            return Err(Error::required("app").with_hint("Leave it out to clear all of History."));
        }
        Ok(self)
    }
}

/// Gives every record, newest first, or writes them to a file as one JSON array.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ExportHistory {
    /// Default: every app.
    pub app: Option<AppId>,
    /// A .json file on Herald's machine. Only an earlier export or an empty file is replaced.
    pub path: Option<String>,
}

impl Request for ExportHistory {
    fn admit(self) -> Result<Self, Error> {
        fit("path", self.path.as_deref(), limits::SHORT_TEXT)?;
        if self.path.as_ref().is_some_and(|path| !path.to_ascii_lowercase().ends_with(".json")) {
            return Err(Error::worded("path", "path must end in .json"));
        }
        Ok(self)
    }

    fn paths(&mut self) -> Vec<&mut String> {
        self.path.iter_mut().collect()
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Exported {
    pub count: usize,
    /// Unless they went to a file.
    pub items: Option<Vec<Record>>,
    pub path: Option<PathBuf>,
    pub bytes: Option<u64>,
}

impl Exported {
    pub fn to_file(path: PathBuf, count: usize, bytes: u64) -> Self {
        Self { count, items: None, path: Some(path), bytes: Some(bytes) }
    }
}
