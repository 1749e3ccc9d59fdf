//! A yes counts only once its prompt has stood still for half a second.

use herald_api::consent::{Consent, Grant, Subject};
use herald_api::scene::{Card, FocusRequest, Press, Scene, Slot};
use herald_render::Key;

use super::desk::Desk;
use crate::display::Event;
use crate::samples::{card, scene};

const ONCE: Press = Press::Consent(Some(Grant::Once));

fn asking(revision: u64) -> Card {
    let consent = Consent::app_code("Tests", Subject::new("make deploy"));
    Card { revision, consent: Some(consent.into()), ..card(1) }
}

fn settled() -> Desk {
    let mut desk = Desk::showing(scene([asking(1)]));
    desk.wait(500);
    desk
}

#[test]
fn a_new_prompt_can_be_cancelled_at_once_and_granted_later() {
    let mut desk = Desk::showing(scene([asking(1)]));
    desk.click("deny");
    desk.wait(499);
    desk.click("approve");
    desk.wait(1);
    desk.click("approve");
    assert_eq!(desk.presses(), [Press::Consent(None), ONCE]);
    assert_eq!(desk.keyboard(), None);
}

#[test]
fn the_wait_starts_again_when_the_prompt_changes_or_moves() {
    for next in [scene([asking(2)]), scene([card(2), asking(1)])] {
        let mut desk = settled();
        desk.show(next);
        desk.click("approve");
        assert_eq!(desk.presses(), []);
        desk.wait(500);
        desk.click("approve");
        assert_eq!(desk.presses(), [ONCE]);
    }
}

#[test]
fn a_click_that_began_too_early_does_not_count_however_long_it_is_held() {
    let mut desk = Desk::showing(scene([asking(1)]));
    let approve = desk.shown.banners[0].controls.iter().find(|it| it.id == "approve").unwrap();
    desk.point_at(approve.frame);
    desk.handle(Event::ButtonPressed);
    desk.wait(900);
    desk.handle(Event::ButtonReleased);
    assert_eq!(desk.presses(), []);
}

#[test]
fn keys_that_were_meant_for_another_window_grant_nothing() {
    let mut desk = settled();
    let focus = Some(FocusRequest { slot: Slot(1), serial: 1 });
    desk.show(Scene { focus, ..scene([asking(1)]) });
    for key in [Key::Left, Key::Left, Key::Left, Key::Enter] {
        desk.handle(Event::Key(key.into()));
    }
    assert_eq!(desk.presses(), []);
    desk.wait(500);
    desk.handle(Event::Key(Key::Enter.into()));
    assert_eq!(desk.presses(), [ONCE]);
}
