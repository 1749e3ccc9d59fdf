use std::f32::consts::TAU;
use std::fs;

use tempfile::TempDir;

use super::transcript::{length_before_loop, spoken_words};
use super::vocabulary::TEXT_TOKENS;
use super::*;

const FILES: [&str; 3] = ["vocab.json", "encoder_model.onnx", "decoder_model_merged.onnx"];

/// `sound` takes the time in seconds and a sample of white noise.
fn record(seconds: usize, mut sound: impl FnMut(f32, f32) -> f32) -> Vec<f32> {
    let mut state = 1_u32;
    let sample = |at| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        sound(at as f32 / SAMPLE_RATE as f32, state as i32 as f32 / i32::MAX as f32)
    };
    (0..seconds * SAMPLE_RATE).map(sample).collect()
}

fn tone(hertz: f32, time: f32) -> f32 {
    (TAU * hertz * time).sin()
}

fn during(span: std::ops::Range<f32>, time: f32) -> f32 {
    f32::from(span.contains(&time))
}

fn folder_with_vocabulary() -> TempDir {
    let mut tokens = vec!["Ġcaf".to_owned(), "Ã".to_owned(), "©".to_owned()];
    tokens.extend((tokens.len()..TEXT_TOKENS).map(|token| token.to_string()));
    let tokens: std::collections::HashMap<_, _> = tokens.into_iter().zip(0..).collect();
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("vocab.json"), serde_json::to_vec(&tokens).unwrap()).unwrap();
    folder
}

fn models() -> PathBuf {
    let models = std::env::var_os("HERALD_TEST_MODELS").expect("HERALD_TEST_MODELS names a folder");
    Path::new(&models).join("whisper-base")
}

#[track_caller]
fn assert_blames(folder: &Path, file: &str) {
    let beep = record(1, |time, _| tone(440.0, time) * during(0.2..0.5, time));
    let error = Whisper::load(folder).and_then(|whisper| whisper.transcribe(&beep)).unwrap_err();
    assert!(error.to_string().contains(file), "{error}");
}

#[test]
fn the_spectrogram_matches_one_computed_with_numpy() {
    let chord = record(1, |time, _| 0.5 * tone(440.0, time) + 0.1 * tone(3000.0, time));
    let levels = mel::spectrogram(&chord);
    for (band, frame, expected) in [
        (0, 0, 0.989),
        (11, 50, 1.438),
        (12, 50, 1.294),
        (54, 50, 0.965),
        (70, 100, 0.047),
        (40, 2999, -0.562),
    ] {
        let level = levels[band * mel::FRAMES + frame];
        assert!((level - expected).abs() < 0.005, "band {band}, frame {frame}: {level}");
    }
}

#[test]
fn a_long_recording_is_cut_in_its_pauses() {
    let samples = record(70, |time, noise| {
        noise * (1.0 - during(24.0..24.5, time) - during(50.0..50.5, time))
    });
    let windows = recording::windows(&samples);
    let seconds: Vec<_> = windows.iter().map(|window| window.len() / SAMPLE_RATE).collect();
    assert_eq!(seconds, [24, 25, 19]);
    assert_eq!(windows.concat(), samples);
}

#[test]
fn silence_and_steady_noise_never_reach_the_model() {
    for (name, samples) in [
        ("nothing", Vec::new()),
        ("silence", record(2, |_, _| 0.0)),
        ("offset", record(2, |_, _| 0.3)),
        ("hiss", record(2, |_, noise| noise * 0.2)),
        ("hum", record(2, |time, _| tone(60.0, time) * 0.2)),
        ("click", record(2, |time, noise| noise * during(1.0..1.03, time))),
        ("not numbers", record(2, |time, _| if time < 1.0 { f32::NAN } else { f32::INFINITY })),
    ] {
        assert!(!recording::may_hold_speech(&recording::sanitized(&samples)), "{name}");
    }
}

#[test]
fn a_faint_short_word_reaches_the_model() {
    let word = |time| tone(200.0, time) * during(1.0..1.2, time);
    assert!(recording::may_hold_speech(
        &record(9, |time, noise| word(time) * 0.003 + noise * 0.001)
    ));
}

#[test]
fn a_loop_is_cut_to_one_round() {
    assert_eq!(length_before_loop(&[vec![9, 8], [1, 2, 3].repeat(8)].concat()), Some(5));
    assert_eq!(length_before_loop(&[7; 24]), Some(1));
    assert_eq!(length_before_loop(&[1, 2].repeat(5)), None, "no, no, no, no, no");
}

#[test]
fn captions_are_not_words() {
    for caption in [" [BLANK_AUDIO]", " (door closes)", " *sighs*", " ♪ la la ♪", " ...", " [Mus"]
    {
        assert_eq!(spoken_words(caption), "", "{caption}");
    }
    assert_eq!(spoken_words(" - (coughs) Ship it. >> Now."), "Ship it. Now.");
}

#[test]
fn a_character_can_span_tokens() {
    let folder = folder_with_vocabulary();
    let vocabulary = Vocabulary::load(&folder.path().join("vocab.json")).unwrap();
    assert_eq!(vocabulary.text(&[0, 1, 2]), " café");
}

#[test]
fn a_missing_or_damaged_vocabulary_is_named() {
    let folder = TempDir::new().unwrap();
    assert_blames(folder.path(), "vocab.json");
    for damaged in ["", r#"{"a": 0, "b"#, r#"{"a": 0, "b": 99999999999}"#] {
        fs::write(folder.path().join("vocab.json"), damaged).unwrap();
        assert_blames(folder.path(), "vocab.json");
    }
}

#[test]
fn a_missing_or_damaged_network_is_named() {
    let folder = folder_with_vocabulary();
    assert_blames(folder.path(), "encoder_model.onnx");
    for damaged in [&b""[..], b"<html>Not found</html>", &[0xff; 64], &[0; 64]] {
        fs::write(folder.path().join("encoder_model.onnx"), damaged).unwrap();
        assert_blames(folder.path(), "encoder_model.onnx");
    }
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn every_usual_reply_is_in_the_vocabulary() {
    let vocabulary = Vocabulary::load(&models().join("vocab.json")).unwrap();
    assert_eq!(
        vocabulary.text(&replies::context(&vocabulary)),
        " Yes. No. Ship it. Skip it. Stop it. Keep it. Fix it. Go ahead. Wait."
    );
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn a_truncated_or_overwritten_file_is_named() {
    let folder = TempDir::new().unwrap();
    for file in FILES {
        fs::copy(models().join(file), folder.path().join(file)).unwrap();
    }
    for file in FILES {
        let copy = folder.path().join(file);
        let mut bytes = fs::read(&copy).unwrap();
        let middle = bytes.len() / 2;
        fs::write(&copy, &bytes[..middle]).unwrap();
        assert_blames(folder.path(), file);
        bytes[middle..][..100_000].fill(0xff);
        fs::write(&copy, &bytes).unwrap();
        assert_blames(folder.path(), file);
        fs::copy(models().join(file), copy).unwrap();
    }
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn noises_that_reach_the_model_give_no_words() {
    let whisper = Whisper::load(&models()).unwrap();
    let mut rumble = 0.0;
    for (name, samples) in [
        ("beeps", record(4, |time, _| 0.3 * tone(880.0, time) * during(0.0..0.3, time % 1.0))),
        ("typing", record(4, |time, noise| 0.3 * noise * (-20.0 * (time % 0.3)).exp())),
        (
            "wind",
            record(4, |time, noise| {
                rumble = 0.98 * rumble + 0.05 * noise;
                rumble * tone(0.3, time)
            }),
        ),
    ] {
        assert!(recording::may_hold_speech(&samples), "{name}");
        assert_eq!(whisper.transcribe(&samples).unwrap(), "", "{name}");
    }
}
