//! A folder of files that records refer to, from which each goes once nothing uses it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::{fs, io};

use herald_system::files::{self, ReadableBy};
use herald_system::locking::lock;
use sha2::{Digest, Sha256};

use crate::engine::Engine;

/// Files are named by their content, so one that is sent a thousand times is kept once.
pub(crate) struct Shelf {
    folder: PathBuf,
    engine: Engine,
    claims: Mutex<HashMap<PathBuf, usize>>,
}

/// Keeps a file from being deleted while it is on its way into a record.
pub(crate) struct Claim {
    shelf: Arc<Shelf>,
    pub(crate) path: PathBuf,
}

impl Shelf {
    pub(crate) fn new(support: &Path, name: &str, engine: Engine) -> Arc<Self> {
        Arc::new(Self {
            folder: support.join("history").join(name),
            engine,
            claims: Mutex::default(),
        })
    }

    /// `identity` is the file's content, or whatever decides that.
    pub(crate) fn claim(self: &Arc<Self>, identity: &[u8], extension: &str) -> Claim {
        let name = hex::encode(&Sha256::digest(identity)[..16]);
        let path = self.folder.join(name).with_extension(extension);
        *self.claims().entry(path.clone()).or_default() += 1;
        Claim { shelf: self.clone(), path }
    }

    /// Offers `remove` those of these files that are on this shelf and unclaimed. To be called by
    /// the database's writer, so that no record can take one up meanwhile.
    pub(crate) fn sweep<'a>(
        &self,
        files: impl IntoIterator<Item = &'a PathBuf>,
        remove: impl Fn(&Path),
    ) {
        for file in files.into_iter().filter(|file| file.starts_with(&self.folder)) {
            let claims = self.claims();
            if !claims.contains_key(file) {
                remove(file);
            }
        }
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> + use<> {
        fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|it| it.path())
    }

    fn claims(&self) -> MutexGuard<'_, HashMap<PathBuf, usize>> {
        lock(&self.claims)
    }
}

impl Claim {
    /// Writes the file, or one that goes with it.
    pub(crate) fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        files::create_private_folder(&self.shelf.folder)?;
        files::write_whole(path, bytes, ReadableBy::Owner)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let mut claims = self.shelf.claims();
        match claims.get_mut(&self.path) {
            Some(count @ 2..) => *count -= 1,
            _ => {
                claims.remove(&self.path);
                // Its notification may have been overtaken, or its record already be gone.
                self.shelf.engine.release(self.path.clone());
            }
        }
    }
}
