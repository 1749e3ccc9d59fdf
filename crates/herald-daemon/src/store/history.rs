//! History: one record for each notification.

use std::path::{Path, PathBuf};

use herald_api::scene::Slot;
use herald_api::{AppId, Ending, Question, Record, Reply, Time};
use herald_core::{Entry, Key};
use rusqlite::{Row, params};

use super::Database;
use super::columns::{Columns, Json};

impl Database {
    /// Up to `limit` records from before a position, newest first, each with its own position.
    pub(crate) fn history(
        &self,
        app: Option<&AppId>,
        before: i64,
        limit: i64,
    ) -> rusqlite::Result<Vec<(i64, Record)>> {
        let read = |row: &Row| Ok((row.get("seq")?, self.record_in(row)?));
        // Two statements, so that each walks its own index.
        match app {
            Some(app) => {
                let sql =
                    "SELECT * FROM history WHERE app = ? AND seq < ? ORDER BY seq DESC LIMIT ?";
                self.select(sql, params![app.as_str(), before, limit], read)
            }
            None => self.select(
                "SELECT * FROM history WHERE seq < ? ORDER BY seq DESC LIMIT ?",
                [before, limit],
                read,
            ),
        }
    }

    pub(super) fn unread_entries(&self) -> rusqlite::Result<Vec<Entry>> {
        let sql = "SELECT history.*, questions.document AS question, retry_key
                   FROM history LEFT JOIN questions USING (id, app) WHERE dismissed_at IS NULL";
        self.select(sql, [], |row| {
            Ok(Entry {
                slot: Slot(row.get("slot")?),
                record: self.record_in(row)?,
                picture: self.path_in(row, "drawn_image")?,
                question: row
                    .get::<_, Option<Json<Question>>>("question")?
                    .map(|Json(question)| question),
                retry_key: row.get("retry_key")?,
            })
        })
    }

    pub(super) fn record_in(&self, row: &Row) -> rusqlite::Result<Record> {
        let mut record = Record::new(
            row.text("id")?,
            row.json("notification")?,
            row.json("fields")?,
            row.time("delivered_at")?,
        );
        record.image_path = self.path_in(row, "image")?;
        record.dismissed_at = row.optional_time("dismissed_at")?;
        record.action_used = row.get("action_used")?;
        record.action_note = row.get("action_note")?;
        record.reply = row.get("reply")?;
        record.replied_at = row.optional_time("replied_at")?;
        Ok(record)
    }

    fn path_in(&self, row: &Row, column: &str) -> rusqlite::Result<Option<PathBuf>> {
        Ok(row.get::<_, Option<String>>(column)?.map(|relative| self.folder.join(relative)))
    }

    fn relative<'a>(&self, path: Option<&'a Path>) -> Option<&'a str> {
        path?.strip_prefix(&self.folder).ok()?.to_str()
    }

    pub(super) fn replace_record(
        &self,
        Entry { slot, record, picture, .. }: &Entry,
    ) -> rusqlite::Result<()> {
        let sql = "REPLACE INTO history
                (app, id, slot, delivered_at, notification, fields, image, drawn_image, is_resent)
            VALUES (?1, ?2, ?, ?, ?, ?, ?, ?,
                EXISTS (SELECT 1 FROM history WHERE id = ?2 AND app = ?1))";
        let values = params![
            record.app.as_str(),
            record.id.as_str(),
            slot.0,
            record.delivered_at.epoch_millis(),
            Json(&record.notification),
            Json(&record.fields),
            self.relative(record.image_path.as_deref()),
            self.relative(picture.as_deref()),
        ];
        self.execute(sql, values)
    }

    pub(super) fn close_record(
        &self,
        key: &Key,
        at: Time,
        ending: &Ending,
        action_used: Option<&str>,
    ) -> rusqlite::Result<()> {
        let sql = "UPDATE history SET dismissed_at = ?, ending = ?, action_used = ?
                   WHERE id = ? AND app = ?";
        let values = params![
            at.epoch_millis(),
            ending.as_str(),
            action_used,
            key.id.as_str(),
            key.app.as_str()
        ];
        self.execute(sql, values)
    }

    pub(super) fn note_on_record(&self, key: &Key, note: &str) -> rusqlite::Result<()> {
        let sql = "UPDATE history SET action_note = ? WHERE id = ? AND app = ?";
        self.execute(sql, [note, key.id.as_str(), key.app.as_str()])
    }

    pub(super) fn reply_on_record(&self, reply: &Reply) -> rusqlite::Result<()> {
        let sql = "UPDATE history SET reply = ?, replied_at = ? WHERE id = ? AND app = ?";
        let values = params![
            reply.text,
            reply.replied_at.epoch_millis(),
            reply.notification_id.as_str(),
            reply.app.as_str()
        ];
        self.execute(sql, values)
    }
}
