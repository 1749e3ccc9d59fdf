//! The empty card with its border and shadow.
//!
//! Blurring a shadow costs more than all the rest of a banner. Between its corners every row of a
//! card is the same, so one short card is drawn once and stretched to each height.

use std::num::NonZeroUsize;

use lru::LruCache;
use vello_cpu::kurbo::{Rect, Size, Vec2};

use super::{Image, draw_over, fill, margin, outline};
use crate::palette::{Color, Palette};
use crate::{Look, Theme};

/// How far the shadow extends from the card, in points.
pub(super) const SHADOW_REACH: f64 = 16.0;

const CAPACITY: NonZeroUsize = NonZeroUsize::new(6).unwrap();

pub(super) struct Backdrops(LruCache<Key, Image>);

#[derive(PartialEq, Eq, Hash)]
struct Key {
    width: u32,
    height: u32,
    radius: u32,
    margin: u32,
    scale_bits: u32,
    theme: Theme,
}

impl Backdrops {
    pub(super) fn new() -> Self {
        Self(LruCache::new(CAPACITY))
    }

    pub(super) fn paint(&mut self, card: Size, radius: f64, look: &Look) -> Image {
        let margin = margin(look);
        let short = Size::new(card.width, card.height.min(2.0 * (radius + margin) + 1.0));
        let key = Key {
            width: short.width as u32,
            height: short.height as u32,
            radius: radius as u32,
            margin: margin as u32,
            scale_bits: look.scale.to_bits(),
            theme: look.theme,
        };
        let backdrop = self.0.get_or_insert(key, || draw(short, radius, look));
        stretch(backdrop, (card.height - short.height) as u32)
    }
}

fn draw(size: Size, radius: f64, look: &Look) -> Image {
    let (margin, scale) = (margin(look), look.pixels_per_point());
    let palette = Palette::new(look.theme, None);
    let card = Rect::from_origin_size((margin, margin), size);
    let mut image = Image::transparent((card.x1 + margin) as u32, (card.y1 + margin) as u32);
    draw_over(&mut image, |canvas| {
        if look.translucent {
            let depth = if look.theme == Theme::Dark { 1.8 } else { 1.0 };
            // A wide soft shadow lifts the card, and a tight one defines its edge.
            for (drop, blur, opacity) in [(3.0, 5.5, 0.17), (0.5, 1.0, 0.10)] {
                let shadow = card + Vec2::new(0.0, drop * scale);
                canvas.set_paint(Color::BLACK.with_alpha(opacity * depth));
                canvas.fill_blurred_rounded_rect(&shadow, radius as f32, (blur * scale) as f32);
            }
        }
        canvas.set_paint(palette.card);
        fill(canvas, card, radius);
        // With no shadow, the border alone parts the card from a window of the same colour.
        canvas.set_paint(palette.primary.with_alpha(if look.translucent { 0.12 } else { 0.22 }));
        outline(canvas, card, radius, (scale / 2.0).round().max(1.0));
    });
    image
}

/// Repeats the middle row `extra_rows` more times.
fn stretch(image: &Image, extra_rows: u32) -> Image {
    let stride = image.width as usize * 4;
    let (top, bottom) = image.pixels.split_at(image.height as usize / 2 * stride);
    let mut pixels = Vec::with_capacity(image.pixels.len() + extra_rows as usize * stride);
    pixels.extend_from_slice(top);
    for _ in 0..extra_rows {
        pixels.extend_from_slice(&bottom[..stride]);
    }
    pixels.extend_from_slice(bottom);
    Image { width: image.width, height: image.height + extra_rows, pixels }
}
