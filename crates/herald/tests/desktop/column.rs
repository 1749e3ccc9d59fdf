//! Where banners are, and what the pointer does to the column.

use serde_json::json;

use crate::rig::{Desk, HEIGHT, Session, WIDTH, center, control};

on_both_displays!(
    banners_stack_from_the_corner_and_close_ranks,
    what_does_not_fit_goes_behind_a_pill_that_dismisses_all,
    hovering_pauses_a_timeout,
    a_click_in_the_shadow_falls_through,
);

fn banners_stack_from_the_corner_and_close_ranks(desk: Desk<impl Session>) {
    desk.set_stacking("never");
    for id in ["old", "middle", "new"] {
        desk.notify(json!({"id": id}));
    }
    let before = desk.wait_for_ids(&["new", "middle", "old"]);
    let corner = before[0].frame;
    assert_eq!((corner.x + corner.width as i32, corner.y), (WIDTH - 12, 12));
    for banner in &before {
        desk.assert_drawn_at_its_frame(banner);
    }

    desk.click(&before[1], "dismiss");
    let after = desk.wait_for_banners(2);
    assert_eq!((after[1].id.as_str(), after[1].frame), ("old", before[1].frame));
    assert_eq!(desk.session.color_at(center(before[2].frame)), desk.session.color_at((550, 200)));
}

fn what_does_not_fit_goes_behind_a_pill_that_dismisses_all(desk: Desk<impl Session>) {
    desk.set_stacking("never");
    let question = desk.ask(json!({"choices": ["yes"]}));
    for id in 0..20 {
        desk.send(json!({"id": id.to_string()}));
    }
    let newest = desk.banner("19");
    let banners = desk.banners();
    assert_eq!(desk.herald.get("/v1/banners")["hidden"], 21 - banners.len());
    let last = banners.last().unwrap();
    assert_eq!((&banners[0].id, &last.id), (&newest.id, &question.id));
    assert!(control(last, "choice-0").is_some());

    // The pill's button is at its right end.
    let pill = (WIDTH - 50, last.frame.y + last.frame.height as i32 + 25);
    assert!(pill.1 < HEIGHT);
    desk.click_at(pill);
    assert_eq!(desk.wait_for_banners(1)[0].id, question.id);
    assert_eq!(desk.herald.get("/v1/banners")["hidden"], 0);
}

fn hovering_pauses_a_timeout(desk: Desk<impl Session>) {
    desk.set_stacking("never");
    // This one serves as the clock: it outlasts the other, unless that is paused.
    desk.notify(json!({"id": "clock"}));
    let hovered = desk.notify(json!({"id": "hovered"}));
    desk.send(json!({"id": "unwanted"}));
    desk.wait_for_banners(3);

    // The pointer never moves onto the banner, which slides under it.
    let (x, y) = center(hovered.frame);
    desk.session.move_pointer(x, y);
    desk.herald.post("/v1/dismiss", json!({"app": "tests", "id": "unwanted"}));
    desk.wait_for_banners(2);
    desk.send(json!({"id": "hovered", "timeout": 4}));
    desk.send(json!({"id": "clock", "timeout": 5}));
    assert_eq!(desk.wait_for_banners(1)[0].id, hovered.id);

    desk.session.move_pointer(500, 10);
    desk.wait_for_banners(0);
}

fn a_click_in_the_shadow_falls_through(desk: Desk<impl Session>) {
    let banner = desk.ask(json!({}));
    desk.click_into(&banner, "field");
    desk.click_at((center(banner.frame).0, banner.frame.y + banner.frame.height as i32 + 3));
    desk.wait_for_keyboard_release();
}
