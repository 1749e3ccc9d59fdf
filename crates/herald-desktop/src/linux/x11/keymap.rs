//! The server's keymap: which symbol a key stands for under a layout and modifiers.
//!
//! Tools that type rebind a key for a few milliseconds, so the map is read in one round trip.

use kbvm::{Keycode, Keysym, ModifierMask};
use x11rb::protocol::xkb::{ConnectionExt, ID, KeySymMap, KeyType, MapPart};

use super::server::Server;
use crate::display::Result;
use crate::platform::keys::Stroke;

pub(super) struct Keymap {
    types: Vec<KeyType>,
    first_keycode: u8,
    keys: Vec<KeySymMap>,
}

/// The parts of the server's map that this one is made of.
pub(super) fn parts() -> MapPart {
    MapPart::KEY_TYPES | MapPart::KEY_SYMS
}

impl Keymap {
    pub(super) fn fetch(server: &Server) -> Result<Self> {
        let (keyboard, none, no_mods) = (ID::USE_CORE_KBD.into(), 0_u16.into(), 0_u16.into());
        // The zeros are ranges, which matter only for parts that are not fetched whole.
        #[rustfmt::skip]
        let reply = server.connection.xkb_get_map(
            keyboard, parts(), none, 0, 0, 0, 0, 0, 0, 0, 0, no_mods, 0, 0, 0, 0, 0, 0,
        )?.reply()?;
        Ok(Self {
            types: reply.map.types_rtrn.unwrap_or_default(),
            first_keycode: reply.first_key_sym,
            keys: reply.map.syms_rtrn.unwrap_or_default(),
        })
    }

    /// `state` is a key event's: modifiers in the low byte, and the layout in bits 13 and 14.
    pub(super) fn stroke(&self, keycode: u8, state: u16) -> Option<Stroke> {
        let key = self.keys.get(usize::from(keycode.checked_sub(self.first_keycode)?))?;
        let layout_count = usize::from(key.group_info & 0x0f);
        let layout = usize::from(state >> 13 & 0b11).checked_rem(layout_count)?;

        let key_type = self.types.get(usize::from(key.kt_index[layout]))?;
        let deciding = state & u16::from(key_type.mods_mask);
        let entry = key_type
            .map
            .iter()
            .position(|entry| entry.active && deciding == u16::from(entry.mods_mask));
        let level = entry.map_or(0, |entry| usize::from(key_type.map[entry].level));
        let mut symbol = Keysym(*key.syms.get(layout * usize::from(key.width) + level)?);

        // Caps Lock makes capitals, unless the key's type has already spent it on the level.
        let preserved = entry.and_then(|entry| key_type.preserve.get(entry));
        let spent = deciding & !preserved.map_or(0, |preserved| u16::from(preserved.mask));
        if ModifierMask(u32::from(state & !spent)).contains(ModifierMask::LOCK) {
            symbol = symbol.to_uppercase();
        }
        let modifiers = ModifierMask(u32::from(state & 0xff));
        Some(Stroke { keycode: Keycode::from_x11(keycode.into()), symbol, modifiers })
    }
}
