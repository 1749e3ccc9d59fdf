//! The column with the real renderer, on a display that only takes notes.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::time::Duration;

use herald_api::scene::{FocusRequest, Press};
use herald_render::{Cursor, Drawing, Key, Theme};

use super::*;
use crate::display::{Event, Point};
use crate::mailbox::Waker;
use crate::samples::{card, question, scene, screen};

#[test]
fn cards_are_newest_first_and_gaps_close_without_redrawing() {
    let mut desk = Desk::showing(scene([card(2), card(3), card(1)]));
    assert_eq!(desk.shown_ids(), ["3", "2", "1"]);
    let corner = desk.shown.banners[0].frame;
    assert_eq!((corner.x + corner.width as i32, corner.y), (1000 - 12, 30 + 12));

    desk.display.drawn.clear();
    desk.show(scene([card(2), card(1)]));
    assert_eq!(desk.shown.banners[0].frame, corner);
    assert_eq!(desk.display.drawn, []);
    assert_eq!(desk.display.panes, [pane(1), pane(2)].into());
}

#[test]
fn only_a_changed_card_is_redrawn_until_the_theme_changes() {
    let mut desk = Desk::showing(scene([card(2), card(1)]));
    desk.display.drawn.clear();
    desk.show(scene([card(2), Card { revision: 2, failure: Some("no".into()), ..card(1) }]));
    assert_eq!(desk.display.drawn, [pane(1)]);

    desk.column.appearance.prefer(Some(Theme::Dark));
    desk.refresh();
    assert_eq!(desk.display.drawn, [pane(1), pane(2), pane(1)]);
}

#[test]
fn what_does_not_fit_is_counted_and_never_drawn() {
    let desk = Desk::showing(Scene { unlisted: 100, ..scene((1..=30).rev().map(card)) });
    let visible = desk.shown.banners.len();
    assert_eq!(desk.shown.hidden, 130 - visible);
    assert_eq!(desk.display.drawn.len(), visible + 1);
    assert!(desk.display.panes.contains(&Pane::Pill));
    assert!(desk.column.views.len() <= visible + 2);
}

#[test]
fn a_draft_is_not_pushed_off_by_newer_cards() {
    let mut desk = Desk::showing(scene([question(1, &[])]));
    desk.click("field");
    desk.handle(Event::Key(Key::Text("half".into()).into()));
    assert_eq!(desk.display.keyboard, Some(pane(1)));

    desk.show(scene((1..=30).rev().map(|slot| question(slot, &[]))));
    assert_eq!(desk.shown_ids().last(), Some(&"1"));
    desk.handle(Event::Key(Key::Enter.into()));
    assert_eq!(desk.presses(), [Press::Answer { choices: Vec::new(), text: Some("half".into()) }]);
}

#[test]
fn a_choice_is_pressed_without_taking_the_keyboard() {
    let mut desk = Desk::showing(scene([question(1, &["yes", "no"])]));
    desk.click("choice-1");
    assert_eq!(desk.presses(), [Press::Answer { choices: vec![1], text: None }]);
    assert_eq!(desk.display.keyboard, None);
}

#[test]
fn a_focus_request_is_acted_on_once() {
    let focus = Some(FocusRequest { slot: Slot(1), serial: 1 });
    let focused = Scene { focus, ..scene([question(1, &["yes"])]) };
    let mut desk = Desk::showing(focused.clone());
    assert_eq!(desk.display.keyboard, Some(pane(1)));

    desk.handle(Event::Key(Key::Escape.into()));
    desk.show(focused);
    assert_eq!(desk.display.keyboard, None);
    let composing = |active| Report::Composing { slot: Slot(1), active };
    assert_eq!(desk.reports, [composing(true), composing(false)]);
}

#[test]
fn hover_follows_cards_under_a_still_pointer() {
    let mut desk = Desk::showing(scene([card(1)]));
    desk.point_at(desk.shown.banners[0].frame);
    desk.show(scene([card(2), card(1)]));
    desk.show(scene([]));
    assert_eq!(desk.reports, [Some(Slot(1)), Some(Slot(2)), None].map(Report::Hovered));
}

#[test]
fn a_card_that_was_answered_hands_the_keyboard_back_at_once() {
    let mut desk = Desk::showing(scene([question(1, &[])]));
    desk.click("field");
    desk.handle(Event::Key(Key::Text("yes".into()).into()));
    desk.click("send");
    desk.show(scene([]));
    assert_eq!((desk.display.keyboard, desk.column.time_to_refresh()), (None, None));
}

#[test]
fn a_question_that_slides_under_the_pointer_is_guarded() {
    let mut desk = Desk::showing(scene([question(1, &["yes"])]));
    desk.point_at(desk.shown.banners[0].controls[1].frame);
    let before = std::time::Instant::now();
    desk.show(scene([question(2, &["yes"]), question(1, &["yes"])]));
    let (position, target) =
        (desk.column.pointer.position.unwrap(), desk.column.target_under_pointer().unwrap());
    assert_eq!(target, (pane(2), Some("choice-0".into())));
    assert_eq!(desk.column.pointer.clicks.count(before, position, target), None);
}

fn pane(slot: u64) -> Pane {
    Pane::Card(Slot(slot))
}

struct Desk {
    column: Column,
    display: Notes,
    shown: Shown,
    /// All but `Shown`.
    reports: Vec<Report>,
}

impl Desk {
    fn showing(scene: Scene) -> Self {
        let column = Column::new(Renderer::new(), Appearance::default(), Scene::default());
        let mut desk = Self {
            column,
            display: Notes::default(),
            shown: Shown::default(),
            reports: Vec::new(),
        };
        desk.show(scene);
        desk
    }

    fn show(&mut self, scene: Scene) {
        self.column.set_scene(scene);
        self.refresh();
    }

    fn refresh(&mut self) {
        self.record(|column, display, report| column.refresh(display, report));
    }

    fn handle(&mut self, event: Event) {
        self.record(|column, display, report| column.handle(event, display, report));
        self.refresh();
    }

    fn record(&mut self, act: impl FnOnce(&mut Column, &mut Notes, &dyn Fn(Report)) -> Result<()>) {
        let reports = RefCell::new(Vec::new());
        act(&mut self.column, &mut self.display, &|it| reports.borrow_mut().push(it)).unwrap();
        for report in reports.take() {
            match report {
                Report::Shown(shown) => self.shown = shown,
                other => self.reports.push(other),
            }
        }
    }

    fn point_at(&mut self, Frame { x, y, width, height, .. }: Frame) {
        let (x, y) = (x + width as i32 / 2, y + height as i32 / 2 - screen().origin.y);
        self.handle(Event::PointerMoved(Point { x, y }));
    }

    /// Clicks a control of the newest banner.
    fn click(&mut self, id: &str) {
        let controls = &self.shown.banners[0].controls;
        self.point_at(controls.iter().find(|control| control.id == id).unwrap().frame);
        self.handle(Event::ButtonPressed);
        self.handle(Event::ButtonReleased);
    }

    fn shown_ids(&self) -> Vec<&str> {
        self.shown.banners.iter().map(|banner| banner.id.as_str()).collect()
    }

    fn presses(&self) -> Vec<Press> {
        let press = |report: &Report| match report {
            Report::Pressed { press, .. } => Some(press.clone()),
            _ => None,
        };
        self.reports.iter().filter_map(press).collect()
    }
}

#[derive(Default)]
struct Notes {
    panes: BTreeSet<Pane>,
    drawn: Vec<Pane>,
    keyboard: Option<Pane>,
}

impl Display for Notes {
    fn name(&self) -> String {
        "notes".into()
    }

    fn waker(&self) -> Waker {
        Arc::new(|| {})
    }

    fn screen(&self) -> Option<Screen> {
        Some(screen())
    }

    fn draw(&mut self, pane: Pane, _: Point, _: &Drawing) -> Result<()> {
        self.panes.insert(pane);
        self.drawn.push(pane);
        Ok(())
    }

    fn shift(&mut self, pane: Pane, _: Point) -> Result<()> {
        assert!(self.panes.contains(&pane));
        Ok(())
    }

    fn remove(&mut self, pane: Pane) -> Result<()> {
        assert!(self.panes.remove(&pane));
        assert_ne!(self.keyboard, Some(pane), "the keyboard must be handed back first");
        Ok(())
    }

    fn set_keyboard(&mut self, pane: Option<Pane>) -> Result<()> {
        assert!(pane.is_none_or(|pane| self.panes.contains(&pane)));
        self.keyboard = pane;
        Ok(())
    }

    fn commit(&mut self) -> Result<()> {
        Ok(())
    }

    fn set_cursor(&mut self, _: Pane, _: Cursor) -> Result<()> {
        Ok(())
    }

    fn copy(&mut self, _: String) -> Result<()> {
        Ok(())
    }

    fn request_paste(&mut self) -> Result<()> {
        Ok(())
    }

    fn wait(&mut self, _: Option<Duration>) -> Result<Vec<Event>> {
        Ok(Vec::new())
    }
}
