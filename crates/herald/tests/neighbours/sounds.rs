//! Sounds play in order, so a later sound that is heard first proves an earlier one silent.

use std::fs;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::put;
use crate::support::sound_server::{self, SoundServer};
use crate::support::{Herald, eventually};

fn without_server() -> Herald {
    let mut herald = Herald::new();
    sound_server::prepare(&mut herald);
    herald.set_env("HERALD_LOG", "debug");
    herald.start();
    herald
}

fn with_server() -> (Herald, SoundServer) {
    let herald = without_server();
    let server = SoundServer::start(&herald);
    (herald, server)
}

/// Gives why the sound was held, or null. A name with a dot is a file in the home.
fn notify_with(herald: &Herald, sound: &str, priority: &str) -> Value {
    let sound = if sound.contains('.') { json!(herald.home().join(sound)) } else { json!(sound) };
    let body = json!({"app": "ci", "title": "Built", "sound": sound, "priority": priority});
    herald.post("/v1/notify", body)["held"]["sound"].clone()
}

fn notify(herald: &Herald, sound: &str) -> Value {
    notify_with(herald, sound, "normal")
}

#[test]
fn names_files_and_the_default_play() {
    let (herald, server) = with_server();
    for (sound, heard) in [("Ping", "Ping"), ("low.wav", "low.wav"), ("default", "Glass")] {
        assert_eq!(notify(&herald, sound), Value::Null);
        server.heard_up_to(heard);
    }
    assert_eq!(server.heard_up_to("Glass"), ["Ping", "low.wav", "Glass"]);
}

#[test]
fn what_cannot_be_played_falls_back_to_the_apps_sound_and_then_to_glass() {
    let (herald, server) = with_server();
    let junk = herald.home().join("junk.wav");
    fs::write(&junk, "RIFF, but no sound").unwrap();
    herald.post("/v1/register", json!({"app": "ci", "defaults": {"sound": "Tink"}}));
    notify(&herald, "junk.wav");
    assert_eq!(server.heard_up_to("Tink"), ["Tink"]);

    put(&herald, "/v1/apps/settings", json!({"app": "ci", "sound": junk}));
    notify(&herald, "absent.wav");
    assert_eq!(server.heard_up_to("Glass"), ["Tink", "Glass"]);
}

#[test]
fn none_and_mute_are_silent_even_when_urgent() {
    let (herald, server) = with_server();
    assert_eq!(notify(&herald, "none"), Value::Null);
    put(&herald, "/v1/apps/settings", json!({"app": "ci", "urgentBreaksQuiet": true}));
    put(&herald, "/v1/settings", json!({"muteAllSounds": true}));
    assert_eq!(notify(&herald, "low.wav"), "muted");
    assert_eq!(notify_with(&herald, "Ping", "urgent"), "muted");

    put(&herald, "/v1/settings", json!({"muteAllSounds": false}));
    notify(&herald, "high.wav");
    assert_eq!(server.heard_up_to("high.wav"), ["high.wav"]);
}

#[test]
fn quiet_hours_are_silent_but_for_the_urgent_of_an_app_that_may_break_them() {
    let (herald, server) = with_server();
    let all_day = json!({"windows": [
        {"start": "00:00", "end": "12:00", "sounds": true},
        {"start": "12:00", "end": "00:00", "sounds": true},
    ]});
    put(&herald, "/v1/settings/quiet-hours", all_day);
    assert_eq!(notify_with(&herald, "Ping", "urgent"), "quiet-hours");

    put(&herald, "/v1/apps/settings", json!({"app": "ci", "urgentBreaksQuiet": true}));
    assert_eq!(notify(&herald, "low.wav"), "quiet-hours");
    assert_eq!(notify_with(&herald, "high.wav", "urgent"), Value::Null);
    assert_eq!(server.heard_up_to("high.wav"), ["high.wav"]);
}

#[test]
fn a_silence_holds_sounds_until_it_is_ended() {
    let (herald, server) = with_server();
    put(&herald, "/v1/settings/quiet-hours", json!({"adHoc": {"minutes": 60}}));
    assert_eq!(notify(&herald, "low.wav"), "quiet-hours");
    put(&herald, "/v1/settings/quiet-hours", json!({"resume": true}));
    notify(&herald, "high.wav");
    assert_eq!(server.heard_up_to("high.wav"), ["high.wav"]);
}

#[test]
fn a_server_may_start_late_crash_and_come_back() {
    let herald = without_server();
    assert_eq!(notify(&herald, "Ping"), "no-audio");
    let server = SoundServer::start(&herald);
    assert_eq!(notify(&herald, "low.wav"), Value::Null);
    assert_eq!(server.heard_up_to("low.wav"), ["low.wav"]);

    drop(server);
    eventually("the crash to be noticed", || (notify(&herald, "Pop") == "no-audio").then_some(()));
    eventually("the remedy", || {
        herald.log().contains("start PipeWire or PulseAudio").then_some(())
    });
    let server = SoundServer::start(&herald);
    assert_eq!(notify(&herald, "high.wav"), Value::Null);
    server.heard_up_to("high.wav");
}

#[test]
fn a_frozen_server_costs_one_sound() {
    let (herald, server) = with_server();
    server.signal(Signal::STOP);
    notify(&herald, "low.wav");
    eventually("Herald to give up", || herald.log().contains("does not answer").then_some(()));
    server.signal(Signal::CONT);
    notify(&herald, "high.wav");
    assert_eq!(server.heard_up_to("high.wav"), ["high.wav"]);
}
