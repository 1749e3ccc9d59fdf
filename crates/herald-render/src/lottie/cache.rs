//! Animations that have been read, and their pictures at rest.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lru::LruCache;
use vello_cpu::Pixmap;

use super::{Lottie, MOST_BYTES, unsupported};

const CAPACITY: NonZeroUsize = NonZeroUsize::new(12).unwrap();

/// An animation's digest, its size, and whether it loops.
type Still = (u64, (u16, u16), bool);

pub(crate) struct Lotties {
    /// A file's name changes with its content.
    read: LruCache<PathBuf, Result<Arc<Lottie>, String>>,
    stills: LruCache<Still, Option<Arc<Pixmap>>>,
}

impl Lotties {
    pub(crate) fn new() -> Self {
        Self { read: LruCache::new(CAPACITY), stills: LruCache::new(CAPACITY) }
    }

    pub(crate) fn open(&mut self, path: &Path) -> Result<Arc<Lottie>, String> {
        if let Some(known) = self.read.get(path) {
            return known.clone();
        }
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| format!("it cannot be read: {error}"))?;
        self.read.get_or_insert(path.to_owned(), || Lottie::read(&bytes).map(Arc::new)).clone()
    }

    /// Where it ends or, since a loop often starts and ends on nothing, its middle.
    pub(crate) fn still(
        &mut self,
        lottie: &Lottie,
        size: (u16, u16),
        loops: bool,
    ) -> Result<Arc<Pixmap>, String> {
        let draw = || lottie.frame(if loops { 0.5 } else { 1.0 }, size).map(Arc::new);
        self.stills
            .get_or_insert((lottie.digest, size, loops), draw)
            .clone()
            .ok_or_else(unsupported)
    }
}
