//! The tools that every part of a layout needs: lengths, colours, text and icons.

use herald_api::template::FilledLine;
use vello_cpu::kurbo::Rect;

use crate::Look;
use crate::motion::Act;
use crate::palette::{Color, Palette};
use crate::sketch::{Ink, Mark, Sketch};
use crate::symbol::{Figures, Icon};
use crate::text::{self, Flow, Font, Typesetter};

pub(crate) struct Pen<'a> {
    pub(crate) typesetter: &'a mut Typesetter,
    pub(crate) figures: &'a mut Figures,
    pub(crate) palette: Palette,
    /// Pixels per point.
    pub(crate) scale: f64,
}

impl<'a> Pen<'a> {
    pub(crate) fn new(
        typesetter: &'a mut Typesetter,
        figures: &'a mut Figures,
        palette: Palette,
        look: &Look,
    ) -> Self {
        Self { typesetter, figures, palette, scale: look.pixels_per_point() }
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
        self.rich_text(&text::plain(source), font, flow)
    }

    pub(crate) fn rich_text(&mut self, lines: &[FilledLine], font: &Font, flow: &Flow) -> Sketch {
        text::set_block(self, lines, font, flow)
    }

    /// Plain text on one line, as wide as it needs up to `max_width`.
    pub(crate) fn label(&mut self, source: &str, font: &Font, max_width: f64) -> Sketch {
        self.text(source, font, &Flow::line(max_width))
    }

    /// An icon centred in a square of `side` pixels, about `points` in size.
    pub(crate) fn icon(&mut self, icon: &Icon, points: f64, side: f64, tint: Color) -> Sketch {
        // An even margin keeps the icon exactly centred.
        let inset = ((side - points * icon.scale * self.scale) / 2.0).round().max(0.0);
        let size = (side - 2.0 * inset).max(1.0);
        let frame = Rect::new(inset, inset, inset + size, inset + size);
        let cue = icon.effect.clone().map(|effect| Act::Effect(effect).into());
        let emblem = icon.emblem(tint, &self.palette, self.figures);
        let mut sketch = Sketch::new(side, side);
        sketch.marks.push(Mark { cue, ..Mark::new(frame, Ink::Emblem(emblem)) });
        sketch
    }

    /// Wrapped text with an icon before its first line.
    pub(crate) fn beside_icon(
        &mut self,
        icon: &Icon,
        tint: Color,
        words: &str,
        font: &Font,
        width: f64,
        most_lines: usize,
    ) -> Sketch {
        let (side, gap) = (font.line_height(self.scale), self.px(4));
        let text = self.text(words, font, &Flow::wrapped(width - side - gap, most_lines));
        let mut line = Sketch::new(width, text.size.height);
        line.place(self.icon(icon, font.size + 2.0, side, tint), 0.0, 0.0);
        line.place(text, side + gap, 0.0);
        line
    }
}
