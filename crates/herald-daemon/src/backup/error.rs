//! Why a backup cannot be made or restored, and what to do about it.

use std::io;
use std::path::{Path, PathBuf};

use crate::{StartError, store};

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("Herald has stored nothing in {}. Name its folder with --support-dir.", .0.display())]
    NothingStored(PathBuf),

    #[error("{} is in the support folder, and would be lost with it. Choose another place.", .0.display())]
    InsideFolder(PathBuf),

    #[error("{} exists, and is not an earlier backup. Choose another name, or remove it.", .0.display())]
    Occupied(PathBuf),

    #[error("cannot read {}: {source}. Check its name and permissions.", path.display())]
    Read { path: PathBuf, source: io::Error },

    #[error(
        "cannot write {}: {source}. Check that its folder exists, has room and is writable.",
        path.display()
    )]
    Write { path: PathBuf, source: io::Error },

    #[error("cannot move {}: {source}. Make it and its folder writable, and restore again.", path.display())]
    Move { path: PathBuf, source: io::Error },

    #[error("cannot copy the database {}: {source}. {}", path.display(), store::remedy_for_copy(source))]
    Copy { path: PathBuf, source: rusqlite::Error },

    #[error("the database {} is damaged, so no backup was made. Restore an earlier one.", .0.display())]
    Unsound(PathBuf),

    #[error("Herald is running in {}. Stop it, and restore again.", .0.display())]
    Running(PathBuf),

    #[error("that file is not a backup of Herald's, or is cut short. Nothing was restored.")]
    Foreign,

    #[error("the backup is damaged: {0}. Nothing was restored; try another.")]
    Damaged(String),

    #[error("the backup is from a newer Herald. Nothing was restored; upgrade Herald first.")]
    Newer,

    #[error(transparent)]
    Folder(StartError),
}

pub(super) fn reading(path: &Path) -> impl Fn(io::Error) -> BackupError {
    |source| BackupError::Read { path: path.to_owned(), source }
}

pub(super) fn writing(path: &Path) -> impl Fn(io::Error) -> BackupError {
    |source| BackupError::Write { path: path.to_owned(), source }
}

pub(super) fn damaged(cause: impl ToString) -> BackupError {
    BackupError::Damaged(cause.to_string())
}
