//! The tools that every part of a layout needs: lengths, colours, text and icons.

use lucide_icons::Icon;
use vello_cpu::kurbo::Rect;

use crate::Look;
use crate::palette::{Color, Palette};
use crate::sketch::{Ink, Mark, Sketch};
use crate::text::{self, Flow, Font, Typesetter};

pub(crate) struct Pen<'a> {
    pub(crate) typesetter: &'a mut Typesetter,
    pub(crate) palette: Palette,
    /// Pixels per point.
    pub(crate) scale: f64,
}

impl<'a> Pen<'a> {
    pub(crate) fn new(typesetter: &'a mut Typesetter, palette: Palette, look: &Look) -> Self {
        Self { typesetter, palette, scale: look.pixels_per_point() }
    }

    /// A length in whole pixels, which is what keeps edges sharp at fractional scales.
    pub(crate) fn px(&self, points: impl Into<f64>) -> f64 {
        (points.into() * self.scale).round()
    }

    /// The width of a fine line: a point, rounded down to whole pixels.
    pub(crate) fn hairline(&self) -> f64 {
        self.scale.floor().max(1.0)
    }

    pub(crate) fn text(&mut self, source: &str, font: &Font, flow: &Flow) -> Sketch {
        text::set_block(self, source, font, flow)
    }

    /// Plain text on one line, as wide as it needs up to `max_width`.
    pub(crate) fn label(&mut self, source: &str, font: &Font, max_width: f64) -> Sketch {
        self.text(source, font, &Flow::line(max_width))
    }

    /// An icon centred in a square of `side` pixels, about `points` in size.
    pub(crate) fn icon(&mut self, icon: Icon, points: f64, side: f64, color: Color) -> Sketch {
        // An even margin keeps the icon exactly centred.
        let inset = ((side - points * self.scale) / 2.0).round().max(0.0);
        let size = (side - 2.0 * inset).max(1.0);
        let run = self.typesetter.icon(icon, size, color);
        let mut sketch = Sketch::new(side, side);
        let baseline = Rect::new(inset, inset + size, inset + size, inset + size);
        sketch.marks.extend(run.map(|run| Mark::new(baseline, Ink::Glyphs(run))));
        sketch
    }
}
