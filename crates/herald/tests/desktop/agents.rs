//! An agent asks, the person answers on a banner, and the agent gets the answer.

use serde_json::json;

use crate::rig::{Desk, Session, control, printed_by};

on_both_displays!(
    a_click_answers_ask_user_and_never_takes_the_keyboard,
    typed_keys_answer_ask_user_and_the_keyboard_goes_back,
    a_reply_reaches_wait_for_reply,
    two_agents_each_get_their_own_answer,
    a_question_survives_a_kill,
    several_choices_are_sent_together,
);

fn a_click_answers_ask_user_and_never_takes_the_keyboard(desk: Desk<impl Session>) {
    let question = json!({"question": "Deploy to production?", "choices": ["Ship it", "Wait"]});
    let agent = desk.agent(&[], json!([["ask_user", question]]));
    let banner = desk.newest_banner();
    desk.assert_terminal_has_keyboard();

    desk.click(&banner, "choice-1");
    let answer = &agent.result()["answer"];
    assert_eq!((&answer["choices"], &answer["via"]), (&json!(["Wait"]), &json!("banner")));
    desk.assert_terminal_has_keyboard();
}

fn typed_keys_answer_ask_user_and_the_keyboard_goes_back(desk: Desk<impl Session>) {
    let agent = desk.agent(&[], json!([["ask_user", {"question": "Which branch?"}]]));
    let banner = desk.newest_banner();
    desk.assert_terminal_has_keyboard();

    desk.click_into(&banner, "field");
    desk.session.type_text("Release/2.0, pleasee");
    desk.session.press(&["BackSpace", "Return"]);
    assert_eq!(agent.result()["answer"]["text"], "Release/2.0, please");
    desk.assert_terminal_has_keyboard();
}

fn a_reply_reaches_wait_for_reply(desk: Desk<impl Session>) {
    let calls = json!([
        ["send_notification", {"id": "done", "title": "Tests pass", "body": "Anything else?"}],
        ["wait_for_reply", {"notificationId": "done"}],
    ]);
    let agent = desk.agent(&["--agent", "claude-code"], calls);
    let banner = desk.banner("done");
    let labelled = |label| banner.controls.iter().find(|control| control.label == label);
    assert!(labelled("Open").is_some(), "{banner:?}");

    desk.click_into(&banner, &labelled("Reply").unwrap().id);
    desk.session.type_text("Now the docs");
    desk.click(&banner, "send");
    assert_eq!(agent.result()["reply"]["text"], "Now the docs");
    desk.assert_terminal_has_keyboard();
}

fn two_agents_each_get_their_own_answer(desk: Desk<impl Session>) {
    let ask = |choices| json!([["ask_user", {"question": "Which?", "choices": choices}]]);
    let fruit = desk.agent(&[], ask(["apple", "pear"]));
    let colour = desk.agent(&[], ask(["red", "green"]));
    let banners = desk.wait_for_banners(2);
    let offering =
        |label| banners.iter().find(|it| control(it, "choice-0").unwrap().label == label);

    desk.click(offering("red").unwrap(), "choice-1");
    assert_eq!(colour.result()["answer"]["choices"], json!(["green"]));
    desk.click(offering("apple").unwrap(), "choice-0");
    assert_eq!(fruit.result()["answer"]["choices"], json!(["apple"]));
}

fn a_question_survives_a_kill(mut desk: Desk<impl Session>) {
    let asking = desk.herald.spawn(&["ask", "Deploy?", "--choice", "yes", "--choice", "no"]);
    let before = desk.newest_banner();

    desk.herald.kill();
    desk.herald.start();
    let after = desk.newest_banner();
    assert_eq!(after.id, before.id);
    desk.click(&after, "choice-0");
    assert_eq!(printed_by(asking), "yes\n");
}

fn several_choices_are_sent_together(desk: Desk<impl Session>) {
    let banner = desk.ask(json!({"choices": ["lint", "test", "bench"], "multiple": true}));
    for control in ["choice-2", "choice-1", "choice-0", "choice-1", "send"] {
        desk.click(&banner, control);
    }
    assert_eq!(desk.answer(&banner)["choices"], json!(["lint", "bench"]));
}
