//! The support folder: its lock, its secrets and its port file.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use herald_api::support;
use herald_system::files::{ReadableBy, create_private_folder, open_private, write_whole};

use crate::StartError;

pub(crate) const DATABASE_FILE: &str = "herald.db";
/// With its log, and the index of that.
pub(crate) const DATABASE_FILES: [&str; 3] = [DATABASE_FILE, "herald.db-wal", "herald.db-shm"];
/// There while a restore moves files, when the folder holds part of two states.
pub(crate) const UNFINISHED_RESTORE: &str = "unfinished-restore";

pub(crate) fn check_whole(folder: &Path) -> Result<(), StartError> {
    let mark = folder.join(UNFINISHED_RESTORE);
    if mark.exists() { Err(StartError::UnfinishedRestore { mark }) } else { Ok(()) }
}

/// A support folder that this process alone serves.
#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    lock: File,
}

impl Folder {
    pub(crate) fn claim(path: &Path) -> Result<Self, StartError> {
        let folder = Self::lock(path)?;
        check_whole(&folder.path).map(|()| folder)
    }

    fn lock(path: &Path) -> Result<Self, StartError> {
        let path = std::path::absolute(path).map_err(at(path))?;
        create_private_folder(&path).map_err(at(&path))?;
        let lock_path = path.join(support::LOCK_FILE);
        let lock = open_private(&lock_path).map_err(at(&lock_path))?;
        // A client takes the lock for an instant to learn whether anyone holds it.
        for _ in 0..20 {
            match lock.try_lock() {
                Ok(()) => return Ok(Self { path, lock }),
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
                Err(TryLockError::Error(error)) => return Err(at(&lock_path)(error)),
            }
        }
        Err(StartError::AlreadyRunning { folder: path })
    }

    /// Keeps daemons out without passing for one, which clients would send their token to.
    pub(crate) fn claim_without_serving(path: &Path) -> Result<Self, StartError> {
        let folder = Self::lock(path)?;
        folder.lock.unlock().map_err(at(path))?;
        match folder.lock.try_lock_shared() {
            Ok(()) => Ok(folder),
            Err(TryLockError::WouldBlock) => {
                Err(StartError::AlreadyRunning { folder: path.into() })
            }
            Err(TryLockError::Error(error)) => Err(at(path)(error)),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Creates the file if need be, so that it is the owner's alone from its first byte.
    pub(crate) fn database(&self) -> Result<PathBuf, StartError> {
        let path = self.path.join(DATABASE_FILE);
        open_private(&path).map_err(at(&path))?;
        Ok(path)
    }

    /// Reads a secret, making it on first use.
    pub(crate) fn secret(&self, name: &str) -> Result<String, StartError> {
        let path = self.path.join(name);
        match fs::read_to_string(&path) {
            Ok(text) if !support::value_in(&text).is_empty() => {
                Ok(support::value_in(&text).to_owned())
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => make_secret(&path),
        }
        .map_err(at(&path))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // There is none if the daemon never got as far as listening.
        _ = fs::remove_file(self.path.join(support::PORT_FILE));
    }
}

/// The files that no caller may have Herald read for it.
pub(crate) fn private_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    [support::TOKEN_FILE, support::OWNER_KEY_FILE, herald_keyring::FILE, support::LOCK_FILE]
        .into_iter()
        .chain(DATABASE_FILES)
        .map(|name| folder.join(name))
}

pub(crate) fn random_secret() -> io::Result<String> {
    let mut random = [0; 32];
    getrandom::fill(&mut random).map_err(io::Error::other)?;
    Ok(hex::encode(random))
}

fn make_secret(path: &Path) -> io::Result<String> {
    let secret = random_secret()?;
    write_whole(path, secret.as_bytes(), ReadableBy::Owner)?;
    Ok(secret)
}

pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> StartError + use<> {
    let path = path.to_owned();
    move |source| StartError::File { path, source }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_is_being_restored_admits_no_daemon_and_shows_none_to_clients() {
        let scratch = tempfile::tempdir().unwrap();
        let _restoring = Folder::claim_without_serving(scratch.path()).unwrap();
        assert!(matches!(Folder::claim(scratch.path()), Err(StartError::AlreadyRunning { .. })));
        File::open(scratch.path().join(support::LOCK_FILE)).unwrap().try_lock_shared().unwrap();
    }
}
