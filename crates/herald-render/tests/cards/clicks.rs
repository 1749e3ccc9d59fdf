//! Buttons, links, the body and the overflow pill under the pointer.

use std::sync::Arc;

use herald_api::action::{Action, ActionKind};
use herald_api::person::Page;
use herald_api::scene::{Card, Press, Report};
use herald_render::{Cursor, Look, PillView, PointerEvent, Renderer, Response};

use crate::support::{Screen, agent, center, plain};

#[test]
fn buttons_are_where_the_drawing_says_at_any_scale() {
    for (scale, translucent) in [(1.0, false), (1.25, true), (2.0, true)] {
        let mut screen = Screen::showing(agent(&[("title", "Done")]));
        screen.look = Look { scale, translucent, ..screen.look };
        assert_eq!(screen.click("open"), Response::Press(Press::Action("open".into())));
        assert_eq!(screen.click("dismiss"), Response::Press(Press::Close));
    }
}

#[test]
fn a_press_counts_only_if_released_where_it_began() {
    let mut screen = Screen::showing(agent(&[("title", "Done")]));
    let (x, y) = center(screen.control("open").frame);
    assert_eq!(screen.pointer(PointerEvent::Released { x, y }), Response::Nothing);

    screen.pointer(PointerEvent::Pressed { x, y, clicks: 1 });
    let (x, y) = center(screen.control("dismiss").frame);
    assert_eq!(screen.pointer(PointerEvent::Released { x, y }), Response::Nothing);
}

#[test]
fn a_press_survives_new_text_but_not_new_buttons() {
    let other_buttons = vec![Action::new("open", "Wipe", ActionKind::Url)];
    for (update, response) in [
        (agent(&[("title", "60%")]), Response::Press(Press::Action("open".into()))),
        (Card { actions: other_buttons, ..agent(&[("title", "50%")]) }, Response::Nothing),
    ] {
        let mut screen = Screen::showing(agent(&[("title", "50%")]));
        let (x, y) = center(screen.control("open").frame);
        screen.pointer(PointerEvent::Pressed { x, y, clicks: 1 });
        screen.view.update(Arc::new(update));
        assert_eq!(screen.pointer(PointerEvent::Released { x, y }), response);
    }
}

#[test]
fn only_hovering_a_control_asks_for_a_redraw() {
    let mut screen = Screen::showing(agent(&[("title", "Done")]));
    let at_rest = screen.draw();
    let (x, y) = center(screen.control("open").frame);
    screen.pointer(PointerEvent::Moved { x: 5, y: 20 });
    assert_eq!((screen.view.needs_redraw(), screen.view.cursor()), (false, Cursor::Arrow));

    screen.pointer(PointerEvent::Moved { x, y });
    assert_eq!((screen.view.needs_redraw(), screen.view.cursor()), (true, Cursor::Hand));
    assert_ne!(screen.draw(), at_rest);

    screen.pointer(PointerEvent::Left);
    assert_eq!(screen.draw(), at_rest);
}

#[test]
fn a_link_click_is_not_a_body_click() {
    let card = plain("Failed", "[The log](https://ci.example/1) says why, at some length");
    let mut screen = Screen::showing(Card { has_target: true, ..card });
    assert_eq!(
        screen.click_at(20, 44),
        Response::Press(Press::Link("https://ci.example/1".into()))
    );
    assert_eq!(screen.click_at(120, 44), Response::Press(Press::Body));
}

#[test]
fn cut_text_expands_and_then_folds() {
    let mut screen = Screen::showing(plain("Log", &"line\n".repeat(20)));
    let folded = screen.height();
    assert_eq!(screen.click_at(100, 20), Response::Nothing);
    assert_eq!(screen.height(), folded + 12 * 16);
    assert_eq!(screen.click_at(100, 20), Response::Nothing);
    assert_eq!(screen.height(), folded);
}

#[test]
fn cut_text_expands_before_the_target_opens() {
    let card = Card { has_target: true, ..plain("Log", &"line\n".repeat(5000)) };
    let mut screen = Screen::showing(card);
    assert_eq!(screen.click_at(100, 20), Response::Nothing);
    assert_eq!(screen.click_at(100, 20), Response::Press(Press::Body));
}

#[test]
fn the_pill_acts_by_its_buttons_alone() {
    let (mut pill, look) = (PillView::default(), Look { translucent: true, ..Look::default() });
    let history = || Report::Open(Page::History);
    for (has_held, expected) in [
        (false, vec![history(), Report::DismissAll]),
        (true, vec![history(), Report::ShowHeld, Report::DismissAll]),
    ] {
        pill.update(3, has_held);
        let drawing = pill.draw(&mut Renderer::new(), &look);
        assert_eq!(drawing.card.height, PillView::height(&look));
        let rim = (drawing.card.x + 20, drawing.card.y + 2);
        let points = drawing.controls.iter().map(|control| center(control.frame)).chain([rim]);
        let click = |(x, y)| {
            pill.pointer(PointerEvent::Pressed { x, y, clicks: 1 });
            pill.pointer(PointerEvent::Released { x, y })
        };
        assert_eq!(points.filter_map(click).collect::<Vec<_>>(), expected);
    }
}
