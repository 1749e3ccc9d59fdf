//! Borrows the keyboard from another window, and reads keys while it is held.

use herald_render::KeyEvent;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xkb::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ConnectionExt, InputFocus, KeyPressEvent, Timestamp, Window};

use super::keymap::{self, Keymap};
use super::server::Server;
use crate::display::Result;
use crate::platform::keys::Composer;

pub(super) struct Focus {
    window: Window,
    lender: Window,
    lender_revert_to: InputFocus,
    keymap: Keymap,
    composer: Composer,
}

impl Focus {
    pub(super) fn take(server: &Server, window: Window) -> Result<Self> {
        listen(server, true)?;
        let lender = server.connection.get_input_focus()?.reply()?;
        let mut focus = Self {
            window,
            lender: lender.focus,
            lender_revert_to: lender.revert_to,
            keymap: Keymap::fetch(server)?,
            composer: Composer::default(),
        };
        focus.move_to(server, window)?;
        Ok(focus)
    }

    pub(super) fn window(&self) -> Window {
        self.window
    }

    pub(super) fn move_to(&mut self, server: &Server, window: Window) -> Result<()> {
        self.window = window;
        // Should Herald die, the keyboard follows the pointer rather than going nowhere.
        server.connection.set_input_focus(InputFocus::POINTER_ROOT, window, x11rb::CURRENT_TIME)?;
        Ok(())
    }

    pub(super) fn is_held(&self, server: &Server) -> Result<bool> {
        Ok(server.connection.get_input_focus()?.reply()?.focus == self.window)
    }

    pub(super) fn reload_keymap(&mut self, server: &Server) -> Result<()> {
        self.keymap = Keymap::fetch(server)?;
        Ok(())
    }

    pub(super) fn key(&mut self, press: &KeyPressEvent) -> Option<KeyEvent> {
        self.composer.feed(self.keymap.stroke(press.detail, press.state.into())?)
    }

    /// The server ignores this if a window was given the keyboard after `time`.
    pub(super) fn give_back(self, server: &Server, time: Timestamp) -> Result<()> {
        if self.is_held(server)? {
            let connection = &server.connection;
            let restored = connection.set_input_focus(self.lender_revert_to, self.lender, time)?;
            // The lender may have closed meanwhile.
            if restored.check().is_err() {
                let anywhere = InputFocus::POINTER_ROOT;
                connection.set_input_focus(anywhere, u8::from(anywhere), time)?;
            }
        }
        self.abandon(server)
    }

    pub(super) fn abandon(self, server: &Server) -> Result<()> {
        listen(server, false)
    }
}

/// Follows changes of the keymap, and clicks anywhere on the screen.
fn listen(server: &Server, is_listening: bool) -> Result<()> {
    let events = xkb::EventType::NEW_KEYBOARD_NOTIFY | xkb::EventType::MAP_NOTIFY;
    let (no_events, parts) = (xkb::EventType::default(), keymap::parts());
    let (cleared, selected) = if is_listening { (no_events, events) } else { (events, no_events) };
    let (keyboard, details) = (xkb::ID::USE_CORE_KBD.into(), xkb::SelectEventsAux::new());
    server.connection.xkb_select_events(keyboard, cleared, selected, parts, parts, &details)?;

    if server.has.raw_input {
        let clicks = if is_listening { XIEventMask::RAW_BUTTON_PRESS } else { 0_u32.into() };
        let deviceid = xinput::Device::ALL_MASTER.into();
        let masks = [xinput::EventMask { deviceid, mask: vec![clicks] }];
        server.connection.xinput_xi_select_events(server.root, &masks)?;
    }
    Ok(())
}
