//! The convolutions outside the blocks, which change the rate or the number of channels.

use rayon::prelude::*;
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;

use super::matrix::{Matrix, ROWS_AT_ONCE};
use crate::kokoro::signal::Signal;

const ROWS_PER_JOB: usize = 8 * ROWS_AT_ONCE;

#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) taps: usize,
    stride: usize,
    padding: usize,
}

impl Window {
    pub(super) const fn new(taps: usize, stride: usize, padding: usize) -> Self {
        Self { taps, stride, padding }
    }
}

pub(super) struct Convolution {
    matrix: Matrix,
    window: Window,
}

impl Convolution {
    /// The weights are indexed by output, input and tap.
    pub(super) fn new(weights: &NdTensor<f32, 3>, bias: Vec<f32>, window: Window) -> Self {
        let inputs = weights.size(1);
        let weight = |index, output| weights[[output, index % inputs, index / inputs]];
        Self { matrix: Matrix::new(window.taps * inputs, bias, weight), window }
    }

    pub(super) fn apply(&self, input: &Signal) -> Signal {
        let Window { taps, stride, padding } = self.window;
        let (input, outputs) = (input.padded(padding), self.matrix.outputs());
        let step = stride * input.channels();
        let mut output = Signal::zeros((input.len() - taps) / stride + 1, outputs);
        let jobs = output.values_mut().par_chunks_mut(ROWS_PER_JOB * outputs).enumerate();
        jobs.for_each(|(job, output)| {
            self.matrix.multiply(&input.values()[job * ROWS_PER_JOB * step..], step, output);
        });
        output
    }
}

/// A transposed convolution, done as a plain one that makes `factor` rows at a time.
pub(super) struct Upsampling {
    convolution: Convolution,
    factor: usize,
    margin: usize,
}

impl Upsampling {
    /// The weights are indexed by input, output and tap, and the taps are a multiple of `factor`.
    /// The result loses `margin` rows at both ends.
    pub(super) fn new(
        weights: &NdTensor<f32, 3>,
        bias: &[f32],
        factor: usize,
        margin: usize,
    ) -> Self {
        let [inputs, outputs, taps] = weights.shape();
        let reach = taps / factor;
        let matrix = Matrix::new(reach * inputs, bias.repeat(factor), |index, output| {
            let age = reach - 1 - index / inputs;
            weights[[index % inputs, output % outputs, age * factor + output / outputs]]
        });
        let window = Window::new(reach, 1, reach - 1);
        Self { convolution: Convolution { matrix, window }, factor, margin }
    }

    pub(super) fn apply(&self, input: &Signal) -> Signal {
        self.convolution.apply(input).unfolded(self.factor).cropped(self.margin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BIAS: [f32; 3] = [0.5, -1.0, 2.0];

    #[test]
    fn a_convolution_matches_the_definition() {
        let mut rng = fastrand::Rng::with_seed(4);
        for (taps, stride, padding, len) in [(1, 1, 0, 361), (7, 1, 3, 361), (12, 6, 3, 60)] {
            let input = Signal::random(361, 2, &mut rng);
            let weights = NdTensor::from_simple_fn([3, 2, taps], || rng.f32() - 0.5);
            let expected = Signal::from_fn(len, 3, |time, output| {
                let mut sum = BIAS[output];
                for tap in 0..taps {
                    let time = (time * stride + tap).checked_sub(padding);
                    let row = time.and_then(|time| input.rows().nth(time)).unwrap_or(&[0.0; 2]);
                    sum += row[0] * weights[[output, 0, tap]] + row[1] * weights[[output, 1, tap]];
                }
                sum
            });
            let window = Window::new(taps, stride, padding);
            Convolution::new(&weights, BIAS.into(), window)
                .apply(&input)
                .assert_close_to(&expected);
        }
    }

    #[test]
    fn upsampling_matches_the_definition() {
        let mut rng = fastrand::Rng::with_seed(5);
        for (taps, factor, margin, len) in [(20, 10, 5, 500), (12, 6, 3, 300), (20, 5, 10, 245)] {
            let input = Signal::random(50, 2, &mut rng);
            let weights = NdTensor::from_simple_fn([2, 3, taps], || rng.f32() - 0.5);
            let expected = Signal::from_fn(len, 3, |time, output| {
                let mut sum = BIAS[output];
                for (source, row) in input.rows().enumerate() {
                    let tap = (time + margin).checked_sub(source * factor);
                    if let Some(tap) = tap.filter(|&tap| tap < taps) {
                        sum += row[0] * weights[[0, output, tap]];
                        sum += row[1] * weights[[1, output, tap]];
                    }
                }
                sum
            });
            Upsampling::new(&weights, &BIAS, factor, margin)
                .apply(&input)
                .assert_close_to(&expected);
        }
    }
}
