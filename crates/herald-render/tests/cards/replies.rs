//! The reply field, and editing in it.

use std::sync::Arc;

use herald_api::scene::{Card, Press};
use herald_render::{Key, KeyEvent, PointerEvent, Response};

use crate::support::{Screen, agent};

fn replying(text: &str) -> Screen {
    let mut screen = Screen::showing(agent(&[("title", "Done")]));
    assert_eq!(screen.click("reply"), Response::Nothing);
    screen.write(text);
    screen
}

fn reply(text: &str) -> Response {
    Response::Press(Press::Reply { action: "reply".into(), text: text.into() })
}

fn control(key: Key) -> KeyEvent {
    KeyEvent { control: true, ..key.into() }
}

fn shift(key: Key) -> KeyEvent {
    KeyEvent { shift: true, ..key.into() }
}

fn shortcut(letter: &str) -> KeyEvent {
    control(Key::Text(letter.into()))
}

#[test]
fn reply_swaps_the_buttons_for_a_field_until_cancelled() {
    let mut screen = replying("never mind");
    assert_eq!(screen.control_ids(), ["dismiss", "field", "send", "cancel"]);
    assert!(screen.view.wants_keyboard() && screen.view.is_composing());

    screen.press(Key::Escape);
    assert_eq!(screen.control_ids(), ["dismiss", "open", "reply"]);
    assert!(!screen.view.wants_keyboard() && !screen.view.is_composing());

    screen.click("reply");
    assert_eq!(screen.press(Key::Enter), Response::Nothing);
    screen.click("cancel");
    assert!(!screen.view.is_composing());
}

#[test]
fn blank_text_is_not_sent_and_other_text_is_trimmed() {
    let mut screen = replying("  ");
    assert_eq!(screen.click("send"), Response::Nothing);
    screen.write("ship it ");
    assert_eq!(screen.click("send"), reply("ship it"));
}

#[test]
fn the_draft_outlives_a_failed_send_and_a_lost_keyboard() {
    let mut screen = replying("ship it");
    assert_eq!(screen.press(Key::Enter), reply("ship it"));
    screen.view.update(Arc::new(Card { failure: Some("disk full".into()), ..agent(&[]) }));
    screen.view.blur();
    screen.write("typed elsewhere");
    assert!(screen.view.is_composing() && !screen.view.wants_keyboard());
    assert_eq!(screen.click("send"), reply("ship it"));
}

#[test]
fn the_field_closes_when_its_action_goes() {
    let mut screen = replying("ship it");
    screen.view.update(Arc::new(Card { actions: Vec::new(), ..agent(&[]) }));
    assert_eq!(screen.control_ids(), ["dismiss"]);
    assert!(!screen.view.is_composing());
}

#[test]
fn deletion_takes_whole_graphemes_and_words() {
    let mut screen = replying("one two three e\u{301}👩‍👩‍👧🇳🇴");
    for _ in 0..3 {
        screen.press(Key::Backspace);
    }
    screen.press(control(Key::Backspace));
    screen.press(Key::Home);
    screen.press(Key::Delete);
    assert_eq!(screen.press(Key::Enter), reply("ne two"));
}

#[test]
fn the_keyboard_selects_cuts_and_pastes() {
    let mut screen = replying("one two three");
    assert_eq!(screen.press(shortcut("c")), Response::Nothing);
    screen.press(control(Key::Left));
    screen.press(Key::Left);
    screen.press(shift(Key::End));
    assert_eq!(screen.press(shortcut("x")), Response::Copy(" three".into()));

    screen.press(shortcut("a"));
    assert_eq!(screen.press(shortcut("v")), Response::RequestPaste);
    assert_eq!(screen.press(shift(Key::Insert)), Response::RequestPaste);
    screen.paste("a\r\nb\nc\u{1b}");
    assert_eq!(screen.press(Key::Enter), reply("a b c"));
}

#[test]
fn the_pointer_selects_by_dragging_and_by_double_click() {
    let mut screen = replying("first second");
    let field = screen.control("field").frame;
    let (x, y) = (field.x + 2, field.y + 10);
    screen.pointer(PointerEvent::Pressed { x, y, clicks: 1 });
    screen.pointer(PointerEvent::Moved { x: x + 900, y: y + 900 });
    screen.pointer(PointerEvent::Released { x: x + 900, y: y + 900 });
    assert_eq!(screen.press(shortcut("c")), Response::Copy("first second".into()));

    screen.pointer(PointerEvent::Pressed { x: x + 55, y, clicks: 2 });
    screen.pointer(PointerEvent::Moved { x: x + 56, y });
    screen.pointer(PointerEvent::Released { x: x + 56, y });
    assert_eq!(screen.press(shortcut("c")), Response::Copy("second".into()));
}

#[test]
fn long_text_scrolls_to_the_caret() {
    let mut screen = replying(&format!("{}last", "word ".repeat(100)));
    let field = screen.control("field").frame;
    let x = field.x + field.width as i32 - 20;
    screen.pointer(PointerEvent::Pressed { x, y: field.y + 10, clicks: 2 });
    assert_eq!(screen.press(shortcut("c")), Response::Copy("last".into()));
}

#[test]
fn arrows_follow_the_screen_in_right_to_left_text() {
    let mut screen = replying("אבג");
    screen.press(shift(Key::Right));
    assert_eq!(screen.press(shortcut("c")), Response::Copy("ג".into()));
}

#[test]
fn the_field_holds_4000_bytes() {
    let mut screen = replying("a");
    screen.paste(&"é".repeat(5000));
    assert_eq!(screen.press(Key::Enter), reply(&format!("a{}", "é".repeat(1999))));
}
