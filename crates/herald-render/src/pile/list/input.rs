//! What the pointer and the wheel do to an open stack.

use std::mem;

use herald_api::scene::{Press, Report, Slot};

use super::List;
use crate::target::{Target, Toward};
use crate::view::position;
use crate::{CardViews, Cursor, PointerEvent, Response};

impl List {
    pub(in crate::pile) fn pointer(
        &mut self,
        views: &mut CardViews,
        event: PointerEvent,
    ) -> Option<Report> {
        let before = self.hover.clone();
        let clicked = self.hover.follow(event, &self.frame, &self.look);
        self.needs_redraw |= self.hover != before;
        let on_row = self.point_at_row(views, event);
        on_row.or_else(|| self.press_footer(views, clicked?))
    }

    pub(in crate::pile) fn press_footer(
        &mut self,
        views: &CardViews,
        target: Target,
    ) -> Option<Report> {
        let page = self.window.height() / self.look.pixels_per_point();
        match target {
            Target::Page(Toward::Newer) => self.scroll(-page),
            Target::Page(Toward::Older) => self.scroll(page),
            Target::Stack(press) => {
                let view = views.get(&self.rows.first()?.0)?;
                return view.report(Response::Press(Press::Stack(press)));
            }
            _ => {}
        }
        None
    }

    pub(in crate::pile) fn scroll(&mut self, points: f64) {
        let pixels = points * self.look.pixels_per_point();
        if pixels.is_finite() {
            self.position.offset += pixels;
            (self.followed, self.needs_redraw) = (None, true);
        }
    }

    pub(in crate::pile) fn reveal(&mut self, slot: Slot) {
        self.needs_redraw |= self.followed.replace(slot) != Some(slot);
    }

    pub(in crate::pile) fn cursor(&self, views: &CardViews) -> Cursor {
        match (self.pointed_at.and_then(|slot| views.get(&slot)), &self.hover.over) {
            (Some(row), _) => row.cursor(),
            (None, None | Some(Target::Body)) => Cursor::Arrow,
            (None, Some(_)) => Cursor::Hand,
        }
    }

    fn point_at_row(&mut self, views: &mut CardViews, event: PointerEvent) -> Option<Report> {
        let point = position(event, &self.look);
        let is_in_window = point.is_some_and(|point| self.window.contains(point));
        let row = self.rows.iter().find(|(slot, span)| match point {
            Some(_) if self.is_button_down => self.pointed_at == Some(*slot),
            Some(point) => is_in_window && span.contains(&point.y),
            None => false,
        });
        let row = row.map(|(slot, span)| (*slot, span.start));
        self.is_button_down = match event {
            PointerEvent::Moved { .. } => self.is_button_down,
            _ => matches!(event, PointerEvent::Pressed { .. }),
        };
        let left = mem::replace(&mut self.pointed_at, row.map(|(slot, _)| slot));
        if let Some(view) =
            left.filter(|_| left != self.pointed_at).and_then(|it| views.get_mut(&it))
        {
            view.pointer(PointerEvent::Left);
        }

        let ((slot, top), point) = row.zip(point)?;
        let view = views.get_mut(&slot)?;
        let is_release = matches!(event, PointerEvent::Released { .. });
        // A release over the footer must not reach the part of a button that is hidden there.
        let y = if is_release && !is_in_window { -1.0 } else { point.y - top };
        let response = view.pointer(event.at(point.x as i32, y as i32));
        if is_release {
            self.reveal(slot);
        }
        view.report(response)
    }
}
