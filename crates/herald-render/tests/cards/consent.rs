//! The prompt before an action runs: always whole, or else with no way to say yes.

use std::sync::Arc;

use herald_api::consent::{Consent, Grant, Subject};
use herald_api::scene::{Card, Press};
use herald_render::{AccessTree, Key, KeyEvent, Response};
use serde_json::json;

use crate::bad_input::assert_tidy;
use crate::support::{PileScreen, Screen, agent, card, pile, plain, question};

const ANSWERS: [&str; 4] = ["approve", "approve-command", "approve-always", "deny"];

fn asking(card: Card, code: &str) -> Card {
    Card { consent: Some(Consent::app_code("Acme", Subject::new(code)).into()), ..card }
}

fn answer(grant: Option<Grant>) -> Response {
    Response::Press(Press::Consent(grant))
}

#[test]
fn it_takes_the_place_of_the_buttons_and_not_the_keyboard() {
    let card = Card { has_target: true, ..agent(&[("title", "Done")]) };
    let mut screen = Screen::showing(asking(card, "make"));
    assert_eq!(screen.control_ids()[1..], ANSWERS);
    let grants = [Some(Grant::Once), Some(Grant::ThisCode), Some(Grant::Always), None];
    assert_eq!(ANSWERS.map(|id| screen.click(id)), grants.map(answer));
    let beside = screen.control("approve").frame;
    assert_eq!(screen.click_at(beside.x - 3, beside.y), Response::Nothing);
    assert!(!screen.view.wants_keyboard());
}

#[test]
fn the_key_that_led_to_it_lands_on_cancel() {
    let card = agent(&[("title", "Done")]);
    let mut screen = Screen::showing(card.clone());
    screen.view.focus();
    assert_eq!(screen.press(Key::Enter), Response::Press(Press::Action("open".into())));
    screen.view.update(Arc::new(asking(card, "make")));
    assert_eq!([Key::Enter, Key::Escape].map(|key| screen.press(key)), [None; 2].map(answer));
    screen.press(KeyEvent { shift: true, ..Key::Tab.into() });
    assert_eq!(screen.write(" "), answer(Some(Grant::Always)));
}

#[test]
fn a_draft_waits_behind_it() {
    let card = question(&["Yes"], false);
    let mut screen = Screen::showing(card.clone());
    screen.click("field");
    screen.write("half");
    screen.view.update(Arc::new(asking(card.clone(), "make")));
    assert_eq!(["1", "x"].map(|key| screen.write(key)), [const { Response::Nothing }; 2]);
    screen.view.blur();
    assert!(screen.view.is_composing());
    assert_eq!(screen.control_ids()[1..], ANSWERS);

    screen.view.update(Arc::new(card));
    let sent = Press::Answer { choices: Vec::new(), text: Some("half".into()) };
    assert_eq!(screen.click("send"), Response::Press(sent));
}

#[test]
fn no_template_can_crowd_it_out_or_recolour_it() {
    let prompt_on = |row: u32, padding: u32, accent: &str| {
        let grid = json!({"rowSizes": [row], "cols": 1, "padding": padding, "width": 160});
        let text = json!({"type": "text", "binding": "Wj".repeat(99), "fontSize": 72});
        let cells = json!([{"row": 0, "col": 0, "component": text}]);
        let template = json!({"accentColor": accent, "grid": grid, "cells": cells});
        let card = card(serde_json::from_value(template).unwrap(), &[]);
        let mut screen = Screen::showing(asking(card, "make deploy"));
        screen.look.max_height = 400;
        let drawing = screen.draw();
        assert_tidy(&drawing, &screen.look);
        assert_eq!(screen.control_ids(), ANSWERS);
        drawing.image.pixels.rchunks(160 * 4).take(220).flatten().copied().collect::<Vec<_>>()
    };
    let usual = prompt_on(40, 12, "#06C");
    assert!(prompt_on(4000, 0, "#FAFAFB00") == usual);
    assert!(prompt_on(4000, 64, "#000") == usual);
}

#[test]
fn what_cannot_be_shown_whole_cannot_be_allowed_on_the_banner() {
    let long_name = Consent::app_code(&"name ".repeat(4000), Subject::new("make"));
    for card in [
        asking(plain("Hi", "there"), &"echo\n".repeat(30)),
        asking(plain("Hi", "there"), &"x".repeat(1 << 20)),
        Card { consent: Some(long_name.into()), ..plain("Hi", "there") },
    ] {
        let mut screen = Screen::showing(card);
        screen.look.max_height = 400;
        assert_eq!(screen.control_ids(), ["dismiss", "open-dashboard", "deny"]);
    }
}

#[test]
fn an_open_stack_scrolls_to_it_and_takes_no_yes_while_it_is_partly_hidden() {
    let mut stack = pile(&plain("Hi", "there"), 12, true);
    stack.cards[8] = Arc::new(asking((*stack.cards[8]).clone(), "a\nb\nc\nd"));
    let mut screen = PileScreen::showing(stack);
    let row_of = |screen: &mut PileScreen| screen.slots_in_sight().iter().position(|it| *it == 4);
    let row = row_of(&mut screen).unwrap();
    assert_eq!(screen.click(row, "approve"), Some((4, Press::Consent(Some(Grant::Once)))));

    screen.view.scroll(-20.0);
    let row = row_of(&mut screen).unwrap();
    assert_eq!(screen.click(row, "approve"), None);
}

#[test]
fn a_screen_reader_hears_the_code_and_cannot_answer_for_other_code() {
    let mut tree = AccessTree::default();
    let mut describe = |code| {
        let mut screen = PileScreen::showing(pile(&asking(plain("Hi", "there"), code), 1, false));
        screen.draw();
        tree.add_pile((), &screen.view, &screen.views, (0, 0));
        let nodes = tree.finish().nodes;
        let is_read =
            |words| nodes.iter().any(|it| it.1.label().is_some_and(|it| it.contains(words)));
        assert!(is_read("Run this command for Acme?\nmake\\u{202e}"));
        nodes.iter().find(|(_, node)| node.label() == Some("Run once")).unwrap().0
    };
    assert_ne!(describe("make\u{202e} test"), describe("make\u{202e} clean"));
}
