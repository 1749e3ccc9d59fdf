//! Scales a picture to the box that it is drawn in.

use herald_api::template::Fit;
use image::RgbaImage;
use image::imageops::{self, FilterType};
use vello_cpu::Pixmap;

use crate::Image;

/// So that hidden colours do not bleed in when it is scaled.
pub(super) fn premultiplied(mut pixels: RgbaImage) -> RgbaImage {
    for image::Rgba([color @ .., alpha]) in pixels.pixels_mut() {
        *color = color.map(|channel| (u16::from(channel) * u16::from(*alpha) / 255) as u8);
    }
    pixels
}

/// With [`Fit::Fit`] it may be smaller than the box.
pub(super) fn fitted(original: &RgbaImage, (width, height): (u32, u32), fit: Fit) -> Pixmap {
    let scaled = scale(original, width.max(1), height.max(1), fit);
    Image { width: scaled.width(), height: scaled.height(), pixels: scaled.into_raw() }
        .into_pixmap()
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
