//! The snooze menu, the reminder button, and text that expands.

use std::fs;

use herald_api::Banner;
use serde_json::json;

use crate::rig::{Desk, Session, center, control};
use crate::support::eventually;

on_both_displays!(
    the_menu_snoozes_a_whole_stack_without_taking_the_keyboard,
    an_open_menu_holds_the_countdown_until_it_is_cancelled,
    a_click_expands_cut_text_and_another_folds_it,
    the_reminder_button_hands_over_a_to_do,
);

fn the_menu_snoozes_a_whole_stack_without_taking_the_keyboard(desk: Desk<impl Session>) {
    desk.notify(json!({"id": "old"}));
    let top = desk.notify(json!({"id": "new", "snooze": true}));
    desk.click(&top, "snooze");
    let ids = ["snooze.5", "snooze.15", "snooze.60", "snooze.tomorrow"];
    let labels = ids.map(|id| desk.wait_for_control(&top, id).label);
    assert_eq!(labels, ["5 minutes", "15 minutes", "1 hour", "Tomorrow 9:00"]);
    desk.assert_terminal_has_keyboard();

    desk.click(&top, "snooze.15");
    desk.wait_for_banners(0);
    for id in ["old", "new"] {
        assert!(desk.herald.record(id)["snoozedUntil"].is_string());
    }
}

fn an_open_menu_holds_the_countdown_until_it_is_cancelled(desk: Desk<impl Session>) {
    let banner = desk.notify(json!({"id": "held", "snooze": true, "group": "own"}));
    desk.click(&banner, "snooze");
    desk.wait_for_control(&banner, "snooze.5");
    desk.session.move_pointer(500, 10);
    desk.send(json!({"id": "held", "snooze": true, "group": "own", "timeout": 1}));
    // This one serves as the clock: it outlasts the other, unless that is held.
    desk.notify(json!({"id": "clock", "timeout": 3}));
    desk.wait_for_ids(&["held"]);

    desk.click(&banner, "snooze");
    eventually("the menu to close", || {
        control(&desk.banner("held"), "snooze.5").is_none().then_some(())
    });
    desk.session.move_pointer(500, 10);
    desk.wait_for_banners(0);
    assert_eq!(desk.herald.record("held")["actionUsed"], "timeout");
}

fn a_click_expands_cut_text_and_another_folds_it(desk: Desk<impl Session>) {
    let folded = desk.notify(json!({"id": "log", "body": "line\n".repeat(20)}));
    let wait_for_height = |height| {
        let has_it = |banner: &Banner| banner.frame.height == height;
        eventually("the new height", || desk.banners().into_iter().find(has_it))
    };
    desk.click_at(center(folded.frame));
    let expanded = wait_for_height(folded.frame.height + 12 * 16);
    desk.assert_drawn_at_its_frame(&expanded);
    desk.click_at(center(expanded.frame));
    wait_for_height(folded.frame.height);
    desk.assert_terminal_has_keyboard();
}

fn the_reminder_button_hands_over_a_to_do(desk: Desk<impl Session>) {
    let banner = desk.notify(json!({"id": "rent", "reminder": {"title": "Pay the rent"}}));
    desk.click(&banner, "reminder.add");
    eventually("the button to say so", || {
        desk.wait_for_control(&banner, "reminder.add").label.starts_with("Added").then_some(())
    });
    let to_do = fs::read_to_string(desk.opened_links().unwrap().trim_end()).unwrap();
    assert!(to_do.contains("SUMMARY:Pay the rent\r\n"), "{to_do}");
}
