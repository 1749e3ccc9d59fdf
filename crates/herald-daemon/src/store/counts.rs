//! How many records there are. Triggers keep these, so no query walks History.

use std::collections::HashMap;
use std::ops::Range;

use herald_api::{AppId, Time};
use rusqlite::params;

use super::Database;
use super::columns::Columns;

const QUARTER_MILLIS: i64 = 900_000;

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub(crate) records: u64,
    pub(crate) unread: u64,
}

impl Database {
    pub(crate) fn counts(&self) -> rusqlite::Result<HashMap<AppId, Counts>> {
        let rows = self.select("SELECT * FROM history_counts", [], |row| {
            let counts = Counts { records: row.get("records")?, unread: row.get("unread")? };
            Ok((row.text("app")?, counts))
        })?;
        Ok(rows.into_iter().collect())
    }

    /// Of the records that were delivered in that time, by app.
    pub(crate) fn counts_during(
        &self,
        time: Range<Time>,
        app: Option<&AppId>,
    ) -> rusqlite::Result<Vec<(AppId, u64)>> {
        let sql = "SELECT app, sum(records) AS records FROM history_quarters
                   WHERE quarter >= ?1 AND quarter < ?2 AND (?3 IS NULL OR app = ?3) GROUP BY app";
        let [from, to] = [time.start, time.end].map(|it| it.epoch_millis() / QUARTER_MILLIS);
        let values = params![from, to, app.map(AppId::as_str)];
        self.select(sql, values, |row| Ok((row.text("app")?, row.get("records")?)))
    }
}
