//! The snooze menu, the `+N` menu and the reminder button.

use herald_api::action::{Action, ActionKind};
use herald_api::scene::{Card, Press, ReminderState, SnoozeChoice};
use herald_api::template::Template;
use herald_render::{Key, Response};
use serde_json::{Value, json};

use crate::support::{Screen, card, custom, plain};

fn snoozable(card: Card) -> Screen {
    let actions = vec![Action::new("snooze", "Snooze", ActionKind::Snooze)];
    Screen::showing(Card { actions, ..card })
}

fn only_actions(mut component: Value) -> Template {
    component["type"] = json!("actions");
    custom(json!(["fill"]), json!([{"row": 0, "col": 0, "component": component}]))
}

#[test]
fn the_clock_offers_four_times_on_a_card_of_any_width() {
    let choices = [
        ("snooze.5", SnoozeChoice::Minutes(5)),
        ("snooze.15", SnoozeChoice::Minutes(15)),
        ("snooze.60", SnoozeChoice::Minutes(60)),
        ("snooze.tomorrow", SnoozeChoice::Tomorrow),
    ];
    for (card, right) in [(plain("Later", ""), 368), (card(only_actions(json!({})), &[]), 226)] {
        let mut screen = snoozable(card);
        let clock = screen.control("snooze").frame;
        assert_eq!(clock.x + clock.width as i32, right);
        for (id, choice) in choices {
            assert_eq!(screen.click("snooze"), Response::Nothing);
            assert!(screen.view.is_composing() && !screen.view.wants_keyboard());
            assert_eq!(screen.click(id), Response::Press(Press::Snooze(choice)));
            assert!(!screen.view.is_composing());
        }
    }
}

#[test]
fn the_clock_the_body_and_escape_each_cancel_and_do_no_more() {
    let mut screen = snoozable(Card { has_target: true, ..plain("Later", "") });
    screen.view.focus();
    let closed = screen.control_ids();
    let ways: [fn(&mut Screen) -> Response; 3] =
        [|it| it.click("snooze"), |it| it.click_at(100, 20), |it| it.press(Key::Escape)];
    for cancel in ways {
        screen.click("snooze");
        assert_ne!(screen.control_ids(), closed);
        assert_eq!(cancel(&mut screen), Response::Nothing);
        assert_eq!(screen.control_ids(), closed);
    }
}

#[test]
fn cancelling_by_keyboard_goes_back_to_the_clock() {
    let mut screen = snoozable(plain("Later", ""));
    screen.view.focus();
    for key in [Key::Enter, Key::Tab, Key::Escape, Key::Enter, Key::Tab, Key::Tab] {
        assert_eq!(screen.press(key), Response::Nothing);
    }
    assert_eq!(screen.press(Key::Enter), Response::Press(Press::Snooze(SnoozeChoice::Minutes(15))));
}

#[test]
fn buttons_that_may_not_show_go_in_a_menu() {
    let ids = ["approve", "comment", "reassign", "delete"];
    for (component, shown) in [(json!({"layout": "row"}), 2), (json!({"maxVisible": 1}), 1)] {
        let actions = ids.map(|id| Action::new(id, id, ActionKind::Url)).into();
        let mut screen = Screen::showing(Card { actions, ..card(only_actions(component), &[]) });
        assert_eq!(screen.control_ids(), [&ids[..shown], &["actions.more"]].concat());
        assert_eq!(screen.control("actions.more").label, format!("+{}", 4 - shown));

        screen.click("actions.more");
        assert_eq!(screen.control_ids()[shown + 1..], ids[shown..]);
        assert_eq!(screen.click("delete"), Response::Press(Press::Action("delete".into())));
    }
}

#[test]
fn the_reminder_button_says_its_state_and_rests_while_working() {
    for (state, label, is_pressable) in [
        (ReminderState::Offered, "Add to Reminders", true),
        (ReminderState::Working, "Adding…", false),
        (ReminderState::Added, "Added · Open", true),
        (ReminderState::Failed, "Not added · Retry", true),
    ] {
        let mut screen = Screen::showing(Card { reminder: Some(state), ..plain("Call", "") });
        assert_eq!(screen.control("reminder.add").label, label);
        assert_eq!(screen.click("reminder.add") == Response::Press(Press::Remind), is_pressable);
    }
}
