//! Keeps the master key in the system's secret store, or else in a file that only its owner reads.
//!
//! The file is there either way, and says where the key is. So a store that is out of reach is
//! never mistaken for a key that was not made, and a folder that moves takes its key along.
//!
//! Its functions block: for up to 15 seconds, if the store asks the person to unlock it.

mod file;
mod platform;
mod store;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use herald_system::files::{Draft, ReadableBy};
use herald_system::locking::lock;

use crate::file::Record;

pub const FILE: &str = "master-key";

type Key = [u8; 32];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "The key to Herald's secrets is in the system's keyring, which {0}. Unlock the keyring, \
         or start Herald from your desktop, and try again."
    )]
    Store(String),
    #[error(
        "The key that {} holds or points to is damaged. Restore it from a backup, or delete that \
         file and enter the secrets again.",
        .0.display()
    )]
    Damaged(PathBuf),
    #[error("Could not read {}: {}. Check its owner and permissions.", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("Could not make {}: {}. Check the folder's permissions and free space.", .0.display(), .1)]
    Unmade(PathBuf, io::Error),
}

/// Gives `None` if no key was made, or if the file or the store's entry is gone.
pub fn load(folder: &Path) -> Result<Option<[u8; 32]>, Error> {
    let path = folder.join(FILE);
    match file::read(&path)? {
        None => Ok(None),
        Some(Record::Key(key)) => Ok(Some(key)),
        Some(Record::Pointer(id)) => {
            let digits = store::get(id).map_err(Error::Store)?;
            digits.map(|it| hex::FromHex::from_hex(it).or(Err(Error::Damaged(path)))).transpose()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeper {
    Keyring,
    File,
}

/// Where [`load`] finds the key.
pub fn keeper(folder: &Path) -> Result<Option<Keeper>, Error> {
    let is_in_file = matches!(file::read(&folder.join(FILE))?, Some(Record::Key(_)));
    Ok(load(folder)?.map(|_| if is_in_file { Keeper::File } else { Keeper::Keyring }))
}

/// Makes a key only where [`load`] gives `None`. One process at a time may use a folder.
pub fn load_or_make(folder: &Path) -> Result<[u8; 32], Error> {
    load_or_keep(folder, random().map_err(|error| Error::Unmade(folder.join(FILE), error))?)
}

/// [`load_or_make`] with the key to keep, such as one that has gone missing since it was loaded.
pub fn load_or_keep(folder: &Path, key: [u8; 32]) -> Result<[u8; 32], Error> {
    // Otherwise two threads could each make a key, and one would encrypt with the loser.
    static MAKING: Mutex<()> = Mutex::new(());
    let _turn = lock(&MAKING);
    if let Some(key) = load(folder)? {
        return Ok(key);
    }
    let path = folder.join(FILE);
    keep(key, &path).map_err(|error| Error::Unmade(path, error))
}

fn keep(key: Key, path: &Path) -> io::Result<Key> {
    // Before the store is asked, so that a folder that cannot be written leaves nothing in it.
    let draft = Draft::new(path, ReadableBy::Owner)?;
    let id = random()?;
    let record = match store::put(id, hex::encode(key)) {
        Ok(()) => Record::Pointer(id),
        Err(trouble) => {
            tracing::info!("keeping the master key in a file, since the keyring {trouble}");
            Record::Key(key)
        }
    };
    record.write(draft).map(|()| key)
}

fn random<const LENGTH: usize>() -> io::Result<[u8; LENGTH]> {
    let mut bytes = [0; LENGTH];
    getrandom::fill(&mut bytes)?;
    Ok(bytes)
}
