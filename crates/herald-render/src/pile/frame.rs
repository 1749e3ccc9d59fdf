//! What an open stack draws around its rows: the rules between them, a scroll bar and a footer.

use std::ops::Range;

use herald_api::action::ActionStyle;
use herald_api::scene::StackPress;
use vello_cpu::kurbo::{Rect, Size, Vec2};

use crate::layout::{button, round_button};
use crate::pen::Pen;
use crate::sketch::Sketch;
use crate::symbol::Icon;
use crate::target::{Target, Toward};
use crate::text::Font;

// In points.
const FOOTER_HEIGHT: f64 = 42.0;
/// In a stack narrower than this, the count takes a line of its own above the buttons.
const ONE_LINE_WIDTH: f64 = 380.0;
const COUNT_LINE_HEIGHT: f64 = 26.0;
const INSET: f64 = 12.0;
const GAP: f64 = 6.0;
const PAGER_SIZE: f64 = 20.0;
const THUMB_WIDTH: f64 = 4.0;
const SHORTEST_THUMB: f64 = 24.0;

/// What is in an open stack's window.
pub(super) struct Contents<'a> {
    /// Of the window, which is all but the footer.
    pub(super) size: Size,
    /// Where each row in sight begins and ends.
    pub(super) spans: &'a [Range<f64>],
    /// The part of the list that is in sight, out of 0 to 1.
    pub(super) in_sight: Range<f64>,
    pub(super) listed: usize,
    pub(super) count: usize,
}

/// In pixels, for a stack that is `width` pixels wide.
pub(super) fn footer_height(width: f64, scale: f64) -> f64 {
    let is_narrow = width < (ONE_LINE_WIDTH * scale).round();
    ((FOOTER_HEIGHT + if is_narrow { COUNT_LINE_HEIGHT } else { 0.0 }) * scale).round()
}

pub(super) fn lay_out(pen: &mut Pen<'_>, contents: &Contents<'_>) -> Sketch {
    let Size { width, height } = contents.size;
    let mut frame = Sketch::new(width, height + footer_height(width, pen.scale));
    let (line, color) = (pen.hairline(), pen.palette.primary.with_alpha(0.1));
    let rule = |inset: f64, y: f64| Rect::new(inset, y, width - inset, y + line);
    for span in contents.spans.iter().filter(|span| span.end < height) {
        frame.fill(rule(pen.px(INSET), span.end), 0.0, color);
    }
    frame.fill(rule(line, height), 0.0, color);
    if contents.scrolls() {
        let color = pen.palette.primary.with_alpha(0.28);
        frame.fill(thumb(pen, contents), pen.px(THUMB_WIDTH) / 2.0, color);
    }
    frame.place(footer(pen, contents), 0.0, height);
    frame
}

impl Contents<'_> {
    fn scrolls(&self) -> bool {
        self.in_sight != (0.0..1.0)
    }
}

fn thumb(pen: &Pen<'_>, Contents { size, in_sight, .. }: &Contents<'_>) -> Rect {
    let (top, right) = (pen.px(INSET), size.width - pen.px(4));
    let track = (size.height - top - pen.px(GAP)).max(0.0);
    let share = in_sight.end - in_sight.start;
    let length = (track * share).max(pen.px(SHORTEST_THUMB)).min(track).round();
    let y = top + ((track - length) * in_sight.start / (1.0 - share)).round();
    Rect::new(right - pen.px(THUMB_WIDTH), y, right, y + length)
}

fn footer(pen: &mut Pen<'_>, contents: &Contents<'_>) -> Sketch {
    let width = contents.size.width;
    let mut footer = Sketch::new(width, footer_height(width, pen.scale));
    let (inset, line) = (pen.px(INSET), pen.px(FOOTER_HEIGHT));
    let first_line = Rect::new(inset, 0.0, width - inset, line);
    let last_line = first_line + Vec2::new(0.0, footer.size.height - line);
    for (press, label, style, across) in [
        (StackPress::Collapse, "Collapse", ActionStyle::Normal, 0.0),
        (StackPress::DismissAll, "Dismiss all", ActionStyle::Cancel, 1.0),
    ] {
        let button = button(pen, Target::Stack(press), None, label, style, last_line.width() / 2.0);
        footer.align(button, last_line, across, 0.5);
    }
    footer.align(count(pen, contents, first_line.width()), first_line, 0.5, 0.5);
    footer
}

/// The count, between buttons that scroll if there is more than shows.
fn count(pen: &mut Pen<'_>, contents: &Contents<'_>, width: f64) -> Sketch {
    let Contents { listed, count, ref in_sight, .. } = *contents;
    let words = if listed < count {
        format!("Newest {listed} of {count}")
    } else {
        format!("{count} notifications")
    };
    let (gap, font) = (pen.px(GAP), Font::new(11.0, pen.palette.secondary));
    let caption = pen.label(&words, &font, width - 2.0 * (pen.px(PAGER_SIZE) + gap));
    if !contents.scrolls() {
        return caption;
    }
    let newer = pager(pen, Toward::Newer, in_sight.start > 0.0);
    let older = pager(pen, Toward::Older, in_sight.end < 1.0);
    Sketch::row([newer, caption, older], gap)
}

fn pager(pen: &mut Pen<'_>, toward: Toward, has_more: bool) -> Sketch {
    let (icon, label) = match toward {
        Toward::Newer => (Icon::named("chevron.up"), "Show newer"),
        Toward::Older => (Icon::named("chevron.down"), "Show older"),
    };
    if has_more {
        let color = pen.palette.primary;
        return round_button(pen, Target::Page(toward), label, &icon, PAGER_SIZE, color);
    }
    let (side, faint) = (pen.px(PAGER_SIZE), pen.palette.primary.with_alpha(0.25));
    pen.icon(&icon, 14.0, side, faint)
}
