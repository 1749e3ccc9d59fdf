//! Wrapping text into a limited number of lines, with an ellipsis where it is cut.

use herald_api::template::{FilledLine, RunStyle, TextAlign};
use parley::{Alignment, AlignmentOptions, Cluster};
use unicode_segmentation::UnicodeSegmentation;
use vello_cpu::kurbo::Rect;

use super::lines::{self, Line};
use super::paragraph::Emphasis;
use super::{Flow, Font, GlyphRun, Layout, Markup, Paragraph, glyph_runs};
use crate::pen::Pen;
use crate::sketch::{Ink, Mark, Region, Sketch};
use crate::target::Target;

/// No visible character is narrower than this share of the font size.
const NARROWEST_CHARACTER: f64 = 0.2;
/// How many characters of its end a text keeps when it is cut in the middle.
const KEPT_ENDING: usize = 18;

pub(crate) fn set_block(
    pen: &mut Pen<'_>,
    source: &[FilledLine],
    font: &Font,
    flow: &Flow,
) -> Sketch {
    let (lines, has_more) = lines::leading(source, flow.markup, flow.line_limit.min(flow.room));
    let wrap_limit = flow.line_limit.saturating_sub(lines.len()).saturating_add(1);
    let mut block = Sketch::default();
    let mut room = flow.room;
    for (index, line) in lines.iter().enumerate() {
        let is_followed = has_more || index + 1 < lines.len();
        let flow = &Flow { alignment: flow.alignment.map(|it| line.align.unwrap_or(it)), ..*flow };
        let mut wrapper = Wrapper { pen, font, flow, max_lines: wrap_limit.min(room) };
        let (mut paragraph, is_shortened) = wrapper.read(line);
        let mut layout = wrapper.wrap(&paragraph);

        let is_last = index + 1 == lines.len() || layout.len().min(wrap_limit) >= room;
        if is_shortened || layout.len() > wrapper.max_lines || (is_last && is_followed) {
            let ending = if flow.keeps_ending { ending_of(source) } else { String::new() };
            layout = wrapper.cut(&mut paragraph, &layout, &format!("…{ending}"));
            block.is_cut = true;
        }
        room = room.saturating_sub(layout.len().max(1));
        block.stack(sketch_lines(pen, &paragraph, &layout, font), flow.spacing);
        if is_last || room == 0 {
            break;
        }
    }
    block.size.width = match flow.alignment {
        Some(_) => flow.width,
        None => block.size.width.min(flow.width.max(0.0)),
    };
    block
}

fn ending_of(source: &[FilledLine]) -> String {
    let source = source.last().and_then(|line| line.runs.last()).map_or("", |(text, _)| text);
    let tail = &source[source.ceil_char_boundary(source.len().saturating_sub(256))..];
    let mut paragraph = Paragraph::default();
    let tail = tail.split_whitespace().collect::<Vec<_>>().join(" ");
    paragraph.add(&tail, RunStyle::default(), Markup::None);
    let tail = paragraph.text;
    let start = tail.grapheme_indices(true).nth_back(KEPT_ENDING - 1).map_or(0, |(start, _)| start);
    tail[start..].to_owned()
}

/// Fits one paragraph into `max_lines`.
struct Wrapper<'a, 'p> {
    pen: &'a mut Pen<'p>,
    font: &'a Font,
    flow: &'a Flow,
    max_lines: usize,
}

impl Wrapper<'_, '_> {
    /// As much of `line` as could possibly show, and whether that is less than all of it.
    fn read(&self, line: &Line<'_>) -> (Paragraph, bool) {
        let (mut paragraph, is_partial) = line.parse(self.flow.markup);
        let sizes = paragraph.spans.iter().filter_map(|(_, emphasis)| emphasis.style.size);
        let smallest = sizes.map(f64::from).fold(self.font.size, f64::min);
        let per_line = f64::from(self.width()) / (smallest * NARROWEST_CHARACTER);
        let most = (per_line as usize + 1).saturating_mul(self.max_lines);
        let excess = paragraph.text.char_indices().nth(most).map(|(start, _)| start);
        paragraph.truncate(excess.unwrap_or(paragraph.text.len()));
        (paragraph, excess.is_some() || is_partial)
    }

    fn wrap(&mut self, paragraph: &Paragraph) -> Layout {
        let mut layout = self.pen.typesetter.shape(paragraph, self.font);
        let alignment = match self.flow.alignment {
            None => Alignment::Left,
            Some(TextAlign::Leading) => Alignment::Start,
            Some(TextAlign::Center) => Alignment::Center,
            Some(TextAlign::Trailing) => Alignment::End,
        };
        layout.set_alignment(alignment, AlignmentOptions::default());
        layout.break_all_lines(Some(self.width()));
        layout
    }

    /// Ends `paragraph` with `suffix`, keeping as much of it as then fits.
    fn cut(&mut self, paragraph: &mut Paragraph, layout: &Layout, suffix: &str) -> Layout {
        let suffix_width = self.wrap(&Paragraph::verbatim(suffix)).width();
        let mut end = self.end_of_last_line(layout, self.width() - suffix_width);
        let mut step_back = 1;
        loop {
            paragraph.truncate(paragraph.text[..end].trim_end().len());
            let kept = paragraph.text.len();
            paragraph.text.push_str(suffix);
            let layout = self.wrap(paragraph);
            if layout.len() <= self.max_lines || kept == 0 {
                return layout;
            }
            // Letters join and kern differently once cut, so the estimate can be a little over.
            let mut graphemes = paragraph.text[..kept].grapheme_indices(true);
            end = graphemes.nth_back(step_back - 1).map_or(0, |(start, _)| start);
            step_back *= 2;
        }
    }

    /// Where the text must stop for its last permitted line to be at most `width` wide.
    fn end_of_last_line(&self, layout: &Layout, width: f32) -> usize {
        let Some(line) = layout.get(self.max_lines.saturating_sub(1)) else {
            return layout.text_len();
        };
        let first = Cluster::from_byte_index(layout, line.text_range().start);
        let mut used = 0.0;
        std::iter::successors(first, Cluster::next_logical)
            .find(|cluster| {
                used += cluster.advance();
                used > width
            })
            .map_or(layout.text_len(), |cluster| cluster.text_range().start)
    }

    /// In points, with a little slack so that text fits the width it was measured at.
    fn width(&self) -> f32 {
        (self.flow.width.max(0.0) / self.pen.scale) as f32 + 0.01
    }
}

fn sketch_lines(pen: &Pen<'_>, paragraph: &Paragraph, layout: &Layout, font: &Font) -> Sketch {
    let width = (f64::from(layout.width()) * pen.scale).ceil();
    let mut sketch = Sketch::new(width, 0.0);
    let plain = Emphasis::default();
    let emphasis_of = |run: &parley::GlyphRun<'_, usize>| {
        let span = run.style().brush.checked_sub(1).and_then(|span| paragraph.spans.get(span));
        span.map_or(&plain, |(_, emphasis)| emphasis)
    };
    let size_of = |emphasis: &Emphasis| emphasis.style.size.map_or(font.size, f64::from);
    for line in layout.lines() {
        let size = glyph_runs(&line).map(|run| size_of(emphasis_of(&run))).reduce(f64::max);
        let largest = Font { size: size.unwrap_or(font.size), ..*font };
        let (top, height) = (sketch.size.height, largest.line_height(pen.scale));
        let baseline = top + largest.baseline(height, pen.scale);
        sketch.size.height += height;
        for run in glyph_runs(&line) {
            let emphasis @ Emphasis { style, link } = emphasis_of(&run);
            let own = style.color.map_or(font.color, |color| pen.palette.legible_as(color));
            let color = if link.is_some() { pen.palette.accent } else { own };
            let glyphs = Ink::Glyphs(GlyphRun::new(&run, pen.scale, color));
            sketch.marks.push(Mark::new(Rect::new(0.0, baseline, width, baseline), glyphs));

            let [left, right] = [run.offset(), run.offset() + run.advance()].map(|x| pen.px(x));
            let rule = |y: f64| Rect::new(left, y, right, y + pen.hairline());
            if style.strike {
                sketch.fill(rule(baseline - pen.px(size_of(emphasis) * 0.32)), 0.0, color);
            }
            if style.underline || link.is_some() {
                let opacity = if style.underline { 1.0 } else { 0.4 };
                sketch.fill(rule(baseline + pen.px(1.5)), 0.0, color.multiply_alpha(opacity));
            }
            if let Some(link) = link {
                let frame = Rect::new(left, top, right, top + height);
                sketch.regions.push(Region::unmarked(Target::Link(link.clone()), frame));
            }
        }
    }
    if layout.is_empty() {
        sketch.size.height = font.line_height(pen.scale);
    }
    sketch
}
