use herald_api::provenance::Provenance;
use herald_api::relay::{CloudApp, Fact, Payload};
use herald_api::scene::{Press, RecorderPress};
use herald_api::template::Template;
use herald_api::{AgentClient, QuestionState, limits};
use serde_json::{Value, json};

use super::bench::{Bench, delivery, loaded, request};
use crate::{Delivery, Input, Key, Outcome, Redesign, Spoken};

const APP: &str = "cloud.bot";

impl Bench {
    fn relay(&mut self, id: &str, mut payload: Value) -> Outcome {
        let app = CloudApp::of_key("bot", None, AgentClient::Generic).unwrap();
        self.apply(Input::Enrol(Box::new((app, None)))).unwrap();
        payload["title"] = "Ship?".into();
        let payload = Payload::admit(payload.as_object().unwrap().clone()).unwrap();
        let (notification, relayed) = payload.into_notification(APP.into());
        let provenance = Provenance { relay: Some(relayed), ..Provenance::default() };
        let delivery = Delivery { provenance, ..Delivery::new(id.into(), notification) };
        self.apply(Input::Deliver(Box::new(delivery))).unwrap()
    }

    /// Those since the last call.
    fn receipts(&mut self) -> Value {
        json!(std::mem::take(&mut self.disk.receipts))
    }

    fn labels(&self, id: &str) -> Vec<String> {
        self.card(id).actions.iter().map(|action| action.label.clone()).collect()
    }

    fn finish_speaking(&mut self) {
        let serial = self.center.utterance().unwrap().serial;
        self.apply(Input::Spoken { serial, outcome: Ok(Spoken::default()) }).unwrap();
    }
}

fn on_screen(id: &str) -> Input {
    Input::OnScreen(Some(vec![Key { app: APP.into(), id: id.into() }]))
}

#[test]
fn a_sender_hears_what_the_person_saw_heard_and_said() {
    let mut bench = Bench::default();
    bench.relay("a", json!({"speak": true, "project": "Herald"}));
    assert_eq!(bench.card("a").fields["project"].to_string(), "Cloud · bot · Herald");
    bench.apply(Input::OnScreen(Some(Vec::new()))).unwrap();
    assert_eq!(bench.receipts(), json!([]));
    bench.apply(on_screen("a")).unwrap();
    bench.apply(on_screen("a")).unwrap();
    bench.finish_speaking();
    bench.press("a", Press::Reply { action: "reply".into(), text: "Go".into() });
    let reply = json!({"id": "a", "kind": "replied", "text": "Go"});
    let expected = json!([{"id": "a", "kind": "displayed"}, {"id": "a", "kind": "spoken"}, reply]);
    assert_eq!(bench.receipts(), expected);

    let again = Delivery::of_record(bench.record("a").clone(), true);
    bench.apply(Input::Deliver(Box::new(again))).unwrap();
    assert_eq!(bench.labels("a"), [""; 0]);
}

#[test]
fn with_no_display_only_what_is_printed_counts_as_displayed() {
    let mut bench = Bench::default();
    (0..70).for_each(|number| _ = bench.relay(&number.to_string(), json!({})));
    bench.apply(Input::OnScreen(None)).unwrap();
    assert_eq!((bench.disk.receipts.len(), bench.disk.receipts[0].id.as_str()), (64, "6"));
}

#[test]
fn a_banner_that_goes_unanswered_is_dismissed() {
    let mut bench = Bench::default();
    bench.relay("closed", json!({"group": "x"}));
    bench.relay("brief", json!({"timeoutSeconds": 5}));
    bench.relay("kept", json!({"timeoutSeconds": 5, "persistent": true, "group": "y"}));
    bench.notify(json!({"app": APP, "id": "local", "title": "t", "timeout": 1}));
    bench.press("closed", Press::Close);
    bench.apply(Input::OnScreen(None)).unwrap();
    bench.disk.receipts.retain(|it| it.fact != Fact::Displayed);
    bench.wait(3600.0);
    let expected =
        json!([{"id": "closed", "kind": "dismissed"}, {"id": "brief", "kind": "dismissed"}]);
    assert_eq!((bench.receipts(), bench.shown()), (expected, vec!["kept".to_owned()]));
}

#[test]
fn choices_make_a_question_that_outlasts_a_restart_and_its_link() {
    let mut bench = Bench::default();
    let link = "https://example.com/diff";
    bench.relay("q", json!({"choices": ["Yes", "No"], "link": link, "presentation": "voice"}));
    bench.restart();
    assert_eq!(bench.labels("q"), ["Open link"]);
    bench.press("q", Press::Action("open-link".into()));
    bench.apply(Input::Opened(bench.card("q").slot)).unwrap();
    bench.press("q", Press::Answer { choices: vec![1], text: None });
    assert_eq!(bench.question("q").state, QuestionState::Answered);
    let reply = json!({"id": "q", "kind": "replied", "choices": ["No"]});
    assert_eq!(bench.receipts(), json!([{"id": "q", "kind": "displayed"}, reply]));
}

#[test]
fn a_recording_answers_even_with_nothing_to_transcribe_it() {
    let mut bench = Bench::default();
    bench.relay("mute", json!({"choices": ["Yes"], "allowVoiceReply": false}));
    bench.relay("typed", json!({"allowVoiceReply": false}));
    assert!(!bench.card("mute").takes_dictation);
    assert_eq!(bench.labels("typed"), ["Reply"]);
    for (id, choices, action, transcript) in
        [("q", json!(["Yes"]), None, None), ("n", json!([]), Some("record".to_owned()), Some("Go"))]
    {
        bench.relay(id, json!({"choices": choices}));
        bench.recorder(id, RecorderPress::Start(action));
        bench.recorder(id, RecorderPress::Send(Vec::new()));
        bench.transcribe(transcript);
    }
    bench.disk.receipts.retain(|it| it.fact != Fact::Displayed);
    let spoken = json!({"id": "n", "kind": "replied", "transcript": "Go"});
    assert_eq!(bench.receipts(), json!([{"id": "q", "kind": "replied"}, spoken]));
}

#[test]
fn what_is_held_back_is_reported_with_its_reason_and_scope() {
    let held = |bench: &mut Bench, id: &str, payload| {
        bench.relay(id, payload);
        let receipt = &bench.receipts()[0];
        format!("{} {}", receipt["reason"], receipt["scope"]).replace('"', "")
    };
    let mut bench = Bench::default();
    bench.set_quiet(
        json!({"windows": [{"start": "00:00", "end": "23:59", "speech": true, "banners": false}]}),
    );
    assert_eq!(held(&mut bench, "a", json!({"speak": true})), "quiet-hours speech");
    assert_eq!(held(&mut bench, "b", json!({"presentation": "voice"})), "quiet-hours all");
    bench.set_quiet(json!({"adHoc": {"minutes": 5, "banners": true}}));
    assert_eq!(held(&mut bench, "c", json!({"priority": "urgent"})), "quiet-hours all");
    bench.set_app(json!({"app": APP, "urgentBreaksQuiet": true}));
    assert_eq!(held(&mut bench, "d", json!({"priority": "urgent"})), "null null");

    let mut bench = Bench::default();
    bench.set(json!({"muteAllSounds": true}));
    assert_eq!(held(&mut bench, "e", json!({"presentation": "voice"})), "muted speech");
    bench.set_app(json!({"app": APP, "muteBanners": true}));
    assert_eq!(held(&mut bench, "f", json!({})), "muted all");
}

#[test]
fn speech_is_implied_unless_it_is_refused() {
    let mut bench = Bench::default();
    bench.relay("a", json!({"speak": false, "voice": "af_sky", "presentation": "voice"}));
    assert!(bench.center.utterance().is_none());
    assert_eq!(bench.shown(), ["a"]);
    bench.relay("b", json!({"voice": "af_sky", "speed": 2, "speak": {"speed": 0.5}}));
    let words = bench.center.utterance().unwrap().words.clone().unwrap();
    assert_eq!((words.voice.as_deref(), words.speed), (Some("af_sky"), 0.5));
}

#[test]
fn no_template_lets_a_remote_sender_run_code_or_name_a_file() {
    let mut bench = Bench::default();
    bench.relay("first", json!({}));
    let mut template = json!(*bench.center.template(&APP.into(), "agent").unwrap());
    let run = json!({"id": "run", "label": "Run", "kind": "command", "command": "echo {title}"});
    template["actionRules"] = json!([{"add": run}]);
    template["followUp"] = json!({"after": 5, "actionRef": "run"});
    template["cells"][0]["component"] = json!({"type": "image", "binding": "{task}"});
    let template: Template = serde_json::from_value(template).unwrap();
    bench.apply(Input::Redesign(Box::new(Redesign::PutTemplate(template)))).unwrap();

    bench.relay("a", json!({"task": "/etc/face.png", "sound": "bell.wav"}));
    bench.apply(on_screen("a")).unwrap();
    assert_eq!(bench.labels("a"), ["Reply", "Record"]);
    assert_eq!(bench.center.next_deadline(&bench.now()), None);
    assert_eq!(bench.played.last().unwrap()[0], "Glass");
}

#[test]
fn nothing_takes_a_notification_away_before_it_has_been_seen() {
    let mut bench = Bench::default();
    bench.relay("brief", json!({"timeoutSeconds": 5}));
    bench.wait(60.0);
    bench.restart();
    let usurper = delivery(json!({"app": APP, "id": "brief", "title": "t"}));
    assert!(bench.apply(Input::Deliver(usurper)).is_err());
    assert_eq!(bench.shown(), ["brief"]);

    let wanted = bench.relay("pictured", json!({"imageURL": "https://example.com/a.png"})).wanted;
    bench.apply(Input::DismissAll(request(json!({})))).unwrap();
    bench.apply(loaded(*wanted.unwrap())).unwrap();
    assert_eq!(bench.shown(), ["pictured"]);
}

#[test]
fn speech_that_is_cut_off_with_no_banner_is_dismissed() {
    let mut bench = Bench::default();
    bench.relay("a", json!({"presentation": "voice"}));
    bench.apply(Input::Clear).unwrap();
    assert_eq!(bench.receipts(), json!([{"id": "a", "kind": "dismissed"}]));
}

#[test]
fn cloud_apps_leave_room_for_local_ones() {
    let mut bench = Bench::default();
    let enrol = |number: usize| {
        let app = CloudApp::of_key(&format!("key-{number}"), None, AgentClient::Generic).unwrap();
        bench.apply(Input::Enrol(Box::new((app, None))))
    };
    assert_eq!((0..limits::APPS).map(enrol).filter(Result::is_ok).count(), limits::CLOUD_APPS);
    bench.send(&["local"]);
}
