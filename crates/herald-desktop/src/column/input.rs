//! Takes the pointer and the keyboard to the view that they are meant for.

use std::mem;
use std::time::Instant;

use herald_api::scene::{Report, Slot};
use herald_render::{CardView, Cursor, PointerEvent, Response};

use super::Column;
use super::clicks::{Clicks, Target};
use crate::display::{Display, Event, Pane, Point, Result};

#[derive(Default)]
pub(super) struct Pointer {
    /// Known only while the pointer is over a pane, or dragging from one.
    pub(super) position: Option<Point>,
    hovered: Option<Pane>,
    /// The pane on which the button went down. It keeps the pointer until the button is up.
    pressed: Option<Pane>,
    pub(super) clicks: Clicks,
    cursor: Option<(Pane, Cursor)>,
}

impl Pointer {
    pub(super) fn hovered_card(&self) -> Option<Slot> {
        match self.hovered? {
            Pane::Card(slot) => Some(slot),
            Pane::Pill => None,
        }
    }
}

impl Column {
    pub(crate) fn handle(
        &mut self,
        event: Event,
        display: &mut dyn Display,
        report: &dyn Fn(Report),
    ) -> Result<()> {
        match event {
            Event::ScreenChanged => {
                self.drawn_for = None;
                self.is_scene_new = true;
            }
            Event::PointerMoved(position) => {
                self.pointer.position = Some(position);
                self.track_pointer(report);
            }
            Event::PointerLeft => {
                self.pointer.position = None;
                self.pointer.cursor = None;
                self.track_pointer(report);
            }
            Event::ButtonPressed => self.press_button(report),
            Event::ButtonReleased => {
                self.is_mid_answer = false;
                if let Some(pane) = self.pointer.pressed.take() {
                    self.point_at(pane, |x, y| PointerEvent::Released { x, y }, report);
                }
                self.track_pointer(report);
            }
            Event::Key(key) if self.swallow(&key) => {}
            Event::Key(key) => {
                let Some(view) = self.keyboard.and_then(|slot| self.views.get_mut(&slot)) else {
                    return Ok(());
                };
                let response = view.key(&mut self.renderer, key);
                self.is_mid_answer = !matches!(response, Response::Press(_));
                match response {
                    Response::Copy(text) => display.copy(text)?,
                    Response::RequestPaste => display.request_paste()?,
                    response => report_press(view, response, report),
                }
            }
            Event::Pasted(text) => {
                if let Some(view) = self.keyboard.and_then(|slot| self.views.get_mut(&slot)) {
                    view.paste(&mut self.renderer, &text);
                }
            }
            Event::KeyboardLost => {
                self.panes.forget_keyboard();
                self.release_keyboard();
            }
        }
        Ok(())
    }

    /// Tells the views where the pointer is, after it or they have moved.
    pub(super) fn track_pointer(&mut self, report: &dyn Fn(Report)) {
        let pointer = &mut self.pointer;
        pointer.pressed = pointer.pressed.filter(|&pane| self.panes.contains(pane));
        let under = pointer.position.and_then(|position| self.panes.target_at(position));
        let hovered = pointer.pressed.or(under.map(|(pane, _)| pane));
        if hovered.is_none() {
            // Away from our panes the pointer moves unseen.
            pointer.position = None;
        }
        if let Some(left) = mem::replace(&mut pointer.hovered, hovered)
            && Some(left) != hovered
        {
            self.deliver(left, PointerEvent::Left, report);
        }
        if let Some(pane) = hovered {
            self.point_at(pane, |x, y| PointerEvent::Moved { x, y }, report);
        }
    }

    pub(super) fn target_under_pointer(&self) -> Option<Target> {
        self.panes.target_at(self.pointer.position?)
    }

    /// Notes if something other than `aimed_at` has come under the pointer.
    pub(super) fn guard_against_swap(&mut self, aimed_at: Option<Target>) {
        if let Some(position) = self.pointer.position
            && self.target_under_pointer() != aimed_at
        {
            self.pointer.clicks.note_swap(Instant::now(), position);
        }
    }

    pub(super) fn update_cursor(&mut self, display: &mut dyn Display) -> Result<()> {
        let wanted = self.pointer.hovered.and_then(|pane| match pane {
            Pane::Pill => Some((pane, self.pill.cursor())),
            Pane::Card(slot) => Some((pane, self.views.get(&slot)?.cursor())),
        });
        match (mem::replace(&mut self.pointer.cursor, wanted), wanted) {
            (before, Some((pane, cursor))) if before != wanted => display.set_cursor(pane, cursor),
            _ => Ok(()),
        }
    }

    pub(super) fn give_keyboard(&mut self, slot: Slot) {
        if self.keyboard != Some(slot) {
            self.release_keyboard();
            self.keyboard = Some(slot);
        }
    }

    /// The card that has the keyboard, once one that is hidden or done with it has let go.
    pub(super) fn keyboard_holder(&mut self) -> Option<Slot> {
        let slot = self.keyboard?;
        let is_wanted = self.views.get(&slot).is_some_and(CardView::wants_keyboard);
        if !is_wanted || !self.panes.contains(Pane::Card(slot)) {
            self.release_keyboard();
        }
        self.keyboard
    }

    fn release_keyboard(&mut self) {
        self.is_mid_answer = false;
        if let Some(view) = self.keyboard.take().and_then(|slot| self.views.get_mut(&slot))
            && view.wants_keyboard()
        {
            view.blur();
        }
    }

    fn press_button(&mut self, report: &dyn Fn(Report)) {
        let Some(position) = self.pointer.position else { return };
        let Some((pane, control)) = self.panes.target_at(position) else { return };
        if let Some(clicks) = self.pointer.clicks.count(Instant::now(), position, (pane, control)) {
            self.pointer.pressed = Some(pane);
            self.point_at(pane, |x, y| PointerEvent::Pressed { x, y, clicks }, report);
        }
    }

    fn point_at(
        &mut self,
        pane: Pane,
        event: impl Fn(i32, i32) -> PointerEvent,
        report: &dyn Fn(Report),
    ) {
        let within = self.pointer.position.and_then(|position| self.panes.within(pane, position));
        self.deliver(pane, within.map_or(PointerEvent::Left, |at| event(at.x, at.y)), report);
    }

    fn deliver(&mut self, pane: Pane, event: PointerEvent, report: &dyn Fn(Report)) {
        let Pane::Card(slot) = pane else {
            if self.pill.pointer(event) {
                report(Report::DismissAll);
            }
            return;
        };
        let Some(view) = self.views.get_mut(&slot) else { return };
        let response = view.pointer(event);
        report_press(view, response, report);
        if view.wants_keyboard() {
            self.give_keyboard(slot);
        }
    }
}

fn report_press(view: &CardView, response: Response, report: &dyn Fn(Report)) {
    if let Response::Press(press) = response {
        let card = view.card();
        report(Report::Pressed { slot: card.slot, revision: card.revision, press });
    }
}
