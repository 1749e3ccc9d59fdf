//! The components that are words: text and timestamps.

use herald_api::scene::Card;
use herald_api::template::{Align, FilledLine, Text, TextAlign, TextStyle, Timestamp};

use super::{Composer, time};
use crate::sketch::Sketch;
use crate::text::{Flow, Font, Markup};

/// A question has to be read to be answered, so these outrank any lower limit in the template.
const QUESTION_TITLE_LINES: u32 = 6;
const QUESTION_BODY_LINES: u32 = 12;

impl Composer<'_> {
    pub(super) fn text(
        &mut self,
        text: &Text,
        lines: &[FilledLine],
        width: f64,
        align: Option<Align>,
    ) -> Sketch {
        let style = text.style.unwrap_or(TextStyle::Body);
        let mut font = self.font(style, text.font_size, text.color.as_deref());
        font.weight = text.weight.unwrap_or(font.weight);
        let of_cell = |cell: Align| match cell.horizontal() {
            0.0 => TextAlign::Leading,
            1.0 => TextAlign::Trailing,
            _ => TextAlign::Center,
        };
        let flow = Flow {
            line_limit: self.line_limit(style, text.max_lines),
            alignment: align.map(|cell| text.alignment.unwrap_or(of_cell(cell))),
            spacing: self.pen.px(text.line_spacing.unwrap_or(0.0).clamp(0.0, 400.0)),
            markup: markup_of(text, self.card),
            ..Flow::wrapped(width, self.room)
        };
        let mut sketch = self.pen.rich_text(lines, &font, &flow);
        if sketch.size.height == 0.0 {
            sketch.size.height = font.line_height(self.pen.scale);
        }
        sketch
    }

    pub(super) fn timestamp(
        &mut self,
        timestamp: &Timestamp,
        has_speaker: bool,
        width: f64,
    ) -> Sketch {
        let style = timestamp.style.unwrap_or(TextStyle::Caption);
        let font = self.font(style, timestamp.font_size, timestamp.color.as_deref());
        let words = time::describe(timestamp, self.card, self.now).unwrap_or_default();
        let speaker = if has_speaker { self.speaker(&font) } else { Sketch::default() };
        let mut time = self.pen.label(&words, &font, (width - speaker.size.width).max(0.0));
        time.size.height = font.line_height(self.pen.scale);
        Sketch { is_cut: false, ..Sketch::row([speaker, time], 0.0) }
    }

    fn line_limit(&self, style: TextStyle, own: Option<u32>) -> usize {
        if self.state.expanded {
            return usize::MAX;
        }
        let (usual, for_question) = match style {
            TextStyle::Title => (2, QUESTION_TITLE_LINES),
            TextStyle::Body => (self.card.max_body_lines(), QUESTION_BODY_LINES),
            TextStyle::Subtitle => (2, 1),
            TextStyle::Caption => (1, 1),
            TextStyle::Mono => (4, 1),
        };
        let least = if self.card.prompt.is_some() { for_question } else { 1 };
        own.unwrap_or(usual).max(least) as usize
    }

    fn font(&self, style: TextStyle, size: Option<f32>, color: Option<&str>) -> Font {
        let palette = &self.pen.palette;
        let font = match style {
            TextStyle::Title => Font::semibold(13.0, palette.primary),
            TextStyle::Subtitle => Font::new(12.0, palette.secondary),
            TextStyle::Body => Font::new(12.0, palette.primary),
            TextStyle::Caption => Font::new(10.0, palette.secondary),
            TextStyle::Mono => Font::monospaced(11.0, palette.primary),
        };
        let size = size.map_or(font.size, |size| size.clamp(6.0, 72.0).into());
        Font { size, color: palette.ink(color).unwrap_or(font.color), ..font }
    }
}

pub(crate) fn markup_of(text: &Text, card: &Card) -> Markup {
    match text.markdown.unwrap_or(matches!(text.style, None | Some(TextStyle::Body))) {
        false => Markup::None,
        true if card.is_plain_text() => Markup::None,
        true if card.is_literal() => Markup::LinksAndCode,
        true => Markup::Inline,
    }
}
