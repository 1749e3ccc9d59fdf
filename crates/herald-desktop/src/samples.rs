//! Cards, scenes and a screen for unit tests.

use std::sync::Arc;

use herald_api::scene::{Card, Prompt, Scene, Slot};
use herald_api::template::{BuiltinLook, Template};
use herald_render::Size;
use jiff::Timestamp;

use crate::display::{Point, Screen};

pub(crate) fn card(slot: u64) -> Card {
    Card {
        slot: Slot(slot),
        revision: 1,
        app: "tests".into(),
        id: slot.to_string().into(),
        app_name: "Tests".into(),
        template: Arc::new(Template::builtin(&BuiltinLook::default())),
        fields: [("title".into(), format!("Card {slot}").as_str().into())].into(),
        actions: Vec::new(),
        picture: None,
        delivered_at: Timestamp::UNIX_EPOCH,
        has_target: false,
        prompt: None,
        icon: None,
        reminder: None,
        failure: None,
    }
}

pub(crate) fn question(slot: u64, choices: &[&str]) -> Card {
    let choices = choices.iter().map(ToString::to_string).collect();
    Card { prompt: Some(Prompt { choices, multiple: false, allow_text: true }), ..card(slot) }
}

pub(crate) fn scene(cards: impl IntoIterator<Item = Card>) -> Scene {
    Scene { cards: cards.into_iter().map(Arc::new).collect(), ..Scene::default() }
}

pub(crate) fn screen() -> Screen {
    let (origin, size) = (Point { x: 0, y: 30 }, Size { width: 1000, height: 500 });
    Screen { origin, size, scale: 1.0, translucent: true, theme: None }
}
