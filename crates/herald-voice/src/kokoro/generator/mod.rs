//! Kokoro's generator, an iSTFTNet: two stages raise the rate of the front's features from 80 to
//! 4,800 rows a second, and each of those rows becomes a short spectrum of the waveform.
//!
//! The vector code indexes where iterators would read better. A closure or an adapter that is not
//! inlined is compiled without the vector instructions, and runs several times slower.

mod activation;
mod block;
mod convolution;
mod matrix;
mod winograd;

use rten_tensor::NdTensor;

use self::block::Block;
use self::convolution::{Convolution, Upsampling, Window};
use super::Stop;
use super::error::{Flaw, SynthesisError};
use super::onnx::Onnx;
use super::signal::Signal;
use super::voices::Style;

pub(super) const FEATURES: usize = 512;
pub(super) const FRAMES_PER_FEATURE: usize = 60;
pub(super) const BINS: usize = WINDOW / 2 + 1;
/// Of the layer at which the generator takes over from the front.
pub(super) const FIRST_BIAS: &str = "decoder.decoder.generator.ups.0.bias";

/// The samples that one frame's spectrum covers, and those between two frames.
const WINDOW: usize = 20;
const HOP: usize = 5;
const TIMBRE: usize = 128;
const STAGES: [Plan; 2] = [
    Plan { channels: 256, factor: 10, harmonics: Window::new(12, 6, 3), harmonics_taps: 7 },
    Plan { channels: 128, factor: 6, harmonics: Window::new(1, 1, 0), harmonics_taps: 11 },
];
const BLOCK_TAPS: [usize; 3] = [3, 7, 11];

/// What the front has decided about a phrase.
pub(super) struct Outline {
    pub(super) features: Signal,
    /// Per frame, the magnitudes and then the phases of a buzz at the pitch of the voice.
    pub(super) harmonics: Signal,
}

pub(super) struct Generator {
    stages: [Stage; 2],
    to_spectrum: Convolution,
    to_samples: Upsampling,
}

impl Generator {
    pub(super) fn load(onnx: &mut Onnx) -> Result<Self, Flaw> {
        let parameters = &mut Parameters(onnx);
        let stages = [Stage::load(parameters, 0)?, Stage::load(parameters, 1)?];
        let (weights, bias) = parameters.layer("conv_post", [2 * BINS, 128, 7], 2 * BINS)?;
        let basis = parameters.take("stft.istft.stft.inverse_basis", [2 * BINS, 1, WINDOW])?;
        Ok(Self {
            stages,
            to_spectrum: Convolution::new(&weights, bias, Window::new(7, 1, 3)),
            to_samples: Upsampling::new(&basis, &[0.0], HOP, WINDOW / 2),
        })
    }

    pub(super) fn run(
        &self,
        outline: &Outline,
        style: &Style,
        stop: &Stop,
    ) -> Result<Vec<f32>, SynthesisError> {
        let ([first, second], timbre) = (&self.stages, &style[..TIMBRE]);
        let signal = first.run(&outline.features, &outline.harmonics, timbre, stop)?;
        let signal = second.run(&leaky_mean(signal, 0.1), &outline.harmonics, timbre, stop)?;
        let mut spectrum = self.to_spectrum.apply(&leaky_mean(signal, 0.01));
        spectrum.rows_mut().for_each(to_cartesian);
        // The basis is scaled down by the number of frames that overlap.
        let gain = (WINDOW / HOP) as f32;
        Ok(self.to_samples.apply(&spectrum).values().iter().map(|sample| sample * gain).collect())
    }
}

struct Plan {
    channels: usize,
    factor: usize,
    /// Brings the harmonics to the stage's rate.
    harmonics: Window,
    harmonics_taps: usize,
}

struct Stage {
    upsampling: Upsampling,
    harmonics_in: Convolution,
    harmonics_block: Block,
    blocks: [Block; 3],
}

impl Stage {
    fn load(parameters: &mut Parameters, index: usize) -> Result<Self, Flaw> {
        let Plan { channels, factor, harmonics, harmonics_taps } = STAGES[index];

        let shape = [2 * channels, channels, 2 * factor];
        let (weights, bias) = parameters.layer(&format!("ups.{index}"), shape, channels)?;
        let upsampling = Upsampling::new(&weights, &bias, factor, factor / 2);

        let shape = [channels, 2 * BINS, harmonics.taps];
        let (weights, bias) = parameters.layer(&format!("noise_convs.{index}"), shape, channels)?;
        let harmonics_in = Convolution::new(&weights, bias, harmonics);
        let name = format!("noise_res.{index}");
        let harmonics_block = Block::load(parameters, &name, channels, harmonics_taps)?;

        let mut block = |number: usize| {
            let name = format!("resblocks.{}", index * BLOCK_TAPS.len() + number);
            Block::load(parameters, &name, channels, BLOCK_TAPS[number])
        };
        let blocks = [block(0)?, block(1)?, block(2)?];
        Ok(Self { upsampling, harmonics_in, harmonics_block, blocks })
    }

    /// Gives the sum of what the blocks make of the input.
    fn run(
        &self,
        input: &Signal,
        harmonics: &Signal,
        timbre: &[f32],
        stop: &Stop,
    ) -> Result<Signal, SynthesisError> {
        let mut mixed =
            self.harmonics_block.run(self.harmonics_in.apply(harmonics), timbre, stop)?;
        let upsampled = self.upsampling.apply(input);
        // At the full rate the harmonics have one more row, which a reflection makes up for.
        let reflected = (1..=mixed.len() - upsampled.len()).map(|time| upsampled.row(time));
        mixed.add(reflected.chain(upsampled.rows()));
        drop(upsampled);

        let [short, medium, long] = &self.blocks;
        let mut sum = short.run(mixed.clone(), timbre, stop)?;
        sum.add(medium.run(mixed.clone(), timbre, stop)?.rows());
        sum.add(long.run(mixed, timbre, stop)?.rows());
        Ok(sum)
    }
}

/// Turns the sum of a stage's blocks into their mean, and applies a leaky ReLU.
fn leaky_mean(mut sum: Signal, slope: f32) -> Signal {
    for value in sum.values_mut() {
        *value *= if *value < 0.0 { slope } else { 1.0 } / BLOCK_TAPS.len() as f32;
    }
    sum
}

/// The model gives a magnitude as its logarithm, and an angle as its arcsine.
fn to_cartesian(frame: &mut [f32]) {
    let (magnitudes, angles) = frame.split_at_mut(BINS);
    for (first, second) in magnitudes.iter_mut().zip(angles) {
        let (magnitude, (sin, cos)) = (first.exp(), second.sin().sin_cos());
        (*first, *second) = (magnitude * cos, magnitude * sin);
    }
}

/// The generator's share of the file, by the names that its parameters have in PyTorch.
struct Parameters<'a>(&'a mut Onnx);

impl Parameters<'_> {
    const PREFIX: &'static str = "decoder.decoder.generator";

    fn take<const N: usize>(
        &mut self,
        name: &str,
        shape: [usize; N],
    ) -> Result<NdTensor<f32, N>, Flaw> {
        self.0.take(&format!("{}.{name}", Self::PREFIX), shape)
    }

    /// The weights and the bias of a convolution or a linear layer.
    fn layer<const N: usize>(
        &mut self,
        name: &str,
        shape: [usize; N],
        outputs: usize,
    ) -> Result<(NdTensor<f32, N>, Vec<f32>), Flaw> {
        let bias = format!("{}.{name}.bias", Self::PREFIX);
        let [_, weights] = self.0.operands_beside(&bias)?;
        Ok((self.0.take(&weights, shape)?, self.0.take(&bias, [outputs])?.into_data()))
    }
}
