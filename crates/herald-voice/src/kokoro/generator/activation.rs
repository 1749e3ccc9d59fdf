//! What precedes each convolution of a block: adaptive instance normalization, then Snake.

use std::f32::consts::{FRAC_1_PI, PI};

use rayon::prelude::*;
use rten_simd::ops::{BitOps, FloatOps, NumOps};
use rten_simd::{Isa, SimdOp};
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;

use super::matrix::Matrix;
use crate::kokoro::signal::Signal;

const EPSILON: f64 = 1e-5;
/// Few enough for their sum to be accurate in 32 bits.
const ROWS_PER_SUM: usize = 256;

pub(super) struct Activation {
    /// From the timbre to each channel's gain, then to each channel's offset.
    styling: Matrix,
    alpha: Vec<f32>,
}

impl Activation {
    pub(super) fn new(weights: &NdTensor<f32, 2>, bias: Vec<f32>, alpha: Vec<f32>) -> Self {
        let styling = Matrix::new(weights.size(1), bias, |input, output| weights[[output, input]]);
        Self { styling, alpha }
    }

    pub(super) fn fit(&self, signal: &Signal, timbre: &[f32]) -> Snake<'_> {
        let mut styled = vec![0.0; self.styling.outputs()];
        self.styling.multiply(timbre, 0, &mut styled);
        let (gains, offsets) = styled.split_at(signal.channels());
        let (scale, shift) = (moments(signal).zip(gains).zip(offsets))
            .map(|(((mean, variance), gain), offset)| {
                let scale = (1.0 + gain) / (variance + EPSILON).sqrt() as f32;
                (scale, offset - mean as f32 * scale)
            })
            .unzip();
        let inverse_alpha = self.alpha.iter().map(|alpha| alpha.recip()).collect();
        Snake { scale, shift, alpha: &self.alpha, inverse_alpha }
    }
}

/// Each channel's mean and variance.
fn moments(signal: &Signal) -> impl Iterator<Item = (f64, f64)> {
    let (len, channels) = (signal.len() as f64, signal.channels());
    // Measuring from a typical row keeps a large mean from drowning a small variance.
    let origin = signal.row(signal.len() / 2);
    let sum_up = |rows: &[f32]| {
        let (mut sums, mut squares) = (vec![0.0; channels], vec![0.0; channels]);
        for row in rows.chunks_exact(channels) {
            let distances = row.iter().zip(origin).map(|(value, origin)| value - origin);
            for ((sum, square), distance) in sums.iter_mut().zip(&mut squares).zip(distances) {
                *sum += distance;
                *square += distance * distance;
            }
        }
        [sums, squares]
    };
    let parts: Vec<[Vec<f32>; 2]> =
        signal.values().par_chunks(ROWS_PER_SUM * channels).map(sum_up).collect();
    (0..channels).map(move |channel| {
        let [mean, mean_square] = [0, 1].map(|power| {
            parts.iter().map(|part| f64::from(part[power][channel])).sum::<f64>() / len
        });
        (f64::from(origin[channel]) + mean, (mean_square - mean * mean).max(0.0))
    })
}

/// Per channel, `y + sin²(alpha y) / alpha` where `y = scale x + shift`.
pub(super) struct Snake<'a> {
    scale: Vec<f32>,
    shift: Vec<f32>,
    alpha: &'a [f32],
    inverse_alpha: Vec<f32>,
}

impl Snake<'_> {
    /// The number of channels is a multiple of 16, the widest vector.
    pub(super) fn apply(&self, input: &[f32], output: &mut [f32]) {
        SnakeRow { snake: self, input, output }.dispatch();
    }
}

struct SnakeRow<'a> {
    snake: &'a Snake<'a>,
    input: &'a [f32],
    output: &'a mut [f32],
}

impl SimdOp for SnakeRow<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (ops, Self { snake, input, output }) = (isa.f32(), self);
        for vector in 0..output.len() / ops.len() {
            let at = vector * ops.len();
            let (scale, shift) = (ops.load(&snake.scale[at..]), ops.load(&snake.shift[at..]));
            let y = ops.mul_add(ops.load(&input[at..]), scale, shift);
            let ripple = sin_squared(isa, ops.mul(y, ops.load(&snake.alpha[at..])));
            let inverse_alpha = ops.load(&snake.inverse_alpha[at..]);
            ops.store(ops.mul_add(ripple, inverse_alpha, y), &mut output[at..]);
        }
    }
}

/// The square repeats every π, and within π/2 of zero six terms of the sine's series are exact to
/// 32 bits.
#[inline(always)]
fn sin_squared<I: Isa>(isa: I, x: I::F32) -> I::F32 {
    const SERIES: [f32; 6] =
        [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5_040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0];
    let ops = isa.f32();
    let periods = ops.round_ties_even(ops.mul(x, ops.splat(FRAC_1_PI)));
    let x = ops.mul_add(periods, ops.splat(-PI), x);
    let square = ops.mul(x, x);
    let mut sin_over_x = ops.splat(SERIES[5]);
    for term in (0..5).rev() {
        sin_over_x = ops.mul_add(sin_over_x, square, ops.splat(SERIES[term]));
    }
    ops.mul(ops.mul(sin_over_x, sin_over_x), square)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_definition() {
        let (len, channels, mut rng) = (600, 32, fastrand::Rng::with_seed(2));
        // The first channel is constant, and the last is far from zero.
        let input = Signal::from_fn(len, channels, |_, c| c as f32 * (rng.f32() + c as f32));
        let weights = NdTensor::from_simple_fn([2 * channels, 2], || rng.f32() - 0.5);
        let bias: Vec<f32> = (0..2 * channels).map(|_| rng.f32()).collect();
        let alpha: Vec<f32> = (0..channels).map(|_| 0.1 + 3.0 * rng.f32()).collect();
        let timbre = [0.3, -0.8];

        let styled = |c: usize| weights[[c, 0]] * timbre[0] + weights[[c, 1]] * timbre[1] + bias[c];
        let column = |c: usize| input.rows().map(move |row| f64::from(row[c]));
        let moments = (0..channels).map(|c| {
            let mean = column(c).sum::<f64>() / len as f64;
            (mean, column(c).map(|x| (x - mean).powi(2)).sum::<f64>() / len as f64)
        });
        let moments: Vec<_> = moments.collect();
        let expected = Signal::from_fn(len, channels, |time, c| {
            let (mean, variance) = moments[c];
            let normal = (f64::from(input.row(time)[c]) - mean) / (variance + EPSILON).sqrt();
            let y = (1.0 + styled(c)) * normal as f32 + styled(channels + c);
            y + (alpha[c] * y).sin().powi(2) / alpha[c]
        });

        let activation = Activation::new(&weights, bias, alpha);
        let snake = activation.fit(&input, &timbre);
        let mut output = Signal::zeros(len, channels);
        input.rows().zip(output.rows_mut()).for_each(|(input, output)| snake.apply(input, output));
        output.assert_close_to(&expected);
    }
}
