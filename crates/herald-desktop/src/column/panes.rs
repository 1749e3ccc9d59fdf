//! What is on the display, so that only differences are sent to it.

use std::collections::BTreeMap;
use std::mem;

use herald_api::{Control, Frame};
use herald_render::{Drawing, Row};

use super::clicks::Target;
use crate::display::{Display, Pane, Point, Result, ScreenId, Spot};

#[derive(Default)]
pub(super) struct Panes {
    placed: BTreeMap<Pane, Placed>,
    /// Taken down last, after the keyboard has been handed back from them.
    leaving: Vec<Pane>,
    keyboard: Option<Pane>,
    has_changed: bool,
    last_named: u64,
}

/// A drawing without its pixels.
struct Placed {
    screen: ScreenId,
    origin: Point,
    card: Frame,
    controls: Vec<Control>,
    rows: Vec<Row>,
}

impl Panes {
    pub(super) fn contains(&self, pane: Pane) -> bool {
        self.placed.contains_key(&pane)
    }

    /// A name that no pane has had.
    pub(super) fn unused(&mut self) -> Pane {
        self.last_named += 1;
        Pane(self.last_named)
    }

    /// Shows a drawing with its card at `frame`.
    pub(super) fn draw(
        &mut self,
        pane: Pane,
        screen: ScreenId,
        frame: Frame,
        drawing: Drawing,
        display: &mut dyn Display,
    ) -> Result<()> {
        let origin = origin_for(drawing.card, frame);
        display.draw(pane, Spot { screen, point: origin }, &drawing)?;
        let Drawing { card, controls, rows, .. } = drawing;
        self.placed.insert(pane, Placed { screen, origin, card, controls, rows });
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

    pub(super) fn target_at(&self, Spot { screen, point }: Spot) -> Option<Target> {
        self.placed.iter().filter(|(_, it)| it.screen == screen).find_map(|(&pane, placed)| {
            let holds = |frame| contains(offset(frame, placed.origin), point);
            if !holds(placed.card) {
                return None;
            }
            let row = placed.rows.iter().find(|row| holds(row.frame));
            let control = placed.controls.iter().find(|control| holds(control.frame));
            let (slot, control) = (row.map(|row| row.slot), control.map(|it| it.id.clone()));
            Some(Target { pane, slot, control })
        })
    }

    /// A spot in the pixels of a pane's drawing.
    pub(super) fn within(&self, pane: Pane, Spot { screen, point }: Spot) -> Option<Point> {
        let origin = self.placed.get(&pane).filter(|placed| placed.screen == screen)?.origin;
        Some(Point { x: point.x - origin.x, y: point.y - origin.y })
    }

    /// Where a pane's drawing begins in screen pixels, given where the work area does.
    pub(super) fn origin(&self, pane: Pane, work_area: Point) -> Option<Point> {
        let origin = self.placed.get(&pane)?.origin;
        Some(Point { x: work_area.x + origin.x, y: work_area.y + origin.y })
    }

    /// A pane's card and rows in screen pixels, given where the work area begins.
    pub(super) fn on_screen(&self, pane: Pane, work_area: Point) -> Option<(Frame, Vec<Row>)> {
        let (placed, origin) = (self.placed.get(&pane)?, self.origin(pane, work_area)?);
        let mut rows = placed.rows.clone();
        for Row { frame, controls, .. } in &mut rows {
            for frame in controls.iter_mut().map(|control| &mut control.frame).chain([frame]) {
                *frame = offset(*frame, origin);
            }
        }
        Some((offset(placed.card, origin), rows))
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
