//! Finished pixels.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use vello_cpu::color::PremulRgba8;
use vello_cpu::peniko::ImageAlphaType;
use vello_cpu::{PixelMetadata, Pixmap};

/// Rows of premultiplied RGBA, top to bottom.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<u8>,
}

impl Image {
    pub(super) fn transparent(width: u32, height: u32) -> Self {
        Self { width, height, pixels: vec![0; width as usize * height as usize * 4] }
    }

    /// # Panics
    ///
    /// If the image is empty, or `pixels` is not four bytes for each of its pixels.
    pub fn into_png(self) -> Vec<u8> {
        let (width, height, mut png) = (self.width, self.height, Vec::new());
        // Most rows of a banner are much like the one above, so no other filter is worth trying.
        PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Up)
            .write_image(&self.into_straight(), width, height, ExtendedColorType::Rgba8)
            .expect("a well-formed image encodes into memory");
        png
    }

    /// As little-endian ARGB words, which most window systems take.
    pub fn to_argb(&self) -> Vec<u8> {
        self.pixels.as_chunks().0.iter().flat_map(argb).collect()
    }

    /// Like [`Self::to_argb`], into rows that may be longer than its own.
    pub fn write_argb(&self, target: &mut [u8], target_stride: usize) {
        let rows = self.pixels.chunks_exact(self.width as usize * 4);
        for (row, target_row) in rows.zip(target.chunks_exact_mut(target_stride)) {
            for (source, pixel) in row.as_chunks().0.iter().zip(target_row.as_chunks_mut().0) {
                *pixel = argb(source);
            }
        }
    }

    /// Its pixels as files hold them, with the alpha not multiplied in.
    pub(crate) fn into_straight(mut self) -> Vec<u8> {
        for pixel in self.pixels.as_chunks_mut().0.iter_mut().filter(|it| it[3] != u8::MAX) {
            *pixel = unpremultiply(pixel);
        }
        self.pixels
    }

    pub(crate) fn into_pixmap(self) -> Pixmap {
        let metadata = PixelMetadata::new(ImageAlphaType::AlphaPremultiplied, true);
        Pixmap::from_parts(self.pixels, self.width as u16, self.height as u16, metadata)
    }

    pub(super) fn row_mut(&mut self, y: usize) -> &mut [[u8; 4]] {
        let width = self.width as usize;
        &mut self.pixels.as_chunks_mut().0[y * width..][..width]
    }
}

/// Leaves out the pixels, which would bury any message that they appeared in.
impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Image({}x{})", self.width, self.height)
    }
}

/// Swaps red and blue. On a word this is vectorised, and three times as fast as on bytes.
fn argb(pixel: &[u8; 4]) -> [u8; 4] {
    const RED_AND_BLUE: u32 = 0x00ff_00ff;
    let word = u32::from_le_bytes(*pixel);
    ((word & !RED_AND_BLUE) | (word & RED_AND_BLUE).rotate_left(16)).to_le_bytes()
}

fn unpremultiply(pixel: &[u8; 4]) -> [u8; 4] {
    match pixel {
        [.., 0] => *pixel,
        _ => {
            let color = vello_cpu::color::PremulColor::from(PremulRgba8::from_u8_array(*pixel));
            color.un_premultiply().to_rgba8().to_u8_array()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn window_systems_get_blue_first() {
        let image = Image { width: 1, height: 2, pixels: vec![1, 2, 3, 4, 5, 6, 7, 8] };
        assert_eq!(image.to_argb(), [3, 2, 1, 4, 7, 6, 5, 8]);

        let mut padded = [0; 16];
        image.write_argb(&mut padded, 8);
        assert_eq!(padded, [3, 2, 1, 4, 0, 0, 0, 0, 7, 6, 5, 8, 0, 0, 0, 0]);
    }
}
