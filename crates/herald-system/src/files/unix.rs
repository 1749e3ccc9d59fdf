//! Who may use a file, by its mode.

use std::fs::{self, DirBuilder, File, OpenOptions, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

use tempfile::NamedTempFile;

use super::ReadableBy;

/// With any folders that lead to it. One that is there is left as it is.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).recursive(true).create(path)
}

/// Whether nobody but its owner may use it.
pub fn is_private(path: &Path) -> io::Result<bool> {
    Ok(fs::metadata(path)?.mode() & 0o077 == 0)
}

/// Opens neither, since closing any handle on a database would release SQLite's locks on it.
pub fn is_same_file(one: &Path, other: &Path) -> io::Result<bool> {
    let (one, other) = (fs::metadata(one)?, fs::metadata(other)?);
    Ok((one.dev(), one.ino()) == (other.dev(), other.ino()))
}

pub(super) fn create(path: &Path, readable_by: ReadableBy) -> io::Result<File> {
    let file = open_private(path, OpenOptions::new().read(true).write(true).create_new(true))?;
    if readable_by == ReadableBy::Anyone {
        // Where modes cannot be changed, as on a FAT drive, anyone may read it already.
        _ = file.set_permissions(Permissions::from_mode(0o644));
    }
    Ok(file)
}

pub(super) fn open_private(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    options.create(true).mode(0o600).open(path)
}

pub(super) fn copy_access(original: &Path, draft: &NamedTempFile) -> io::Result<()> {
    let original = fs::metadata(original)?;
    // Only root may give a file away, and anyone else owns it already or should.
    _ = fchown(draft, Some(original.uid()), Some(original.gid()));
    draft.as_file().set_permissions(original.permissions())
}

/// So that a file's new name outlasts a power cut. Some shared folders cannot.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    match File::open(folder)?.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}
