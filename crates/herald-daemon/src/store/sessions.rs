//! Agent sessions.

use herald_core::Tracked;
use rusqlite::params;

use super::Database;
use super::columns::{Columns, Json};

impl Database {
    pub(super) fn sessions(&self) -> rusqlite::Result<Vec<Tracked>> {
        self.select("SELECT document FROM sessions", [], |row| row.json("document"))
    }

    pub(super) fn save_session(&self, session: &Tracked) -> rusqlite::Result<()> {
        let sql = "REPLACE INTO sessions (id, document) VALUES (?, ?)";
        self.execute(sql, params![session.id, Json(session)])
    }

    pub(super) fn delete_session(&self, id: &str) -> rusqlite::Result<()> {
        self.execute("DELETE FROM sessions WHERE id = ?", [id])
    }
}
