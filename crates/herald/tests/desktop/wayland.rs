//! What only Wayland has: panels' exclusive zones, output scales, key repeat in the client.

use std::collections::HashSet;

use serde_json::json;

use crate::rig::{Desk, HEIGHT, Session, Sway, start};
use crate::support::eventually;

#[test]
fn frames_are_true_whichever_edge_the_panel_is_on() {
    let desk = Desk::<Sway>::start();
    let work_area = || desk.session.query("get_workspaces")[0]["rect"].take();

    for (edge, choice) in [("top", "choice-0"), ("bottom", "choice-1")] {
        desk.session.order(&format!("bar {edge} position {edge}"));
        let top = eventually("the panel", || {
            let area = work_area();
            let is_placed = area["height"] != HEIGHT && (area["y"] == 0) == (edge == "bottom");
            area["y"].as_i64().filter(|_| is_placed)
        });

        let banner = desk.ask(json!({"choices": ["yes", "no"]}));
        assert_eq!(i64::from(banner.frame.y), top + 12);
        desk.assert_drawn_at_its_frame(&banner);
        desk.click(&banner, choice);
        desk.wait_for_banners(0);
        desk.session.order(&format!("bar {edge} mode invisible"));
    }
}

#[test]
fn banners_are_drawn_for_the_scale_of_the_output() {
    let desk = Desk::<Sway>::start();
    let width = desk.notify(json!({"id": "scaled"})).frame.width;
    for scale in [2.0, 1.25] {
        desk.session.order(&format!("output * scale {scale}"));
        eventually("the new scale", || {
            (f64::from(desk.newest_banner().frame.width) == f64::from(width) * scale).then_some(())
        });
        let banner = desk.ask(json!({"choices": ["a", "b"]}));
        desk.assert_drawn_at_its_frame(&banner);
        desk.click(&banner, "choice-1");
        assert_eq!(desk.answer(&banner)["choices"], json!(["b"]));
    }
}

#[test]
fn banners_move_to_whichever_output_is_the_main_one() {
    let desk = Desk::<Sway>::start();
    let before = desk.notify(json!({"id": "moving"})).frame;
    desk.session.order("create_output");
    desk.session.order("output HEADLESS-1 position 800 0");
    desk.session.order("output HEADLESS-2 position 0 0 resolution 800x600");
    eventually("the banner to move", || {
        (desk.banners().first()?.frame.x == before.x - 200).then_some(())
    });
}

#[test]
fn real_layouts_are_read() {
    const SHIFT: u32 = 1;
    const CAPS_LOCK: u32 = 1 << 1;
    const CONTROL: u32 = 1 << 2;
    const ALT_GR: u32 = 1 << 7;
    let (german, russian) = (0, 1);
    let desk = Desk::<Sway>::start();
    let banner = desk.ask(json!({}));
    desk.click_into(&banner, "field");

    let keyboard = desk.session.devices.plug_in_keyboard("de+ru:2");
    // A letter, and Ctrl+A so that the rest replaces it.
    keyboard.press(russian, 0, 16);
    keyboard.press(russian, CONTROL, 30);
    keyboard.press(russian, SHIFT, 38);
    // A dead acute, E, Q, the key for Ö, and Return.
    for (modifiers, key) in [(0, 13), (0, 18), (ALT_GR, 16), (CAPS_LOCK, 39), (0, 28)] {
        keyboard.press(german, modifiers, key);
    }
    assert_eq!(desk.answer(&banner)["text"], "Дé@Ö");
}

#[test]
fn a_held_key_repeats() {
    let desk = Desk::<Sway>::start();
    let banner = desk.ask(json!({}));
    desk.click_into(&banner, "field");

    let finger = start(desk.session.command("wtype").args(["-P", "x", "-s", "600000"]));
    let mut pictures = HashSet::new();
    eventually("the field to keep changing", || {
        pictures.insert(desk.session.photograph());
        (pictures.len() > 4).then_some(())
    });
    drop(finger);
    desk.session.press(&["Return"]);
    assert!(desk.answer(&banner)["text"].as_str().unwrap().starts_with("xx"));
}

#[test]
fn a_question_outlives_its_compositor() {
    let mut desk = Desk::<Sway>::start();
    let question = desk.ask(json!({"choices": ["yes"]}));
    desk.session.stop();
    desk.wait_for_banners(0);
    assert_eq!(desk.send(json!({"id": "unseen"}))["held"]["banner"], "no-display");

    let ended = std::mem::replace(&mut desk.session, Sway::start());
    let [old, new] = [&ended, &desk.session].map(|sway| sway.folder().join("wayland-1"));
    std::fs::remove_file(&old).unwrap();
    std::os::unix::fs::symlink(new, old).unwrap();
    desk.wait_for_banners(2);
    assert!(desk.herald.log().contains("printing banners until it is back"));
    desk.click(&question, "choice-0");
    assert_eq!(desk.answer(&question)["choices"], json!(["yes"]));
}
