//! Stacks, closed and open.

use herald_api::scene::{Card, Press, StackPress};
use herald_api::template::Layout;
use serde_json::json;

use crate::support::{PileScreen, Screen, agent, builtin, card, center, custom, pile, plain};

const OPEN: Press = Press::Stack(StackPress::Open);

fn open(card: &Card, count: usize) -> PileScreen {
    PileScreen::showing(pile(card, count, true))
}

#[test]
fn the_badge_sits_beside_the_close_button_of_every_stock_template() {
    let fields =
        [("title", "A title that is long enough to run up to the badge"), ("body", "Text")];
    let layouts = [Layout::ImageLeft, Layout::ImageRight, Layout::Hero, Layout::Compact];
    for card in layouts.map(|layout| builtin(layout, &fields)).iter().chain([&agent(&fields)]) {
        let mut screen = PileScreen::showing(pile(card, 3, false));
        let [badge, close] = ["stack.open", "dismiss"].map(|id| screen.control(0, id).unwrap());
        assert_eq!(badge.y, close.y);
        assert!((4..=12).contains(&(close.x - badge.x - badge.width as i32)));
        assert_eq!(screen.click(0, "stack.open"), Some((3, OPEN)));
    }
}

#[test]
fn with_no_close_button_the_badge_gets_a_row_of_its_own() {
    let cells = json!([{"row": 0, "col": 0, "component": {"type": "text", "binding": "Words"}}]);
    let card = card(custom(json!(["fill"]), cells), &[]);
    let alone = Screen::showing(card.clone()).height();
    let mut screen = PileScreen::showing(pile(&card, 2, false));
    let badge = screen.control(0, "stack.open").unwrap();
    assert_eq!(screen.draw().rows[0].frame.height, alone + badge.height + 8);
}

#[test]
fn a_templates_own_badge_and_token_show_only_in_a_stack() {
    let cells = json!([
        {"row": 0, "col": 0, "component": {"type": "stackBadge"}},
        {"row": 1, "col": 0, "component": {"type": "text", "binding": "{stack.count} runs"}},
    ]);
    let card = card(custom(json!(["fill"]), cells), &[]);
    let alone = PileScreen::showing(pile(&card, 1, false)).draw();
    assert_eq!((alone.controls.len(), alone.card.height), (0, 2 * 14));

    let closed = PileScreen::showing(pile(&card, 7, false)).draw();
    let labels: Vec<_> = closed.controls.iter().map(|control| control.label.as_str()).collect();
    assert_eq!((labels, closed.rows[0].frame.height), (vec!["Show all 7"], 2 * 14 + 17 + 8 + 16));
    let collapse = Press::Stack(StackPress::Collapse);
    assert_eq!(open(&card, 7).click(1, "stack.collapse"), Some((6, collapse)));
}

#[test]
fn the_top_of_a_closed_stack_opens_its_target_or_else_the_stack() {
    let cut = plain("Log", &"line\n".repeat(20));
    for (has_target, expected) in [(true, Press::Body), (false, OPEN)] {
        let mut screen = PileScreen::showing(pile(&Card { has_target, ..cut.clone() }, 2, false));
        let whole = screen.draw().card;
        assert_eq!(screen.click_at(center(whole)), Some((2, expected)));
        let edges = (center(whole).0, whole.y + whole.height as i32 - 2);
        assert_eq!(screen.click_at(edges), Some((2, OPEN)));
    }
}

#[test]
fn each_row_has_its_own_buttons_and_the_footer_goes_for_all() {
    let mut screen = open(&agent(&[("title", "Done")]), 3);
    assert_eq!(screen.click(1, "open"), Some((2, Press::Action("open".into()))));
    assert_eq!(screen.click(2, "dismiss"), Some((1, Press::Close)));
    assert_eq!(screen.click(0, "stack.dismiss"), Some((3, Press::Stack(StackPress::DismissAll))));
    assert_eq!(screen.control(0, "stack.older"), None);
}

#[test]
fn six_rows_show_and_the_rest_scroll_without_moving_the_footer() {
    let mut screen = open(&plain("Done", "All green"), 14);
    let footer = screen.control(0, "stack.collapse");
    assert_eq!(screen.slots_in_sight(), [14, 13, 12, 11, 10, 9]);
    assert_eq!(screen.control(0, "stack.newer"), None);

    screen.click(0, "stack.older");
    assert_eq!(screen.slots_in_sight(), [8, 7, 6, 5, 4, 3]);
    screen.view.scroll(1e6);
    assert_eq!(screen.slots_in_sight(), [6, 5, 4, 3, 2, 1]);
    assert_eq!(screen.control(0, "stack.older"), None);
    assert_eq!(screen.control(0, "stack.collapse"), footer);
}

#[test]
fn a_narrow_stack_keeps_its_scroll_buttons_on_a_line_of_their_own() {
    let cells = json!([{"row": 0, "col": 0, "component": {"type": "text", "binding": "Words"}}]);
    let mut screen = open(&card(custom(json!(["fill"]), cells), &[]), 14);
    let [older, dismiss] =
        ["stack.older", "stack.dismiss"].map(|id| screen.control(0, id).unwrap());
    assert!(older.y + (older.height as i32) < dismiss.y);
}

#[test]
fn a_new_member_shows_at_the_top_but_does_not_move_a_scrolled_list() {
    let card = plain("Done", "All green");
    let mut screen = open(&card, 14);
    screen.draw();
    screen.view.update(&pile(&card, 15, true));
    assert_eq!(screen.slots_in_sight()[0], 15);

    screen.click(0, "stack.older");
    let before = screen.slots_in_sight();
    screen.view.update(&pile(&card, 16, true));
    assert_eq!(screen.slots_in_sight(), before);
}

#[test]
fn a_row_that_is_being_answered_stays_in_sight() {
    let card = agent(&[("title", "Done")]);
    let mut screen = open(&card, 8);
    screen.click(5, "reply");
    screen.draw();
    screen.view.update(&pile(&card, 20, true));
    let drawing = screen.draw();
    let row = drawing.rows.iter().find(|row| row.slot.0 == 3).unwrap();
    assert!(row.controls.iter().any(|it| it.id == "field" && it.frame.height == 28));
}

#[test]
fn a_short_screen_scrolls_sooner_and_the_footer_hides_what_is_beneath_it() {
    let mut screen = open(&Card { has_target: true, ..plain("Done", "All green") }, 4);
    screen.look.max_height = 160;
    let drawing = screen.draw();
    assert_eq!((drawing.card.height, drawing.rows.len()), (160, 2));
    let beside_collapse = (drawing.card.x + 4, drawing.card.y + 160 - 38);
    assert_eq!(screen.click_at(beside_collapse), None);
}

#[test]
fn members_out_of_sight_are_never_laid_out() {
    for (is_open, laid_out) in [(false, 1), (true, 6)] {
        let mut screen = PileScreen::showing(pile(&plain("Done", "All green"), 1000, is_open));
        screen.draw();
        assert_eq!(screen.views.len(), laid_out);
        assert!(!screen.view.needs_redraw(&screen.views));
    }
}
