//! Text, from a sender's string to positioned glyphs.
//!
//! Shaping and wrapping happen in points, so lines break in the same places at every scale.

mod block;
mod exact;
mod lines;
mod paragraph;
mod typesetter;

use herald_api::template::{TextAlign, Weight};
use parley::FontData;
use parley::fontique::Synthesis;
pub use typesetter::FONTS;

pub(crate) use block::set_block;
pub(crate) use exact::exact_lines;
pub(crate) use lines::{plain, words};
pub(crate) use paragraph::Paragraph;
pub(crate) use typesetter::{Layout, Typesetter};

use crate::palette::Color;

#[derive(Clone, Copy)]
pub(crate) struct Font {
    /// In points.
    pub(crate) size: f64,
    pub(crate) color: Color,
    pub(crate) weight: Weight,
    pub(crate) monospaced: bool,
    /// Gives all digits one width, so that a changing number does not shift its neighbours.
    pub(crate) tabular: bool,
}

impl Font {
    pub(crate) const fn new(size: f64, color: Color) -> Self {
        Self { size, color, weight: Weight::Regular, monospaced: false, tabular: false }
    }

    pub(crate) const fn semibold(size: f64, color: Color) -> Self {
        Self { weight: Weight::Semibold, ..Self::new(size, color) }
    }

    pub(crate) const fn monospaced(size: f64, color: Color) -> Self {
        Self { monospaced: true, ..Self::new(size, color) }
    }

    /// In pixels. Fallback fonts do not change it, so an emoji never makes its line taller.
    pub(crate) fn line_height(&self, scale: f64) -> f64 {
        ((self.size * 1.32).round() * scale).round()
    }

    /// The baseline that centres capitals in a box `height` pixels tall.
    pub(crate) fn baseline(&self, height: f64, scale: f64) -> f64 {
        const CAP_HEIGHT: f64 = 0.727;
        ((height + self.size * CAP_HEIGHT * scale) / 2.0).round()
    }
}

/// How much Markdown is read in a text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Markup {
    None,
    /// For text that a decision rests on, where the stars in `rm build/*/tmp/*` must stay.
    LinksAndCode,
    Inline,
}

/// How text fills its room. Lengths are pixels.
#[derive(Clone, Copy)]
pub(crate) struct Flow {
    pub(crate) width: f64,
    /// The first this many of the text's own lines show. Each may wrap into the lines left over.
    pub(crate) line_limit: usize,
    /// The most lines in all, after wrapping.
    pub(crate) room: usize,
    /// Without one, the block is only as wide as its longest line. A line may have its own.
    pub(crate) alignment: Option<TextAlign>,
    /// Extra space between the text's own lines.
    pub(crate) spacing: f64,
    pub(crate) markup: Markup,
    /// Whether a cut takes out the middle, for text whose end tells it apart.
    pub(crate) keeps_ending: bool,
}

impl Flow {
    pub(crate) fn line(width: f64) -> Self {
        Self { line_limit: 1, ..Self::wrapped(width, 1) }
    }

    pub(crate) fn wrapped(width: f64, room: usize) -> Self {
        Self {
            width,
            line_limit: usize::MAX,
            room,
            alignment: None,
            spacing: 0.0,
            markup: Markup::None,
            keeps_ending: false,
        }
    }
}

/// Glyphs of one font and colour. Lengths are pixels from the start of the line's baseline.
#[derive(Clone)]
pub(crate) struct GlyphRun {
    pub(crate) font: FontData,
    pub(crate) size: f32,
    pub(crate) variation: Vec<i16>,
    pub(crate) synthesis: Synthesis,
    pub(crate) color: Color,
    pub(crate) glyphs: Vec<parley::Glyph>,
}

impl GlyphRun {
    pub(crate) fn new(shaped: &parley::GlyphRun<'_, usize>, scale: f64, color: Color) -> Self {
        let (run, scale) = (shaped.run(), scale as f32);
        let scaled = |glyph: parley::Glyph| parley::Glyph {
            x: glyph.x * scale,
            y: (glyph.y - shaped.baseline()) * scale,
            advance: glyph.advance * scale,
            ..glyph
        };
        Self {
            font: run.font().clone(),
            size: run.font_size() * scale,
            variation: run.normalized_coords().iter().map(|coord| coord.to_bits()).collect(),
            synthesis: run.synthesis(),
            color,
            glyphs: shaped.positioned_glyphs().map(scaled).collect(),
        }
    }
}

pub(crate) fn glyph_runs<'a>(
    line: &parley::Line<'a, usize>,
) -> impl Iterator<Item = parley::GlyphRun<'a, usize>> + use<'a> {
    line.items().filter_map(|item| match item {
        parley::PositionedLayoutItem::GlyphRun(run) => Some(run),
        parley::PositionedLayoutItem::InlineBox(_) => None,
    })
}
