use herald_api::Via;
use herald_api::scene::{Press, RecorderPress};
use serde_json::json;

use super::bench::Bench;
use crate::{Heard, Input};

impl Bench {
    fn recorder(&mut self, id: &str, press: RecorderPress) {
        self.press(id, Press::Recorder(press));
    }

    fn transcribe(&mut self, words: Option<&str>) {
        let (serial, file) = (self.center.listening().unwrap().serial, "/reply.wav".into());
        let heard = Heard::Saved { file, transcript: words.map(|it| Ok(it.to_owned())) };
        self.apply(Input::Heard { serial, heard }).unwrap();
    }

    fn is_microphone_on(&self) -> bool {
        self.center.listening().is_some_and(|it| it.is_open)
    }
}

/// With the question `q1`.
fn dictating() -> Bench {
    let mut bench = Bench::default();
    bench.ask(json!({"app": "ci", "title": "Ship?", "speak": true}));
    bench.recorder("q1", RecorderPress::Start(None));
    assert!(!bench.is_microphone_on(), "there is nothing to transcribe with yet");
    bench.apply(Input::CanTranscribe(true)).unwrap();
    bench.recorder("q1", RecorderPress::Start(None));
    assert!(bench.is_microphone_on());
    bench
}

#[test]
fn the_transcript_answers_once_it_has_come_and_send_is_pressed_in_either_order() {
    for sends_first in [false, true] {
        let mut bench = dictating();
        let send = RecorderPress::Send(Vec::new());
        bench.recorder("q1", if sends_first { send.clone() } else { RecorderPress::Stop });
        assert!(!bench.is_microphone_on());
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
    assert!(bench.listen().is_empty());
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
    assert!(!bench.is_microphone_on());

    bench.recorder("a", start);
    bench.recorder("a", RecorderPress::Send(Vec::new()));
    bench.transcribe(None);
    assert_eq!(bench.disk.replies[0].text, "(voice reply)");
    assert_eq!(bench.record("a").reply_audio_path, Some("/reply.wav".into()));
}
