//! History as its page shows it.

use crate::limits::{self, fit};
use crate::operation::Request;
use crate::{AppId, Appearance, Error, NotificationId, QuestionState, Record, Time};

/// Matches are counted no further.
pub const MOST_COUNTED_MATCHES: usize = 1000;

wire! {
    /// One page of History, newest first.
    BrowseHistory {
        #[serde(default)]
        q: String,
        app: Option<AppId>,
        before: Option<i64>,
    }

    HistoryRows {
        rows: Vec<HistoryRow>,
        /// The `before` of the next page, if there is one.
        next: Option<i64>,
        /// Of a search, on every page together.
        matches: Option<usize>,
    }

    HistoryRow {
        record: Record,
        /// If it is a question.
        state: Option<QuestionState>,
    }

    /// Counts the records between each bound and the next, to the quarter of an hour.
    CountRecords {
        bounds: Vec<Time>,
        app: Option<AppId>,
    }

    RecordCounts {
        /// For each interval, the apps that have records in it.
        intervals: Vec<Vec<(AppId, u64)>>,
    }

    GetRecord {
        app: AppId,
        id: NotificationId,
    }

    /// Plays what a record said, even while muted.
    Replay {
        app: AppId,
        id: NotificationId,
    }

    /// Plays the recording of a record's reply.
    PlayReply {
        app: AppId,
        id: NotificationId,
    }

    /// Draws a record as its banner.
    DrawRecord {
        app: AppId,
        id: NotificationId,
        appearance: Appearance,
    }
}

impl Request for CountRecords {}
impl Request for GetRecord {}
impl Request for Replay {}
impl Request for PlayReply {}
impl Request for DrawRecord {}

impl Request for BrowseHistory {
    fn admit(self) -> Result<Self, Error> {
        fit("q", self.q.as_str(), limits::SHORT_TEXT).map(|()| self)
    }
}
