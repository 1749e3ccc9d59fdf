//! Making a backup, whether or not the daemon runs.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

use herald_system::files::{DRAFT_PREFIX, Draft, ReadableBy, canonicalize, create_private};

use super::archive::{Packer, is_backup};
use super::contents::{Contents, KEPT};
use super::error::{BackupError, reading, writing};
use crate::folder::{DATABASE_FILE, check_whole};
use crate::store::{self, Condition};

#[derive(Debug)]
pub struct Saved {
    /// What is no regular file, or has a name that not every system could restore.
    pub left_out: Vec<PathBuf>,
}

/// An earlier backup at `file` stays until this one is whole.
pub fn save(folder: &Path, file: &Path) -> Result<Saved, BackupError> {
    check_whole(folder).map_err(BackupError::Folder)?;
    let database = folder.join(DATABASE_FILE);
    if !database.try_exists().map_err(reading(&database))? {
        return Err(BackupError::NothingStored(folder.to_owned()));
    }
    let (place, file) = destination(file, folder)?;
    let unwritten = writing(&file);
    let draft = Draft::new(&file, ReadableBy::Owner).map_err(&unwritten)?;
    let mut packer = Packer::new(draft.file());

    // Beside the backup, since the support folder's own disk may be full or failing.
    let copy = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(place, create_private);
    let copy = copy.map_err(&unwritten)?;
    store::copy(&database, copy.path())
        .map_err(|source| BackupError::Copy { path: database.clone(), source })?;
    // A restore would refuse it, so it must not take an earlier backup's place.
    if !matches!(store::examine(copy.path()), Ok(Condition::Sound | Condition::Newer)) {
        return Err(BackupError::Unsound(database));
    }
    packer.add(DATABASE_FILE, copy.as_file()).map_err(&unwritten)?;

    // A picture is on disk before its record, so listing them second misses none.
    let Contents { names, left_out } = Contents::of(folder)?;
    for name in names {
        let path = folder.join(&name);
        match File::open(&path) {
            Ok(content) => packer.add(&name, &content).map_err(&unwritten)?,
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(reading(&path)(error)),
        }
    }
    packer.finish().and_then(|()| draft.commit()).map_err(unwritten)?;
    Ok(Saved { left_out })
}

/// The folder and the file that a backup to `named` goes to, which is through any symbolic link.
fn destination(named: &Path, support: &Path) -> Result<(PathBuf, PathBuf), BackupError> {
    let resolve = || {
        let file = canonicalize(named).or_else(|_| path::absolute(named))?;
        io::Result::Ok((canonicalize(file.parent().unwrap_or(&file))?, file))
    };
    let (place, file) = resolve().map_err(writing(named))?;
    // Its parts may be links to elsewhere, and a backup among them would pack itself.
    let mut own = KEPT.iter().map(|name| support.join(name)).chain([support.to_owned()]);
    if own.any(|it| canonicalize(it).is_ok_and(|it| place.starts_with(it))) {
        return Err(BackupError::InsideFolder(file));
    }
    let may_write = file
        .symlink_metadata()
        .map_or(true, |found| found.is_file() && (found.len() == 0 || is_backup(&file)));
    if may_write { Ok((place, file)) } else { Err(BackupError::Occupied(file)) }
}
