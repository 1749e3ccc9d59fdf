//! The global settings, the quiet-hours schedule, and whether the person is away.

use std::path::Path;

use herald_api::Settings;
use rusqlite::{OpenFlags, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Database;
use super::columns::{Columns, Json};

pub(super) const SCHEDULE: &str = "quietHours";
pub(super) const AWAY: &str = "away";
pub(super) const LAST_SEEN: &str = "lastSeen";

impl Database {
    pub(super) fn settings(&self) -> rusqlite::Result<Settings> {
        let sql = "SELECT json_group_object(key, json(document)) AS document FROM settings";
        self.connection.query_row(sql, [], |row| row.json("document"))
    }

    pub(super) fn setting<T: DeserializeOwned + Default>(&self, key: &str) -> rusqlite::Result<T> {
        let sql = "SELECT document FROM settings WHERE key = ?";
        Ok(self.select(sql, [key], |row| row.json("document"))?.pop().unwrap_or_default())
    }

    pub(super) fn save_setting(&self, key: &str, value: impl Serialize) -> rusqlite::Result<()> {
        let sql = "REPLACE INTO settings (key, document) VALUES (?, ?)";
        self.execute(sql, params![key, Json(value)])
    }
}

/// The `port` setting, read before the folder is claimed. Whatever is wrong with the database is
/// reported when it is opened in earnest.
pub(crate) fn stored_port(path: &Path) -> u16 {
    let database = Database::open(path, OpenFlags::SQLITE_OPEN_READ_ONLY);
    database.and_then(|database| database.settings()).unwrap_or_default().port
}
