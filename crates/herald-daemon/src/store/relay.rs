//! What has come through the relay, and what has yet to be told to it.

use std::path::PathBuf;
use std::time::Duration;

use herald_api::relay::{CloudApp, Fact, Report, Scope};
use herald_api::{Record, RelayItem, Time};
use herald_core::{Erasure, Key};
use rusqlite::params;

use super::Database;
use super::columns::{Columns, Json};
use crate::clock;
use crate::relay::Config;

const CONFIG: &str = "relay";
/// Far longer than a relay holds a notification that it has sent and heard nothing of.
const MEMORY: Duration = Duration::from_hours(30 * 24);

pub(crate) struct Unsent {
    pub(crate) serial: i64,
    pub(crate) report: Report,
    /// Whether its notification came under an earlier pairing, or too long ago to tell.
    pub(crate) is_orphaned: bool,
}

impl Database {
    pub(crate) fn relay_config(&self) -> rusqlite::Result<Config> {
        self.setting(CONFIG)
    }

    pub(crate) fn save_relay_config(&self, config: &Config) -> rusqlite::Result<()> {
        let earlier = self.relay_config()?;
        if config.device_id() != earlier.device_id() {
            self.execute("UPDATE relay_items SET is_orphaned = 1 WHERE NOT is_orphaned", [])?;
        }
        if config.has_phone() != earlier.has_phone() {
            self.start_phones_afresh()?;
        }
        self.save_setting(CONFIG, config)
    }

    pub(crate) fn has_relay_item(&self, id: &str) -> rusqlite::Result<bool> {
        self.connection.prepare_cached("SELECT 1 FROM relay_items WHERE id = ?")?.exists([id])
    }

    pub(super) fn note_relayed(&self, record: &Record) -> rusqlite::Result<()> {
        let (key, title) =
            (CloudApp::key_name_in(&record.app), record.notification.title.as_deref());
        self.add_relay_item(record.id.as_str(), key, title.unwrap_or_default(), record.delivered_at)
    }

    /// For one that made no banner: because it has had one, or else because it cannot have any.
    pub(crate) fn note_unshown(&self, id: &str, key: &str, title: &str) -> rusqlite::Result<()> {
        if self.has_relay_item(id)? {
            return self.execute("UPDATE relay_items SET is_duplicate = 1 WHERE id = ?", [id]);
        }
        self.add_relay_item(id, key, title, clock::now().wall)?;
        self.add_receipt(&Report {
            id: id.to_owned(),
            fact: Fact::suppressed("delivery-failed", Scope::All),
        })
    }

    fn add_relay_item(&self, id: &str, key: &str, title: &str, at: Time) -> rusqlite::Result<()> {
        let long_ago = [at.minus(MEMORY).epoch_millis()];
        self.execute("DELETE FROM relay_items WHERE received_at < ?", long_ago)?;
        self.execute("DELETE FROM relay_receipts WHERE is_sent AND created_at < ?", long_ago)?;
        let sql = "INSERT OR IGNORE INTO relay_items (id, key_name, title, received_at) VALUES (?, ?, ?, ?)";
        self.execute(sql, params![id, key, title, at.epoch_millis()])
    }

    pub(crate) fn delete_relay_items(&self, key: &str) -> rusqlite::Result<()> {
        self.execute("DELETE FROM relay_items WHERE key_name = ?", [key])
    }

    /// The last 20, newest first.
    pub(crate) fn relay_log(&self) -> rusqlite::Result<Vec<RelayItem>> {
        let mut items =
            self.select("SELECT * FROM relay_items ORDER BY seq DESC LIMIT 20", [], |row| {
                let [id, key, title] =
                    ["id", "key_name", "title"].map(|it| row.get::<_, String>(it));
                let mut item = RelayItem::new(id?, key?, title?, row.time("received_at")?);
                item.duplicate = row.get("is_duplicate")?;
                Ok(item)
            })?;
        for item in &mut items {
            let sql = "SELECT kind, document ->> 'reason' FROM relay_receipts WHERE id = ?";
            let facts =
                self.select(sql, [&item.id], |row| Ok((row.get::<_, String>(0)?, row.get(1)?)))?;
            let has = |wanted| facts.iter().any(|(kind, _)| kind == wanted);
            (item.displayed, item.spoken) = (has("displayed"), has("spoken"));
            (item.replied, item.dismissed) = (has("replied"), has("dismissed"));
            item.suppressed = facts.into_iter().find_map(|(_, reason)| reason);
        }
        Ok(items)
    }

    pub(super) fn add_receipt(&self, report: &Report) -> rusqlite::Result<()> {
        let sql = "INSERT OR IGNORE INTO relay_receipts (id, kind, document, created_at) VALUES (?, ?, ?, ?)";
        let now = clock::now().wall.epoch_millis();
        self.execute(sql, params![report.id, report.fact.kind(), Json(report), now])
    }

    /// Oldest first: either the replies, or the rest.
    pub(crate) fn unsent_receipts(
        &self,
        after: i64,
        replies: bool,
    ) -> rusqlite::Result<Vec<Unsent>> {
        let sql = "SELECT r.seq, document, coalesce(is_orphaned, 1) AS is_orphaned
                   FROM relay_receipts r LEFT JOIN relay_items USING (id)
                   WHERE NOT is_sent AND r.seq > ? AND (kind = 'replied') = ? ORDER BY r.seq";
        self.select(sql, params![after, replies], |row| {
            Ok(Unsent {
                serial: row.get("seq")?,
                report: row.json("document")?,
                is_orphaned: row.get("is_orphaned")?,
            })
        })
    }

    pub(crate) fn mark_sent(&self, serials: &[i64]) -> rusqlite::Result<()> {
        let sql = "UPDATE relay_receipts
                   SET is_sent = 1, document = iif(kind = 'replied', NULL, document) WHERE seq = ?";
        serials.iter().try_for_each(|serial| self.execute(sql, [serial]))
    }

    /// Takes it out of the log too, and gives the title of what it answered.
    pub(crate) fn abandon_reply(&self, serial: i64, id: &str) -> rusqlite::Result<String> {
        self.execute("DELETE FROM relay_receipts WHERE seq = ?", [serial])?;
        let titles =
            self.select("SELECT title FROM relay_items WHERE id = ?", [id], |row| row.get(0));
        Ok(titles?.pop().unwrap_or_default())
    }

    /// The closed records that have no receipt at all: those which were waiting to be spoken.
    pub(crate) fn unheard_records(&self) -> rusqlite::Result<Vec<Record>> {
        let sql = "SELECT id, 'cloud.' || key_name AS app FROM relay_items
                   WHERE NOT is_orphaned AND id NOT IN (SELECT id FROM relay_receipts) ORDER BY seq";
        let keys =
            self.select(sql, [], |row| Ok(Key { app: row.text("app")?, id: row.text("id")? }))?;
        let records =
            keys.iter().map(|key| self.record_of(key)).collect::<rusqlite::Result<Vec<_>>>()?;
        Ok(records.into_iter().flatten().filter(|record| record.dismissed_at.is_some()).collect())
    }

    /// The file of the voice reply to a relayed notification, while History has it.
    pub(crate) fn relayed_recording(&self, id: &str) -> rusqlite::Result<Option<PathBuf>> {
        let sql = "SELECT reply_audio FROM history WHERE id = ?1
                   AND app = 'cloud.' || (SELECT key_name FROM relay_items WHERE id = ?1)";
        Ok(self.select(sql, [id], |row| self.path_in(row, "reply_audio"))?.pop().flatten())
    }

    /// What the person deletes from History must not live on in the log.
    pub(super) fn blank_relayed_titles(&self, erasure: &Erasure) -> rusqlite::Result<()> {
        match erasure {
            Erasure::One(key) => {
                self.execute("UPDATE relay_items SET title = '' WHERE id = ?", [key.id.as_str()])
            }
            Erasure::OfApp(app) => self.execute(
                "UPDATE relay_items SET title = '' WHERE 'cloud.' || key_name = ?",
                [app.as_str()],
            ),
            Erasure::All => self.execute("UPDATE relay_items SET title = ''", []),
        }
    }
}
