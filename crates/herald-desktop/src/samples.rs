//! Cards, scenes and a screen for unit tests.

use std::sync::Arc;

use herald_api::scene::{Card, Pile, Placement, Prompt, Scene, Slot};
use herald_api::template::{BuiltinLook, Template};
use herald_render::Size;

use crate::display::{Point, Screen, ScreenId};

pub(crate) fn card(slot: u64) -> Card {
    let title = format!("Card {slot}");
    Card {
        slot: Slot(slot),
        revision: 1,
        app: "tests".into(),
        id: slot.to_string().into(),
        app_name: "Tests".into(),
        ..Template::builtin(&BuiltinLook::default()).into_card(&[("title", &title)])
    }
}

pub(crate) fn question(slot: u64, choices: &[&str]) -> Card {
    let choices = choices.iter().map(ToString::to_string).collect();
    Card { prompt: Some(Prompt { choices, multiple: false, allow_text: true }), ..card(slot) }
}

pub(crate) fn alone(card: Card) -> Pile {
    Pile {
        placement: Placement::default(),
        newest: card.slot,
        cards: vec![card.into()],
        stack: None,
    }
}

/// Cards that do not stack, listed for a display and for a terminal alike.
pub(crate) fn scene(cards: impl IntoIterator<Item = Card>) -> Scene {
    let piles: Vec<_> = cards.into_iter().map(alone).collect();
    let cards = piles.iter().map(|pile| Arc::clone(&pile.cards[0])).collect();
    Scene { piles, cards, ..Scene::default() }
}

pub(crate) fn screen() -> Screen {
    let (origin, size) = (Point { x: 0, y: 30 }, Size { width: 1000, height: 500 });
    let (id, name) = (ScreenId(1), "Main".to_owned());
    Screen { id, name, origin, size, scale: 1.0, translucent: true, theme: None, is_still: false }
}
