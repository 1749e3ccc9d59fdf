//! The file that holds the key, or names its entry in the store.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use hex::FromHex;
use tempfile::NamedTempFile;

use crate::store::EntryId;
use crate::{Error, Key};

const POINTER_PREFIX: &str = "keyring:";

pub(crate) enum Record {
    Key(Key),
    Pointer(EntryId),
}

pub(crate) fn read(path: &Path) -> Result<Option<Record>, Error> {
    match fs::read(path) {
        Ok(bytes) => parse(&bytes).map(Some).ok_or_else(|| Error::Damaged(path.to_owned())),
        // A link to something that is not mounted yet is no lost key.
        Err(error) if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() => Ok(None),
        Err(error) => Err(Error::Unreadable(path.to_owned(), error)),
    }
}

fn parse(bytes: &[u8]) -> Option<Record> {
    let text = str::from_utf8(bytes).ok()?.trim_start_matches('\u{feff}').trim();
    match text.strip_prefix(POINTER_PREFIX) {
        Some(id) => EntryId::from_hex(id).ok().map(Record::Pointer),
        None => Key::from_hex(text).ok().map(Record::Key),
    }
}

/// A file that only its owner reads, and that takes its place whole or not at all.
pub(crate) struct Draft<'a> {
    file: NamedTempFile,
    folder: &'a Path,
    path: &'a Path,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(path: &'a Path) -> io::Result<Self> {
        let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
        Ok(Self { file: NamedTempFile::new_in(folder)?, folder, path })
    }

    pub(crate) fn commit(mut self, record: Record) -> io::Result<()> {
        match record {
            Record::Key(key) => writeln!(self.file, "{}", hex::encode(key))?,
            Record::Pointer(id) => writeln!(self.file, "{POINTER_PREFIX}{}", hex::encode(id))?,
        }
        self.file.as_file().sync_all()?;
        self.file.persist(self.path)?;
        // Secrets are about to be encrypted with the key, so its name must outlast a power cut too.
        if cfg!(unix) {
            File::open(self.folder)?.sync_all()?;
        }
        Ok(())
    }
}
