//! Whatever is sent or pressed, the card stays within its room and nothing panics.

use herald_api::action::{Action, ActionKind};
use herald_api::scene::Card;
use herald_api::template::{Layout, Template};
use herald_render::{Drawing, Key, KeyEvent, Look, PointerEvent};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::support::{PileScreen, Screen, agent, builtin, card, pile, plain, question};

fn floods() -> [String; 5] {
    let zalgo = format!("Z{}", "\u{301}\u{489}".repeat(30));
    ["W", "\nx", "**[a](b) <i>", "\u{202E}\0 ab", &zalgo]
        .map(|unit| unit.repeat(65_536 / unit.len()))
}

pub(crate) fn assert_tidy(drawing: &Drawing, look: &Look) {
    let card = drawing.card;
    assert!((1..=look.max_height).contains(&card.height));
    for control in &drawing.controls {
        let frame = control.frame;
        assert!(frame.x >= card.x && frame.x + frame.width as i32 <= card.x + card.width as i32);
        assert!(frame.y >= card.y && frame.y + frame.height as i32 <= card.y + card.height as i32);
    }
}

#[test]
fn floods_of_text_keep_to_the_line_limits() {
    let tallest = Screen::showing(plain("x\nx", &"x\n".repeat(8))).height();
    for flood in floods() {
        assert!(Screen::showing(plain(&flood, &flood)).height() <= tallest);
    }
}

#[test]
fn a_run_of_blank_lines_takes_no_room() {
    let height = |body: &str| Screen::showing(plain("Title", body)).height();
    assert_eq!(height(&format!("a{}b", "\n".repeat(5000))), height("a"));
}

#[test]
fn every_control_stays_whole_on_a_short_screen() {
    let [word, lines, ..] = floods();
    let fields = agent(&[("title", &word), ("body", &lines), ("status", &word)]).fields;
    let actions = (0..8).map(|id| Action::new(id.to_string(), &word, ActionKind::Url)).collect();
    for (card, max_height, count) in [
        (Card { fields: fields.clone(), actions, ..agent(&[]) }, 240, 9),
        (Card { fields, ..question(&[&word[..1024]; 8], true) }, 420, 11),
    ] {
        let mut screen = Screen::showing(card);
        screen.look.max_height = max_height;
        let drawing = screen.draw();
        assert_tidy(&drawing, &screen.look);
        assert_eq!(drawing.controls.iter().filter(|it| it.frame.height >= 18).count(), count);
    }
}

#[test]
fn a_template_out_of_range_still_draws() {
    let text = json!({"type": "text", "binding": "{title}", "fontSize": 1e9, "maxLines": 0});
    let template: Template = serde_json::from_value(json!({
        "name": "wild", "app": "acme.ci",
        "grid": {"rows": 3, "rowSizes": [-5, "auto"], "colSizes": [1e9, "auto"], "gap": -1, "width": 1e9},
        "cells": [
            {"row": 1, "col": 0, "padding": 1e9, "component": text},
            {"row": 2, "col": usize::MAX, "colSpan": 0, "component": text},
            {"row": 0, "col": 1, "component": {"type": "image", "aspectRatio": 0}},
            {"row": 1, "col": 1, "component": {"type": "issuerIcon", "size": -1}},
        ],
    }))
    .unwrap();
    let card = card(template, &[("title", "Hi")]);
    for (count, is_open) in [(1, false), (9, false), (9, true)] {
        let mut screen = PileScreen::showing(pile(&card, count, is_open));
        assert_eq!(screen.draw().card.width, 800);
        screen.look.max_height = 0;
        screen.view.scroll(f64::NAN);
        assert!(screen.draw().card.height < 70);
    }
}

fn text() -> impl Strategy<Value = String> {
    let pieces = "a|word | |\n|**|`|[x](y)|{title}|שלום |مر|日本|👩‍👩‍👧|\u{301}".split('|');
    let known = select(pieces.map(String::from).collect::<Vec<_>>());
    let piece = prop_oneof![4 => known, 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

fn any_card() -> impl Strategy<Value = Card> {
    (0..6, text(), text(), text()).prop_map(|(kind, title, body, other)| {
        let fields =
            [("title", &*title), ("body", &*body), ("subtitle", &*other), ("status", &*other)];
        match kind {
            0 => builtin(Layout::ImageRight, &fields),
            1 => builtin(Layout::Hero, &fields),
            2 => builtin(Layout::Compact, &fields),
            3 => Card { failure: Some(other.clone()), ..agent(&fields) },
            _ => Card { fields: agent(&fields).fields, ..question(&[&title, &other], kind == 4) },
        }
    })
}

#[derive(Clone, Debug)]
enum Step {
    Key(KeyEvent),
    Pointer(PointerEvent),
    Paste(String),
    Focus,
}

fn step() -> impl Strategy<Value = Step> {
    use Key::{Backspace, Delete, End, Enter, Home, Left, Right, Tab};
    let keys = select(vec![Backspace, Delete, End, Enter, Home, Left, Right, Tab]);
    let key = (prop_oneof![4 => keys, 1 => text().prop_map(Key::Text)], any::<(bool, bool)>())
        .prop_map(|(key, (shift, control))| KeyEvent { key, shift, control, alt: false });
    let pointer = (0..4_u8, -20..400, -20..250).prop_map(|(clicks, x, y)| match clicks {
        0 => PointerEvent::Released { x, y },
        _ => PointerEvent::Pressed { x, y, clicks },
    });
    prop_oneof![
        6 => key.prop_map(Step::Key),
        2 => pointer.prop_map(Step::Pointer),
        1 => text().prop_map(Step::Paste),
        1 => Just(Step::Focus),
    ]
}

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(24) }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_card_survives_any_input(
        card in any_card(),
        (scale, translucent, max_height) in (0.5_f32..2.0, any::<bool>(), 1_u32..600),
        steps in prop::collection::vec(step(), 0..16),
    ) {
        let mut screen = Screen::showing(card);
        screen.look = Look { scale, translucent, max_height, ..screen.look };
        screen.view.focus();
        for step in steps {
            match step {
                Step::Key(key) => drop(screen.press(key)),
                Step::Pointer(event) => drop(screen.pointer(event)),
                Step::Paste(text) => screen.paste(&text),
                Step::Focus => screen.view.focus(),
            }
        }
        assert_tidy(&screen.draw(), &screen.look);
    }
}
