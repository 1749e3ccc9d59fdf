//! What the pointer does to a card.

use super::CardView;
use super::hover::position;
use crate::target::Target;
use crate::{Cursor, PointerEvent, Response, field};

impl CardView {
    /// A press takes effect on release, and only over the control where it began.
    pub fn pointer(&mut self, event: PointerEvent) -> Response {
        let before = self.hover.clone();
        let clicked = self.hover.follow(event, &self.sketch, &self.look);
        let is_on_control = [&before.over, &self.hover.over]
            .into_iter()
            .any(|over| over.as_ref().is_some_and(|target| target.control_id().is_some()));
        self.needs_redraw |= is_on_control && self.hover != before;
        self.needs_redraw |= self.motion.point_at(position(event, &self.look), &self.sketch);
        let resting =
            position(event, &self.look).filter(|_| matches!(event, PointerEvent::Moved { .. }));
        self.needs_redraw |= self.tooltip.point_at(resting, &self.sketch);

        if self.hover.held == Some(Target::Field) {
            self.select_with(event);
        }
        clicked.map_or(Response::Nothing, |target| self.activate(target))
    }

    pub fn cursor(&self) -> Cursor {
        match &self.hover.over {
            Some(Target::Field) => Cursor::Text,
            Some(target) if self.is_enabled(target) => Cursor::Hand,
            _ => Cursor::Arrow,
        }
    }

    fn select_with(&mut self, event: PointerEvent) {
        let field = self.sketch.region(&Target::Field);
        let (Some(point), Some(field)) = (position(event, &self.look), field) else { return };
        let x = (point.x - field.frame.x0) / self.look.pixels_per_point() - field::INSET;
        if let PointerEvent::Pressed { clicks, .. } = event {
            self.field.press(x, clicks);
            self.move_focus(Target::Field);
        } else {
            self.field.drag(x);
            self.needs_redraw = true;
        }
    }
}
