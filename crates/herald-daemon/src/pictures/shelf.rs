//! The folder of pictures, from which each goes once nothing uses it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use sha2::{Digest, Sha256};

use crate::engine::Engine;
use crate::folder::{self, ReadableBy};
use crate::store::Database;

/// Files are named by their content, so a picture sent a thousand times is decoded and kept once.
pub(super) struct Shelf {
    folder: PathBuf,
    engine: Engine,
    claims: Mutex<HashMap<PathBuf, usize>>,
}

/// Keeps a picture from being deleted while it is on its way into a record.
pub(super) struct Claim {
    shelf: Arc<Shelf>,
    pub(super) original: PathBuf,
}

impl Shelf {
    pub(super) fn new(support: &Path, engine: Engine) -> Self {
        Self { folder: support.join("history").join("images"), engine, claims: Mutex::default() }
    }

    pub(super) fn claim(self: &Arc<Self>, bytes: &[u8], extension: &str) -> Claim {
        let name = hex::encode(&Sha256::digest(bytes)[..16]);
        let original = self.folder.join(name).with_extension(extension);
        *self.claims().entry(original.clone()).or_default() += 1;
        Claim { shelf: self.clone(), original }
    }

    /// To be called by the database's writer, so that no record can take one up meanwhile.
    pub(super) fn sweep(&self, originals: impl IntoIterator<Item = PathBuf>, database: &Database) {
        for original in originals {
            let claims = self.claims();
            if !claims.contains_key(&original) && database.uses_picture(&original) == Ok(false) {
                _ = fs::remove_file(&original);
                _ = fs::remove_file(reduced(&original));
            }
        }
    }

    /// Deletes whatever a crash left behind.
    pub(super) fn keep_only(&self, originals: HashSet<PathBuf>) {
        let in_use: HashSet<_> = originals.into_iter().flat_map(|it| [reduced(&it), it]).collect();
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|it| it.path());
        files.filter(|file| !in_use.contains(file)).for_each(|file| _ = fs::remove_file(file));
    }

    fn claims(&self) -> MutexGuard<'_, HashMap<PathBuf, usize>> {
        self.claims.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Claim {
    pub(super) fn fill(&self, original: &[u8], smaller: Option<&[u8]>) -> io::Result<()> {
        folder::create_private_folder(&self.shelf.folder)?;
        // The original goes last: that it exists says that the work is done.
        if let Some(png) = smaller {
            folder::write_whole(&reduced(&self.original), png, ReadableBy::Owner)?;
        }
        folder::write_whole(&self.original, original, ReadableBy::Owner)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let mut claims = self.shelf.claims();
        match claims.get_mut(&self.original) {
            Some(count @ 2..) => *count -= 1,
            _ => {
                claims.remove(&self.original);
                // Its notification may have been overtaken, or its record already be gone.
                self.shelf.engine.release(self.original.clone());
            }
        }
    }
}

/// Where a smaller copy goes.
pub(super) fn reduced(original: &Path) -> PathBuf {
    original.with_extension("small.png")
}
