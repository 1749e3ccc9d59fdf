//! The browsers that have signed in.

use std::collections::HashMap;

use herald_api::Time;
use herald_api::person::Browser;
use rusqlite::params;

use super::Database;
use super::columns::Columns;

/// The SHA-256 of a secret.
pub(crate) type Digest = [u8; 32];

impl Database {
    /// Newest first.
    pub(crate) fn browsers(&self) -> rusqlite::Result<Vec<Browser>> {
        self.select("SELECT * FROM browsers ORDER BY id DESC", [], |row| {
            let signed_in_at = row.time("signed_in_at")?;
            Ok(Browser { id: row.get("id")?, name: row.get("name")?, signed_in_at })
        })
    }

    pub(crate) fn browser_ids(&self) -> rusqlite::Result<HashMap<Digest, i64>> {
        let rows = self.select("SELECT digest, id FROM browsers", [], |row| row.try_into())?;
        Ok(rows.into_iter().collect())
    }

    pub(crate) fn add_browser(
        &self,
        digest: Digest,
        name: &str,
        at: Time,
    ) -> rusqlite::Result<i64> {
        let sql = "INSERT INTO browsers (digest, name, signed_in_at) VALUES (?, ?, ?)";
        self.execute(sql, params![digest, name, at.epoch_millis()])?;
        Ok(self.connection.last_insert_rowid())
    }

    pub(crate) fn delete_browser(&self, id: i64) -> rusqlite::Result<()> {
        self.execute("DELETE FROM browsers WHERE id = ?", [id])
    }
}
