//! Pictures at the size they are drawn. Decoded originals are large, and are not kept.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use herald_api::template::Fit;
use image::RgbaImage;
use lru::LruCache;
use vello_cpu::Pixmap;

use super::film;
use super::fitting::{fitted, premultiplied};

/// Files were prepared on arrival, so anything larger would only stall the screen.
const MAX_BYTES: u64 = 16 << 20;
const KNOWN_FILES: NonZeroUsize = NonZeroUsize::new(64).unwrap();

pub(crate) struct Pictures {
    /// `None` for a file that does not decode.
    known: LruCache<Source, Option<Picture>>,
    fitted: LruCache<(Source, u32, u32, Fit), Option<Arc<Pixmap>>>,
    /// Spares a second decode between opening a picture and fitting it.
    just_opened: Option<(Source, RgbaImage)>,
}

/// A file that decoded when it was opened.
#[derive(Clone)]
pub(crate) struct Picture {
    source: Source,
    /// Width over height.
    pub(crate) aspect_ratio: f64,
    /// Whether it has more frames than the first, which is the one that is fitted.
    pub(crate) is_animated: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Source {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
}

impl Pictures {
    pub(crate) fn new(capacity: NonZeroUsize) -> Self {
        let (known, fitted) = (LruCache::new(KNOWN_FILES), LruCache::new(capacity));
        Self { known, fitted, just_opened: None }
    }

    pub(crate) fn open(&mut self, path: &Path) -> Option<Picture> {
        let file =
            fs::metadata(path).ok().filter(|file| file.is_file() && file.len() <= MAX_BYTES)?;
        let source =
            Source { path: path.into(), length: file.len(), modified: file.modified().ok() };
        let picture = self.known.get_or_insert_ref(&source, || {
            let bytes = fs::read(path).ok()?;
            let (_, pixels) = self.just_opened.insert((source.clone(), decode(&bytes)?));
            let aspect_ratio = f64::from(pixels.width()) / f64::from(pixels.height());
            Some(Picture {
                source: source.clone(),
                aspect_ratio,
                is_animated: film::is_playable(&bytes),
            })
        });
        picture.clone()
    }

    /// The picture scaled for a box. With [`Fit::Fit`] it may be smaller than the box.
    pub(crate) fn fit(
        &mut self,
        Picture { source, .. }: &Picture,
        (width, height): (u32, u32),
        fit: Fit,
    ) -> Option<Arc<Pixmap>> {
        let just_opened = self.just_opened.take().filter(|(opened, _)| opened == source);
        let pixels = self.fitted.get_or_insert((source.clone(), width, height, fit), || {
            let original = just_opened.map(|(_, pixels)| pixels).or_else(|| source.decode())?;
            Some(Arc::new(fitted(&original, (width, height), fit)))
        });
        pixels.clone()
    }
}

impl Source {
    fn decode(&self) -> Option<RgbaImage> {
        decode(&fs::read(&self.path).ok()?)
    }
}

fn decode(bytes: &[u8]) -> Option<RgbaImage> {
    Some(premultiplied(super::decode(bytes, MAX_BYTES)?.0.into_rgba8()))
}
