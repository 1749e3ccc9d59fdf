use herald_api::scene::Press;
use herald_api::{DismissAll, HeldReason};
use serde_json::{Value, json};

use super::bench::Bench;
use crate::{Erasure, Input, Key, Spoken, Words};

impl Bench {
    /// With no banner, and its id as its title.
    pub(super) fn say(&mut self, id: &str) -> Option<HeldReason> {
        self.notify(json!({"app": "ci", "id": id, "title": id, "presentation": "voice"})).speech
    }

    fn words(&self) -> Option<Words> {
        self.center.utterance()?.words.clone()
    }

    fn finish(&mut self, outcome: Result<Spoken, String>) {
        let serial = self.center.utterance().unwrap().serial;
        self.apply(Input::Spoken { serial, outcome }).unwrap();
    }

    /// Lets the queue run out, and gives what was said.
    pub(super) fn listen(&mut self) -> Vec<String> {
        let mut said = Vec::new();
        while let Some(words) = self.words() {
            said.push(words.text);
            self.finish(Ok(Spoken::default()));
        }
        said
    }
}

fn key(id: &str) -> Key {
    Key { app: "ci".into(), id: id.into() }
}

fn at_night(speak_summary: bool) -> Bench {
    let mut bench = Bench::default();
    let window = json!({"start": "22:00", "end": "07:00", "speakSummary": speak_summary});
    bench.set_quiet(json!({"windows": [window]}));
    bench.set_clock("2027-01-15T23:00+01:00");
    bench
}

#[test]
fn speak_and_presentation_decide_what_is_said_and_shown() {
    let written = Some("Red. See the log.");
    for (speak, presentation, said, is_shown) in [
        (Value::Null, "banner", None, true),
        (json!(true), "banner", written, true),
        (json!({}), "banner", written, true),
        (json!("Look"), "banner", Some("Look"), true),
        (Value::Null, "both", written, true),
        (Value::Null, "voice", written, false),
        (json!({"text": "Look"}), "voice", Some("Look"), false),
        (json!(false), "voice", None, true),
    ] {
        let mut bench = Bench::default();
        bench.notify(json!({
            "app": "ci", "id": "a", "title": "Red", "body": "See [the log](https://ci.example/1)",
            "speak": speak, "presentation": presentation,
        }));
        assert_eq!(bench.listen(), Vec::from_iter(said), "{speak} {presentation}");
        let record = bench.record("a");
        assert_eq!(record.speech.as_ref().map(|it| it.text.as_str()), said);
        assert_eq!(record.action_used.as_deref(), (!is_shown).then_some("voice"));
        assert_eq!(bench.shown().len(), usize::from(is_shown));
    }
}

#[test]
fn the_senders_voice_beats_the_apps_and_that_the_default() {
    let mut bench = Bench::default();
    bench.set(json!({"voiceSpeed": 1.5}));
    bench.set_app(json!({"app": "ci", "voice": "bf_emma"}));
    for (speak, voice, speed) in
        [(json!({}), "bf_emma", 1.5), (json!({"voice": "af_sky", "speed": 2}), "af_sky", 2.0)]
    {
        bench.notify(json!({"app": "ci", "id": voice, "title": "t", "speak": speak}));
        let chosen = bench.record(voice).speech.as_ref().unwrap().voice.as_deref();
        assert_eq!((chosen, bench.words().unwrap().speed), (Some(voice), speed));
        bench.listen();
    }
}

#[test]
fn twenty_wait_and_the_oldest_of_them_is_shown_instead() {
    let mut bench = Bench::default();
    (0..23).for_each(|number| _ = bench.say(&number.to_string()));
    let expected: Vec<_> = [0].into_iter().chain(3..23).map(|it| format!("{it}.")).collect();
    assert_eq!(bench.listen(), expected);
    assert_eq!(bench.shown(), ["2", "1"]);
}

#[test]
fn dismissing_stops_speech_but_timing_out_does_not() {
    let mut bench = Bench::default();
    for id in ["closed", "brief", "dismissed"] {
        bench.notify(json!({"app": "ci", "id": id, "title": id, "speak": true, "timeout": 2}));
    }
    bench.say("unseen");
    bench.press("closed", Press::Close);
    bench.apply(Input::Dismiss(key("dismissed"))).unwrap();
    bench.apply(Input::Dismiss(key("unseen"))).unwrap();
    bench.apply(Input::OnScreen(None)).unwrap();
    bench.wait(3.0);
    assert!(bench.shown().is_empty());
    assert_eq!(bench.listen(), ["brief."]);

    bench.say("last");
    bench.apply(Input::DismissAll(DismissAll::default())).unwrap();
    assert_eq!(bench.words(), None);
}

#[test]
fn progress_is_spoken_once() {
    let mut bench = Bench::default();
    for share in [0.1, 0.2] {
        bench.notify(
            json!({"app": "ci", "id": "a", "title": "Copying", "share": share, "speak": true}),
        );
    }
    assert_eq!(bench.listen(), ["Copying."]);
}

#[test]
fn what_cannot_be_heard_becomes_a_banner() {
    let silencers: [fn(&mut Bench); 3] = [
        |bench| bench.set(json!({"muteAllSounds": true})),
        |bench| bench.set(json!({"voiceEngine": "off"})),
        |bench| bench.set_app(json!({"app": "ci", "speak": false})),
    ];
    for silence in silencers {
        let mut bench = Bench::default();
        silence(&mut bench);
        assert_eq!(bench.say("a"), Some(HeldReason::Muted));
        assert_eq!((bench.words(), &bench.record("a").speech), (None, &None));
        assert_eq!(bench.shown(), ["a"]);
    }
}

#[test]
fn what_is_cut_off_in_the_queue_becomes_banners() {
    let endings: [fn(&mut Bench); 3] = [
        |bench| bench.set(json!({"muteAllSounds": true})),
        |bench| bench.set(json!({"voiceEngine": "off"})),
        |bench| {
            bench.apply(Input::Stopping).unwrap();
            bench.restart();
        },
    ];
    for end in endings {
        let mut bench = Bench::default();
        bench.say("a");
        bench.say("b");
        end(&mut bench);
        assert_eq!((bench.words(), bench.shown()), (None, vec!["b".into(), "a".into()]));
    }
}

#[test]
fn a_failure_costs_one_utterance_which_is_shown_instead() {
    let mut bench = Bench::default();
    bench.say("a");
    bench.say("b");
    bench.finish(Err("no such voice".into()));
    assert_eq!(bench.center.last_speech_error(), Some("no such voice"));
    assert_eq!((bench.listen(), bench.shown()), (vec!["b.".into()], vec!["a".into()]));
    assert_eq!(bench.center.last_speech_error(), None);
}

#[test]
fn long_text_is_cut_and_says_so() {
    let mut bench = Bench::default();
    bench.notify(json!({"app": "ci", "id": "a", "title": "t", "speak": "é".repeat(2001)}));
    assert_eq!(bench.listen(), ["é".repeat(2000)]);
    assert!(bench.center.last_speech_error().unwrap().contains("first 2000 characters"));
}

#[test]
fn quiet_hours_leave_speech_in_history_unless_it_is_urgent_and_allowed() {
    let mut bench = at_night(false);
    assert_eq!(bench.say("a"), Some(HeldReason::QuietHours));
    assert_eq!(bench.record("a").speech.as_ref().unwrap().suppressed, Some(HeldReason::QuietHours));
    assert!(bench.shown().is_empty());

    let urgent =
        |id| json!({"app": "ci", "id": id, "title": id, "speak": true, "priority": "urgent"});
    bench.notify(urgent("b"));
    bench.set_app(json!({"app": "ci", "urgentBreaksQuiet": true}));
    bench.notify(urgent("c"));
    assert_eq!(bench.listen(), ["c."]);
    bench.set_clock("2027-01-16T07:00+01:00");
    assert_eq!(bench.words(), None);
}

#[test]
fn a_silence_that_begins_holds_what_is_queued() {
    let mut bench = Bench::default();
    bench.say("a");
    bench.set_quiet(json!({"adHoc": {"minutes": 5}}));
    assert_eq!(bench.words(), None);
    assert_eq!(bench.record("a").speech.as_ref().unwrap().suppressed, Some(HeldReason::QuietHours));
}

#[test]
fn the_summary_names_a_few_and_nothing_that_was_deleted() {
    let mut bench = at_night(true);
    ["a", "secret", "b", "c", "d", "e", "e"].into_iter().for_each(|id| _ = bench.say(id));
    bench.apply(Input::Erase(Erasure::One(key("secret")))).unwrap();
    bench.set_clock("2027-01-16T07:00+01:00");
    assert_eq!(bench.listen(), ["5 messages came during quiet hours: a; b; c; and 2 more."]);
}

#[test]
fn what_the_person_asks_to_hear_is_said_while_muted_and_quiet() {
    let mut bench = at_night(false);
    bench.notify(json!({"app": "ci", "id": "a", "title": "Red", "speak": true}));
    bench.set(json!({"muteAllSounds": true}));
    bench.press("a", Press::Replay);
    assert_eq!(bench.replayed, [key("a")]);
    bench.apply(Input::Replay(Box::new(bench.record("a").clone()))).unwrap();
    bench.apply(Input::TryVoice("Hello".into())).unwrap();
    assert_eq!(bench.listen(), ["Red.", "Hello"]);
}
