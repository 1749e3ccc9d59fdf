//! Files that are their owner's alone from their first byte, and that are replaced whole.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod platform;

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Without the `\\?\` of Windows, which people do not expect and many programs do not take.
pub use dunce::canonicalize;
use tempfile::NamedTempFile;

pub use self::platform::{create_private_folder, is_private, is_same_file, sync_folder};

/// Begins the name of each file that is still being written.
pub const DRAFT_PREFIX: &str = ".herald-";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadableBy {
    Owner,
    /// On Windows, whoever may read the rest of its folder.
    Anyone,
}

/// Fails if there is a file already.
pub fn create_private(path: &Path) -> io::Result<File> {
    platform::create(path, ReadableBy::Owner)
}

/// Opens a file to read and write, and creates it if need be.
pub fn open_private(path: &Path) -> io::Result<File> {
    platform::open_private(path, OpenOptions::new().read(true).write(true))
}

/// Adds to the end of a file, and creates it if need be.
pub fn append_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    platform::open_private(path, OpenOptions::new().append(true))?.write_all(bytes)
}

/// Readers see the whole of the file or none of it, even after a power cut.
pub fn write_whole(path: &Path, bytes: &[u8], readable_by: ReadableBy) -> io::Result<()> {
    write_whole_with(path, readable_by, |mut file| file.write_all(bytes))
}

/// [`write_whole`] for contents that are made as they are written.
pub fn write_whole_with<T>(
    path: &Path,
    readable_by: ReadableBy,
    write: impl FnOnce(&File) -> io::Result<T>,
) -> io::Result<T> {
    let draft = Draft::new(path, readable_by)?;
    let written = write(draft.file())?;
    draft.commit().map(|()| written)
}

/// A file that takes its place whole, or is removed when it is dropped. A symbolic link in that
/// place is replaced, not followed.
pub struct Draft {
    file: NamedTempFile,
    destination: PathBuf,
}

impl Draft {
    pub fn new(destination: &Path, readable_by: ReadableBy) -> io::Result<Self> {
        let folder = destination.parent().ok_or(ErrorKind::InvalidInput)?;
        let file = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(folder, |path| platform::create(path, readable_by))?;
        Ok(Self { file, destination: destination.to_owned() })
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Lets just those use it who may use `original`.
    pub fn share_like(&self, original: &Path) -> io::Result<()> {
        platform::copy_access(original, &self.file)
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.file().sync_all()?;
        // On Windows, `persist` would fail while anything has the earlier file open.
        fs::rename(self.file.path(), &self.destination)?;
        self.file.disable_cleanup(true);
        self.file.path().parent().map_or(Ok(()), sync_folder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_is_made_private_is_the_owners_alone() {
        let scratch = tempfile::tempdir().unwrap();
        let at = |name| scratch.path().join("Zoë's files").join(name);
        create_private_folder(&at("deep")).unwrap();
        create_private_folder(&at("deep")).unwrap();
        create_private(&at("new")).unwrap();
        open_private(&at("opened")).unwrap();
        append_private(&at("log"), b"one").unwrap();
        append_private(&at("log"), b"two").unwrap();
        write_whole(&at("whole"), b"secret", ReadableBy::Owner).unwrap();

        for name in ["", "deep", "new", "opened", "log", "whole"] {
            assert!(is_private(&at(name)).unwrap(), "{name}");
        }
        assert_eq!(fs::read(at("log")).unwrap(), b"onetwo");
        assert_eq!(create_private(&at("new")).unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert!(create_private_folder(&at("new")).is_err());
    }

    #[test]
    fn a_draft_replaces_a_file_only_once_it_is_committed() {
        let scratch = tempfile::tempdir().unwrap();
        let path = scratch.path().join("settings");
        write_whole(&path, b"old", ReadableBy::Anyone).unwrap();
        let draft = || {
            let draft = Draft::new(&path, ReadableBy::Owner).unwrap();
            draft.file().write_all(b"new").unwrap();
            draft.share_like(&path).unwrap();
            draft
        };

        drop(draft());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        draft().commit().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert!(!is_private(&path).unwrap());
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_is_the_same_under_any_name() {
        let scratch = tempfile::tempdir().unwrap();
        let [file, link, other] = ["file", "link", "other"].map(|it| scratch.path().join(it));
        fs::write(&file, "text").unwrap();
        fs::write(&other, "text").unwrap();
        fs::hard_link(&file, &link).unwrap();
        assert!(is_same_file(&file, &link).unwrap());
        assert!(!is_same_file(&file, &other).unwrap());
    }
}
