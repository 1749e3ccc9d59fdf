//! The system's voice and senders' recordings, through a real sound server.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Stdio;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::sound_server::{self, SoundServer};
use crate::support::{Herald, Process, eventually};

const SENTENCE: &str = "The build is green and ready to ship. ";

fn listening_to(mut herald: Herald) -> (Herald, SoundServer) {
    sound_server::prepare(&mut herald);
    herald.start();
    herald.post("/v1/register", json!({"app": "ci", "defaults": {"sound": "none"}}));
    let server = SoundServer::start(&herald);
    (herald, server)
}

fn play(herald: &Herald, id: &str, file: &str) {
    let audio = herald.home().join(file);
    let body =
        json!({"app": "ci", "id": id, "title": "Tone", "presentation": "voice", "audio": audio});
    herald.post("/v1/notify", body);
}

fn wait_for_speech(server: &SoundServer) {
    eventually("speech", || (server.seconds_of_sound() > 0.5).then_some(()));
}

#[test]
fn the_system_voice_speaks_with_nothing_downloaded() {
    let (herald, server) = listening_to(Herald::new());
    let output = herald.run(&["speak", "--app", "ci", "--id", "a", "--text", SENTENCE]);
    assert!(output.status.success(), "{output:?}");
    herald.hear_out(&server);
    assert!(server.seconds_of_sound() > 1.2);

    let record = herald.record("a");
    assert_eq!(record["speech"], json!({"text": SENTENCE.trim()}));
    assert_eq!(record["actionUsed"], "voice");
    let state = herald.get("/v1/voice");
    assert_eq!((&state["engine"], &state["lastError"]), (&json!("system"), &Value::Null));
    assert!(state["voices"].as_array().unwrap().iter().any(|voice| voice["id"] == "en-gb"));
}

#[test]
fn text_is_neither_an_option_nor_a_command() {
    let (herald, server) = listening_to(Herald::new());
    for (id, text) in [("a", "-w made"), ("b", "$(touch made)"), ("c", "--version")] {
        let body = json!({"app": "ci", "id": id, "text": text, "voice": "-wmade", "speed": 2});
        herald.post("/v1/speak", body);
    }
    herald.hear_out(&server);
    assert!(["a", "b", "c"].iter().all(|id| herald.record(id)["actionUsed"] == "voice"));
    assert!(herald.log().contains("the system has no voice -wmade"));
    assert!(server.seconds_of_sound() > 1.0 && !herald.home().join("made").exists());
}

#[test]
fn a_recording_is_copied_and_replays_while_muted() {
    let (herald, server) = listening_to(Herald::new());
    play(&herald, "a", "low.wav");
    let original = herald.home().join("low.wav");
    let sent = fs::read(&original).unwrap();
    fs::remove_file(original).unwrap();
    herald.hear_out(&server);

    let speech = &herald.record("a")["speech"];
    let copy = Path::new(speech["audioPath"].as_str().unwrap());
    assert_eq!((&speech["text"], &speech["durationSeconds"]), (&json!("Tone"), &json!(0.2)));
    assert!(copy.starts_with(herald.support().join("history/audio")));
    assert_eq!(fs::read(copy).unwrap(), sent);

    herald.put("/v1/settings", json!({"muteAllSounds": true}));
    herald.person().post("/ui/api/person/record/replay", json!({"app": "ci", "id": "a"})).ok();
    assert_eq!(server.heard_up_to("low.wav"), ["low.wav", "high.wav", "low.wav"]);

    herald.api().delete("/v1/history/item?app=ci&id=a").ok();
    eventually("the copy to go with its record", || (!copy.exists()).then_some(()));
}

#[test]
fn a_chime_comes_before_what_is_said() {
    let (herald, server) = listening_to(Herald::new());
    let [sound, audio] = ["low.wav", "high.wav"].map(|file| herald.home().join(file));
    herald.post("/v1/notify", json!({"app": "ci", "title": "t", "sound": sound, "audio": audio}));
    assert_eq!(server.heard_up_to("high.wav"), ["low.wav", "high.wav"]);
}

#[test]
fn dismissing_cuts_speech_off() {
    let (herald, server) = listening_to(Herald::new());
    herald.speak("long", &SENTENCE.repeat(50));
    wait_for_speech(&server);
    herald.post("/v1/dismiss", json!({"app": "ci", "id": "long"}));
    herald.hear_out(&server);
    assert!(server.seconds_of_sound() < 20.0);
    assert_eq!(herald.get("/v1/voice")["lastError"], Value::Null);
}

#[test]
fn speech_dispatcher_speaks_where_espeak_is_not_and_can_be_cut_off() {
    let mut herald = Herald::new();
    sound_server::prepare(&mut herald);
    let server = SoundServer::start(&herald);
    let mut dispatcher = herald.command("speech-dispatcher");
    let _dispatcher = Process::spawn(
        dispatcher.args(["--run-single"]).stderr(Stdio::null()).stdout(Stdio::null()),
    );
    let socket = herald.home().join("run/speech-dispatcher/speechd.sock");
    eventually("Speech Dispatcher", || socket.exists().then_some(()));
    symlink("/usr/bin/spd-say", herald.home().join("spd-say")).unwrap();
    herald.set_env("PATH", herald.home().to_owned());
    herald.start();

    herald.speak("long", &SENTENCE.repeat(50));
    wait_for_speech(&server);
    herald.post("/v1/dismiss", json!({"app": "ci", "id": "long"}));
    // A second of silence is longer than any pause in it.
    let is_silent = || server.recording().iter().rev().take(32_000).all(|&byte| byte == 0);
    eventually("silence", || is_silent().then_some(()));
    assert_eq!(herald.get("/v1/voice")["lastError"], Value::Null);

    server.signal(Signal::KILL);
    herald.speak("unheard", SENTENCE);
    assert!(herald.failure_to_say("unheard").contains("PulseAudio"));
}

#[test]
fn what_is_still_to_be_said_at_a_restart_becomes_a_banner() {
    let (mut herald, server) = listening_to(Herald::new());
    herald.speak("long", &SENTENCE.repeat(50));
    wait_for_speech(&server);
    herald.stop();
    herald.start();
    assert_eq!(herald.record("long")["dismissedAt"], Value::Null);
}

#[test]
fn quiet_hours_say_nothing_and_then_sum_up() {
    let (herald, server) = listening_to(Herald::new());
    let now = jiff::Timestamp::now();
    let [start, end] = [-1, 1].map(|hours| {
        let time = now + jiff::SignedDuration::from_hours(hours);
        jiff::tz::TimeZone::system().to_datetime(time).time().to_string()[..5].to_owned()
    });
    let window = json!({"start": start, "end": end, "speakSummary": true});
    herald.put("/v1/settings/quiet-hours", json!({"windows": [window]}));
    assert_eq!(herald.speak("a", SENTENCE)["held"], json!({"speech": "quiet-hours"}));
    assert_eq!(herald.record("a")["speech"]["suppressed"], "quiet-hours");
    herald.post(
        "/v1/notify",
        json!({"app": "ci", "title": "t", "sound": herald.home().join("low.wav")}),
    );
    server.heard_up_to("low.wav");
    assert!(server.seconds_of_sound() < 0.5);

    herald.put("/v1/settings/quiet-hours", json!({"resume": true}));
    herald.hear_out(&server);
    assert!(server.seconds_of_sound() > 2.5);
}

#[test]
fn a_corrupt_recording_and_empty_text_each_cost_one_utterance() {
    let (herald, server) = listening_to(Herald::new());
    fs::write(herald.home().join("junk.wav"), "RIFF and no more").unwrap();
    play(&herald, "junk", "junk.wav");
    assert!(herald.failure_to_say("junk").starts_with("audio was left out"));

    let empty =
        json!({"app": "ci", "id": "empty", "title": "t", "presentation": "voice", "speak": " "});
    herald.post("/v1/notify", empty);
    assert!(herald.failure_to_say("empty").contains("nothing to say"));

    herald.hear_out(&server);
    eventually("the error to pass", || {
        herald.get("/v1/voice")["lastError"].is_null().then_some(())
    });
}

#[test]
fn a_sound_server_that_disappears_costs_one_utterance() {
    let (herald, server) = listening_to(Herald::new());
    herald.speak("cut", &SENTENCE.repeat(50));
    wait_for_speech(&server);
    server.signal(Signal::KILL);
    assert!(herald.failure_to_say("cut").contains("start PipeWire or PulseAudio anew"));

    drop(server);
    herald.hear_out(&SoundServer::start(&herald));
}

#[test]
fn without_the_worker_kokoro_gives_way_to_the_system_voice() {
    let mut herald = Herald::new();
    herald.set_env("HERALD_VOICE_PROGRAM", herald.home().join("absent"));
    fs::create_dir_all(herald.models()).unwrap();
    for file in ["kokoro-v1.0.onnx", "voices-v1.0.bin"] {
        fs::write(herald.models().join(file), "never read").unwrap();
    }
    let (herald, server) = listening_to(herald);
    herald.put("/v1/settings", json!({"voiceEngine": "kokoro"}));
    herald.speak("a", SENTENCE);
    let error =
        eventually("a caveat", || herald.get("/v1/voice")["lastError"].as_str().map(str::to_owned));
    assert!(error.starts_with("the system voice spoke, since the herald-voice program"), "{error}");
    assert!(server.seconds_of_sound() > 1.0);
    assert_eq!(herald.get("/v1/voice")["kokoro"]["missing"], json!(["herald-voice"]));
}

#[test]
fn a_corrupt_model_costs_one_utterance() {
    let herald = Herald::with_worker();
    fs::create_dir_all(herald.models()).unwrap();
    for file in ["kokoro-v1.0.onnx", "voices-v1.0.bin"] {
        fs::write(herald.models().join(file), "not a model").unwrap();
    }
    let (herald, server) = listening_to(herald);
    herald.put("/v1/settings", json!({"voiceEngine": "kokoro"}));
    for id in ["a", "b"] {
        herald.speak(id, SENTENCE);
        let error = herald.failure_to_say(id);
        assert!(error.contains("-v1.0."), "{error}");
    }
    herald.hear_out(&server);
}
