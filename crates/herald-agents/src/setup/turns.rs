//! Keeps setup from writing a file at the same time as another program.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use super::role::Role;
use super::target::Target;
use crate::{Client, Error};

/// A lock that has not been touched for so long was left by a program that died.
const STALE_AFTER: Duration = Duration::from_secs(10);
const PATIENCE: Duration = Duration::from_secs(12);
const RETRY_PAUSE: Duration = Duration::from_millis(20);

/// Makes another setup wait until this is dropped, where the system can lock a folder. A lock file
/// would be one more thing to leave behind.
pub(super) fn among_setups(home: &Path) -> Option<File> {
    File::open(home).ok().filter(|folder| folder.lock().is_ok())
}

/// Claude Code rewrites `.claude.json` all the time. It first creates a folder beside it as a lock,
/// and reads the file again, so an edit made under that lock is not lost.
pub(super) struct ClaudeLock(PathBuf);

impl ClaudeLock {
    /// `None` for any other file, and for one that no Claude Code has written yet.
    pub(super) fn take(target: &Target) -> Result<Option<Self>, Error> {
        if target.role != Role::McpEntry(Client::ClaudeCode) || !target.path.exists() {
            return Ok(None);
        }
        let (lock, began) = (target.path.with_added_extension("lock"), Instant::now());
        while began.elapsed() < PATIENCE {
            match fs::create_dir(&lock) {
                Ok(()) => return Ok(Some(Self(lock))),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(Error::cannot("create", &lock)(error)),
            }
            let touched = lock.metadata().and_then(|it| it.modified());
            if touched.is_ok_and(|it| it.elapsed().is_ok_and(|age| age > STALE_AFTER)) {
                _ = fs::remove_dir(&lock);
            }
            thread::sleep(RETRY_PAUSE);
        }
        let lock = lock.display();
        Err(Error::Failed(format!("Claude Code is holding {lock}; quit it and try again")))
    }
}

impl Drop for ClaudeLock {
    fn drop(&mut self) {
        _ = fs::remove_dir(&self.0);
    }
}
