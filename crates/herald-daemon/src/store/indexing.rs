//! Adds records to the search index, some time after they are stored. A search reads for itself
//! those that are still waiting, so it never misses one.

use rusqlite::params;

use super::Database;
use super::columns::Columns;
use super::tokens::{app_token, fold, tokens};

/// The text of a record that a search looks at.
pub(super) const TEXT: &str =
    "concat_ws(' ', notification ->> 'title', notification ->> 'subtitle',
                                         notification ->> 'body') AS text";

/// Bytes of text that are indexed at a time, since every other call waits meanwhile.
const PORTION: usize = 32 << 10;

impl Database {
    /// At least as many as are waiting.
    pub(crate) fn unindexed(&self) -> rusqlite::Result<usize> {
        let sql = "SELECT coalesce((SELECT max(seq) FROM history) + 1 - (
                       SELECT min(seq) FROM history
                       WHERE seq > (SELECT indexed_through FROM search_progress)), 0)";
        self.connection.prepare_cached(sql)?.query_row([], |row| row.get(0))
    }

    /// Indexes a portion of the waiting records, oldest first. False if none is left after it.
    pub(crate) fn index_some(&self) -> rusqlite::Result<bool> {
        let sql = format!("SELECT seq, app, {TEXT} FROM history WHERE seq > ? ORDER BY seq");
        let mut waiting = self.connection.prepare_cached(&sql)?;
        let (mut through, mut bytes) = (self.indexed_through()?, 0);
        let mut rows = waiting.query([through])?;
        while bytes < PORTION
            && let Some(row) = rows.next()?
        {
            let (mut all, text) = (app_token(&row.text("app")?), row.get_ref("text")?.as_str()?);
            bytes += all.len() + text.len();
            for word in fold(text).split_whitespace() {
                tokens(word).for_each(|token| all.extend([" ", &token]));
            }
            through = row.get("seq")?;
            self.execute(
                "INSERT INTO search (rowid, tokens) VALUES (?, ?)",
                params![through, all],
            )?;
        }
        let has_more = bytes >= PORTION && rows.next()?.is_some();
        if bytes > 0 {
            self.execute("UPDATE search_progress SET indexed_through = ?", [through])?;
        }
        Ok(has_more)
    }

    pub(super) fn indexed_through(&self) -> rusqlite::Result<i64> {
        let sql = "SELECT indexed_through FROM search_progress";
        self.connection.prepare_cached(sql)?.query_row([], |row| row.get(0))
    }
}
