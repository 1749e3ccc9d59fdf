//! An open stack: its members as the rows of one card, which scrolls.

mod input;

use std::collections::BTreeMap;
use std::ops::Range;

use herald_api::scene::{Pile, Slot};
use vello_cpu::kurbo::{self, Rect, Vec2};

use super::frame::{self, Contents};
use super::scroll::{Position, Window};
use super::{Easel, view_of};
use crate::layout::{self, Stacking};
use crate::paint::{self, Ground};
use crate::sketch::{Sketch, to_frame};
use crate::view::Hover;
use crate::{CardView, Drawing, Look, Row, Size};

/// The window is as tall as this many of the newest rows.
const ROWS_IN_SIGHT: usize = 6;

#[derive(Default)]
pub(super) struct List {
    /// The first row in sight, unless the list is at its top, where new members show.
    anchor: Option<Slot>,
    position: Position,
    /// The row to keep in sight: the one that was pressed last, while it is being composed on.
    followed: Option<Slot>,
    /// The rows that ask for consent. One that starts to is brought into sight.
    asking: Vec<Slot>,

    look: Look,
    window: Rect,
    rows: Vec<(Slot, Range<f64>)>,
    /// The heights that the latest layout asked for.
    heights: BTreeMap<Slot, f64>,
    frame: Sketch,
    needs_redraw: bool,

    hover: Hover,
    /// The row under the pointer, or the one on which its button is down.
    pointed_at: Option<Slot>,
    is_button_down: bool,
}

impl List {
    pub(super) fn measure(&mut self, pile: &Pile, easel: &mut Easel<'_>) -> Size {
        let before = (self.look, self.window, self.position, self.rows.clone());
        let spans = self.place_rows(pile, easel);
        self.look = easel.look;
        self.needs_redraw |= before != (self.look, self.window, self.position, self.rows.clone());
        self.followed.take_if(|slot| !easel.views.get(slot).is_some_and(CardView::is_composing));

        let listed = pile.cards.len();
        let contents = Contents {
            size: self.window.size(),
            in_sight: self.in_sight(listed),
            spans: &spans,
            listed,
            count: pile.stack.map_or(listed, |stack| stack.count),
        };
        self.frame = frame::lay_out(&mut easel.renderer.pen(&self.look, None), &contents);
        Size { width: self.frame.size.width as u32, height: self.frame.size.height as u32 }
    }

    /// Paints the latest layout. The footer's controls go with the first row.
    pub(super) fn draw(&mut self, easel: &mut Easel<'_>) -> Drawing {
        self.needs_redraw = false;
        let (mut whole, mut rows, offset) = (self.frame.clone(), Vec::new(), self.offset());
        let inside_border = Rect { y0: self.look.pixels_per_point().ceil(), ..self.window };
        for &(slot, ref span) in &self.rows {
            let Some(view) = easel.views.get_mut(&slot) else { continue };
            view.set_window(self.window - Vec2::new(0.0, span.start));
            let mut row = Sketch::default();
            row.place(view.sketch_as_row(easel.renderer), 0.0, span.start);
            row.clip(inside_border);
            let area = Rect::new(0.0, span.start, self.window.x1, span.end).intersect(self.window);
            rows.push(Row { slot, frame: to_frame(area + offset), controls: row.controls(offset) });
            whole.place(row, 0.0, 0.0);
        }
        if let Some(first) = rows.first_mut() {
            let footer = self.frame.controls(offset);
            first.controls.retain(|own| footer.iter().all(|control| control.id != own.id));
            first.controls.extend(footer);
        }
        let overlay = self.hover.highlight(&self.frame);
        let drawing =
            easel.renderer.painter.paint(&whole, &overlay.marks, Ground::Card, &self.look);
        Drawing { rows, ..drawing }
    }

    pub(super) fn needs_redraw(&self) -> bool {
        self.needs_redraw
    }

    /// The rows in sight, each with where it lies in the drawing.
    pub(super) fn rows(&self) -> impl Iterator<Item = (Slot, Vec2)> {
        self.rows.iter().map(|(slot, span)| (*slot, self.offset() + Vec2::new(0.0, span.start)))
    }

    pub(super) fn frame(&self) -> (&Sketch, Vec2) {
        (&self.frame, self.offset())
    }

    pub(super) fn has_measured(&self, slot: Slot) -> bool {
        self.heights.contains_key(&slot)
    }

    fn offset(&self) -> Vec2 {
        Vec2::splat(paint::margin(&self.look))
    }

    /// Settles the window and the rows in it, and returns their spans.
    fn place_rows(&mut self, pile: &Pile, easel: &mut Easel<'_>) -> Vec<Range<f64>> {
        let Pile { cards, stack, .. } = pile;
        let width = cards.first().map_or(1.0, |top| layout::width_of(top, &easel.look));
        let footer = frame::footer_height(width, easel.look.pixels_per_point());
        let room = (easel.look.height_limit() - footer).max(1.0);
        let look = Look { translucent: false, max_height: room as u32, ..easel.look };
        let stacking = Stacking::Row { count: stack.map_or(0, |stack| stack.count), width };

        self.heights.clear();
        let mut height_of = |row: usize| {
            let view = view_of(easel.views, &cards[row], stacking);
            let height = f64::from(view.measure(easel.renderer, &look, easel.now).height);
            self.heights.insert(cards[row].slot, height);
            height
        };
        let asking = (0..cards.len()).filter(|&row| cards[row].consent.is_some());
        let asked = std::mem::replace(
            &mut self.asking,
            asking.clone().map(|row| cards[row].slot).collect(),
        );
        self.followed =
            self.asking.iter().copied().find(|it| !asked.contains(it)).or(self.followed);
        let newest: f64 = (0..cards.len().min(ROWS_IN_SIGHT)).map(&mut height_of).sum();
        let height = asking.map(&mut height_of).fold(newest, f64::max).min(room);
        let mut window = Window { height, count: cards.len(), height_of };

        let row_of = |slot: Option<Slot>| cards.iter().position(|card| Some(card.slot) == slot);
        let row =
            row_of(self.anchor).unwrap_or(self.position.row.min(cards.len().saturating_sub(1)));
        let mut position = window.settle(Position { row, offset: self.position.offset.round() });
        if let Some(row) = row_of(self.followed) {
            position = window.reveal(position, row);
        }
        let spans = window.spans(position);

        let slots = cards.iter().skip(position.row).map(|card| card.slot);
        self.rows = slots.zip(spans.iter().cloned()).collect();
        self.anchor =
            self.rows.first().map(|row| row.0).filter(|_| position != Position::default());
        (self.position, self.window) = (position, kurbo::Size::new(width, height).to_rect());
        spans
    }

    /// The part of the list that is in sight, out of 0 to 1, counting every row as equally tall.
    fn in_sight(&self, listed: usize) -> Range<f64> {
        let (Some((_, first)), Some((_, last))) = (self.rows.first(), self.rows.last()) else {
            return 0.0..1.0;
        };
        let share = |y: f64, span: &Range<f64>| (y - span.start) / (span.end - span.start);
        let start = self.position.row as f64 + share(0.0, first);
        let end = (self.position.row + self.rows.len() - 1) as f64 + share(self.window.y1, last);
        start / listed as f64..end / listed as f64
    }
}
