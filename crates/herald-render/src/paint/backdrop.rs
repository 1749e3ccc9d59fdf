//! The empty card with its border and shadow.
//!
//! Blurring a shadow costs more than all the rest of a banner. Between its corners every row of a
//! card is the same, so one short card is drawn once and stretched to each height.

use std::num::NonZeroUsize;

use lru::LruCache;
use vello_cpu::RenderContext;
use vello_cpu::kurbo::{Rect, Size, Stroke, Vec2};

use super::{Ground, Image, draw_over, fill, margin, outline};
use crate::palette::{self, Color, Palette};
use crate::{Look, Theme};

/// How far the shadow extends from the card, in points.
pub(super) const SHADOW_REACH: f64 = 16.0;
// In points.
const CORNER_RADIUS: f64 = 14.0;
/// How far each card of a stack shows beneath the one above, and how much narrower it is.
const EDGE_DROP: f64 = 6.0;
const EDGE_INSET: f64 = 9.0;

const CAPACITY: NonZeroUsize = NonZeroUsize::new(12).unwrap();

pub(super) struct Backdrops(LruCache<Key, Image>);

#[derive(PartialEq, Eq, Hash)]
struct Key {
    width: u32,
    height: u32,
    ground: Ground,
    margin: u32,
    scale_bits: u32,
    theme: Theme,
}

impl Ground {
    /// The pixels that it adds beneath the card.
    pub(crate) fn depth(self, look: &Look) -> f64 {
        f64::from(self.edges()) * (EDGE_DROP * look.pixels_per_point()).round()
    }

    fn edges(self) -> u8 {
        if self == Self::Stack { 2 } else { 0 }
    }

    pub(super) fn radius(self, card: Size, look: &Look) -> f64 {
        match self {
            Self::Capsule => card.height / 2.0,
            Self::Card | Self::Stack => (CORNER_RADIUS * look.pixels_per_point()).round(),
        }
    }
}

impl Backdrops {
    pub(super) fn new() -> Self {
        Self(LruCache::new(CAPACITY))
    }

    pub(super) fn paint(&mut self, card: Size, ground: Ground, look: &Look) -> Image {
        let margin = margin(look);
        let curved = 2.0 * (ground.radius(card, look) + margin) + ground.depth(look);
        let short = Size::new(card.width, card.height.min(curved + 1.0));
        let key = Key {
            width: short.width as u32,
            height: short.height as u32,
            ground,
            margin: margin as u32,
            scale_bits: look.scale.to_bits(),
            theme: look.theme,
        };
        let backdrop = self.0.get_or_insert(key, || draw(short, ground, look));
        stretch(backdrop, (card.height - short.height) as u32)
    }
}

fn draw(size: Size, ground: Ground, look: &Look) -> Image {
    let (margin, scale) = (margin(look), look.pixels_per_point());
    let (palette, radius) = (Palette::new(look.theme, None), ground.radius(size, look));
    let top = Rect::from_origin_size((margin, margin), size);
    let height = top.y1 + ground.depth(look) + margin;
    let mut image = Image::transparent((top.x1 + margin) as u32, height as u32);
    draw_over(&mut image, |canvas| {
        for level in (0..=ground.edges()).rev() {
            let [inset, drop] =
                [EDGE_INSET, EDGE_DROP].map(|step| f64::from(level) * (step * scale).round());
            let card = top.inflate(-inset, 0.0) + Vec2::new(0.0, drop);
            if look.translucent {
                // The cards of a stack share one card's worth of shadow.
                let share = if ground == Ground::Stack { 0.7 } else { 1.0 };
                cast_shadow(canvas, card, radius, share, look);
            }
            canvas.set_paint(palette::mix(palette.card, 0.0, 0.04 * f32::from(level)));
            fill(canvas, card, radius);
            // With no shadow, the border alone parts the card from a window of the same colour.
            let opacity = if look.translucent { 0.12 } else { 0.22 };
            canvas.set_paint(palette.primary.with_alpha(opacity));
            outline(canvas, card, radius, Stroke::new((scale / 2.0).round().max(1.0)));
        }
    });
    image
}

fn cast_shadow(canvas: &mut RenderContext, card: Rect, radius: f64, share: f32, look: &Look) {
    let scale = look.pixels_per_point();
    let strength = share * if look.theme == Theme::Dark { 1.8 } else { 1.0 };
    // A wide soft shadow lifts the card, and a tight one defines its edge.
    for (drop, blur, opacity) in [(3.0, 5.5, 0.17), (0.5, 1.0, 0.10)] {
        let shadow = card + Vec2::new(0.0, drop * scale);
        canvas.set_paint(Color::BLACK.with_alpha(opacity * strength));
        canvas.fill_blurred_rounded_rect(&shadow, radius as f32, (blur * scale) as f32);
    }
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
