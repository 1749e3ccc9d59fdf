//! Several columns, on several screens.

use herald_api::Corner;
use herald_api::scene::{Card, Pile, Placement, Press, Scene};
use herald_render::Key;

use super::Desk;
use crate::display::{Event, Point, Screen, ScreenId};
use crate::samples::{alone, card, question, screen};

const CORNERS: [Corner; 4] =
    [Corner::TopRight, Corner::TopLeft, Corner::BottomRight, Corner::BottomLeft];

fn placed(card: Card, display: Option<&str>, corner: Corner) -> Pile {
    Pile { placement: Placement { display: display.map(Into::into), corner }, ..alone(card) }
}

fn in_every_corner(count: u64) -> Scene {
    let pile = |slot| placed(card(slot), None, CORNERS[slot as usize % 4].clone());
    Scene { piles: (0..count).rev().map(pile).collect(), ..Scene::default() }
}

#[test]
fn the_newest_is_at_its_corner() {
    let desk = Desk::showing(in_every_corner(8));
    let origins: Vec<_> = desk.shown.banners.iter().map(|it| (it.frame.x, it.frame.y)).collect();
    let step = desk.shown.banners[0].frame.height as i32 + 10;
    let (left, right, top, bottom) = (12, 1000 - 392, 30 + 12, 530 - 2 - step);
    assert_eq!(origins[..4], [(left, bottom), (right, bottom), (left, top), (right, top)]);
    assert_eq!([origins[4], origins[7]], [(left, bottom - step), (right, top + step)]);
}

#[test]
fn full_columns_each_end_in_a_pill_and_never_meet_even_on_a_narrow_screen() {
    let mut desk = Desk::showing(in_every_corner(60));
    for width in [1000, 600] {
        desk.display.screens[0].size.width = width;
        desk.refresh();
        assert_eq!((desk.pills(), desk.shown.hidden + desk.shown.banners.len()), (4, 60));
        desk.assert_nothing_overlaps();
    }
}

#[test]
fn a_draft_follows_its_monitor_and_joins_the_main_column_without_it() {
    let piles = vec![alone(card(2)), placed(question(1, &[]), Some("42"), Corner::TopRight)];
    let mut desk = Desk::showing(Scene { piles, ..Scene::default() });
    let merged = desk.shown.banners[1].frame;
    desk.assert_nothing_overlaps();
    desk.click("field");
    desk.handle(Event::Key(Key::Text("a".into()).into()));

    let origin = Point { x: 1000, y: 0 };
    desk.display.screens.push(Screen { id: ScreenId(42), origin, scale: 2.0, ..screen() });
    desk.refresh();
    let moved = desk.shown.banners[1].frame;
    assert_eq!((moved.x, moved.y, moved.width), (2000 - 24 - 760, 24, 760));
    assert_eq!(desk.monitors.iter().map(|it| it.id.as_str()).collect::<Vec<_>>(), ["1", "42"]);
    desk.handle(Event::Key(Key::Text("b".into()).into()));

    desk.display.screens.clear();
    desk.refresh();
    assert_eq!((desk.shown.hidden, desk.keyboard()), (2, None));
    desk.display.screens.push(screen());
    desk.refresh();
    assert_eq!(desk.shown.banners[1].frame, merged);
    desk.click("send");
    assert_eq!(desk.presses(), [Press::Answer { choices: Vec::new(), text: Some("ab".into()) }]);
}
