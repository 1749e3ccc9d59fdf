//! What the database knows of itself and of the relay as a whole.

use super::{Sql, params};
use crate::Result;
use crate::error::internal;

/// Add to these; never edit one.
const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/0001_initial.sql"),
    include_str!("../../migrations/0002_phones.sql"),
];
const VERSION: &str = "version";

pub(super) fn migrate(sql: &dyn Sql) -> Result<()> {
    sql.lock("migrations")?;
    sql.script(
        "CREATE TABLE IF NOT EXISTS relay_meta (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    )?;
    let found = get(sql, VERSION)?.map_or(Ok(0), |it| it.parse()).map_err(internal)?;
    let missing = MIGRATIONS.get(found..).ok_or_else(|| {
        internal(format!(
            "a newer Herald wrote it (format {found}; this one knows {}). Upgrade Herald.",
            MIGRATIONS.len()
        ))
    })?;
    missing.iter().try_for_each(|migration| sql.script(migration))?;
    set(sql, VERSION, &MIGRATIONS.len().to_string())
}

pub(crate) fn get(sql: &dyn Sql, name: &str) -> Result<Option<String>> {
    let mut rows = sql.query("SELECT value FROM relay_meta WHERE name = $1", params![name])?;
    rows.first_mut().map(|row| row.take()).transpose()
}

pub(crate) fn set(sql: &dyn Sql, name: &str, value: &str) -> Result<()> {
    let upsert = "INSERT INTO relay_meta (name, value) VALUES ($1, $2)
                  ON CONFLICT (name) DO UPDATE SET value = $2";
    sql.query(upsert, params![name, value]).map(drop)
}

/// Of nodes that start together, all get the first one's value.
pub(crate) fn get_or_insert(sql: &dyn Sql, name: &str, value: &str) -> Result<String> {
    sql.lock(name)?;
    get(sql, name)?.map_or_else(|| set(sql, name, value).map(|()| value.to_owned()), Ok)
}
