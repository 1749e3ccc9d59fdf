//! The reply queue.

use herald_api::{AppId, Ending, ListReplies, NotificationId, Record, Reply, Time, limits};
use rusqlite::{Row, params};

use super::Database;
use super::columns::Columns;

/// How things stand with one notification, for someone waiting on its reply.
pub(crate) struct Standing {
    pub(crate) record: Record,
    pub(crate) is_resent: bool,
    pub(crate) ending: Option<Ending>,
    /// Whether the queue holds a reply to it, from this delivery or an earlier one.
    pub(crate) is_queued: bool,
}

impl Database {
    /// With a sender's `token`, only those to what it sent.
    pub(crate) fn replies(
        &self,
        which: &ListReplies,
        token: Option<&str>,
    ) -> rusqlite::Result<Vec<Reply>> {
        let sql = "SELECT replies.* FROM replies LEFT JOIN history USING (id, app)
                   WHERE (?1 IS NULL OR app = ?1) AND (?2 IS NULL OR replies.replied_at > ?2)
                       AND (?3 IS NULL OR provenance ->> 'token' = ?3
                            AND history.replied_at = replies.replied_at)
                   ORDER BY replies.seq";
        let filter = params![
            which.app.as_ref().map(AppId::as_str),
            which.since.map(Time::epoch_millis),
            token
        ];
        self.select(sql, filter, reply_in)
    }

    /// The latest queued reply to this id whose record has gone from History.
    pub(crate) fn reply_without_record(
        &self,
        id: &NotificationId,
        app: Option<&AppId>,
    ) -> rusqlite::Result<Option<Reply>> {
        let sql = "SELECT replies.* FROM replies LEFT JOIN history USING (id, app)
                   WHERE id = ?1 AND (?2 IS NULL OR app = ?2) AND history.seq IS NULL
                   ORDER BY replies.seq";
        Ok(self.select(sql, params![id.as_str(), app.map(AppId::as_str)], reply_in)?.pop())
    }

    /// False if this very reply was no longer in the queue.
    pub(crate) fn consume_reply(&self, reply: &Reply) -> rusqlite::Result<bool> {
        let sql = "DELETE FROM replies WHERE id = ? AND app = ? AND replied_at = ?";
        let values = params![
            reply.notification_id.as_str(),
            reply.app.as_str(),
            reply.replied_at.epoch_millis()
        ];
        self.execute(sql, values)?;
        Ok(self.connection.changes() > 0)
    }

    /// Of every notification with this id, in one app or in all; the latest first.
    pub(crate) fn standings(
        &self,
        id: &NotificationId,
        app: Option<&AppId>,
    ) -> rusqlite::Result<Vec<Standing>> {
        let sql = "SELECT history.*, replies.seq IS NOT NULL AS is_queued
                   FROM history LEFT JOIN replies USING (id, app)
                   WHERE id = ?1 AND (?2 IS NULL OR app = ?2) ORDER BY history.seq DESC";
        self.select(sql, params![id.as_str(), app.map(AppId::as_str)], |row| {
            Ok(Standing {
                is_resent: row.get("is_resent")?,
                record: self.record_in(row)?,
                ending: row.get::<_, Option<String>>("ending")?.map(Ending::from),
                is_queued: row.get("is_queued")?,
            })
        })
    }

    pub(super) fn queue_reply(&self, reply: &Reply) -> rusqlite::Result<()> {
        let app = reply.app.as_str();
        self.execute(
            "REPLACE INTO replies (app, id, title, text, replied_at) VALUES (?, ?, ?, ?, ?)",
            params![
                app,
                reply.notification_id.as_str(),
                reply.title,
                reply.text,
                reply.replied_at.epoch_millis()
            ],
        )?;
        let trim = "DELETE FROM replies WHERE seq IN
            (SELECT seq FROM replies WHERE app = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)";
        self.execute(trim, params![app, limits::QUEUED_REPLIES_PER_APP])
    }
}

fn reply_in(row: &Row) -> rusqlite::Result<Reply> {
    Ok(Reply::new(
        row.text("app")?,
        row.text("id")?,
        row.get("title")?,
        row.get("text")?,
        row.time("replied_at")?,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Writer;

    #[test]
    fn each_app_keeps_its_newest_replies_and_one_per_notification() {
        let scratch = tempfile::NamedTempFile::new().unwrap();
        let (mut writer, _) = Writer::open(scratch.path()).unwrap();
        let reply = |app: &str, id: usize, text: &str| {
            Reply::new(
                app.into(),
                id.to_string().into(),
                String::new(),
                text.into(),
                Time::from_epoch_millis(0).unwrap(),
            )
        };
        let queued = writer.transact(|database| {
            database.queue_reply(&reply("quiet", 0, "kept"))?;
            (0..=200).try_for_each(|id| database.queue_reply(&reply("noisy", id, "first")))?;
            database.queue_reply(&reply("noisy", 7, "second"))?;
            database.replies(&ListReplies::default(), None)
        });
        let queued = queued.unwrap();
        assert_eq!(queued.len(), 201);
        assert_eq!(queued[..2], [reply("quiet", 0, "kept"), reply("noisy", 1, "first")]);
        assert_eq!(queued[200], reply("noisy", 7, "second"));
    }
}
