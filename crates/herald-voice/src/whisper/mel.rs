//! The log-mel spectrogram that Whisper was trained on.

use std::f32::consts::PI;

use rustfft::FftPlanner;
use rustfft::num_complex::Complex32;

use super::SAMPLE_RATE;

pub(super) const BANDS: usize = 80;
pub(super) const FRAMES: usize = 3000;
const HOP: usize = 160;
const FRAME: usize = 400;
/// What the model hears at once: thirty seconds.
pub(super) const WINDOW: usize = FRAMES * HOP;

/// In powers of ten.
const SILENCE: f32 = -10.0;
const DYNAMIC_RANGE: f32 = 8.0;

/// `BANDS` rows of `FRAMES` values, with silence after the samples end.
pub(super) fn spectrogram(samples: &[f32]) -> Vec<f32> {
    let fft = FftPlanner::new().plan_fft_forward(FRAME);
    let filters = filters();
    let hann: Vec<f32> =
        (0..FRAME).map(|at| (PI * at as f32 / FRAME as f32).sin().powi(2)).collect();
    let mut levels = vec![SILENCE; BANDS * FRAMES];
    for frame in 0..FRAMES.min((samples.len() + FRAME / 2).div_ceil(HOP)) {
        // A frame is centred on its time, and mirrors the samples before the start.
        let sample = |at: usize| samples.get((frame * HOP + at).abs_diff(FRAME / 2));
        let mut spectrum: Vec<Complex32> =
            (0..FRAME).map(|at| (sample(at).unwrap_or(&0.0) * hann[at]).into()).collect();
        fft.process(&mut spectrum);
        for (band, filter) in filters.iter().enumerate() {
            let power: f32 =
                filter.iter().map(|&(bin, weight)| spectrum[bin].norm_sqr() * weight).sum();
            levels[band * FRAMES + frame] = power.log10().max(SILENCE);
        }
    }
    let floor = levels.iter().copied().fold(SILENCE, f32::max) - DYNAMIC_RANGE;
    levels.into_iter().map(|level| level.max(floor) / 4.0 + 1.0).collect()
}

/// For each band, the frequency bins under its triangle and their weights. Areas are equal.
fn filters() -> Vec<Vec<(usize, f32)>> {
    let top = mels(SAMPLE_RATE as f32 / 2.0);
    let edge = |index: usize| hertz(top * index as f32 / (BANDS + 1) as f32);
    let filter = |band| {
        let (low, peak, high) = (edge(band), edge(band + 1), edge(band + 2));
        let weight = |bin: usize| {
            let frequency = (bin * SAMPLE_RATE / FRAME) as f32;
            let height = ((frequency - low) / (peak - low)).min((high - frequency) / (high - peak));
            (height > 0.0).then_some((bin, height * 2.0 / (high - low)))
        };
        (0..=FRAME / 2).filter_map(weight).collect()
    };
    (0..BANDS).map(filter).collect()
}

/// Slaney's scale is linear up to 1 kHz, which is 15 mels, and rises 27 mels per factor of 6.4
/// from there. This takes only frequencies above 1 kHz.
fn mels(hertz: f32) -> f32 {
    15.0 + 27.0 * (hertz / 1000.0).log(6.4)
}

fn hertz(mels: f32) -> f32 {
    if mels < 15.0 { mels * 1000.0 / 15.0 } else { 1000.0 * 6.4_f32.powf((mels - 15.0) / 27.0) }
}
