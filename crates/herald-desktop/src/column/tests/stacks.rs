//! Stacks in a column.

use std::sync::Arc;

use herald_api::Frame;
use herald_api::action::{Action, ActionKind};
use herald_api::scene::{Card, Pile, Press, Scene, Slot, Stack, StackId};
use herald_render::Key;

use super::Desk;
use crate::display::Event;
use crate::samples::{alone, card, question};

/// A stack of `count` that lists these slots.
fn stack(slots: impl IntoIterator<Item = u64>, count: usize, is_open: bool) -> Pile {
    let actions = vec![Action::new("reply", "Reply", ActionKind::Reply)];
    let member = |slot| Arc::new(Card { actions: actions.clone(), ..card(slot) });
    let cards: Vec<_> = slots.into_iter().map(member).collect();
    let stack = (count > 1).then_some(Stack { id: StackId(7), count, is_open });
    Pile { newest: Slot(count as u64), cards, stack, ..alone(card(0)) }
}

fn scene(piles: impl IntoIterator<Item = Pile>) -> Scene {
    Scene { piles: piles.into_iter().collect(), ..Scene::default() }
}

#[test]
fn a_draft_keeps_its_text_its_window_and_the_keyboard_through_every_change() {
    let mut desk = Desk::showing(scene([stack([1], 1, false)]));
    desk.click("reply");
    let panes: Vec<_> = desk.display.panes.keys().copied().collect();
    for (pile, letter) in [
        (stack([2, 1], 2, false), "a"),
        (stack([2, 1], 2, true), "b"),
        (stack((1..=30).rev(), 30, true), "c"),
        (stack([30, 1], 30, false), "d"),
    ] {
        desk.show(scene([pile]));
        assert!(desk.shown_ids().contains(&"1"));
        assert!(desk.display.panes.keys().eq(&panes));
        desk.handle(Event::Key(Key::Text(letter.into()).into()));
    }
    desk.handle(Event::Key(Key::Enter.into()));
    assert_eq!(desk.presses(), [Press::Reply { action: "reply".into(), text: "abcd".into() }]);
}

#[test]
fn a_stack_is_reported_in_points_and_its_members_are_not_hidden() {
    let mut desk = Desk::showing(scene([stack([500], 500, false)]));
    desk.display.screens[0].scale = 2.0;
    desk.refresh();
    let height = desk.shown.banners[0].frame.height / 2 + 12;
    assert_eq!(desk.shown.stacks[&StackId(7)], Frame::new(500 - 12 - 380, 15 + 12, 380, height));
    assert_eq!((desk.shown.hidden, desk.pills()), (0, 0));
}

#[test]
fn a_stack_that_opens_low_in_a_column_stays_and_so_does_the_newest_banner() {
    let with =
        |stack| scene([103, 102, 101].map(|slot| alone(card(slot))).into_iter().chain([stack]));
    let mut desk = Desk::showing(with(stack([20], 20, false)));
    assert_eq!(desk.shown_ids(), ["103", "102", "101", "20"]);
    desk.show(with(stack((1..=20).rev(), 20, true)));
    assert_eq!(desk.shown_ids()[..3], ["103", "20", "19"]);
    assert_eq!(desk.shown.hidden, 2);
    desk.assert_nothing_overlaps();
}

#[test]
fn an_open_stack_hides_neither_a_question_nor_the_newest_banner() {
    let with = |is_open| {
        let stack = stack((1..=20).rev().take(if is_open { 20 } else { 1 }), 20, is_open);
        scene([alone(question(101, &["yes"])), alone(card(102)), stack])
    };
    let mut desk = Desk::showing(with(false));
    desk.show(with(true));
    assert_eq!((&desk.shown_ids()[..3], desk.shown.hidden), (&["102", "101", "20"][..], 0));
    desk.assert_nothing_overlaps();
}

#[test]
fn an_open_stack_leaves_room_for_a_newer_one_that_is_open_too() {
    let older = |is_open| stack((1..=20).rev(), 20, is_open);
    let mut newer = Pile { newest: Slot(120), ..stack((101..=120).rev(), 20, true) };
    newer.stack = Some(Stack { id: StackId(8), count: 20, is_open: true });
    let mut desk = Desk::showing(scene([newer.clone(), older(false)]));
    desk.show(scene([newer, older(true)]));
    assert_eq!((desk.shown.stacks.len(), desk.shown.hidden), (2, 0));
    desk.assert_nothing_overlaps();
}

#[test]
fn scrolling_keeps_few_views_and_guards_what_comes_under_the_pointer() {
    let mut desk = Desk::showing(scene([stack((1..=100).rev(), 100, true)]));
    desk.point_at(desk.shown.banners[0].controls[0].frame);
    let (row, before) = (desk.shown.banners[0].frame.height, (desk.columns.clock)());
    for _ in 0..40 {
        desk.handle(Event::Scrolled(row.into()));
    }
    assert_eq!(desk.shown_ids()[0], "60");
    assert!(desk.columns.views.len() <= 14);

    let position = desk.columns.pointer.position.unwrap().point;
    let target = desk.columns.target_under_pointer().unwrap();
    assert_eq!(desk.columns.pointer.clicks.count(before, position, target), None);
}
