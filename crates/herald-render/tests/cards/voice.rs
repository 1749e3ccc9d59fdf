//! The speaker beside the time, and the recorder.

use std::sync::Arc;

use herald_api::scene::{Card, Press, Recorder, RecorderPress, RecorderStage};
use herald_render::{Key, Response};
use serde_json::json;

use crate::support::{Screen, agent, plain, question, single};

fn pressed(press: RecorderPress) -> Response {
    Response::Press(Press::Recorder(press))
}

fn record(screen: &mut Screen, seconds: u32, stage: RecorderStage) {
    let recorder = Some(Recorder { seconds, stage, is_sending: false });
    screen.view.update(Arc::new(Card { recorder, ..Card::clone(screen.view.card()) }));
}

fn dictating(choices: &[&str], multiple: bool) -> Screen {
    Screen::showing(Card { takes_dictation: true, ..question(choices, multiple) })
}

#[test]
fn the_speaker_takes_a_row_only_where_no_time_shows() {
    for (card, takes_a_row) in [
        (plain("Built", "All green"), false),
        (single(json!({"type": "text", "binding": "Built"})), true),
    ] {
        let mut silent = Screen::showing(card.clone());
        assert!(!silent.control_ids().contains(&"speech.replay".to_owned()));
        let mut spoken = Screen::showing(Card { has_speech: true, ..card });
        assert_eq!(spoken.height() > silent.height(), takes_a_row);
        assert_eq!(spoken.click("speech.replay"), Response::Press(Press::Replay));
    }
}

#[test]
fn a_voice_reply_swaps_the_buttons_for_a_recorder() {
    let mut card = agent(&[("title", "Done")]);
    card.actions[1].reply = serde_json::from_value(json!({"voice": true})).unwrap();
    let mut screen = Screen::showing(card);
    assert_eq!(screen.click("reply"), pressed(RecorderPress::Start(Some("reply".into()))));

    record(&mut screen, 0, RecorderStage::Listening);
    assert_eq!(screen.control_ids(), ["dismiss", "record.stop", "record.send", "record.cancel"]);
    assert!(screen.view.is_composing() && !screen.view.wants_keyboard());
    assert_eq!(screen.click("record.send"), Response::Nothing);
    assert_eq!(screen.click("record.stop"), pressed(RecorderPress::Stop));

    let send = screen.control("record.send").frame;
    record(&mut screen, 2, RecorderStage::Ready { transcript: Some("Ship it. ".repeat(20)) });
    assert_eq!(screen.control_ids(), ["dismiss", "record.send", "record.cancel"]);
    assert_eq!(screen.control("record.send").frame, send);
    assert_eq!(screen.click("record.send"), pressed(RecorderPress::Send(Vec::new())));
    assert_eq!(screen.click("record.cancel"), pressed(RecorderPress::Cancel));
}

#[test]
fn a_question_offers_the_microphone_until_something_is_typed() {
    let mut screen = dictating(&[], false);
    assert_eq!(screen.click("record.start"), pressed(RecorderPress::Start(None)));
    screen.click("field");
    screen.write("no");
    assert_eq!(screen.control_ids(), ["dismiss", "field", "send"]);
}

#[test]
fn a_spoken_note_goes_with_the_ticked_choices() {
    let mut screen = dictating(&["Docs", "Tests"], true);
    screen.click("choice-1");
    record(&mut screen, 3, RecorderStage::Listening);
    assert_eq!(screen.click("record.send"), pressed(RecorderPress::Send(vec![1])));
}

#[test]
fn the_keyboard_starts_stops_and_sends_a_recording() {
    let mut screen = dictating(&[], false);
    screen.view.focus();
    screen.press(Key::Tab);
    assert_eq!(screen.press(Key::Enter), pressed(RecorderPress::Start(None)));
    record(&mut screen, 1, RecorderStage::Listening);
    assert_eq!(screen.press(Key::Enter), pressed(RecorderPress::Stop));
    record(&mut screen, 1, RecorderStage::Transcribing);
    assert_eq!(screen.press(Key::Enter), pressed(RecorderPress::Send(Vec::new())));
    assert_eq!(screen.press(Key::Escape), pressed(RecorderPress::Cancel));
}
