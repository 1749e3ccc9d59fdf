//! Input devices coming and going, and the pointer.

use herald_render::Cursor;
use smithay_client_toolkit::reexports::client::Connection;
use smithay_client_toolkit::reexports::client::protocol::wl_pointer::WlPointer;
use smithay_client_toolkit::reexports::client::protocol::wl_seat::WlSeat;
use smithay_client_toolkit::seat::pointer::{
    AxisScroll, BTN_LEFT, CursorIcon, PointerEvent, PointerEventKind, PointerHandler, ThemeSpec,
};
use smithay_client_toolkit::seat::{Capability, SeatHandler, SeatState};
use smithay_client_toolkit::shell::WaylandSurface;

use super::state::{Globals, Queue, State};
use crate::display::{Event, Point, Spot, WHEEL_NOTCH};

impl State {
    pub(super) fn set_cursor(&self, connection: &Connection, cursor: Cursor) {
        let icon = match cursor {
            Cursor::Arrow => CursorIcon::Default,
            Cursor::Hand => CursorIcon::Pointer,
            Cursor::Text => CursorIcon::Text,
        };
        if let Some(Err(error)) = self.pointer.as_ref().map(|it| it.set_cursor(connection, icon)) {
            tracing::debug!(%error, "could not set the pointer's shape");
        }
    }

    fn position_of(&self, event: &PointerEvent) -> Option<Spot> {
        let pane = self.panes.get(&self.pane_of(&event.surface)?)?;
        let (monitor, (left, top)) = (self.monitor_of(pane)?, pane.position());
        let (x, y) = (f64::from(left) + event.position.0, f64::from(top) + event.position.1);
        let point = Point { x: monitor.to_pixels(x), y: monitor.to_pixels(y) };
        Some(Spot { screen: monitor.id, point })
    }

    /// Further seats belong to other people, or to remote-control tools.
    fn is_main_seat(&self, seat: &WlSeat) -> bool {
        self.seats.seats().next().as_ref() == Some(seat)
    }
}

impl SeatHandler for State {
    fn seat_state(&mut self) -> &mut SeatState {
        &mut self.seats
    }

    fn new_capability(&mut self, _: &Connection, queue: &Queue, seat: WlSeat, added: Capability) {
        match added {
            _ if !self.is_main_seat(&seat) => {}
            Capability::Keyboard => {
                self.keyboard.attach(&seat, queue);
                self.clipboard.attach(&seat, queue);
            }
            Capability::Pointer => {
                let Globals { compositor, shm, .. } = &self.globals;
                let (shm, surface) = (shm.wl_shm(), compositor.create_surface(queue));
                let theme = ThemeSpec::System;
                self.pointer = self
                    .seats
                    .get_pointer_with_theme::<_, ()>(queue, &seat, shm, surface, theme)
                    .ok();
            }
            _ => {}
        }
    }

    fn remove_capability(&mut self, _: &Connection, _: &Queue, seat: WlSeat, removed: Capability) {
        match removed {
            _ if !self.is_main_seat(&seat) => {}
            Capability::Keyboard => self.keyboard.detach(),
            Capability::Pointer => {
                self.pointer = None;
                self.events.push(Event::PointerLeft);
            }
            _ => {}
        }
    }

    fn new_seat(&mut self, _: &Connection, _: &Queue, _: WlSeat) {}
    fn remove_seat(&mut self, _: &Connection, _: &Queue, _: WlSeat) {}
}

impl PointerHandler for State {
    fn pointer_frame(
        &mut self,
        connection: &Connection,
        _: &Queue,
        _: &WlPointer,
        frame: &[PointerEvent],
    ) {
        for event in frame {
            let mut veils = self.focus.veils.iter();
            let is_on_veil = veils.any(|veil| *veil.layer.wl_surface() == event.surface);
            let translated = match event.kind {
                PointerEventKind::Enter { .. } if is_on_veil => {
                    self.set_cursor(connection, Cursor::Arrow);
                    None
                }
                PointerEventKind::Press { .. } if is_on_veil => {
                    self.lose_keyboard();
                    None
                }
                PointerEventKind::Enter { .. } | PointerEventKind::Motion { .. } => {
                    self.position_of(event).map(Event::PointerMoved)
                }
                PointerEventKind::Leave { .. } => Some(Event::PointerLeft),
                PointerEventKind::Press { button: BTN_LEFT, .. } => Some(Event::ButtonPressed),
                PointerEventKind::Release { button: BTN_LEFT, .. } => Some(Event::ButtonReleased),
                PointerEventKind::Axis { vertical, .. } => Some(Event::Scrolled(points(vertical))),
                _ => None,
            };
            self.events.extend(translated);
        }
    }
}

/// A wheel counts notches, in one of two ways; a touchpad gives the distance itself.
fn points(scroll: AxisScroll) -> f64 {
    match (scroll.value120, scroll.discrete) {
        (0, 0) => scroll.absolute,
        (0, notches) => f64::from(notches) * WHEEL_NOTCH,
        (fine, _) => f64::from(fine) / 120.0 * WHEEL_NOTCH,
    }
}
