//! Each app's corner and display.

use herald_api::{Banner, Frame};
use serde_json::{Value, json};

use crate::rig::{Desk, HEIGHT, Session, Sway, WIDTH, Xvfb, center};
use crate::support::eventually;

on_both_displays!(
    each_corner_has_its_own_column,
    two_full_columns_on_one_side_never_meet,
    the_pill_opens_history_and_brings_out_what_quiet_hours_held,
);

fn bottom(frame: Frame) -> i32 {
    frame.y + frame.height as i32
}

/// The ids of the displays besides the main one, once there are this many.
fn other_displays(desk: &Desk<impl Session>, count: usize) -> Vec<Value> {
    eventually("the displays", || {
        let options = desk.herald.get("/v1/settings")["options"]["displays"].take();
        let ids: Vec<_> = options.as_array()?.iter().map(|it| it["id"].clone()).collect();
        // The list opens with `main`, and then the main display's own id.
        (ids.len() == count + 2).then(|| ids[2..].to_vec())
    })
}

fn each_corner_has_its_own_column(desk: Desk<impl Session>) {
    desk.set_stacking("never");
    for (corner, is_left, is_top) in [
        ("topLeft", true, true),
        ("bottomLeft", true, false),
        ("bottomRight", false, false),
        ("topRight", false, true),
    ] {
        desk.set_app(corner, json!({"corner": corner}));
        let older = desk.notify(json!({"app": corner}));
        let newer = desk.notify(json!({"app": corner}));
        let Frame { x, y, width, height, .. } = newer.frame;
        assert_eq!(x, if is_left { 12 } else { WIDTH - 12 - width as i32 });
        assert_eq!(y, if is_top { 12 } else { HEIGHT - 12 - height as i32 });
        assert_eq!(desk.banner(older.id.as_str()).frame.y.abs_diff(y), height + 10);

        desk.click(&newer, "dismiss");
        eventually("the gap to close", || (desk.newest_banner() == older).then_some(()));
    }
}

fn two_full_columns_on_one_side_never_meet(desk: Desk<impl Session>) {
    desk.set_stacking("never");
    desk.set_app("low", json!({"corner": "bottomRight"}));
    for app in ["low", "high"].repeat(10) {
        desk.notify(json!({"app": app}));
    }
    let (low, high): (Vec<_>, Vec<_>) =
        desk.banners().into_iter().partition(|it| it.app.as_str() == "low");
    assert_eq!(desk.herald.get("/v1/banners")["hidden"], 20 - low.len() - high.len());
    let (last_high, last_low) = (high.last().unwrap().frame, low.last().unwrap().frame);
    assert!(last_low.y - bottom(last_high) >= 2 * 34 + 3 * 10);
    for pill in [bottom(last_high) + 13, last_low.y - 13] {
        assert!(desk.session.color_at((WIDTH - 60, pill)).iter().all(|&channel| channel > 200));
    }
}

fn the_pill_opens_history_and_brings_out_what_quiet_hours_held(desk: Desk<impl Session>) {
    let silence = json!({"adHoc": {"minutes": 60, "banners": true}});
    desk.put("/v1/settings/quiet-hours", silence);
    desk.send(json!({"id": "held"}));
    eventually("the pill", || (desk.herald.get("/v1/banners")["hidden"] == 1).then_some(()));
    desk.click_at((WIDTH - 190, 12 + 17));
    assert!(desk.herald.opened_link(0).contains("/ui/history#login="));
    // Show is the button before the last.
    desk.click_at((WIDTH - 130, 12 + 17));
    desk.wait_for_ids(&["held"]);
}

#[test]
fn each_monitor_is_drawn_for_its_own_scale() {
    let desk = Desk::<Sway>::start();
    desk.session.order("create_output");
    desk.session.share_desktop_with("HEADLESS-2", 2);
    desk.set_app("sharp", json!({"display": other_displays(&desk, 1)[0]}));
    let plain = desk.notify(json!({"id": "plain"}));
    let sharp = desk.ask(json!({"app": "sharp", "choices": ["a", "b"]}));
    assert_eq!((plain.frame.width, plain.frame.x), (380, WIDTH / 2 - 392));
    assert_eq!((sharp.frame.width, sharp.frame.x), (2 * 380, 2 * (WIDTH - 392)));

    let (x, y) = center(desk.wait_for_control(&sharp, "choice-1").frame);
    desk.click_at((x / 2, y / 2));
    assert_eq!(desk.answer(&sharp)["choices"], json!(["b"]));
}

#[test]
fn a_draft_survives_its_x11_monitor_going_and_coming_back() {
    let desk = Desk::<Xvfb>::start();
    let plug_in = |name: &str, x: i32, output: &str| {
        let half = WIDTH / 2;
        desk.session
            .run(&format!("xrandr --setmonitor {name} {half}/130x{HEIGHT}/180+{x}+0 {output}"));
    };
    plug_in("*left", 0, "screen");
    plug_in("right", WIDTH / 2, "none");
    let question = draft_on_the_right_monitor(&desk);

    desk.session.run("xrandr --delmonitor right");
    wait_until_drawn_at(&desk, 12);
    plug_in("right", WIDTH / 2, "none");
    wait_until_drawn_at(&desk, WIDTH / 2 + 12);
    desk.session.type_text(" whole");
    desk.click(&question, "send");
    assert_eq!(desk.answer(&question)["text"], "kept whole");
}

#[test]
fn a_draft_survives_its_wayland_output_going() {
    let host = Sway::start();
    let desk = Desk::on(Sway::with_monitor_on(&host));
    let question = draft_on_the_right_monitor(&desk);

    host.order("[app_id=wlroots] kill");
    other_displays(&desk, 0);
    desk.session.order(&format!("output HEADLESS-1 resolution {WIDTH}x{HEIGHT}"));
    wait_until_drawn_at(&desk, 12);
    desk.click(&question, "send");
    assert_eq!(desk.answer(&question)["text"], "kept");
}

fn draft_on_the_right_monitor(desk: &Desk<impl Session>) -> Banner {
    desk.set_app("side", json!({"display": other_displays(desk, 1)[0], "corner": "topLeft"}));
    let question = desk.ask(json!({"app": "side"}));
    assert_eq!(question.frame.x, WIDTH / 2 + 12);
    desk.click_into(&question, "field");
    desk.session.type_text("kept");
    desk.wait_until_typed(&question);
    question
}

fn wait_until_drawn_at(desk: &Desk<impl Session>, x: i32) {
    let moved = || desk.banners().into_iter().find(|banner| banner.frame.x == x);
    desk.assert_drawn_at_its_frame(&eventually("the banner to move", moved));
}
