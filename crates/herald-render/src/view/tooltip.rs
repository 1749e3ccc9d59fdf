//! The words for what the pointer rests on, where the card shows only a picture or part of them.

use std::time::{Duration, Instant};

use vello_cpu::kurbo::{Point, Rect};

use crate::pen::Pen;
use crate::sketch::{Sketch, Tip};
use crate::text::{Flow, Font};

const DELAY: Duration = Duration::from_millis(700);

#[derive(Default)]
pub(super) struct Tooltip {
    under_pointer: Option<Tip>,
    /// Set by the first frame after the pointer arrived.
    due: Option<Instant>,
    is_shown: bool,
}

impl Tooltip {
    /// Returns whether the pointer has come to another tip, or left one.
    pub(super) fn point_at(&mut self, pointer: Option<Point>, card: &Sketch) -> bool {
        let tip = pointer.and_then(|it| card.tips.iter().find(|tip| tip.frame.contains(it)));
        let has_changed = tip != self.under_pointer.as_ref();
        if has_changed {
            *self = Self { under_pointer: tip.cloned(), ..Self::default() };
        }
        has_changed
    }

    pub(super) fn next_frame(&self) -> Option<Instant> {
        self.due.filter(|_| !self.is_shown)
    }

    /// The bubble in its place on the card, once it is due.
    pub(super) fn sketch(
        &mut self,
        pen: &mut Pen<'_>,
        card: &Sketch,
        now: Instant,
    ) -> Option<Sketch> {
        if self.under_pointer.as_ref().is_some_and(|tip| !card.tips.contains(tip)) {
            *self = Self::default();
        }
        let tip = self.under_pointer.as_ref()?;
        self.is_shown = *self.due.get_or_insert(now + DELAY) <= now;
        self.is_shown.then(|| bubble(pen, tip, card.bounds().inset(-pen.px(4))))
    }
}

/// Under the tip's frame, else over it, else beside it. A banner has no window but its own.
fn bubble(pen: &mut Pen<'_>, tip: &Tip, room: Rect) -> Sketch {
    let (font, gap) = (Font::new(11.0, pen.palette.card.with_alpha(1.0)), pen.px(4));
    let lines = ((room.height() - 2.0 * gap) / font.line_height(pen.scale)).clamp(1.0, 6.0);
    let flow = Flow::wrapped(room.width() - 4.0 * gap, lines as usize);
    let text = pen.text(&tip.text, &font, &flow);
    let (width, height) = (text.size.width + 4.0 * gap, text.size.height + 2.0 * gap);
    let mut bubble = Sketch::new(width, height);
    bubble.fill(bubble.bounds(), pen.px(6), pen.palette.primary.with_alpha(1.0));
    bubble.center(text);

    let (frame, middle) = (tip.frame.inflate(gap, gap), tip.frame.center());
    let (x, y) = match () {
        _ if frame.y1 + height <= room.y1 => (middle.x - width / 2.0, frame.y1),
        _ if frame.y0 - height >= room.y0 => (middle.x - width / 2.0, frame.y0 - height),
        _ if middle.x > room.center().x => (frame.x0 - width, middle.y - height / 2.0),
        _ => (frame.x1, middle.y - height / 2.0),
    };
    let mut placed = Sketch::default();
    placed.place(bubble, x.min(room.x1 - width).max(room.x0), y.min(room.y1 - height).max(room.y0));
    placed
}
