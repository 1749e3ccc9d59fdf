//! A sender's picture: checked and reduced once on arrival, then fitted to its cell when drawn.

mod cache;
mod film;
mod fitting;

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

pub(crate) use cache::Pictures;
pub(crate) use film::Film;

/// A 48-megapixel photo with an alpha channel takes 186 MiB.
const MAX_DECODED_BYTES: u64 = 200 << 20;
const MAX_SIDE: u32 = 32_768;
/// Enough for the full width of a banner at twice the usual scale.
const QUICK_SIDE: u32 = 960;
const QUICK_FILE_BYTES: usize = 2 << 20;
/// About a 4K screenshot.
const LIGHT_DECODED_BYTES: u64 = 32 << 20;

/// What a picture's first bytes say of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// Of its real format, without the dot.
    pub extension: &'static str,
    /// Whether [`prepare`] will take a while, and a good deal of memory.
    pub is_heavy: bool,
}

/// A picture that is known to decode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prepared {
    /// A small upright PNG to draw instead, when the original is large or stored on its side.
    /// An animation that is small enough to play is left as it is.
    pub reduced: Option<Vec<u8>>,
}

/// Knows a PNG, JPEG, GIF, WebP, TIFF or BMP by its content. `None` if it is anything else, or
/// would take too much memory.
pub fn inspect(bytes: &[u8]) -> Option<Header> {
    let extension = image::guess_format(bytes).ok()?.extensions_str().first()?;
    let is_heavy = decoder(bytes, MAX_DECODED_BYTES)?.total_bytes() > LIGHT_DECODED_BYTES;
    Some(Header { extension, is_heavy })
}

/// `None` if [`inspect`] refuses the picture, or it is damaged.
///
/// A large photo takes a good part of a second, so call this away from the main path.
pub fn prepare(bytes: &[u8]) -> Option<Prepared> {
    let (mut picture, orientation) = decode(bytes, MAX_DECODED_BYTES)?;
    let is_large = picture.width().max(picture.height()) > QUICK_SIDE;
    let is_upright = orientation == Orientation::NoTransforms;
    if (!is_large && is_upright && bytes.len() <= QUICK_FILE_BYTES) || film::is_playable(bytes) {
        return Some(Prepared { reduced: None });
    }
    if is_large {
        picture = picture.thumbnail(QUICK_SIDE, QUICK_SIDE);
    }
    picture.apply_orientation(orientation);
    let mut png = Cursor::new(Vec::new());
    picture.into_rgba8().write_to(&mut png, ImageFormat::Png).ok()?;
    Some(Prepared { reduced: Some(png.into_inner()) })
}

fn decode(bytes: &[u8], max_bytes: u64) -> Option<(DynamicImage, Orientation)> {
    let mut decoder = decoder(bytes, max_bytes)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Some((DynamicImage::from_decoder(decoder).ok()?, orientation))
}

/// Refuses a picture larger than `max_bytes` from its header, before anything is allocated.
fn decoder(bytes: &[u8], max_bytes: u64) -> Option<impl ImageDecoder> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
    limits.max_alloc = Some(max_bytes);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
    reader.limits(limits);
    reader.into_decoder().ok().filter(|decoder| (1..=max_bytes).contains(&decoder.total_bytes()))
}

#[cfg(test)]
mod tests {
    use image::ImageEncoder;
    use image::codecs::jpeg::JpegEncoder;

    use super::*;

    fn encode(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        DynamicImage::new_rgb8(width, height).write_to(&mut file, format).unwrap();
        file.into_inner()
    }

    fn reduced_size(bytes: &[u8]) -> (u32, u32) {
        let reduced = image::load_from_memory(&prepare(bytes).unwrap().reduced.unwrap()).unwrap();
        (reduced.width(), reduced.height())
    }

    #[test]
    fn small_pictures_are_known_by_content_and_left_alone() {
        for extension in ["png", "jpg", "gif", "webp", "tiff", "bmp"] {
            let file = encode(8, 8, ImageFormat::from_extension(extension).unwrap());
            assert_eq!(inspect(&file), Some(Header { extension, is_heavy: false }));
            assert_eq!(prepare(&file), Some(Prepared { reduced: None }));
        }
    }

    #[test]
    fn large_pictures_are_reduced() {
        assert_eq!(reduced_size(&encode(1920, 40, ImageFormat::Png)), (960, 20));
        assert_eq!(reduced_size(&encode(1, 20_000, ImageFormat::Png)), (1, 960));
    }

    #[test]
    fn a_photo_on_its_side_is_turned_upright() {
        let rotate_90 = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
        let mut file = Vec::new();
        let mut encoder = JpegEncoder::new(&mut file);
        encoder.set_exif_metadata(rotate_90.to_vec()).unwrap();
        DynamicImage::new_rgb8(16, 8).write_with_encoder(encoder).unwrap();
        assert_eq!(reduced_size(&file), (8, 16));
    }

    #[test]
    fn unusable_files_are_refused() {
        let png = encode(64, 64, ImageFormat::Png);
        let mut gigabytes = encode(1, 1, ImageFormat::Gif);
        gigabytes[6..10].copy_from_slice(&[0xFF, 0x7F, 0xFF, 0x7F]);
        for file in [&b""[..], b"<svg/>", &png[..png.len() / 2], &gigabytes] {
            assert_eq!(prepare(file), None);
        }
    }
}
