//! Copies of the whole database, for backups.

use std::path::{self, Path};

use rusqlite::{Connection, OpenFlags};
use url::Url;

use super::migrations;

pub(crate) enum Condition {
    Sound,
    Unsound,
    Newer,
}

/// Fills the empty file `to` with the database as of one commit. The daemon goes on writing.
pub(crate) fn copy(from: &Path, to: &Path) -> rusqlite::Result<()> {
    let invalid = |path: &Path| rusqlite::Error::InvalidPath(path.to_owned());
    let target = to.to_str().ok_or_else(|| invalid(to))?;
    let vacuum = |source: Connection| source.execute("VACUUM INTO ?", [target]).map(drop);
    // Opened for writing only so that the last to close takes the log and its index away again.
    let source = Connection::open_with_flags(from, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    match migrations::version(&source) {
        Ok(_) => vacuum(source),
        // Reading takes a log, which a folder that is read-only or full cannot get. Where there is
        // none, or an empty one, no daemon has committed anything that the file lacks.
        Err(_) if from.with_extension("db-wal").metadata().map_or(true, |log| log.len() == 0) => {
            let url = path::absolute(from).ok().and_then(|it| Url::from_file_path(it).ok());
            let url = format!("{}?immutable=1", url.ok_or_else(|| invalid(from))?);
            let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
            vacuum(Connection::open_with_flags(url, flags)?)
        }
        Err(error) => Err(error),
    }
}

/// Reads all of it.
pub(crate) fn examine(path: &Path) -> rusqlite::Result<Condition> {
    let copy = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let version = migrations::version(&copy)?;
    if version > migrations::LATEST {
        return Ok(Condition::Newer);
    }
    let finding: String = copy.pragma_query_value(None, "quick_check", |row| row.get(0))?;
    Ok(if version > 0 && finding == "ok" { Condition::Sound } else { Condition::Unsound })
}
