//! What the person is told when storage fails: the cause, and what mends it.

use std::error::Error as Cause;
use std::io::{self, ErrorKind};

use herald_api::{Error, ErrorCode};
use rusqlite::ErrorCode as Sqlite;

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
        Some(Sqlite::OutOfMemory | Sqlite::TooBig | Sqlite::ConstraintViolation) => UNKNOWN,
        // A missing table, and a row that does not parse, are damage that SQLite cannot see.
        _ => DAMAGED,
    }
}

/// A copy fails to be written elsewhere than in the support folder.
pub(crate) fn remedy_for_copy(cause: &rusqlite::Error) -> &'static str {
    match cause.sqlite_error_code() {
        None if matches!(cause, rusqlite::Error::InvalidPath(_)) => "Choose a path that is UTF-8.",
        Some(Sqlite::DiskFull | Sqlite::SystemIoFailure) => {
            "Choose a place with room for twice the database."
        }
        _ => remedy(cause),
    }
}
