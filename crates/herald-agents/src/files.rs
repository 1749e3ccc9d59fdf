//! Writes files so that a reader, or a crash, finds the old contents or the new and never a part.

use std::fs::{self, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::Error;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Puts a new file at `path`, with the mode and owner of `like` or else private to the person.
/// A symbolic link at `path` is replaced, not followed.
pub(crate) fn replace(
    path: &Path,
    mut contents: impl Read,
    like: Option<&Metadata>,
) -> Result<(), Error> {
    let mut write = || {
        let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new().prefix(".herald-").tempfile_in(folder)?;
        io::copy(&mut contents, draft.as_file_mut())?;
        if let Some(like) = like {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away, and anyone else owns it already or should.
                _ = fchown(draft.as_file(), Some(like.uid()), Some(like.gid()));
            }
            draft.as_file().set_permissions(like.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(Error::cannot("write", path))
}

/// Where the symbolic links at `path` end, whether or not there is a file.
pub(crate) fn link_target(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}

pub(crate) fn is_same(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().ok() == Some(one))
}

/// What is in a folder, in order of name. Nothing if it cannot be read.
pub(crate) fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut children: Vec<_> = entries.map(|entry| entry.path()).collect();
    children.sort();
    children
}

/// A path as it is written in another program's settings.
pub(crate) fn as_text(path: &Path) -> Result<String, Error> {
    let unwritable = || {
        let path = path.display();
        Error::Failed(format!("{path} is not UTF-8, so no settings file can name it; rename it"))
    };
    path.to_str().map(str::to_owned).ok_or_else(unwritable)
}
