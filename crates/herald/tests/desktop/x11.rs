//! What only X11 has: the server's keymap, compositors, properties of the root window.

use serde_json::json;

use crate::rig::{Desk, Session, WIDTH, Xvfb, center, start};
use crate::support::eventually;

/// Presses keys by keycode, so that the layout alone decides what they type.
fn typed_under(layout: &str, keys: &str) -> String {
    let desk = Desk::<Xvfb>::start();
    let banner = desk.ask(json!({}));
    desk.click_into(&banner, "field");
    desk.session.set_layout(layout);
    desk.session.run(&format!("xdotool key {keys} 36"));
    desk.answer(&banner)["text"].as_str().unwrap().to_owned()
}

#[test]
fn a_cyrillic_layout_types_and_keeps_its_shortcuts() {
    // A letter, Ctrl+A to select it, and a word over it.
    assert_eq!(typed_under("ru", "24 37+38 50+46 41"), "Да");
}

#[test]
fn a_german_layout_has_dead_keys_alt_gr_and_caps_lock() {
    assert_eq!(typed_under("de", "21 26 108+24 66 47 38 66 47"), "é@ÖAö");
}

#[test]
fn layouts_switch_and_the_keypad_follows_num_lock() {
    // xdotool switches layout to reach the second letter. Then Num Lock, 7, Num Lock, Home.
    let keys = "38 Cyrillic_ef 77 79 77 79 56";
    assert_eq!(typed_under("us,ru", keys), "baф7");
}

#[test]
fn keys_that_are_rebound_on_the_fly_are_read() {
    let desk = Desk::<Xvfb>::start();
    let banner = desk.ask(json!({}));
    desk.click_into(&banner, "field");
    // Each binding lasts only for part of the delay, so a busy machine needs a long one.
    desk.session.run("xdotool type --delay 1000 ñ大");
    desk.session.press(&["Return"]);
    assert_eq!(desk.answer(&banner)["text"], "ñ大");
}

#[test]
fn the_shadow_comes_and_goes_with_the_compositor() {
    let desk = Desk::<Xvfb>::start();
    let banner = desk.ask(json!({"choices": ["yes"]}));
    let has_shadow = || {
        let window = desk.session.run("xwininfo -name Herald");
        !window.contains(&format!("Width: {}\n", banner.frame.width))
    };
    assert!(!has_shadow());

    let compositor = start(&mut desk.session.command("xcompmgr"));
    eventually("a shadow", || has_shadow().then_some(()));
    assert_eq!(desk.newest_banner().frame, banner.frame);
    desk.click_into(&banner, "field");
    desk.click_at((center(banner.frame).0, banner.frame.y + banner.frame.height as i32 + 3));
    desk.wait_for_keyboard_release();

    drop(compositor);
    eventually("no shadow", || (!has_shadow()).then_some(()));
    desk.click(&banner, "choice-0");
    assert_eq!(desk.answer(&banner)["choices"], json!(["yes"]));
}

#[test]
fn a_banner_is_a_notification_that_stays_above_new_windows() {
    let desk = Desk::<Xvfb>::start();
    let banner = desk.notify(json!({"id": "top"}));
    let properties = desk.session.run("xprop -name Herald");
    assert!(properties.contains("_NET_WM_WINDOW_TYPE_NOTIFICATION"), "{properties}");
    assert!(properties.contains(r#""herald", "Herald""#), "{properties}");

    let options = "-bg blue -geometry 100x30-0+0 -e cat".split(' ');
    let _window = start(desk.session.command("xterm").args(options));
    eventually("the window", || (desk.session.color_at((700, 300)) == [0, 0, 255]).then_some(()));
    desk.assert_drawn_at_its_frame(&banner);
}

#[test]
fn the_work_area_the_primary_monitor_and_the_scale_are_followed() {
    let desk = Desk::on(Xvfb::bare(None));
    let width = desk.notify(json!({"id": "moving"})).frame.width;
    let wait_for = |what, right: i32, top: i32, width: u32| {
        eventually(what, || {
            let frame = desk.newest_banner().frame;
            ((frame.x + frame.width as i32, frame.y, frame.width) == (right, top, width))
                .then_some(())
        });
    };

    desk.session.run("xprop -root -f _NET_WORKAREA 32c -set _NET_WORKAREA 0,40,950,660");
    wait_for("room for the panels", 950 - 12, 40 + 12, width);
    desk.session.run("xrandr --setmonitor *left 900/240x700/180+0+0 screen");
    wait_for("the primary monitor", 900 - 12, 40 + 12, width);
    desk.session.run("xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER Xft.dpi:192");
    wait_for("twice the size", 900 - 24, 40 + 24, 2 * width);
}

#[test]
fn a_question_outlives_its_display() {
    // Far above the numbers that other servers pick, so that none takes it in between.
    let display = format!(":{}", 1000 + std::process::id() % 20_000);
    let mut desk = Desk::on(Xvfb::bare(Some(&display)));
    let question = desk.ask(json!({"choices": ["yes"]}));

    desk.session.stop();
    desk.wait_for_banners(0);
    assert_eq!(desk.send(json!({"id": "unseen"}))["held"]["banner"], "no-display");

    desk.session = Xvfb::bare(Some(&display));
    desk.wait_for_banners(2);
    assert!(desk.herald.log().contains("printing banners until it is back"));
    desk.send(json!({"id": "seen", "group": "own"}));
    let banners = desk.wait_for_banners(3);
    assert_eq!(banners[0].frame.x + banners[0].frame.width as i32, WIDTH - 12);
    desk.click(&question, "choice-0");
    assert_eq!(desk.answer(&question)["choices"], json!(["yes"]));
}
