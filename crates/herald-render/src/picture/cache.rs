//! Pictures at the size they are drawn. Decoded originals are large, and are not kept.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use herald_api::template::Fit;
use image::RgbaImage;
use image::imageops::{self, FilterType};
use lru::LruCache;
use vello_cpu::peniko::ImageAlphaType;
use vello_cpu::{PixelMetadata, Pixmap};

/// Files were prepared on arrival, so anything larger would only stall the screen.
const MAX_BYTES: u64 = 16 << 20;
const KNOWN_FILES: NonZeroUsize = NonZeroUsize::new(64).unwrap();

pub(crate) struct Pictures {
    /// Each file's width and height, or `None` if it does not decode.
    sizes: LruCache<Source, Option<(u32, u32)>>,
    fitted: LruCache<(Source, u32, u32, Fit), Option<Arc<Pixmap>>>,
    /// Spares a second decode between opening a picture and fitting it.
    just_opened: Option<(Source, RgbaImage)>,
}

/// A file that decoded when it was opened.
pub(crate) struct Picture {
    source: Source,
    /// Width over height.
    pub(crate) aspect_ratio: f64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Source {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
}

impl Pictures {
    pub(crate) fn new(capacity: NonZeroUsize) -> Self {
        let (sizes, fitted) = (LruCache::new(KNOWN_FILES), LruCache::new(capacity));
        Self { sizes, fitted, just_opened: None }
    }

    pub(crate) fn open(&mut self, path: &Path) -> Option<Picture> {
        let file =
            fs::metadata(path).ok().filter(|file| file.is_file() && file.len() <= MAX_BYTES)?;
        let source =
            Source { path: path.into(), length: file.len(), modified: file.modified().ok() };
        let size = self.sizes.get_or_insert_ref(&source, || {
            let (_, pixels) = self.just_opened.insert((source.clone(), source.decode()?));
            Some(pixels.dimensions())
        });
        let (width, height) = (*size)?;
        Some(Picture { source, aspect_ratio: f64::from(width) / f64::from(height) })
    }

    /// The picture scaled for a box. With [`Fit::Fit`] it may be smaller than the box.
    pub(crate) fn fit(
        &mut self,
        Picture { source, .. }: &Picture,
        (width, height): (u32, u32),
        fit: Fit,
    ) -> Option<Arc<Pixmap>> {
        let just_opened = self.just_opened.take().filter(|(opened, _)| opened == source);
        let fitted = self.fitted.get_or_insert((source.clone(), width, height, fit), || {
            let original = just_opened.map(|(_, pixels)| pixels).or_else(|| source.decode())?;
            let scaled = scale(&original, width.max(1), height.max(1), fit);
            let (width, height) = (scaled.width() as u16, scaled.height() as u16);
            let metadata = PixelMetadata::new(ImageAlphaType::AlphaPremultiplied, true);
            Some(Arc::new(Pixmap::from_parts(scaled.into_raw(), width, height, metadata)))
        });
        fitted.clone()
    }
}

impl Source {
    /// Premultiplied, so that hidden colours do not bleed in when it is scaled.
    fn decode(&self) -> Option<RgbaImage> {
        let (picture, _) = super::decode(&fs::read(&self.path).ok()?, MAX_BYTES)?;
        let mut pixels = picture.into_rgba8();
        for image::Rgba([color @ .., alpha]) in pixels.pixels_mut() {
            *color = color.map(|channel| (u16::from(channel) * u16::from(*alpha) / 255) as u8);
        }
        Some(pixels)
    }
}

fn scale(original: &RgbaImage, width: u32, height: u32, fit: Fit) -> RgbaImage {
    let whole = original.dimensions();
    let (part, size) = match fit {
        Fit::Cover => (largest_within(whole, (width, height)), (width, height)),
        Fit::Fit => (whole, largest_within((width, height), whole)),
        Fit::Fill => (whole, (width, height)),
    };
    let (left, top) = ((whole.0 - part.0) / 2, (whole.1 - part.1) / 2);
    let part = imageops::crop_imm(original, left, top, part.0, part.1);
    imageops::resize(&*part, size.0, size.1, FilterType::Triangle)
}

/// The largest size with the proportions of `shape` that fits in `bounds`.
fn largest_within(bounds: (u32, u32), shape: (u32, u32)) -> (u32, u32) {
    let factor = |bound: u32, side: u32| f64::from(bound) / f64::from(side);
    let factor = factor(bounds.0, shape.0).min(factor(bounds.1, shape.1));
    let scaled = |side: u32| ((f64::from(side) * factor).round() as u32).max(1);
    (scaled(shape.0), scaled(shape.1))
}
