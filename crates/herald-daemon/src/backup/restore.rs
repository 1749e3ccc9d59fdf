//! Restoring a backup. All of it is unpacked and checked before the first file is moved.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use herald_system::files::{ReadableBy, create_private_folder, sync_folder, write_whole};

use super::archive::{Archive, Entry};
use super::contents::{KEPT, REPLACED_FOLDER, STAGE_FOLDER};
use super::error::{BackupError, damaged, writing};
use crate::folder::{DATABASE_FILE, DATABASE_FILES, Folder, UNFINISHED_RESTORE};
use crate::{StartError, clock, store};

#[derive(Debug)]
pub struct Restored {
    /// Where the folder's earlier contents are now, if it had any.
    pub set_aside: Option<PathBuf>,
}

pub fn restore(folder: &Path, file: &Path) -> Result<Restored, BackupError> {
    let archive = Archive::open(file)?;
    let entries = archive.entries()?;
    let folder = Folder::claim_without_serving(folder).map_err(|error| match error {
        StartError::AlreadyRunning { folder } => BackupError::Running(folder),
        other => BackupError::Folder(other),
    })?;
    let stage = folder.path().join(STAGE_FOLDER);
    // A restore that was interrupted leaves one.
    _ = fs::remove_dir_all(&stage);
    let unpacked = unpack(&archive, &entries, &stage);
    let restored = unpacked.and_then(|()| check(&stage)).and_then(|()| swap(folder.path(), &stage));
    _ = fs::remove_dir_all(&stage);
    restored
}

fn unpack(archive: &Archive, entries: &[Entry], stage: &Path) -> Result<(), BackupError> {
    let mut folders = BTreeSet::new();
    for entry in entries {
        let path = stage.join(&entry.name);
        create_private_folder(path.parent().unwrap_or(stage)).map_err(writing(&path))?;
        archive.unpack(entry, &path)?;
        folders.extend(Path::new(&entry.name).ancestors().skip(1).map(|it| stage.join(it)));
    }
    folders.iter().try_for_each(|folder| sync_folder(folder).map_err(writing(folder)))
}

fn check(stage: &Path) -> Result<(), BackupError> {
    match store::examine(&stage.join(DATABASE_FILE)).map_err(damaged)? {
        store::Condition::Sound => Ok(()),
        store::Condition::Newer => Err(BackupError::Newer),
        store::Condition::Unsound => Err(damaged("its database is unsound")),
    }
}

fn swap(folder: &Path, stage: &Path) -> Result<Restored, BackupError> {
    let aside = unused_place(&folder.join(REPLACED_FOLDER));
    let moves = |from: &Path, to: &Path| -> Vec<_> {
        let all = KEPT.iter().chain(&DATABASE_FILES).map(|name| (from.join(name), to.join(name)));
        all.filter(|(from, _)| from.symlink_metadata().is_ok()).collect()
    };
    let (leaving, arriving) = (moves(folder, &aside), moves(stage, folder));
    let set_aside = (!leaving.is_empty()).then_some(aside);
    set_aside.iter().try_for_each(|aside| create_private_folder(aside).map_err(writing(aside)))?;
    let mark = folder.join(UNFINISHED_RESTORE);
    let was_whole = !mark.exists();
    write_whole(&mark, b"", ReadableBy::Owner).map_err(writing(&mark))?;
    let unmark = || {
        sync_folder(folder)?;
        fs::remove_file(&mark)?;
        sync_folder(folder)
    };
    match move_all(&[leaving, arriving].concat()) {
        Ok(()) => unmark().map(|()| Restored { set_aside }).map_err(writing(&mark)),
        Err(Stuck { error, is_taken_back }) => {
            if was_whole && is_taken_back {
                _ = unmark();
            }
            set_aside.iter().for_each(|empty| _ = fs::remove_dir(empty));
            Err(error)
        }
    }
}

/// Named for the moment, as in `2027-03-14-080509`.
fn unused_place(parent: &Path) -> PathBuf {
    let now = clock::now();
    let moment = now.zone.to_datetime(now.wall.into()).strftime("%F-%H%M%S").to_string();
    let mut place = parent.join(&moment);
    for number in 2.. {
        if !place.exists() {
            break;
        }
        place = parent.join(format!("{moment}-{number}"));
    }
    place
}

struct Stuck {
    error: BackupError,
    /// Whether the moves before the failed one were all undone.
    is_taken_back: bool,
}

fn move_all(moves: &[(PathBuf, PathBuf)]) -> Result<(), Stuck> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(source) = fs::rename(from, to) {
            let is_taken_back =
                moves[..done].iter().rev().all(|(from, to)| fs::rename(to, from).is_ok());
            let error = BackupError::Move { path: from.clone(), source };
            return Err(Stuck { error, is_taken_back });
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_fails_takes_back_the_others() {
        let scratch = tempfile::tempdir().unwrap();
        let at = |name| scratch.path().join(name);
        fs::write(at("token"), "old").unwrap();
        fs::write(at("staged"), "new").unwrap();
        let moves = [("token", "aside"), ("staged", "token"), ("missing", "herald.db")];
        assert!(move_all(&moves.map(|(from, to)| (at(from), at(to)))).unwrap_err().is_taken_back);
        assert_eq!(fs::read_to_string(at("token")).unwrap(), "old");
        assert!(!at("aside").exists());
    }
}
