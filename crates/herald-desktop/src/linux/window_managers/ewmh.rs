//! X11, through a window manager that follows the Extended Window Manager Hints, or without one.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    self, Atom, AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask,
    InputFocus, MapState, StackMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use crate::display::Result;
use crate::places::{Window, WindowManager};
use crate::platform::x11::property;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_ACTIVE_WINDOW,
        _NET_CLIENT_LIST,
        _NET_CURRENT_DESKTOP,
        _NET_SUPPORTING_WM_CHECK,
        _NET_WM_DESKTOP,
        _NET_WM_NAME,
        _NET_WM_PID,
        _NET_WM_WINDOW_TYPE,
        _NET_WM_WINDOW_TYPE_DESKTOP,
        _NET_WM_WINDOW_TYPE_DOCK,
    }
}

/// A pager acts for the person, so it is exempt from the rules against stealing focus.
const FROM_PAGER: u32 = 2;
const ALL_DESKTOPS: u32 = u32::MAX;

pub(super) struct Ewmh {
    connection: RustConnection,
    root: xproto::Window,
    atoms: Atoms,
    is_under_wayland: bool,
}

impl Ewmh {
    pub(super) fn connect(address: &str, is_under_wayland: bool) -> Result<Self> {
        let (connection, screen) = RustConnection::connect(Some(address))?;
        let root = connection.setup().roots[screen].root;
        let atoms = Atoms::new(&connection)?.reply()?;
        Ok(Self { connection, root, atoms, is_under_wayland })
    }

    fn number(&self, window: xproto::Window, name: Atom) -> Result<Option<u32>> {
        Ok(property::numbers(&self.connection, window, name)?.first().copied())
    }

    /// A window manager that has died leaves its mark on the root, but its own window is gone.
    fn is_managed(&self) -> Result<bool> {
        let check = self.atoms._NET_SUPPORTING_WM_CHECK;
        let Some(witness) = self.number(self.root, check)? else { return Ok(false) };
        Ok(self.number(witness, check)? == Some(witness))
    }

    fn unmanaged_windows(&self) -> Result<Vec<xproto::Window>> {
        let mut windows = self.connection.query_tree(self.root)?.reply()?.children;
        windows.retain(|&window| {
            let attributes = self.connection.get_window_attributes(window).ok();
            let attributes = attributes.and_then(|request| request.reply().ok());
            attributes.is_some_and(|it| it.map_state == MapState::VIEWABLE && !it.override_redirect)
        });
        Ok(windows)
    }

    /// The window that has the keyboard, and those that it is in.
    fn focused(&self) -> Result<Vec<xproto::Window>> {
        let mut nest = Vec::new();
        let mut window = self.connection.get_input_focus()?.reply()?.focus;
        while window != NONE && window != u32::from(InputFocus::POINTER_ROOT) {
            nest.push(window);
            let tree = self.connection.query_tree(window)?.reply_unchecked()?;
            window = tree.map_or(NONE, |tree| tree.parent);
        }
        Ok(nest)
    }

    /// A screen locker takes the keys and leaves the focus where it was. Its window bypasses the
    /// window manager as a banner's or a menu's does, but hides all of what is below.
    fn is_hidden(&self, nest: &[xproto::Window]) -> Result<bool> {
        let [.., frame, _root] = *nest else { return Ok(false) };
        let ([left, top, right, bottom], screen) = (self.edges(frame)?, self.edges(self.root)?);
        let bottom_first = self.connection.query_tree(self.root)?.reply()?.children;
        for &window in bottom_first.iter().rev().take_while(|&&window| window != frame) {
            let attributes = self.connection.get_window_attributes(window)?.reply_unchecked()?;
            let is_shown = attributes.is_some_and(|it| {
                it.override_redirect
                    && it.map_state == MapState::VIEWABLE
                    && it.class == WindowClass::INPUT_OUTPUT
            });
            if is_shown
                && let Ok(cover) = self.edges(window)
                && cover[0] <= left.max(0)
                && cover[1] <= top.max(0)
                && cover[2] >= right.min(screen[2])
                && cover[3] >= bottom.min(screen[3])
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Left, top, right and bottom.
    fn edges(&self, window: xproto::Window) -> Result<[i32; 4]> {
        let area = self.connection.get_geometry(window)?.reply()?;
        let (left, top) = (i32::from(area.x), i32::from(area.y));
        Ok([left, top, left + i32::from(area.width), top + i32::from(area.height)])
    }

    /// A panel is often a terminal's ancestor, having launched it.
    fn is_furniture(&self, window: xproto::Window) -> Result<bool> {
        let Atoms { _NET_WM_WINDOW_TYPE_DESKTOP: desktop, _NET_WM_WINDOW_TYPE_DOCK: dock, .. } =
            self.atoms;
        let kinds = property::numbers(&self.connection, window, self.atoms._NET_WM_WINDOW_TYPE)?;
        Ok(kinds.contains(&desktop) || kinds.contains(&dock))
    }

    fn title(&self, window: xproto::Window) -> Result<String> {
        let mut title = property::bytes(&self.connection, window, self.atoms._NET_WM_NAME)?;
        if title.is_empty() {
            title = property::bytes(&self.connection, window, AtomEnum::WM_NAME.into())?;
        }
        Ok(String::from_utf8_lossy(&title).into_owned())
    }

    fn request(&self, window: xproto::Window, kind: Atom, first: u32) -> Result<()> {
        let message = ClientMessageEvent::new(32, window, kind, [first, CURRENT_TIME, 0, 0, 0]);
        let mask = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        Ok(self.connection.send_event(false, self.root, mask, message)?.check()?)
    }
}

impl WindowManager for Ewmh {
    fn windows(&self) -> Result<Vec<Window>> {
        let mut focused = self.focused()?;
        if self.is_hidden(&focused).unwrap_or(true) {
            focused.clear();
        }
        let ids = if self.is_managed()? {
            // Xwayland may keep its own focus while a Wayland window has the keyboard.
            let active = self.number(self.root, self.atoms._NET_ACTIVE_WINDOW)?;
            focused.retain(|&window| Some(window) == active);
            property::numbers(&self.connection, self.root, self.atoms._NET_CLIENT_LIST)?
        } else {
            self.unmanaged_windows()?
        };
        let mut windows = Vec::new();
        for id in ids {
            if !self.is_furniture(id)? {
                windows.push(Window {
                    handle: id.into(),
                    x11_id: Some(id),
                    pid: self.number(id, self.atoms._NET_WM_PID)?,
                    title: self.title(id)?,
                    has_focus: focused.contains(&id),
                });
            }
        }
        Ok(windows)
    }

    fn raise(&self, window: &Window) -> Result<()> {
        let id = window.handle.try_into()?;
        if !self.is_managed()? {
            let on_top = ConfigureWindowAux::new().stack_mode(StackMode::ABOVE);
            self.connection.configure_window(id, &on_top)?;
            let focus = self.connection.set_input_focus(InputFocus::POINTER_ROOT, id, CURRENT_TIME);
            return Ok(focus?.check()?);
        }
        // Left to themselves, some window managers fetch the window, and others do nothing.
        if let Some(desktop) = self.number(id, self.atoms._NET_WM_DESKTOP)?
            && desktop != ALL_DESKTOPS
            && Some(desktop) != self.number(self.root, self.atoms._NET_CURRENT_DESKTOP)?
        {
            self.request(self.root, self.atoms._NET_CURRENT_DESKTOP, desktop)?;
        }
        self.request(id, self.atoms._NET_ACTIVE_WINDOW, FROM_PAGER)
    }

    fn lists_all(&self) -> bool {
        !self.is_under_wayland
    }
}
