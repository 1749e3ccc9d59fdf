//! What resting the pointer shows.

use std::sync::Arc;
use std::time::{Duration, Instant};

use herald_api::action::{Action, ActionKind};
use herald_api::consent::Consent;
use herald_api::scene::Card;
use herald_render::PointerEvent;
use serde_json::json;

use crate::support::{Screen, center, single};

/// Whether the card changes once the pointer has rested on the control, and is then left alone.
fn has_tooltip(card: Card, control: &str) -> bool {
    let (mut screen, start) = (Screen::showing(card), Instant::now());
    screen.renderer.set_moment(start);
    let (untouched, (x, y)) = (screen.draw(), center(screen.control(control).frame));
    screen.pointer(PointerEvent::Moved { x, y });
    let (hovered, due) = (screen.draw(), screen.view.next_frame());
    screen.renderer.set_moment(start + Duration::from_secs(1));
    let has_changed = screen.draw() != hovered;
    assert_eq!((due.is_some(), screen.view.next_frame()), (has_changed, None));
    screen.pointer(PointerEvent::Left);
    assert!(screen.draw() == untouched);
    has_changed
}

#[test]
fn a_button_has_a_tooltip_where_its_label_is_not_all_there() {
    let only = json!({"name": "bell", "placement": "only"});
    for (label, symbol, expected) in [
        ("Ring", json!(null), false),
        ("Ring", only, true),
        (&"Ring ".repeat(9), json!(null), true),
    ] {
        let card = single(json!({"type": "actions", "symbol": symbol}));
        let actions = vec![Action::new("go", label, ActionKind::Dismiss)];
        assert_eq!(has_tooltip(Card { actions, ..card }, "go"), expected, "{label}");
    }
}

#[test]
fn an_icon_buttons_tooltip_never_covers_a_consent_question() {
    let close = json!({"label": "Close", "kind": "dismiss"});
    let card = single(json!({"type": "iconButton", "symbol": "xmark", "action": close}));
    assert!(has_tooltip(card.clone(), "dismiss"));
    let consent = Some(Arc::new(Consent::destructive("Wipe")));
    assert!(!has_tooltip(Card { consent, ..card }, "dismiss"));
}
