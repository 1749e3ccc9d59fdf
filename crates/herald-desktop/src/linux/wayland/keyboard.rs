//! Reads keys under the compositor's keymap, and repeats the one that is held.

use std::cell::OnceCell;
use std::fs::File;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

use herald_render::KeyEvent;
use kbvm::lookup::LookupTable;
use kbvm::xkb::Context;
use kbvm::{GroupIndex, Keycode, ModifierMask};
use smithay_client_toolkit::dispatch2::Dispatch2;
use smithay_client_toolkit::reexports::client::protocol::wl_keyboard::{
    self, KeyState, WlKeyboard,
};
use smithay_client_toolkit::reexports::client::protocol::wl_seat::WlSeat;
use smithay_client_toolkit::reexports::client::{Connection, Proxy, WEnum};

use super::state::{Queue, State};
use crate::display::Event;
use crate::platform::keys::{Composer, Stroke};

const RELEASE_SINCE_VERSION: u32 = 3;

#[derive(Default)]
pub(super) struct Keyboard {
    device: Option<WlKeyboard>,
    keymap: Option<Keymap>,
    layout: GroupIndex,
    modifiers: ModifierMask,
    composer: Composer,
    /// The delay before a key repeats, and the time between repeats.
    repetition: Option<(Duration, Duration)>,
    held: Option<Held>,
    last_serial: u32,
}

/// Compiled at the first key, as most sessions never type in a banner.
struct Keymap {
    text: File,
    size: usize,
    table: OnceCell<Option<LookupTable>>,
}

struct Held {
    keycode: Keycode,
    event: KeyEvent,
    repeats_at: Instant,
}

/// The user data that routes a `wl_keyboard`'s events here.
struct Keys;

impl Keyboard {
    pub(super) fn attach(&mut self, seat: &WlSeat, queue: &Queue) {
        self.device.get_or_insert_with(|| seat.get_keyboard(queue, Keys));
    }

    pub(super) fn detach(&mut self) {
        self.interrupt();
        if let Some(device) = self.device.take().filter(|it| it.version() >= RELEASE_SINCE_VERSION)
        {
            device.release();
        }
    }

    /// Forgets a held key and a half-typed sequence.
    pub(super) fn interrupt(&mut self) {
        (self.held, self.composer) = (None, Composer::default());
    }

    /// The proof of recent input that the compositor wants before it sets the clipboard.
    pub(super) fn last_serial(&self) -> u32 {
        self.last_serial
    }

    pub(super) fn time_to_repeat(&self) -> Option<Duration> {
        self.held.as_ref().map(|held| held.repeats_at.saturating_duration_since(Instant::now()))
    }

    pub(super) fn due_repeat(&mut self) -> Option<KeyEvent> {
        let now = Instant::now();
        let held = self.held.as_mut().filter(|held| held.repeats_at <= now)?;
        held.repeats_at = now + self.repetition?.1;
        Some(held.event.clone())
    }

    fn press(&mut self, keycode: Keycode) -> Option<KeyEvent> {
        self.held = None;
        let lookup = self.keymap.as_ref()?.table()?.lookup(self.layout, self.modifiers, keycode);
        let symbol = lookup.into_iter().next()?.keysym();
        let event = self.composer.feed(Stroke { keycode, symbol, modifiers: self.modifiers })?;
        if let Some((delay, _)) = self.repetition.filter(|_| lookup.repeats()) {
            self.held =
                Some(Held { keycode, event: event.clone(), repeats_at: Instant::now() + delay });
        }
        Some(event)
    }

    fn set_keymap(&mut self, text: OwnedFd, size: u32) {
        self.keymap =
            Some(Keymap { text: text.into(), size: size as usize, table: OnceCell::new() });
    }

    fn set_repetition(&mut self, per_second: i32, delay_ms: i32) {
        let interval = Duration::from_secs(1).checked_div(per_second.unsigned_abs());
        self.repetition =
            interval.map(|it| (Duration::from_millis(delay_ms.unsigned_abs().into()), it));
        self.held = None;
    }
}

impl Keymap {
    fn table(&self) -> Option<&LookupTable> {
        let compile = || {
            self.compile()
                .inspect_err(|error| tracing::warn!(%error, "cannot read the keymap"))
                .ok()
        };
        self.table.get_or_init(compile).as_ref()
    }

    fn compile(&self) -> crate::display::Result<LookupTable> {
        let mut text = vec![0; self.size];
        self.text.read_exact_at(&mut text, 0)?;
        text.retain(|&byte| byte != 0);
        let keymap = Context::default().keymap_from_bytes(Vec::new(), None, text)?;
        Ok(keymap.to_builder().build_lookup_table())
    }
}

impl Dispatch2<WlKeyboard, State> for Keys {
    fn event(
        &self,
        state: &mut State,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        _: &Connection,
        _: &Queue,
    ) {
        let keyboard = &mut state.keyboard;
        match event {
            wl_keyboard::Event::Keymap { fd, size, .. } => keyboard.set_keymap(fd, size),
            wl_keyboard::Event::RepeatInfo { rate, delay } => keyboard.set_repetition(rate, delay),
            wl_keyboard::Event::Modifiers {
                mods_depressed,
                mods_latched,
                mods_locked,
                group,
                ..
            } => {
                keyboard.modifiers = ModifierMask(mods_depressed | mods_latched | mods_locked);
                keyboard.layout = GroupIndex(group);
            }
            wl_keyboard::Event::Key { key, state: WEnum::Value(KeyState::Released), .. } => {
                keyboard.held.take_if(|held| held.keycode == Keycode::from_evdev(key));
            }
            wl_keyboard::Event::Key { key, serial, .. } => {
                keyboard.last_serial = serial;
                state.events.extend(keyboard.press(Keycode::from_evdev(key)).map(Event::Key));
            }
            wl_keyboard::Event::Enter { surface, .. } => state.keyboard_entered(&surface),
            wl_keyboard::Event::Leave { surface, .. } => {
                keyboard.interrupt();
                state.keyboard_left(&surface);
            }
            _ => {}
        }
    }
}
