//! Turns keysyms into the renderer's keys: dead keys, Compose and shortcuts under any layout.

use std::sync::OnceLock;

use herald_render::{Key, KeyEvent};
use kbvm::xkb::Context;
use kbvm::xkb::compose::{ComposeTable, FeedResult, State};
use kbvm::{Keycode, Keysym, ModifierMask, syms};

/// A key going down, as the keymap reads it.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub(super) keycode: Keycode,
    pub(super) symbol: Keysym,
    pub(super) modifiers: ModifierMask,
}

/// Holds a dead key or Compose sequence that is under way.
#[derive(Default)]
pub(super) struct Composer {
    sequence: Option<State>,
}

impl Composer {
    pub(super) fn feed(&mut self, stroke: Stroke) -> Option<KeyEvent> {
        let held = |modifier| stroke.modifiers.contains(modifier);
        let (control, alt) = (held(ModifierMask::CONTROL), held(ModifierMask::ALT));
        if stroke.symbol.is_modifier() || held(ModifierMask::SUPER) {
            return None;
        }
        let key = if control {
            self.sequence = None;
            named_key(stroke.symbol).or_else(|| shortcut_letter(stroke))
        } else {
            self.compose(stroke.symbol)
        }?;
        let shift = held(ModifierMask::SHIFT) || stroke.symbol == syms::ISO_Left_Tab;
        Some(KeyEvent { key, shift, control, alt })
    }

    fn compose(&mut self, symbol: Keysym) -> Option<Key> {
        let plain = || named_key(symbol).or_else(|| text_of(symbol));
        let is_dead = (syms::dead_grave.0..=syms::dead_longsolidusoverlay.0).contains(&symbol.0);
        if self.sequence.is_none() && !is_dead && symbol != syms::Multi_key {
            return plain();
        }
        let table = compose_table()?;
        let mut sequence = self.sequence.take().unwrap_or_else(|| table.create_state());
        match table.feed(&mut sequence, symbol)? {
            FeedResult::Pending => {
                self.sequence = Some(sequence);
                None
            }
            FeedResult::Composed { string: Some(text), .. } => Some(Key::Text(text.to_owned())),
            FeedResult::Composed { keysym, .. } => text_of(keysym?),
            // A letter that takes no accent is still typed; Escape and the like only cancel.
            FeedResult::Aborted => text_of(symbol),
        }
    }
}

/// Thousands of rules, so they are read only once someone begins a sequence.
fn compose_table() -> Option<&'static ComposeTable> {
    static TABLE: OnceLock<Option<ComposeTable>> = OnceLock::new();
    let load = || {
        let context = Context::default();
        let table = context.compose_table_builder().build(Vec::new()).or_else(|| {
            let mut builder = context.compose_table_builder();
            builder.locale("en_US.UTF-8");
            builder.build(Vec::new())
        });
        if table.is_none() {
            tracing::warn!("dead keys and Compose need the Compose files of libX11's locale data");
        }
        table
    };
    TABLE.get_or_init(load).as_ref()
}

fn named_key(symbol: Keysym) -> Option<Key> {
    Some(match symbol {
        syms::Return | syms::KP_Enter => Key::Enter,
        syms::Escape => Key::Escape,
        syms::Tab | syms::ISO_Left_Tab | syms::KP_Tab => Key::Tab,
        syms::BackSpace => Key::Backspace,
        syms::Delete | syms::KP_Delete => Key::Delete,
        syms::Left | syms::KP_Left => Key::Left,
        syms::Right | syms::KP_Right => Key::Right,
        syms::Up | syms::KP_Up => Key::Up,
        syms::Down | syms::KP_Down => Key::Down,
        syms::Home | syms::KP_Home => Key::Home,
        syms::End | syms::KP_End => Key::End,
        syms::Insert | syms::KP_Insert => Key::Insert,
        _ => return None,
    })
}

fn text_of(symbol: Keysym) -> Option<Key> {
    let character = symbol.char().filter(|character| !character.is_control())?;
    Some(Key::Text(character.into()))
}

/// Under a layout with another script, a key stands for the letter that QWERTY has there.
fn shortcut_letter(stroke: Stroke) -> Option<Key> {
    const ROWS_BY_EVDEV_CODE: [(u32, &str); 3] =
        [(16, "qwertyuiop"), (30, "asdfghjkl"), (44, "zxcvbnm")];
    let by_position = || {
        ROWS_BY_EVDEV_CODE.iter().find_map(|(first, letters)| {
            letters.chars().nth(stroke.keycode.to_evdev().checked_sub(*first)? as usize)
        })
    };
    let letter = stroke.symbol.char().filter(char::is_ascii_graphic).or_else(by_position)?;
    Some(Key::Text(letter.to_ascii_lowercase().into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const V_KEY: Keycode = Keycode::from_evdev(47);

    fn typed(symbols: &[Keysym], modifiers: ModifierMask) -> Vec<Key> {
        let mut composer = Composer::default();
        let strokes = symbols.iter().map(|&symbol| Stroke { keycode: V_KEY, symbol, modifiers });
        strokes.filter_map(|stroke| composer.feed(stroke)).map(|event| event.key).collect()
    }

    fn text(text: &str) -> [Key; 1] {
        [Key::Text(text.into())]
    }

    #[test]
    fn dead_keys_and_compose_make_one_character() {
        let none = ModifierMask::NONE;
        assert_eq!(typed(&[syms::dead_acute, syms::Shift_L, syms::E], none), text("É"));
        assert_eq!(typed(&[syms::Multi_key, syms::s, syms::s], none), text("ß"));
    }

    #[test]
    fn escape_cancels_a_sequence_and_not_the_reply() {
        assert_eq!(
            typed(&[syms::dead_acute, syms::Escape, syms::e], ModifierMask::NONE),
            text("e")
        );
    }

    #[test]
    fn shortcuts_are_latin_under_any_layout() {
        assert_eq!(typed(&[syms::Cyrillic_em], ModifierMask::CONTROL), text("v"));
        // Dvorak has K there.
        assert_eq!(typed(&[syms::K], ModifierMask::CONTROL), text("k"));
    }

    #[test]
    fn the_keypad_types_and_moves() {
        assert_eq!(typed(&[syms::KP_7], ModifierMask::NUM_LOCK), text("7"));
        assert_eq!(typed(&[syms::KP_Home], ModifierMask::NONE), [Key::Home]);
    }
}
