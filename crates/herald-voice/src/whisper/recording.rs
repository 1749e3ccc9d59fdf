//! Decides which stretches of a recording the model gets to hear.

use super::SAMPLE_RATE;
use super::mel::WINDOW;

/// Twenty milliseconds, over which speech is about steady.
const FRAME: usize = SAMPLE_RATE / 50;
/// A window ends within its last third, in a pause longer than the gap inside a word.
const EARLIEST_CUT: usize = WINDOW * 2 / 3;
const PAUSE: usize = 15 * FRAME;

const COMFORTABLE_PEAK: f32 = 0.5;
/// 70 dB below full scale.
const AUDIBLE_POWER: f32 = 1e-7;
/// 5 dB. Hiss and hum stay closer than this to their own quietest moments.
const RISE_OVER_BACKGROUND: f32 = 3.2;
/// The shortest word outlasts a click or a knock.
const SHORTEST_WORD: usize = 5;

/// A single NaN from a sound driver would spread through the whole model.
pub(super) fn sanitized(samples: &[f32]) -> Vec<f32> {
    samples.iter().map(|s| if s.is_finite() { s.clamp(-1.0, 1.0) } else { 0.0 }).collect()
}

/// Raises a faint recording, which the model is quicker to take for noise.
pub(super) fn amplified(samples: &[f32]) -> Vec<f32> {
    let peak = samples.iter().fold(f32::EPSILON, |peak, sample| sample.abs().max(peak));
    let gain = (COMFORTABLE_PEAK / peak).max(1.0);
    samples.iter().map(|sample| sample * gain).collect()
}

/// Pieces that each fit the model, cut where it is quietest so that no word is split.
pub(super) fn windows(mut samples: &[f32]) -> Vec<&[f32]> {
    let mut windows = Vec::new();
    while samples.len() > WINDOW {
        let pauses = (EARLIEST_CUT..WINDOW - PAUSE).step_by(FRAME).rev();
        let powers = pauses.map(|start| (start, power(&samples[start..start + PAUSE])));
        let quietest = powers.min_by(|a, b| a.1.total_cmp(&b.1));
        let (window, rest) = samples.split_at(quietest.map_or(WINDOW, |(at, _)| at + PAUSE / 2));
        windows.push(window);
        samples = rest;
    }
    windows.push(samples);
    windows
}

/// Whether anything rises above the background for as long as a word does. Given silence or
/// steady noise, Whisper makes words up.
pub(super) fn may_hold_speech(samples: &[f32]) -> bool {
    let powers: Vec<f32> = samples.chunks_exact(FRAME).map(power).collect();
    let mut sorted = powers.clone();
    sorted.sort_by(f32::total_cmp);
    let background = sorted.get(sorted.len() / 10).copied().unwrap_or_default();
    let threshold = AUDIBLE_POWER.max(background * RISE_OVER_BACKGROUND);
    powers.split(|power| *power < threshold).any(|sound| sound.len() >= SHORTEST_WORD)
}

/// The variance, so that a microphone's constant offset does not count as sound.
fn power(samples: &[f32]) -> f32 {
    let count = samples.len() as f32;
    let mean = samples.iter().sum::<f32>() / count;
    samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f32>() / count
}
