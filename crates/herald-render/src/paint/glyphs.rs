//! Glyphs, each rasterised once and then copied wherever it recurs.

use image::{RgbaImage, imageops};
use lru::LruCache;
use vello_cpu::kurbo::{Affine, Diagonal2, Point, Rect};
use vello_cpu::{Glyph, Pixmap, RenderContext, Resources};

use super::Image;
use crate::palette::Color;
use crate::text::GlyphRun;

const MAX_CACHED_BYTES: usize = 2 << 20;
/// Horizontal positions within a pixel. Whole pixels alone would space letters unevenly.
const SUBPIXEL_STEPS: f64 = 4.0;
/// Emoji are large bitmaps, which turn jagged unless they are drawn at this size and averaged.
const EMOJI_SOURCE_SIZE: f32 = 96.0;

pub(super) struct Glyphs {
    sprites: LruCache<Key, Sprite>,
    cached_bytes: usize,
    resources: Resources,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    font: (u64, u32),
    variation: Vec<i16>,
    size_bits: u32,
    slanted: bool,
    emboldened: bool,
    glyph: u32,
    subpixel: u8,
}

struct Sprite {
    /// Premultiplied. White stands for the text's colour, unless the glyph has colours of its own.
    pixels: RgbaImage,
    has_own_colors: bool,
    /// From the glyph's origin to the sprite's top left.
    left: i64,
    top: i64,
}

impl Glyphs {
    pub(super) fn new() -> Self {
        Self { sprites: LruCache::unbounded(), cached_bytes: 0, resources: Resources::new() }
    }

    pub(super) fn paint(&mut self, image: &mut Image, run: &GlyphRun, origin: Point, clip: Rect) {
        let near_clip = clip.inflate(f64::from(run.size) * 2.0, f64::from(run.size) * 2.0);
        let color = run.color.premultiply().to_rgba8().to_u8_array();
        for glyph in &run.glyphs {
            let position = origin + (f64::from(glyph.x), f64::from(glyph.y));
            if !near_clip.contains(position) {
                continue;
            }
            let x = (position.x * SUBPIXEL_STEPS).round() / SUBPIXEL_STEPS;
            let shift = x - x.floor();
            let key = Key {
                font: (run.font.data.id(), run.font.index),
                variation: run.variation.clone(),
                size_bits: run.size.to_bits(),
                slanted: run.synthesis.skew().is_some(),
                emboldened: run.synthesis.embolden(),
                glyph: glyph.id,
                subpixel: (shift * SUBPIXEL_STEPS) as u8,
            };
            let sprite = self.sprites.get_or_insert(key, || {
                let sprite = Sprite::new(&mut self.resources, run, glyph, shift);
                self.cached_bytes += sprite.bytes();
                sprite
            });
            sprite.paint(image, x.floor() as i64, position.y.round() as i64, color, clip);
            self.evict();
        }
    }

    fn evict(&mut self) {
        while self.cached_bytes > MAX_CACHED_BYTES
            && let Some((_, sprite)) = self.sprites.pop_lru()
        {
            self.cached_bytes -= sprite.bytes();
        }
    }
}

impl Sprite {
    fn new(resources: &mut Resources, run: &GlyphRun, glyph: &parley::Glyph, shift: f64) -> Self {
        // Ink may overhang the glyph's advance on every side.
        let overhang = (run.size * 0.75).ceil() as u32;
        let (width, height) = (glyph.advance.ceil() as u32 + 3 * overhang, 3 * overhang);
        let origin = Point::new(f64::from(overhang) + shift, f64::from(2 * overhang));
        let mut rasterize =
            |zoom| rasterize(resources, run, glyph.id, (width, height), origin, zoom);

        let mut pixels = rasterize(1);
        let has_own_colors = pixels.pixels().any(|pixel| pixel.0 != [pixel[3]; 4]);
        if has_own_colors && run.size < EMOJI_SOURCE_SIZE {
            let large = rasterize((EMOJI_SOURCE_SIZE / run.size).ceil() as u32);
            pixels = imageops::thumbnail(&large, width, height);
        }
        let (x, y, width, height) = inked_area(&pixels);
        Self {
            pixels: imageops::crop_imm(&pixels, x, y, width, height).to_image(),
            has_own_colors,
            left: i64::from(x) - i64::from(overhang),
            top: i64::from(y) - i64::from(2 * overhang),
        }
    }

    fn bytes(&self) -> usize {
        self.pixels.len() + size_of::<(Key, Self)>()
    }

    /// `clip` must lie within the image.
    fn paint(&self, image: &mut Image, x: i64, y: i64, color: [u8; 4], clip: Rect) {
        let (left, top) = (x + self.left, y + self.top);
        let (width, height) = (i64::from(self.pixels.width()), i64::from(self.pixels.height()));
        let columns = left.max(clip.x0 as i64)..(left + width).min(clip.x1 as i64);
        for y in top.max(clip.y0 as i64)..(top + height).min(clip.y1 as i64) {
            let row = image.row_mut(y as usize);
            for x in columns.clone() {
                let ink = self.pixels.get_pixel((x - left) as u32, (y - top) as u32).0;
                let ink = if self.has_own_colors { ink } else { color.map(|c| times(c, ink[3])) };
                for (channel, over) in row[x as usize].iter_mut().zip(ink) {
                    *channel = over.saturating_add(times(*channel, u8::MAX - ink[3]));
                }
            }
        }
    }
}

/// Draws one glyph in white, `zoom` times larger than the run asks for.
fn rasterize(
    resources: &mut Resources,
    run: &GlyphRun,
    id: u32,
    (width, height): (u32, u32),
    origin: Point,
    zoom: u32,
) -> RgbaImage {
    let [width, height] = [width, height].map(|side| u16::try_from(side * zoom).unwrap_or(1));
    let mut canvas = RenderContext::new(width, height);
    canvas.set_paint(Color::WHITE);
    let slant = f64::from(run.synthesis.skew().unwrap_or(0.0)).to_radians().tan();
    let weight = if run.synthesis.embolden() { f64::from(run.size) / 64.0 } else { 0.0 };
    let zoom = zoom as f32;
    let glyph = Glyph { id, x: origin.x as f32 * zoom, y: origin.y as f32 * zoom };
    // A glyph that its font cannot draw is left blank.
    let _ = canvas
        .glyph_run(resources, &run.font)
        .font_size(run.size * zoom)
        .normalized_coords(&run.variation)
        .glyph_transform(Affine::skew(-slant, 0.0))
        .font_embolden(glifo::FontEmbolden::new(Diagonal2::new(weight, weight)))
        .hint(true)
        .fill_glyphs([glyph].into_iter());
    canvas.flush();
    let mut pixmap = Pixmap::new(width, height);
    canvas.render(&mut pixmap, resources);
    let pixels = pixmap.data_as_u8_slice().to_vec();
    RgbaImage::from_raw(width.into(), height.into(), pixels).unwrap_or_default()
}

/// The left, top, width and height of the pixels that are not transparent.
fn inked_area(pixels: &RgbaImage) -> (u32, u32, u32, u32) {
    let inked = pixels.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 0);
    let bounds = inked.map(|(x, y, _)| (x, y, x + 1, y + 1)).reduce(|all, one| {
        (all.0.min(one.0), all.1.min(one.1), all.2.max(one.2), all.3.max(one.3))
    });
    let (left, top, right, bottom) = bounds.unwrap_or_default();
    (left, top, right - left, bottom - top)
}

/// Multiplies two fractions of 255.
fn times(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}
