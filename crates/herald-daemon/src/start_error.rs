//! Why the daemon cannot start, and what to do about it.

use std::io;
use std::path::PathBuf;

use crate::store;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(
        "Herald is already running in {}. Stop that one, or set HERALD_SUPPORT_DIR and \
         HERALD_PORT to run a second.",
        folder.display()
    )]
    AlreadyRunning { folder: PathBuf },

    #[error(
        "cannot listen on 127.0.0.1:{port}: {source}. Stop whatever has that port, or choose \
         another with --port."
    )]
    Listen { port: u16, source: io::Error },

    #[error(
        "cannot use {}: {source}. Mend that, or set HERALD_SUPPORT_DIR to a folder that you can \
         write to.",
        path.display()
    )]
    File { path: PathBuf, source: io::Error },

    #[error("cannot open the database {}: {source}. {}", path.display(), store::remedy(source))]
    Database { path: PathBuf, source: rusqlite::Error },

    #[error(
        "the database {} is from a newer Herald (format {found}; this one reads up to {known}). \
         Upgrade Herald.",
        path.display()
    )]
    NewerDatabase { path: PathBuf, found: usize, known: usize },

    #[error(
        "a restore did not finish. Run 'herald restore FILE' again, or delete {} to start with \
         whatever is there.",
        mark.display()
    )]
    UnfinishedRestore { mark: PathBuf },

    #[error("cannot write the link to {}: {source}. Give --login-link another file.", path.display())]
    LoginLink { path: PathBuf, source: io::Error },

    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}
