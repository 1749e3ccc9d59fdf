use herald_api::Via;
use herald_api::scene::{Press, RecorderPress};
use serde_json::json;

use super::bench::Bench;
use crate::{Heard, Input, Key};

impl Bench {
    pub(super) fn recorder(&mut self, id: &str, press: RecorderPress) {
        self.press(id, Press::Recorder(press));
    }

    pub(super) fn transcribe(&mut self, words: Option<&str>) {
        let (serial, file) = (self.center.listening().unwrap().serial, "/reply.wav".into());
        let heard = Heard::Saved { file, transcript: words.map(|it| Ok(it.to_owned())) };
        self.apply(Input::Heard { serial, heard }).unwrap();
    }
}

/// With the question `q1`.
fn dictating() -> Bench {
    let mut bench = Bench::default();
    bench.ask(json!({"app": "ci", "title": "Ship?", "speak": true}));
    bench.recorder("q1", RecorderPress::Start(None));
    assert!(!bench.center.is_microphone_on(), "there is nothing to transcribe with yet");
    bench.apply(Input::CanTranscribe(true)).unwrap();
    bench.recorder("q1", RecorderPress::Start(None));
    assert!(bench.center.is_microphone_on());
    bench
}

#[test]
fn the_transcript_answers_once_it_has_come_and_send_is_pressed_in_either_order() {
    for sends_first in [false, true] {
        let mut bench = dictating();
        let send = RecorderPress::Send(Vec::new());
        bench.recorder("q1", if sends_first { send.clone() } else { RecorderPress::Stop });
        assert!(!bench.center.is_microphone_on());
        bench.transcribe(Some(" Ship it. "));
        if !sends_first {
            assert!(bench.question("q1").is_pending());
            bench.recorder("q1", send);
        }
        assert_eq!(bench.question("q1").answer.as_ref().unwrap().text.as_deref(), Some("Ship it."));
        assert_eq!(bench.record("q1").reply_audio_path, Some("/reply.wav".into()));
    }
}

#[test]
fn silence_is_no_answer() {
    let mut bench = dictating();
    bench.recorder("q1", RecorderPress::Send(Vec::new()));
    bench.transcribe(Some(" "));
    assert!(bench.question("q1").is_pending());
    assert_eq!(
        bench.card("q1").failure.as_deref(),
        Some("no words were heard; check the microphone")
    );
}

#[test]
fn herald_is_silent_while_it_listens() {
    let mut bench = dictating();
    bench.say("later");
    let chimes = bench.played.len();
    bench.send(&["ci/b"]);
    assert!(bench.listen().is_empty() && bench.played.len() == chimes);
    bench.recorder("q1", RecorderPress::Cancel);
    assert_eq!((bench.center.listening(), bench.listen()), (None, vec!["later.".into()]));
}

#[test]
fn the_microphone_goes_off_with_its_banner() {
    let mut bench = dictating();
    bench.apply(Input::Withdraw("q1".into())).unwrap();
    assert_eq!(bench.center.listening(), None);
}

#[test]
fn a_reply_is_recorded_only_from_a_display_and_needs_no_transcript() {
    let mut bench = Bench::default();
    let buttons = json!([{"label": "Talk", "reply": {"voice": true}}]);
    bench.notify(json!({"app": "ci", "id": "a", "title": "t", "buttons": buttons}));
    let (card, start) = (bench.card("a"), RecorderPress::Start(Some("talk".into())));
    let (slot, revision, press) = (card.slot, card.revision, Press::Recorder(start.clone()));
    bench.apply(Input::Pressed { slot, revision, press, via: Via::Dashboard }).unwrap();
    assert!(!bench.center.is_microphone_on());

    bench.recorder("a", start);
    bench.recorder("a", RecorderPress::Send(Vec::new()));
    bench.transcribe(None);
    assert_eq!(bench.disk.replies[0].text, "(voice reply)");
    assert_eq!(bench.record("a").reply_audio_path, Some("/reply.wav".into()));
}

#[test]
fn the_microphone_goes_off_when_its_banner_is_out_of_sight() {
    let question = Key { app: "ci".into(), id: "q1".into() };
    for (in_view, is_on) in [(Some(vec![question]), true), (Some(Vec::new()), false), (None, false)]
    {
        let mut bench = dictating();
        bench.apply(Input::OnScreen(in_view)).unwrap();
        assert_eq!(bench.center.is_microphone_on(), is_on);
        assert!(bench.card("q1").recorder.is_some(), "what was said is kept");
    }
}

#[test]
fn a_recording_ends_with_its_button_and_silence_is_no_reply() {
    let endings: [fn(&mut Bench); 2] = [
        |bench| bench.send(&["ci/a"]),
        |bench| {
            bench.recorder("a", RecorderPress::Send(Vec::new()));
            bench.transcribe(Some(""));
        },
    ];
    for end in endings {
        let mut bench = Bench::default();
        let buttons = json!([{"label": "Talk", "reply": {"voice": true}}]);
        bench.notify(json!({"app": "ci", "id": "a", "title": "t", "buttons": buttons}));
        bench.recorder("a", RecorderPress::Start(Some("talk".into())));
        end(&mut bench);
        assert!(bench.center.listening().is_none() && bench.card("a").failure.is_some());
    }
}
