//! What the webhooks have received.

use herald_api::{InboxItem, InboxPage, ListInbox, Time, WorkspaceId};
use herald_tools::Received;
use rusqlite::params;

use super::Database;
use super::columns::{Columns, Json};

const KEPT_ITEMS: i64 = 5000;
const KEPT_MILLIS: i64 = 30 * 86_400_000;
const PAGE_BYTES: usize = 4 << 20;
/// Its second parameter is a JSON list of ids, or null for all.
const CHOSEN: &str = "workspace = ?1 AND (?2 IS NULL OR id IN (SELECT value FROM json_each(?2)))";

/// Each holds the item's id.
pub(crate) enum Filed {
    New(i64),
    Repeat(i64),
}

impl Database {
    /// `None` if the workspace has gone.
    pub(crate) fn file_in_inbox(&self, received: &Received) -> rusqlite::Result<Option<Filed>> {
        let Received { item, digest } = received;
        let InboxItem { workspace, webhook, received_at, delivery_id, .. } = item;
        if !self.has_workspace(workspace)? {
            return Ok(None);
        }
        let (id, at) = (workspace.as_str(), received_at.epoch_millis());
        let sql = "SELECT id FROM inbox WHERE webhook = ?1 AND delivery_id = ?2 AND received_at >= ?4
                   UNION ALL
                   SELECT id FROM inbox WHERE webhook = ?1 AND body_digest = ?3 AND received_at >= ?4";
        let same = params![webhook, delivery_id, digest, at - KEPT_MILLIS];
        if let Some(earlier) = self.select(sql, same, |row| row.get(0))?.pop() {
            return Ok(Some(Filed::Repeat(earlier)));
        }
        let sql = "INSERT INTO inbox
                       (workspace, webhook, received_at, delivery_id, body_digest, document)
                   VALUES (?, ?, ?, ?, ?, ?)";
        self.execute(sql, params![id, webhook, at, delivery_id, digest, Json(item)])?;
        let filed = Filed::New(self.connection.last_insert_rowid());
        let sql = "UPDATE webhooks SET last_received_at = ? WHERE workspace = ? AND id = ?";
        self.execute(sql, params![at, id, webhook])?;
        self.trim_inbox(workspace, *received_at).map(|()| Some(filed))
    }

    pub(super) fn trim_inbox(&self, workspace: &WorkspaceId, now: Time) -> rusqlite::Result<()> {
        let sql = "DELETE FROM inbox WHERE workspace = ?1 AND (received_at < ?2 OR id <= (
                       SELECT id FROM inbox WHERE workspace = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?3))";
        self.execute(sql, params![workspace.as_str(), now.epoch_millis() - KEPT_MILLIS, KEPT_ITEMS])
    }

    pub(crate) fn inbox(&self, which: &ListInbox, now: Time) -> rusqlite::Result<InboxPage> {
        let (workspace, oldest) = (which.workspace.as_str(), now.epoch_millis() - KEPT_MILLIS);
        let sql = format!(
            "SELECT id, is_read, document FROM inbox
             WHERE workspace = ?1 AND received_at >= ?2 AND id > ?3 AND id < ?4
                 AND (?5 IS NULL OR webhook = ?5) AND NOT (?6 AND is_read)
             ORDER BY id {} LIMIT ?7",
            if which.newest_first == Some(true) { "DESC" } else { "ASC" }
        );
        let mut statement = self.connection.prepare_cached(&sql)?;
        let mut rows = statement.query(params![
            workspace,
            oldest,
            which.after.unwrap_or(0),
            which.before.unwrap_or(i64::MAX),
            which.webhook,
            which.unread == Some(true),
            which.page_size(),
        ])?;
        let (mut items, mut bytes) = (Vec::new(), 0);
        while bytes < PAGE_BYTES
            && let Some(row) = rows.next()?
        {
            bytes += row.get_ref("document")?.as_bytes()?.len();
            let mut item: InboxItem = row.json("document")?;
            (item.id, item.read) = (row.get("id")?, row.get("is_read")?);
            items.push(item);
        }
        let sql =
            "SELECT count(*) FROM inbox WHERE workspace = ? AND received_at >= ? AND NOT is_read";
        let unread = self.select(sql, params![workspace, oldest], |row| row.get::<_, usize>(0))?;
        Ok(InboxPage::new(items.len(), items, unread.into_iter().sum::<usize>()))
    }

    /// This and the next take all items without `ids`, and give how many they changed.
    pub(crate) fn mark_read(
        &self,
        id: &WorkspaceId,
        ids: Option<&[i64]>,
    ) -> rusqlite::Result<usize> {
        let sql = format!("UPDATE inbox SET is_read = 1 WHERE {CHOSEN} AND NOT is_read");
        self.connection.execute(&sql, params![id.as_str(), ids.map(Json)])
    }

    pub(crate) fn delete_items(
        &self,
        id: &WorkspaceId,
        ids: Option<&[i64]>,
    ) -> rusqlite::Result<usize> {
        let sql = format!("DELETE FROM inbox WHERE {CHOSEN}");
        self.connection.execute(&sql, params![id.as_str(), ids.map(Json)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Writer;

    #[test]
    fn the_inbox_keeps_its_newest_items_for_thirty_days_and_knows_repeats_of_those_alone() {
        let scratch = tempfile::NamedTempFile::new().unwrap();
        let (mut writer, _) = Writer::open(scratch.path()).unwrap();
        let at = |millis| Time::from_epoch_millis(millis).unwrap();
        let check = |database: &Database| {
            let is_new = |delivery: i64, millis| {
                let mut item = InboxItem::new("default", "hook", at(millis), "", "", false);
                item.delivery_id = Some(delivery.to_string());
                let filed = database.file_in_inbox(&Received { item, digest: None }).unwrap();
                matches!(filed, Some(Filed::New(_)))
            };
            let kept =
                |millis| database.inbox(&ListInbox::new("default"), at(millis)).unwrap().unread;
            assert!((0..=KEPT_ITEMS).all(|delivery| is_new(delivery, 0)));
            assert_eq!((kept(0), is_new(1, 0), is_new(0, 1)), (5000, false, true));
            assert_eq!((kept(KEPT_MILLIS + 1), is_new(9, KEPT_MILLIS + 1)), (1, true));
            database.delete_items(&WorkspaceId::default(), None)
        };
        assert_eq!(writer.transact(check), Ok(2));
    }
}
