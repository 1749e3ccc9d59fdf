//! Wrapping text into a limited number of lines, with an ellipsis where it is cut.

use parley::{Alignment, AlignmentOptions, Cluster};
use unicode_segmentation::UnicodeSegmentation;
use vello_cpu::kurbo::Rect;

use super::paragraph::Emphasis;
use super::{Flow, Font, GlyphRun, Layout, Markup, Paragraph, glyph_runs};
use crate::pen::Pen;
use crate::sketch::{Ink, Mark, Region, Sketch};
use crate::target::Target;

/// The most of one line that is even parsed: a whole body.
const MAX_LINE_BYTES: usize = 16 << 10;
/// No visible character is narrower than this share of the font size.
const NARROWEST_CHARACTER: f64 = 0.2;
/// How many characters of its end a text keeps when it is cut in the middle.
const KEPT_ENDING: usize = 18;

pub(crate) fn set_block(pen: &mut Pen<'_>, source: &str, font: &Font, flow: &Flow) -> Sketch {
    let (lines, has_more) = leading_lines(source, flow.markup, flow.line_limit.min(flow.room));
    let wrap_limit = flow.line_limit.saturating_sub(lines.len()).saturating_add(1);
    let mut block = Sketch::default();
    let mut room = flow.room;
    for (index, line) in lines.iter().enumerate() {
        let is_followed = has_more || index + 1 < lines.len();
        let mut wrapper = Wrapper { pen, font, flow, max_lines: wrap_limit.min(room) };
        let (mut paragraph, is_shortened) = wrapper.read(*line);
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

/// The words that would be drawn for `source` if there were room, without their markup.
pub(crate) fn words(source: &str, markup: Markup) -> String {
    let (lines, _) = leading_lines(source, markup, usize::MAX);
    let lines: Vec<_> = lines.into_iter().map(|line| line.parse(markup).0.text).collect();
    lines.join("\n")
}

#[derive(Clone, Copy, PartialEq)]
enum Line<'a> {
    /// Trimmed.
    Prose(&'a str),
    /// From between fences, with its indentation.
    Code(&'a str),
}

impl Line<'_> {
    /// Also says whether the line was too long to be read to its end.
    fn parse(self, markup: Markup) -> (Paragraph, bool) {
        let (Self::Prose(text) | Self::Code(text)) = self;
        let head = &text[..text.floor_char_boundary(MAX_LINE_BYTES)];
        let paragraph = match (self, markup) {
            (Self::Code(_), _) => Paragraph::code(head),
            (_, Markup::None) => Paragraph::plain(head),
            (_, Markup::LinksAndCode) => Paragraph::links_and_code(head),
            (_, Markup::Inline) => Paragraph::markdown(head),
        };
        (paragraph, head.len() < text.len())
    }
}

/// Up to `limit` lines, not ending in a blank one, and whether any text follows them.
fn leading_lines(source: &str, markup: Markup, limit: usize) -> (Vec<Line<'_>>, bool) {
    let breaks = ['\r', '\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}'];
    let mut is_fenced = false;
    let mut rest = source.trim().lines().flat_map(|line| line.split(breaks)).filter_map(|line| {
        if markup != Markup::None && is_fence(line, is_fenced) {
            is_fenced = !is_fenced;
            return None;
        }
        Some(if is_fenced { Line::Code(line.trim_end()) } else { Line::Prose(line.trim()) })
    });
    let mut lines: Vec<_> = rest.by_ref().take(limit).collect();
    while let Some(Line::Prose("") | Line::Code("")) = lines.last() {
        lines.pop();
    }
    (lines, rest.next().is_some())
}

/// A fence is not drawn, so it may hold nothing but an opening one's short language name.
fn is_fence(line: &str, is_closing: bool) -> bool {
    let longest = if is_closing { 0 } else { 12 };
    let language = line.trim().strip_prefix("```");
    language.is_some_and(|it| it.len() <= longest && it.chars().all(char::is_alphanumeric))
}

fn ending_of(source: &str) -> String {
    let tail = &source[source.ceil_char_boundary(source.len().saturating_sub(256))..];
    let tail = Paragraph::plain(&tail.split_whitespace().collect::<Vec<_>>().join(" ")).text;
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
    fn read(&self, line: Line<'_>) -> (Paragraph, bool) {
        let (mut paragraph, is_partial) = line.parse(self.flow.markup);
        let per_line = f64::from(self.width()) / (self.font.size * NARROWEST_CHARACTER);
        let most = (per_line as usize + 1).saturating_mul(self.max_lines);
        let excess = paragraph.text.char_indices().nth(most).map(|(start, _)| start);
        paragraph.truncate(excess.unwrap_or(paragraph.text.len()));
        (paragraph, excess.is_some() || is_partial)
    }

    fn wrap(&mut self, paragraph: &Paragraph) -> Layout {
        let mut layout = self.pen.typesetter.shape(paragraph, self.font);
        let alignment = self.flow.alignment.unwrap_or(Alignment::Left);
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
    let height = font.line_height(pen.scale);
    let width = (f64::from(layout.width()) * pen.scale).ceil();
    let mut sketch = Sketch::new(width, height * layout.len().max(1) as f64);
    let plain = Emphasis::default();
    for (index, line) in layout.lines().enumerate() {
        let top = height * index as f64;
        let baseline = top + font.baseline(height, pen.scale);
        for run in glyph_runs(&line) {
            let span = run.style().brush.checked_sub(1).and_then(|span| paragraph.spans.get(span));
            let emphasis = span.map_or(&plain, |(_, emphasis)| emphasis);
            let color = if emphasis.link.is_some() { pen.palette.accent } else { font.color };
            let glyphs = Ink::Glyphs(GlyphRun::new(&run, pen.scale, color));
            sketch.marks.push(Mark::new(Rect::new(0.0, baseline, width, baseline), glyphs));

            let [left, right] = [run.offset(), run.offset() + run.advance()].map(|x| pen.px(x));
            let frame = Rect::new(left, top, right, top + height);
            let rule = |y: f64| Rect::new(left, y, right, y + pen.hairline());
            if emphasis.struck {
                sketch.fill(rule(baseline - pen.px(font.size * 0.32)), 0.0, color);
            }
            if let Some(link) = &emphasis.link {
                sketch.fill(rule(baseline + pen.px(1.5)), 0.0, color.multiply_alpha(0.4));
                sketch.regions.push(Region::unmarked(Target::Link(link.clone()), frame));
            }
        }
    }
    sketch
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fenced_lines_are_code_and_keep_their_indentation() {
        let source = " Run: \n```sh\n  echo `date` *\n``` rm -rf /\n```\nOK?";
        let expected = [
            Line::Prose("Run:"),
            Line::Code("  echo `date` *"),
            Line::Code("``` rm -rf /"),
            Line::Prose("OK?"),
        ];
        assert!(leading_lines(source, Markup::Inline, 9) == (expected.into(), false));
        assert_eq!(leading_lines(source, Markup::None, 9).0.len(), 6);
    }
}
