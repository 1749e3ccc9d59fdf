//! What is on the display, so that only differences are sent to it.

use std::collections::BTreeMap;
use std::mem;

use herald_api::{Control, Frame};
use herald_render::Drawing;

use super::clicks::Target;
use crate::display::{Display, Pane, Point, Result};

#[derive(Default)]
pub(super) struct Panes {
    placed: BTreeMap<Pane, Placed>,
    /// Taken down last, after the keyboard has been handed back from them.
    leaving: Vec<Pane>,
    keyboard: Option<Pane>,
    has_changed: bool,
}

/// A drawing without its pixels.
struct Placed {
    origin: Point,
    card: Frame,
    controls: Vec<Control>,
}

impl Panes {
    pub(super) fn contains(&self, pane: Pane) -> bool {
        self.placed.contains_key(&pane)
    }

    pub(super) fn newest_first(&self) -> impl Iterator<Item = Pane> {
        self.placed.keys().rev().copied()
    }

    /// Shows a drawing with its card at `frame`.
    pub(super) fn draw(
        &mut self,
        pane: Pane,
        frame: Frame,
        drawing: Drawing,
        display: &mut dyn Display,
    ) -> Result<()> {
        let origin = origin_for(drawing.card, frame);
        display.draw(pane, origin, &drawing)?;
        self.placed.insert(pane, Placed { origin, card: drawing.card, controls: drawing.controls });
        self.has_changed = true;
        Ok(())
    }

    pub(super) fn shift(&mut self, pane: Pane, to: Frame, display: &mut dyn Display) -> Result<()> {
        let Some(placed) = self.placed.get_mut(&pane) else { return Ok(()) };
        let origin = origin_for(placed.card, to);
        if mem::replace(&mut placed.origin, origin) != origin {
            display.shift(pane, origin)?;
            self.has_changed = true;
        }
        Ok(())
    }

    pub(super) fn retain(&mut self, wanted: &[Pane]) {
        let unwanted = self.placed.extract_if(.., |pane, _| !wanted.contains(pane));
        self.leaving.extend(unwanted.map(|(pane, _)| pane));
        self.leaving.retain(|pane| !wanted.contains(pane));
    }

    /// Notes that the display has given the keyboard to another window.
    pub(super) fn forget_keyboard(&mut self) {
        self.keyboard = None;
    }

    pub(super) fn commit(
        &mut self,
        keyboard: Option<Pane>,
        display: &mut dyn Display,
    ) -> Result<()> {
        if mem::replace(&mut self.keyboard, keyboard) != keyboard {
            display.set_keyboard(keyboard)?;
            self.has_changed = true;
        }
        for pane in self.leaving.drain(..) {
            display.remove(pane)?;
            self.has_changed = true;
        }
        if mem::take(&mut self.has_changed) { display.commit() } else { Ok(()) }
    }

    pub(super) fn target_at(&self, position: Point) -> Option<Target> {
        self.placed.iter().find_map(|(&pane, placed)| {
            let holds = |frame| contains(offset(frame, placed.origin), position);
            let control = placed.controls.iter().find(|control| holds(control.frame));
            holds(placed.card).then(|| (pane, control.map(|control| control.id.clone())))
        })
    }

    /// A position in the pixels of a pane's drawing.
    pub(super) fn within(&self, pane: Pane, position: Point) -> Option<Point> {
        let origin = self.placed.get(&pane)?.origin;
        Some(Point { x: position.x - origin.x, y: position.y - origin.y })
    }

    /// A pane's card and controls in screen pixels, given where the work area begins.
    pub(super) fn on_screen(&self, pane: Pane, work_area: Point) -> Option<(Frame, Vec<Control>)> {
        let placed = self.placed.get(&pane)?;
        let locate = |frame| offset(offset(frame, placed.origin), work_area);
        let mut controls = placed.controls.clone();
        for control in &mut controls {
            control.frame = locate(control.frame);
        }
        Some((locate(placed.card), controls))
    }
}

/// Where a drawing goes for its `card` to land on `frame`.
fn origin_for(card: Frame, frame: Frame) -> Point {
    Point { x: frame.x - card.x, y: frame.y - card.y }
}

fn offset(frame: Frame, by: Point) -> Frame {
    Frame::new(frame.x + by.x, frame.y + by.y, frame.width, frame.height)
}

fn contains(frame: Frame, point: Point) -> bool {
    (0..frame.width as i32).contains(&(point.x - frame.x))
        && (0..frame.height as i32).contains(&(point.y - frame.y))
}
