//! `herald-voice transcribe`, which also judges whether Kokoro's speech can be understood.

use serde_json::json;

use crate::program::{assert_refused, run};
use crate::worker::{Worker, model, models};

const BYTES_PER_SECOND: usize = 32_000;

fn transcribe(recording: &[u8]) -> String {
    let line = run("transcribe", &[&models().join("whisper-base")], recording).unwrap();
    line["text"].as_str().unwrap().to_owned()
}

/// From 24 kHz to 16: two samples for every three, each the mean of the time that it covers.
fn recording_of(speech: &[i16]) -> Vec<u8> {
    let samples = speech.as_chunks().0.iter().flat_map(|three: &[i16; 3]| {
        let [first, middle, last] = three.map(i32::from);
        [first, last].map(|outer| ((2 * outer + middle) / 3) as i16)
    });
    samples.flat_map(i16::to_le_bytes).collect()
}

/// Whisper's choice of capitals, spaces and signs says nothing about the speech.
fn letters_and_digits(text: &str) -> String {
    text.to_lowercase().replace('#', "number").chars().filter(|c| c.is_alphanumeric()).collect()
}

#[test]
fn a_bad_recording_or_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let transcribe = |bytes: usize| run("transcribe", &[folder.path()], &vec![0; bytes]);
    assert_refused(transcribe(70 * BYTES_PER_SECOND + 2), "at most 70 seconds");
    assert_refused(transcribe(3), "middle of a sample");
    assert_refused(transcribe(70 * BYTES_PER_SECOND), "Install the Whisper model again");
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn silence_has_no_text() {
    assert_eq!(transcribe(&[]), "");
    assert_eq!(transcribe(&vec![0; 70 * BYTES_PER_SECOND]), "");
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn whisper_reads_back_what_kokoro_says_for_an_agent() {
    let cases = [
        (
            "af_heart",
            "**Build failed**: 37 tests timed out after 45s. See [the log](https://ci.example/1).",
            "Build failed: 37 tests timed out after 45 seconds. See the log.",
        ),
        (
            "am_michael",
            "I renamed `parse_config` in v2.4.1, and coverage is now 93%.",
            "I renamed parse config in version 2.4.1, and coverage is now 93%.",
        ),
        // Heard once, without the usual replies in mind, this is "Sheephead".
        ("am_michael", "Ship it.", "Ship it."),
        (
            "bf_emma",
            "✅ Merged PR #128. Shall I deploy it?",
            "Merged PR number 128. Shall I deploy it?",
        ),
    ];
    let mut worker = Worker::start(&model());
    for (voice, text, expected) in cases {
        let speech = worker.say(json!({"text": text, "voice": voice})).unwrap().concat();
        let heard = transcribe(&recording_of(&speech));
        assert_eq!(letters_and_digits(&heard), letters_and_digits(expected), "heard: {heard}");
    }
}
