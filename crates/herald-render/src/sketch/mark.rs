//! What a sketch is made of.

use std::sync::Arc;

use vello_cpu::kurbo::Rect;
use vello_cpu::peniko::{ImageQuality, ImageSampler};
use vello_cpu::{ImageSource, PaintType, Pixmap};

use crate::motion::Cue;
use crate::palette::Color;
use crate::symbol::Emblem;
use crate::target::Target;
use crate::text::GlyphRun;

/// Unlike an infinite rectangle, this one can be moved and intersected safely.
const UNCLIPPED: Rect = Rect::new(-1e9, -1e9, 1e9, 1e9);

#[derive(Clone)]
pub(crate) struct Mark {
    pub(crate) frame: Rect,
    pub(crate) clip: Rect,
    pub(crate) ink: Ink,
    /// How it moves, if it does.
    pub(crate) cue: Option<Box<Cue>>,
}

impl Mark {
    pub(crate) fn new(frame: Rect, ink: Ink) -> Self {
        Self { frame, clip: UNCLIPPED, ink, cue: None }
    }
}

#[derive(Clone)]
pub(crate) enum Ink {
    /// A rounded rectangle. Gradients and pictures are relative to its top left.
    Fill { radius: f64, paint: PaintType },
    /// A line just inside a rounded rectangle.
    Outline { radius: f64, width: f64, color: Color, is_dashed: bool },
    /// An icon that fills the frame.
    Emblem(Emblem),
    /// Glyphs relative to the frame's origin. They are painted over every shape.
    Glyphs(GlyphRun),
}

/// An area that reacts to the pointer.
#[derive(Clone)]
pub(crate) struct Region {
    pub(crate) target: Target,
    pub(crate) label: String,
    pub(crate) frame: Rect,
    pub(crate) radius: f64,
    pub(crate) tint: Color,
}

impl Region {
    /// One that has no label, and does not change under the pointer.
    pub(crate) fn unmarked(target: Target, frame: Rect) -> Self {
        Self { target, label: String::new(), frame, radius: 0.0, tint: Color::TRANSPARENT }
    }
}

pub(crate) fn picture_paint(pixels: Arc<Pixmap>) -> PaintType {
    let sampler = ImageSampler::new().with_quality(ImageQuality::Low);
    vello_cpu::Image { image: ImageSource::Pixmap(pixels), sampler }.into()
}
