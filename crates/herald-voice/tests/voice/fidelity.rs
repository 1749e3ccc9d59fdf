//! Compares the speech with what ONNX Runtime 1.32 makes of the whole graph.
//!
//! Single samples cannot be compared: the phases of empty frequency bins feed into the model, and
//! those are rounding noise.

use herald_voice::kokoro::{Kokoro, Phrase, SAMPLE_RATE, Stop, Voices};

use crate::worker::{model, voices};

const PHONEMES: &str = "ðə bˈɪld pˈæst.";
const SAMPLES: usize = 40_200;
/// The root mean square of each tenth of a second.
const LEVELS: [f32; 17] = [
    0.0, 0.0, 0.0001, 0.0963, 0.1225, 0.1804, 0.1043, 0.028, 0.0792, 0.0582, 0.0385, 0.0482,
    0.0199, 0.0002, 0.0001, 0.0, 0.0,
];

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn length_and_loudness_match_onnx_runtime() {
    let kokoro = Kokoro::load(&model()).unwrap();
    let voice = Voices::load(&voices()).unwrap().get("af_heart").unwrap();
    let phrase = &Phrase::split(PHONEMES)[0];
    let samples = kokoro.synthesize(phrase, &voice, 1.0, &Stop::default()).unwrap();
    assert_eq!(samples.len(), SAMPLES);
    for (tenth, expected) in samples.chunks(SAMPLE_RATE / 10).zip(LEVELS) {
        let level =
            (tenth.iter().map(|sample| sample * sample).sum::<f32>() / tenth.len() as f32).sqrt();
        assert!((level - expected).abs() < 0.05 * expected + 0.001, "{level}, not {expected}");
    }
}
