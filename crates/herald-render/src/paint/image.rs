//! Finished pixels.

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use vello_cpu::color::PremulRgba8;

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
    pub fn to_png(&self) -> Vec<u8> {
        let straight: Vec<u8> = self.pixels.as_chunks().0.iter().flat_map(unpremultiply).collect();
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(&straight, self.width, self.height, ExtendedColorType::Rgba8)
            .expect("a well-formed image encodes into memory");
        png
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

fn unpremultiply(pixel: &[u8; 4]) -> [u8; 4] {
    match pixel {
        [.., 0 | u8::MAX] => *pixel,
        _ => {
            let color = vello_cpu::color::PremulColor::from(PremulRgba8::from_u8_array(*pixel));
            color.un_premultiply().to_rgba8().to_u8_array()
        }
    }
}
