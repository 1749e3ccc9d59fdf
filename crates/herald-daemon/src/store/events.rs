//! The recent events, kept so that a stream can be resumed.

use herald_api::{AppId, Event};
use rusqlite::params;

use super::Database;
use super::columns::{Columns, Json};

const KEPT: i64 = 10_000;
/// Trimming now and then touches fewer pages than trimming every time.
const TRIMMED_AT_ONCE: i64 = 1000;
const PAGE: i64 = 512;

/// Events are numbered from 1, with no gaps.
pub(crate) struct StoredEvent {
    pub(crate) number: i64,
    pub(crate) app: AppId,
    pub(crate) kind: String,
    pub(crate) json: String,
}

impl Database {
    pub(crate) fn latest_event(&self) -> rusqlite::Result<i64> {
        self.connection.query_row("SELECT coalesce(max(seq), 0) FROM events", [], |row| row.get(0))
    }

    /// The first few events after this one that are still kept.
    pub(crate) fn events_after(&self, number: i64) -> rusqlite::Result<Vec<StoredEvent>> {
        self.select(
            "SELECT * FROM events WHERE seq > ? ORDER BY seq LIMIT ?",
            [number, PAGE],
            |row| {
                Ok(StoredEvent {
                    number: row.get("seq")?,
                    app: row.text("app")?,
                    kind: row.get("kind")?,
                    json: row.get("document")?,
                })
            },
        )
    }

    pub(super) fn append_event(&self, event: &Event) -> rusqlite::Result<()> {
        let sql = "INSERT INTO events (app, kind, document) VALUES (?, ?, ?)";
        self.execute(sql, params![event.app.as_str(), event.kind.as_str(), Json(event)])
    }

    /// Takes a little at a time, so that readers get to see even a very large commit whole.
    pub(crate) fn trim_events(&self) -> rusqlite::Result<()> {
        let sql = "SELECT (SELECT min(seq) FROM events), (SELECT max(seq) FROM events)";
        let ends = self.connection.prepare_cached(sql)?.query_row([], |row| row.try_into())?;
        match ends {
            (Some::<i64>(oldest), Some::<i64>(newest))
                if newest - oldest >= KEPT + TRIMMED_AT_ONCE =>
            {
                self.execute("DELETE FROM events WHERE seq < ?", [oldest + TRIMMED_AT_ONCE])
            }
            _ => Ok(()),
        }
    }
}
