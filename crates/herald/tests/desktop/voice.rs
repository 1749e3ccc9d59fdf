//! Speaking to the person and hearing them, through a real sound server.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use rustix::process::{Signal, kill_process};
use serde_json::{Value, json};

use crate::rig::{Desk, Session, Sway, Xvfb, printed_by};
use crate::support::sound_server::{self, SoundServer};
use crate::support::voice::provided;
use crate::support::{Herald, Process, eventually};

pub(crate) fn with_speakers<S: Session>(mut herald: Herald) -> (Desk<S>, SoundServer) {
    sound_server::prepare(&mut herald);
    let server = SoundServer::start(&herald);
    let desk = Desk::with(herald, S::start());
    desk.set_app("ci", json!({"sound": "none"}));
    (desk, server)
}

fn with_kokoro(herald: Herald) -> (Desk<Xvfb>, SoundServer) {
    let (desk, server) = with_speakers(herald);
    desk.put("/v1/settings", json!({"voiceEngine": "kokoro"}));
    (desk, server)
}

/// In lower case, without punctuation.
fn plain(words: &Value) -> String {
    words.as_str().unwrap().to_lowercase().replace(['.', ',', '!'], "")
}

fn the_microphone_is_on_only_between_record_and_stop<S: Session>() {
    let (desk, server) = with_speakers::<S>(Herald::new());
    let buttons = json!([{"label": "Record", "reply": {"voice": true}}]);
    let banner = desk.notify(json!({"id": "a", "buttons": buttons, "sound": "none"}));
    let wait_until_listening = |is_on| {
        eventually("the microphone", || (server.is_listening(&desk.herald) == is_on).then_some(()));
    };
    assert!(!server.is_listening(&desk.herald));
    desk.click(&banner, "record");
    wait_until_listening(true);
    desk.click(&banner, "record.cancel");
    wait_until_listening(false);

    desk.click(&banner, "record");
    wait_until_listening(true);
    server.play(&desk.herald, &desk.herald.home().join("low.wav"));
    desk.click(&banner, "record.stop");
    wait_until_listening(false);
    desk.click(&banner, "record.send");
    desk.wait_for_banners(0);

    let record = desk.herald.record("a");
    assert_eq!(
        (&record["reply"], &record["replyTranscript"]),
        (&json!("(voice reply)"), &Value::Null)
    );
    let kept = fs::read_dir(desk.herald.support().join("history/audio")).unwrap();
    let kept: Vec<_> = kept.map(|file| file.unwrap().path()).collect();
    assert_eq!(kept, [Path::new(record["replyAudioPath"].as_str().unwrap())]);
    desk.herald.hear_out(&server);
    let reply = json!({"app": record["app"], "id": "a"});
    desk.herald.person().post("/ui/api/person/record/reply", reply).ok();
    assert_eq!(server.heard_up_to("low.wav"), ["low.wav", "high.wav", "low.wav"]);
}

#[test]
fn a_reply_is_recorded_on_x11() {
    the_microphone_is_on_only_between_record_and_stop::<Xvfb>();
}

#[test]
fn a_reply_is_recorded_on_wayland() {
    the_microphone_is_on_only_between_record_and_stop::<Sway>();
}

#[test]
fn the_microphone_goes_off_with_the_display() {
    let (mut desk, server) = with_speakers::<Xvfb>(Herald::new());
    let banner = desk.notify(json!({"buttons": [{"label": "Record", "reply": {"voice": true}}]}));
    desk.click(&banner, "record");
    eventually("the microphone", || server.is_listening(&desk.herald).then_some(()));
    desk.session.stop();
    eventually("it to go off", || (!server.is_listening(&desk.herald)).then_some(()));
}

#[test]
fn the_speaker_on_a_banner_plays_it_again() {
    let (desk, server) = with_speakers::<Xvfb>(Herald::new());
    let banner = desk.notify(json!({"audio": desk.herald.home().join("low.wav"), "sound": "none"}));
    desk.herald.hear_out(&server);
    desk.click(&banner, "speech.replay");
    assert_eq!(server.heard_up_to("low.wav"), ["low.wav", "high.wav", "low.wav"]);
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn whisper_reads_back_what_kokoro_played() {
    let (desk, server) = with_kokoro(Herald::with_models());
    desk.herald.said("a", "The **build** is green 🎉. See [the report](https://ci.example/1).");

    let mut whisper = desk.herald.command(provided("HERALD_TEST_WORKER"));
    whisper.arg("transcribe").arg(desk.herald.models().join("whisper-base"));
    let mut whisper = Process::spawn(whisper.stdin(Stdio::piped()).stdout(Stdio::piped()));
    let recording = server.recording();
    whisper.child().stdin.take().unwrap().write_all(&recording[..recording.len() & !1]).unwrap();
    let transcript: Value = printed_by(whisper).parse().unwrap();
    assert_eq!(plain(&transcript["text"]), "the build is green see the report");
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn speech_into_the_microphone_reaches_the_agent_as_text() {
    let (desk, server) = with_kokoro(Herald::with_models());
    let speech = desk.herald.said("a", "Yes, ship it after lunch.");
    let agent = desk.agent(&[], json!([["ask_user", {"question": "Deploy?"}]]));
    let banner = desk.newest_banner();

    desk.click(&banner, "record.start");
    eventually("the microphone", || server.is_listening(&desk.herald).then_some(()));
    server.play(&desk.herald, &speech);
    desk.click(&banner, "record.send");
    let answer = &agent.result()["answer"]["text"];
    assert_eq!(plain(answer), "yes ship it after lunch");
    assert_eq!(&desk.herald.record(banner.id.as_str())["replyTranscript"], answer);
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn the_worker_starts_on_demand_and_again_if_it_dies_but_not_for_what_is_cached() {
    let (desk, _server) = with_kokoro(Herald::with_models());
    let herald = &desk.herald;
    assert_eq!(herald.workers(), []);
    let first = herald.said("a", "Done.");
    let [worker] = herald.workers()[..] else { panic!("one worker") };
    kill_process(worker, Signal::KILL).unwrap();

    assert_eq!(herald.said("b", "Done."), first);
    assert!(herald.workers().iter().all(|it| *it == worker));
    assert_ne!(herald.said("c", "Failed."), first);
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn bad_input_costs_one_utterance_and_an_idle_worker_goes() {
    let mut herald = Herald::with_models();
    herald.set_env("HERALD_VOICE_IDLE_SECONDS", "1");
    let (desk, _server) = with_kokoro(herald);
    for (id, text, voice, cause) in [
        ("a", "Hello.", "nobody", "nobody"),
        ("b", "部署已经完成", "af_heart", "English"),
        ("c", "🎉", "af_heart", "no words"),
    ] {
        desk.herald.post("/v1/speak", json!({"app": "ci", "id": id, "text": text, "voice": voice}));
        let error = desk.herald.failure_to_say(id);
        assert!(error.contains(cause), "{error}");
    }
    desk.set_app("ci", json!({"voice": "en-gb"}));
    desk.herald.said("d", "Done.");
    assert_eq!(desk.herald.get("/v1/voice")["lastError"], Value::Null);
    eventually("the worker to go", || desk.herald.workers().is_empty().then_some(()));
}
