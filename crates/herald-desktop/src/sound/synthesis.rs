//! Makes a chime out of decaying sine waves, as a struck or blown object does.

use std::f32::consts::{PI, TAU};

use herald_api::sound::Clip;

use super::quantized;

const RATE: u32 = 48_000;
/// A note lasts until it has decayed by this many factors of e, which is 43 dB.
const DECAYS_HEARD: f32 = 5.0;
/// The ear judges a short sound by about this much of it, in samples.
const LOUDNESS_WINDOW: usize = RATE as usize / 5;
/// The RMS level of every chime's loudest window: 20 dB below full scale.
const LOUDNESS: f32 = 0.1;

pub(super) struct Chime {
    /// When each begins, in seconds, and its pitch in hertz.
    pub(super) notes: &'static [(f32, f32)],
    /// The multiples of the pitch that sound, and how strongly. Higher ones die sooner.
    pub(super) partials: &'static [(f32, f32)],
    /// Seconds for a note to swell.
    pub(super) attack: f32,
    /// Seconds for it to fall by a factor of e.
    pub(super) decay: f32,
    /// A note slides to its pitch from this multiple of it.
    pub(super) slide: f32,
    /// Pulses a second, or 0 for a steady note.
    pub(super) flutter: f32,
}

impl Chime {
    pub(super) fn render(&self) -> Clip {
        let samples_in = |seconds: f32| (seconds * RATE as f32) as usize;
        let note_length = samples_in(self.attack + self.decay * DECAYS_HEARD);
        let mut wave = Vec::new();
        for &(start, pitch) in self.notes {
            let start = samples_in(start);
            wave.resize(wave.len().max(start + note_length), 0.0);
            for (index, level) in wave[start..start + note_length].iter_mut().enumerate() {
                // So that a note which ends under another ends at rest.
                let release = ((note_length - index) as f32 / samples_in(0.02) as f32).min(1.0);
                *level += self.level(pitch, index as f32 / RATE as f32) * release;
            }
        }
        let gain = LOUDNESS / loudness(&wave);
        let samples = wave.iter().map(|level| quantized(level * gain)).collect();
        Clip { rate: RATE, channels: 1, samples }
    }

    /// Of one note, `time` seconds into it.
    fn level(&self, pitch: f32, time: f32) -> f32 {
        const SLIDE_SECONDS: f32 = 0.025;
        let slid = (self.slide - 1.0) * SLIDE_SECONDS * (1.0 - (-time / SLIDE_SECONDS).exp());
        let phase = TAU * pitch * (time + slid);
        let decays = (time - self.attack).max(0.0) / self.decay;
        let partials = self.partials.iter().map(|&(multiple, strength)| {
            strength * (phase * multiple).sin() * (-decays * multiple.sqrt()).exp()
        });
        let swell = (PI / 2.0 * (time / self.attack).min(1.0)).sin().powi(2);
        let flutter = 1.0 - 0.8 * (PI * self.flutter * time).sin().powi(2);
        partials.sum::<f32>() * swell * flutter
    }
}

fn loudness(wave: &[f32]) -> f32 {
    let energy_from =
        |start: usize| wave[start..].iter().take(LOUDNESS_WINDOW).map(|it| it * it).sum::<f32>();
    let starts = (0..wave.len()).step_by(LOUDNESS_WINDOW / 4);
    (starts.map(energy_from).fold(0.0, f32::max) / LOUDNESS_WINDOW as f32).sqrt()
}
