//! Typing on a banner, and who has the keyboard.

use serde_json::json;

use crate::rig::{Desk, Session};
use crate::support::eventually;

on_both_displays!(
    herald_focus_answers_without_a_pointer,
    a_click_elsewhere_takes_the_keyboard_and_keeps_the_draft,
    moving_the_pointer_away_keeps_the_keyboard,
    the_rest_of_an_answer_to_a_withdrawn_question_reaches_no_window,
    dead_keys_and_compose_make_accents,
    text_is_pasted,
    copied_text_outlasts_its_banner,
    replacing_a_banner_keeps_a_half_typed_reply,
);

fn herald_focus_answers_without_a_pointer(desk: Desk<impl Session>) {
    let oldest = desk.ask(json!({"choices": ["a", "b", "c"]}));
    let newest = desk.ask(json!({"choices": ["x", "y"], "allowText": false}));

    desk.run_herald_focus();
    desk.session.press(&["Escape"]);
    desk.assert_terminal_has_keyboard();

    desk.run_herald_focus();
    desk.session.press(&["3"]);
    assert_eq!(desk.answer(&oldest)["choices"], json!(["c"]));

    desk.run_herald_focus();
    desk.session.press(&["Tab", "Return"]);
    assert_eq!(desk.answer(&newest)["choices"], json!(["y"]));
    desk.assert_terminal_has_keyboard();
}

fn a_click_elsewhere_takes_the_keyboard_and_keeps_the_draft(desk: Desk<impl Session>) {
    let banner = desk.ask(json!({}));
    desk.click_into(&banner, "field");
    desk.session.type_text("first");

    desk.click_at((100, 450));
    desk.assert_terminal_has_keyboard();

    desk.click_into(&banner, "field");
    desk.session.press(&["End"]);
    desk.session.type_text(" second");
    desk.session.press(&["Return"]);
    assert_eq!(desk.answer(&banner)["text"], "first second");
}

fn dead_keys_and_compose_make_accents(desk: Desk<impl Session>) {
    desk.session.use_international_layout();
    let banner = desk.ask(json!({}));
    desk.click_into(&banner, "field");
    desk.session.press(&[
        "dead_acute",
        "e",
        "dead_diaeresis",
        "u",
        "Multi_key",
        "s",
        "s",
        "Return",
    ]);
    assert_eq!(desk.answer(&banner)["text"], "éüß");
}

fn text_is_pasted(desk: Desk<impl Session>) {
    let _owner = desk.session.copy("größer → 大");
    eventually("the clipboard to fill", || desk.session.clipboard());
    let banner = desk.ask(json!({}));
    desk.click_into(&banner, "field");
    desk.session.press(&["ctrl+v"]);

    // Return does nothing until the text has arrived.
    eventually("the answer to be sent", || {
        desk.session.press(&["Return"]);
        desk.banners().is_empty().then_some(())
    });
    assert_eq!(desk.answer(&banner)["text"], "größer → 大");
}

fn copied_text_outlasts_its_banner(desk: Desk<impl Session>) {
    let banner = desk.ask(json!({}));
    desk.click_into(&banner, "field");
    desk.session.type_text("keep this");
    desk.session.press(&["ctrl+a", "ctrl+c", "Return"]);
    desk.wait_for_banners(0);
    assert_eq!(eventually("the clipboard to fill", || desk.session.clipboard()), "keep this");
}

fn replacing_a_banner_keeps_a_half_typed_reply(desk: Desk<impl Session>) {
    let mut notification = json!({"id": "build", "buttons": [{"label": "Reply", "reply": {}}]});
    let banner = desk.notify(notification.clone());
    desk.click_into(&banner, "reply");
    desk.session.type_text("half");

    notification["body"] = "Now with a body,\nwhich makes it taller.".into();
    assert!(desk.notify(notification).frame.height > banner.frame.height);
    desk.session.type_text(" and half");
    desk.session.press(&["Return"]);
    let reply = desk.herald.get("/v1/replies/wait?id=build&timeout=30");
    assert_eq!(reply["reply"]["text"], "half and half");
}

fn moving_the_pointer_away_keeps_the_keyboard(desk: Desk<impl Session>) {
    let banner = desk.ask(json!({}));
    desk.click_into(&banner, "field");
    desk.session.type_text("one");
    desk.wait_until_typed(&banner);
    desk.session.move_pointer(100, 450);
    desk.session.move_pointer(110, 440);
    desk.session.type_text(" two");
    desk.session.press(&["Return"]);
    assert_eq!(desk.answer(&banner)["text"], "one two");
    desk.assert_terminal_has_keyboard();
}

fn the_rest_of_an_answer_to_a_withdrawn_question_reaches_no_window(desk: Desk<impl Session>) {
    let banner = desk.ask(json!({}));
    desk.click_into(&banner, "field");
    desk.session.type_text("do not");
    desk.wait_until_typed(&banner);
    desk.herald.api().delete(&format!("/v1/questions/{}", banner.id)).ok();
    desk.wait_for_banners(0);
    desk.session.type_text(" touch it");
    desk.session.press(&["Return"]);
    desk.assert_terminal_has_keyboard();
}
