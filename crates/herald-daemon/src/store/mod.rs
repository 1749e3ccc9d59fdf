//! The SQLite database: one writer, readers apart, and every commit on disk before it returns.

mod audit;
mod browsers;
mod catalog;
mod changes;
mod columns;
mod copies;
mod counts;
mod erasure;
mod events;
mod failures;
mod forwards;
mod history;
mod inbox;
mod indexing;
mod media;
mod migrations;
mod questions;
mod readers;
mod relay;
mod replies;
mod search;
mod senders;
mod sessions;
mod settings;
mod speech;
mod tokens;
mod workspaces;

use std::path::{Path, PathBuf};

use herald_core::{Picture, Stored};
use rusqlite::{Connection, OpenFlags, Params, Row, Transaction, TransactionBehavior};

pub(crate) use browsers::Digest;
pub(crate) use changes::Aftermath;
pub(crate) use copies::{Condition, copy, examine};
pub(crate) use events::StoredEvent;
pub(crate) use failures::{could_not_read, could_not_save, remedy, remedy_for_copy};
pub(crate) use forwards::Dispatch;
pub(crate) use history::Records;
pub(crate) use inbox::Filed;
pub(crate) use readers::Readers;
pub(crate) use relay::Unsent;
pub(crate) use replies::Standing;
pub(crate) use settings::stored_port;

use crate::{StartError, clock};

/// One connection. Its queries are in this module's files, one file to a table.
pub(crate) struct Database {
    connection: Connection,
    /// The support folder, to which stored paths are relative.
    folder: PathBuf,
}

pub(crate) struct Writer {
    database: Database,
    path: PathBuf,
    is_new: bool,
}

impl Writer {
    /// Opens the database, brings it up to date and reads the live state from it.
    pub(crate) fn open(path: &Path) -> Result<(Self, Stored), StartError> {
        let unusable = |source| StartError::Database { path: path.to_owned(), source };
        let mut database =
            Database::open(path, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(unusable)?;
        let found = migrations::version(&database.connection).map_err(unusable)?;
        if found > migrations::LATEST {
            return Err(StartError::NewerDatabase {
                path: path.to_owned(),
                found,
                known: migrations::LATEST,
            });
        }
        // `fullfsync` is for macOS, where a plain sync leaves the data in the drive's cache.
        let settings =
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;";
        database.connection.execute_batch(settings).map_err(unusable)?;
        migrations::upgrade(&mut database.connection, found).map_err(unusable)?;
        let stored = database.live_state().map_err(unusable)?;
        let mut writer = Self { database, path: path.to_owned(), is_new: found == 0 };
        // What has aged is never listed, so this may fail.
        _ = writer.transact(|database| database.trim_workspaces(clock::now().wall));
        Ok((writer, stored))
    }

    pub(crate) fn is_new(&self) -> bool {
        self.is_new
    }

    pub(crate) fn readers(&self) -> Readers {
        Readers::new(&self.path)
    }

    pub(crate) fn database(&self) -> &Database {
        &self.database
    }

    /// Gives up the pages that it has cached.
    pub(crate) fn shrink(&self) {
        _ = self.database.connection.execute_batch("PRAGMA shrink_memory");
    }

    /// The smallest write there is, and one that changes nothing.
    pub(crate) fn rewrite_header(&self) -> rusqlite::Result<()> {
        self.database.connection.pragma_update(None, "user_version", migrations::LATEST)
    }

    /// All of `work` reaches the disk, or none of it.
    pub(crate) fn transact<T>(
        &mut self,
        work: impl FnOnce(&Database) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<T> {
        let transaction =
            Transaction::new_unchecked(&self.database.connection, TransactionBehavior::Immediate)?;
        let outcome = work(&self.database)?;
        transaction.commit().map(|()| outcome)
    }
}

impl Database {
    fn open(path: &Path, flags: OpenFlags) -> rusqlite::Result<Self> {
        let connection =
            Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        connection.set_prepared_statement_cache_capacity(96);
        Ok(Self { connection, folder: path.parent().unwrap_or(path).to_owned() })
    }

    pub(crate) fn live_state(&self) -> rusqlite::Result<Stored> {
        Ok(Stored {
            settings: self.settings()?,
            schedule: self.setting(settings::SCHEDULE)?,
            profiles: self.profiles()?,
            manifests: self.manifests()?,
            templates: self.templates()?,
            entries: self.unread_entries()?,
            sessions: self.sessions()?,
            is_set_away: self.setting(settings::AWAY)?,
            last_seen: self.setting(settings::LAST_SEEN)?,
            forwarding: self.forwarding_rules()?,
        })
    }

    fn path_in(&self, row: &Row, column: &str) -> rusqlite::Result<Option<PathBuf>> {
        Ok(row.get::<_, Option<String>>(column)?.map(|relative| self.folder.join(relative)))
    }

    fn picture_in(&self, row: &Row, own: &str, drawn: &str) -> rusqlite::Result<Option<Picture>> {
        let paths = self.path_in(row, own)?.zip(self.path_in(row, drawn)?);
        Ok(paths.map(|(original, drawn)| Picture { original, drawn }))
    }

    fn relative<'a>(&self, path: Option<&'a Path>) -> Option<&'a str> {
        path?.strip_prefix(&self.folder).ok()?.to_str()
    }

    fn execute(&self, sql: &str, parameters: impl Params) -> rusqlite::Result<()> {
        self.connection.prepare_cached(sql)?.execute(parameters).map(drop)
    }

    fn select<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<Vec<T>> {
        self.connection.prepare_cached(sql)?.query_map(parameters, read)?.collect()
    }
}
