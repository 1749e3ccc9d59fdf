//! Finds the speech within the silence that the model puts around it.

use crate::kokoro::SAMPLE_RATE;

const FRAME: usize = SAMPLE_RATE / 100;
/// 50 dB below the loudest frame.
const QUIET: f32 = 0.003;
/// A breath or a soft consonant starts and ends below any threshold.
const SPARE_FRAMES: usize = 2;

pub(crate) fn trim(samples: &[f32]) -> &[f32] {
    let levels: Vec<f32> = samples.chunks(FRAME).map(level).collect();
    let threshold = levels.iter().copied().fold(0.0, f32::max) * QUIET;
    let is_sound = |&level: &f32| level > threshold;
    let (Some(first), Some(last)) =
        (levels.iter().position(is_sound), levels.iter().rposition(is_sound))
    else {
        return &[];
    };
    let end = samples.len().min((last + 1 + SPARE_FRAMES) * FRAME);
    &samples[first.saturating_sub(SPARE_FRAMES) * FRAME..end]
}

/// The root of the mean square.
pub(crate) fn level(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len().max(1) as f32).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_ends_are_trimmed() {
        let (hiss, sound) = ([1e-4; 10 * FRAME], [0.5; FRAME]);
        let samples = [&hiss[..], &sound, &hiss, &sound, &hiss].concat();
        assert_eq!(trim(&samples), &samples[8 * FRAME..24 * FRAME]);
        assert_eq!(trim(&sound[..7]), &sound[..7]);
    }

    #[test]
    fn silence_leaves_nothing() {
        assert!(trim(&[0.0; 1000]).is_empty());
        assert!(trim(&[]).is_empty());
    }
}
