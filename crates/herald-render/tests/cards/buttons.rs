//! The controls that a template places by itself, and all of them while an action runs.

use herald_api::action::{Action, ActionKind};
use herald_api::scene::{Card, Press};
use herald_render::Response;
use serde_json::json;

use crate::support::{Screen, agent, single};

#[test]
fn a_snooze_is_a_menu_only_where_there_is_room_for_one() {
    let pressed = Response::Press(Press::Action("later".into()));
    for (kind, snooze_minutes, response) in [
        ("actions", None, &Response::Nothing),
        ("iconButton", None, &Response::Nothing),
        ("actions", Some(30), &pressed),
        ("button", None, &pressed),
        ("rive", None, &pressed),
    ] {
        let card = single(json!({"type": kind, "actionRef": "later", "symbol": "clock"}));
        let snooze = Action { snooze_minutes, ..Action::new("later", "Later", ActionKind::Snooze) };
        let mut screen = Screen::showing(Card { actions: vec![snooze], ..card });
        assert_eq!(&screen.click("later"), response, "{kind}");
        assert_eq!(screen.control_ids().contains(&"snooze.5".into()), *response != pressed);
    }
}

#[test]
fn while_an_action_runs_only_closing_is_heeded() {
    let card = Card { running: Some("open".into()), ..agent(&[("title", "Done")]) };
    let mut screen = Screen::showing(card);
    assert_eq!(["open", "reply"].map(|id| screen.click(id)), [const { Response::Nothing }; 2]);
    assert!(!screen.view.is_composing());
    assert_eq!(screen.click("dismiss"), Response::Press(Press::Close));
}
