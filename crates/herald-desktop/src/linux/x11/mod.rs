//! X11, with or without a compositor, and GNOME through Xwayland.

mod attention;
mod clipboard;
mod events;
mod focus;
mod keymap;
pub(super) mod property;
mod screen;
mod server;
mod window;
mod xsettings;

use std::collections::BTreeMap;
use std::os::fd::AsFd;
use std::time::Duration;

use herald_api::scene::Attention;
use herald_render::{Cursor, Drawing};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, ChangeWindowAttributesAux, ConnectionExt, EventMask};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{cursor, resource_manager};

use self::attention::AttentionWatch;
use self::clipboard::Clipboard;
use self::focus::Focus;
use self::server::Server;
use self::window::PaneWindow;
use super::bell::Bell;
use crate::display::{Display, Event, Pane, Point, Result, Screen, ScreenId, Spot};
use crate::mailbox::Waker;

pub(super) struct X11 {
    address: String,
    server: Server,
    bell: Bell,
    screens: Vec<Screen>,
    windows: BTreeMap<Pane, PaneWindow>,
    /// The window of ours that the pointer is in.
    pointed_at: Option<xproto::Window>,
    cursors: Vec<(Cursor, xproto::Cursor)>,
    focus: Option<Focus>,
    clipboard: Clipboard,
    attention: AttentionWatch,
}

impl X11 {
    pub(super) fn connect(address: &str) -> Result<Self> {
        let server = Server::connect(address)?;
        screen::watch(&server)?;
        Ok(Self {
            address: address.to_owned(),
            bell: Bell::new()?,
            screens: screen::read(&server)?,
            windows: BTreeMap::new(),
            pointed_at: None,
            cursors: Vec::new(),
            focus: None,
            clipboard: Clipboard::default(),
            attention: AttentionWatch::start(&server)?,
            server,
        })
    }

    fn screen(&self, id: ScreenId) -> Option<&Screen> {
        self.screens.iter().find(|screen| screen.id == id)
    }

    /// Other windows move all day, so they are followed only while banners must stay above them.
    fn follow_stacking(&self, is_following: bool) -> Result<()> {
        let mut mask = screen::root_events();
        if is_following {
            mask |= EventMask::SUBSTRUCTURE_NOTIFY;
        }
        let attributes = ChangeWindowAttributesAux::new().event_mask(mask);
        self.server.connection.change_window_attributes(self.server.root, &attributes)?;
        Ok(())
    }

    fn load_cursor(&mut self, shape: Cursor) -> Result<xproto::Cursor> {
        if let Some(&(_, loaded)) = self.cursors.iter().find(|(known, _)| *known == shape) {
            return Ok(loaded);
        }
        let name = match shape {
            Cursor::Arrow => "left_ptr",
            Cursor::Hand => "hand2",
            Cursor::Text => "xterm",
        };
        let connection = &self.server.connection;
        let resources = resource_manager::new_from_default(connection)?;
        let theme = cursor::Handle::new(connection, self.server.screen_number, &resources)?;
        // Without a cursor of its own, a window shows the root's.
        let loaded = theme.reply()?.load_cursor(connection, name).unwrap_or(x11rb::NONE);
        self.cursors.push((shape, loaded));
        Ok(loaded)
    }

    /// Hands the keyboard back, unless a window was given it after `time`.
    fn release_keyboard(&mut self, time: xproto::Timestamp) -> Result<()> {
        let Some(focus) = self.focus.take() else { return Ok(()) };
        let held = focus.window();
        if !self.server.is_xwayland {
            return focus.give_back(&self.server, time);
        }
        // Mutter leaves the keyboard dead when the earlier X focus is restored, but gives it back
        // to the right window, Wayland or not, when the focused one is destroyed.
        focus.abandon(&self.server)?;
        match self.windows.values_mut().find(|window| window.id == held) {
            Some(window) => window.replace(&self.server),
            None => Ok(()),
        }
    }
}

impl Display for X11 {
    fn name(&self) -> String {
        format!("X11 ({})", self.address)
    }

    fn waker(&self) -> Waker {
        self.bell.waker()
    }

    fn screens(&self) -> Vec<Screen> {
        self.screens.clone()
    }

    fn draw(&mut self, pane: Pane, origin: Spot, drawing: &Drawing) -> Result<()> {
        let Some(screen) = self.screen(origin.screen) else { return Ok(()) };
        let (id, origin, translucent) =
            (screen.id, screen.absolute(origin.point), screen.translucent);
        if let Some(window) = self.windows.get_mut(&pane) {
            return window.redraw(&self.server, origin, drawing, translucent);
        }
        let window = PaneWindow::show(&self.server, id, origin, drawing, translucent)?;
        self.windows.insert(pane, window);
        if self.windows.len() == 1 {
            self.follow_stacking(true)?;
        }
        // The server can paint this pane while the next is drawn.
        Ok(self.server.connection.flush()?)
    }

    fn shift(&mut self, pane: Pane, origin: Point) -> Result<()> {
        let screen = self.windows.get(&pane).and_then(|window| self.screen(window.screen));
        let Some(origin) = screen.map(|screen| screen.absolute(origin)) else { return Ok(()) };
        self.windows.get_mut(&pane).map_or(Ok(()), |window| window.shift(&self.server, origin))
    }

    fn remove(&mut self, pane: Pane) -> Result<()> {
        if let Some(window) = self.windows.remove(&pane) {
            window.destroy(&self.server)?;
        }
        self.follow_stacking(!self.windows.is_empty())
    }

    fn set_keyboard(&mut self, pane: Option<Pane>) -> Result<()> {
        let Some(window) = pane.and_then(|pane| self.windows.get(&pane)) else {
            return self.release_keyboard(x11rb::CURRENT_TIME);
        };
        match &mut self.focus {
            Some(focus) => focus.move_to(&self.server, window.id)?,
            None => self.focus = Some(Focus::take(&self.server, window.id)?),
        }
        Ok(())
    }

    fn commit(&mut self) -> Result<()> {
        Ok(self.server.connection.sync()?)
    }

    fn set_cursor(&mut self, pane: Pane, cursor: Cursor) -> Result<()> {
        let attributes = ChangeWindowAttributesAux::new().cursor(self.load_cursor(cursor)?);
        if let Some(window) = self.windows.get(&pane) {
            self.server.connection.change_window_attributes(window.id, &attributes)?;
        }
        Ok(())
    }

    fn copy(&mut self, text: String) -> Result<()> {
        self.clipboard.offer(&self.server, text)
    }

    fn request_paste(&mut self) -> Result<Option<String>> {
        clipboard::request(&self.server).map(|()| None)
    }

    fn watch_idleness(&mut self, after: Option<Duration>) -> Result<()> {
        self.attention.watch_idleness(&self.server, after)
    }

    fn attention(&self) -> Attention {
        self.attention.current()
    }

    fn wait(&mut self, timeout: Option<Duration>) -> Result<Vec<Event>> {
        // Writing and waiting for replies both read ahead, so the socket alone tells nothing.
        self.server.connection.flush()?;
        let mut first = self.server.connection.poll_for_event()?;
        if first.is_none() {
            self.bell.sleep(self.server.connection.stream().as_fd(), timeout)?;
            first = self.server.connection.poll_for_event()?;
        }
        self.translate_queue(first)
    }
}
