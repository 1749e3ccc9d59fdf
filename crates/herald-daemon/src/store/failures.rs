//! What the person is told when storage fails: the cause, and what mends it.

use std::error::Error as Cause;
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex};

use herald_api::{Error, ErrorCode};
use rusqlite::ErrorCode as Sqlite;

use crate::locking::lock;

const FULL: &str = "Make room on the disk with Herald's support folder, then try again.";
const READ_ONLY: &str = "Make Herald's support folder and its files writable, then try again.";
const FULL_OR_READ_ONLY: &str =
    "Check that the disk with Herald's support folder has room and is writable, then try again.";
const LOCKED: &str = "Close the other program that has herald.db open, then try again.";
const DAMAGED: &str = "The database is damaged. With Herald stopped, 'herald restore FILE' brings \
                       back a backup; without one, move it aside and Herald starts a new one.";
const UNKNOWN: &str = "Herald's log has the cause.";

pub(crate) fn could_not_save(cause: impl Into<Box<dyn Cause>>) -> Error {
    failure("could not save", &*cause.into())
}

pub(crate) fn could_not_read(cause: impl Into<Box<dyn Cause>>) -> Error {
    let error = failure("could not read the database", &*cause.into());
    tracing::error!("{error}");
    error
}

fn failure(what: &str, cause: &(dyn Cause + 'static)) -> Error {
    let remedy = match (cause.downcast_ref(), cause.downcast_ref().map(io::Error::kind)) {
        (Some(cause), _) => remedy(cause),
        (_, Some(ErrorKind::StorageFull | ErrorKind::QuotaExceeded)) => FULL,
        (_, Some(ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)) => READ_ONLY,
        (_, Some(_)) => FULL_OR_READ_ONLY,
        (None, None) => UNKNOWN,
    };
    Error::new(ErrorCode::Storage, format!("{what}: {cause}")).with_hint(remedy)
}

pub(crate) fn remedy(cause: &rusqlite::Error) -> &'static str {
    match cause.sqlite_error_code() {
        Some(Sqlite::DiskFull) => FULL,
        Some(Sqlite::ReadOnly | Sqlite::PermissionDenied | Sqlite::CannotOpen) => READ_ONLY,
        Some(Sqlite::DatabaseBusy | Sqlite::DatabaseLocked) => LOCKED,
        Some(Sqlite::SystemIoFailure) => FULL_OR_READ_ONLY,
        // A missing table, and a row that does not parse, are damage that SQLite cannot see.
        _ => DAMAGED,
    }
}

/// A copy fails to be written elsewhere than in the support folder.
pub(crate) fn remedy_for_copy(cause: &rusqlite::Error) -> &'static str {
    match cause.sqlite_error_code() {
        Some(Sqlite::DiskFull | Sqlite::SystemIoFailure) => {
            "Choose a place with room for twice the database."
        }
        _ => remedy(cause),
    }
}

/// Why the writer last failed, for the callers whose writes were dropped with that transaction.
#[derive(Clone, Default)]
pub(crate) struct LastFailure(Arc<Mutex<Option<Error>>>);

impl LastFailure {
    pub(super) fn note<T>(&self, outcome: rusqlite::Result<T>) -> rusqlite::Result<T> {
        outcome.inspect_err(|cause| *lock(&self.0) = Some(failure("could not save", cause)))
    }

    pub(crate) fn get(&self) -> Option<Error> {
        lock(&self.0).clone()
    }
}
