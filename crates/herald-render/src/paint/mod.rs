//! From a sketch to pixels: the backdrop, then every shape, then every glyph.

mod backdrop;
mod emblems;
mod glyphs;
mod image;

use vello_cpu::kurbo::{Affine, Cap, Rect, Shape, Stroke, Vec2};
use vello_cpu::{PixmapMut, RasterizerSettings, RenderContext, Resources, TargetInit};

use self::backdrop::Backdrops;
use self::glyphs::Glyphs;
pub use self::image::Image;
use crate::sketch::{Ink, Mark, Sketch, to_frame};
use crate::{Drawing, Look};

/// How far, in pixels, a drawn curve may stray from the true one.
const CURVE_TOLERANCE: f64 = 0.05;
/// How far a rounded corner cuts into its rectangle, as a share of its radius.
const CORNER_DEPTH: f64 = 1.0 - std::f64::consts::FRAC_1_SQRT_2;

/// What a sketch is painted on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Ground {
    Card,
    /// A card with the edges of two more showing beneath it.
    Stack,
    Capsule,
}

pub(crate) struct Painter {
    backdrops: Backdrops,
    glyphs: Glyphs,
}

impl Painter {
    pub(crate) fn new() -> Self {
        Self { backdrops: Backdrops::new(), glyphs: Glyphs::new() }
    }

    /// Paints `sketch`, then `overlay`, on their ground.
    pub(crate) fn paint(
        &mut self,
        sketch: &Sketch,
        overlay: &[Mark],
        ground: Ground,
        look: &Look,
    ) -> Drawing {
        let margin = margin(look);
        let offset = Vec2::new(margin, margin);
        let mut image = self.backdrops.paint(sketch.size, ground, look);
        let radius = ground.radius(sketch.size, look);
        self.paint_over(&mut image, sketch, overlay, offset, radius);
        if !sketch.floating.is_empty() {
            let bare = Sketch::new(sketch.size.width, sketch.size.height);
            self.paint_over(&mut image, &bare, &sketch.floating, offset, radius);
        }
        let card = to_frame(sketch.bounds().inset((0.0, 0.0, 0.0, ground.depth(look))) + offset);
        Drawing { image, card, controls: sketch.controls(offset), rows: Vec::new() }
    }

    /// Paints a sketch that is its own ground.
    pub(crate) fn paint_flat(&mut self, sketch: &Sketch) -> Image {
        let mut image = Image::transparent(sketch.size.width as u32, sketch.size.height as u32);
        self.paint_over(&mut image, sketch, &[], Vec2::ZERO, 0.0);
        image
    }

    fn paint_over(
        &mut self,
        image: &mut Image,
        sketch: &Sketch,
        overlay: &[Mark],
        offset: Vec2,
        radius: f64,
    ) {
        let marks = || sketch.marks.iter().chain(overlay);
        // Only a template with little padding reaches the corners, and clipping is not free.
        let clear = sketch.bounds().inset(-(radius * CORNER_DEPTH).floor());
        let is_clipped =
            marks().any(|mark| mark.frame.area() > 0.0 && !clear.contains_rect(mark.frame));
        draw_over(image, |canvas| {
            if is_clipped {
                let card = (sketch.bounds() + offset).to_rounded_rect(radius);
                canvas.push_clip_path(&card.to_path(CURVE_TOLERANCE));
            }
            marks().for_each(|mark| draw_shape(canvas, mark, offset));
            if is_clipped {
                canvas.pop_clip();
            }
        });
        for mark in marks() {
            if let Ink::Glyphs(run) = &mark.ink {
                let clip = mark.clip.intersect(sketch.bounds()) + offset;
                self.glyphs.paint(image, run, mark.frame.origin() + offset, clip);
            }
        }
    }
}

/// The room around a card for its shadow, in pixels.
pub(crate) fn margin(look: &Look) -> f64 {
    if look.translucent { (backdrop::SHADOW_REACH * look.pixels_per_point()).round() } else { 0.0 }
}

fn draw_over(image: &mut Image, draw: impl FnOnce(&mut RenderContext)) {
    let (width, height) = (image.width as u16, image.height as u16);
    let mut canvas = RenderContext::new(width, height);
    draw(&mut canvas);
    canvas.flush();
    if let Some(target) = PixmapMut::new(width, height, &mut image.pixels) {
        let settings =
            RasterizerSettings { target_init: TargetInit::SrcOver, ..Default::default() };
        canvas.render_with(target, &mut Resources::new(), settings);
    }
}

fn draw_shape(canvas: &mut RenderContext, mark: &Mark, offset: Vec2) {
    let visible = mark.clip.intersect(mark.frame);
    if visible.is_zero_area() {
        return;
    }
    let origin = mark.frame.origin().to_vec2();
    canvas.set_transform(Affine::translate(origin + offset));
    let is_clipped = visible != mark.frame;
    if is_clipped {
        canvas.push_clip_rect(&(visible - origin));
    }
    let bounds = mark.frame.size().to_rect();
    match &mark.ink {
        Ink::Fill { radius, paint } => {
            canvas.set_paint(paint.clone());
            fill(canvas, bounds, *radius);
        }
        Ink::Outline { radius, width, color, is_dashed } => {
            canvas.set_paint(*color);
            let dashes = is_dashed.then_some([4.0 * width, 3.0 * width]).into_iter().flatten();
            let stroke = Stroke::new(*width).with_caps(Cap::Butt).with_dashes(0.0, dashes);
            outline(canvas, bounds, *radius, stroke);
        }
        Ink::Emblem(emblem) => emblems::paint(canvas, emblem, bounds),
        Ink::Glyphs(_) => {}
    }
    if is_clipped {
        canvas.pop_clip();
    }
}

fn fill(canvas: &mut RenderContext, frame: Rect, radius: f64) {
    canvas.fill_path(&frame.to_rounded_rect(radius).to_path(CURVE_TOLERANCE));
}

fn outline(canvas: &mut RenderContext, frame: Rect, radius: f64, stroke: Stroke) {
    let width = stroke.width;
    let middle = frame.inset(-width / 2.0).to_rounded_rect((radius - width / 2.0).max(0.0));
    canvas.set_stroke(stroke);
    canvas.stroke_path(&middle.to_path(CURVE_TOLERANCE));
}
