//! Dilated convolution with about half the multiplications, by Winograd's method.
//!
//! Four outputs of a four-tap filter take 16 products when done directly. Read the filter as a
//! polynomial and they take seven: evaluate it at seven points, spread seven inputs over the
//! same points, multiply point by point, and gather the outputs from the products. A longer
//! filter is a chain of four-tap ones, each a tile further on, so they share the spread inputs.
//!
//! Rows that lie a multiple of the dilation apart form a strand, within which the convolution is
//! not dilated at all.

use std::array;

use rayon::prelude::*;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;

use super::matrix::{Matrix, ROWS_AT_ONCE};
use crate::kokoro::signal::Signal;

const TILE: usize = 4;
const SPAN: usize = 2 * TILE - 1;
/// Close to one in size, so that their powers lose little precision.
const POINTS: [f32; SPAN] = [0.0, 1.0, -1.0, 0.5, -0.5, 2.0, -2.0];
/// Enough to repay fetching the weights, and few enough to stay in a core's own cache.
const TILES_PER_JOB: usize = 8 * ROWS_AT_ONCE;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Write {
    Replace,
    Add,
}

/// Keeps the length and the number of channels, which is a multiple of 16, the widest vector.
pub(super) struct Winograd {
    /// For each point, the values of the chain's filters there.
    filters: Vec<Matrix>,
    spread: [[f32; SPAN]; SPAN],
    gather: [[f32; SPAN]; TILE],
    channels: usize,
    taps: usize,
    dilation: usize,
}

impl Winograd {
    /// The weights are indexed by output, input and tap.
    pub(super) fn new(weights: &NdTensor<f32, 3>, bias: Vec<f32>, dilation: usize) -> Self {
        let [_, channels, taps] = weights.shape();
        let weights = weights.to_slice();
        let filters_at = |&point: &f32| {
            // Every power of one is one, so that point's product enters each output exactly once.
            let bias = if point == 1.0 { bias.clone() } else { vec![0.0; channels] };
            Matrix::new(taps.div_ceil(TILE) * channels, bias, |index, output| {
                let (link, input) = (index / channels, index % channels);
                let chain = &weights[(output * channels + input) * taps..][..taps];
                let filter = &chain[link * TILE..taps.min((link + 1) * TILE)];
                filter.iter().rfold(0.0, |value, tap| value * point + tap)
            })
        };
        Self {
            filters: POINTS.par_iter().map(filters_at).collect(),
            spread: POINTS.map(lagrange_polynomial),
            gather: array::from_fn(|power| POINTS.map(|point| point.powi(power as i32))),
            channels,
            taps,
            dilation,
        }
    }

    /// `read` fills in the input's row for a time.
    pub(super) fn apply(
        &self,
        read: impl Fn(usize, &mut [f32]) + Sync,
        output: &mut Signal,
        write: Write,
    ) {
        let len = output.len();
        let mut strands: Vec<Vec<&mut [f32]>> = (0..self.dilation).map(|_| Vec::new()).collect();
        for (time, row) in output.rows_mut().enumerate() {
            strands[time % self.dilation].push(row);
        }
        let jobs = strands.iter_mut().enumerate().flat_map(|(strand, rows)| {
            let starts = (strand..).step_by(TILES_PER_JOB * TILE * self.dilation);
            starts.zip(rows.chunks_mut(TILES_PER_JOB * TILE))
        });
        let jobs = jobs.collect::<Vec<_>>().into_par_iter();
        jobs.for_each_init(
            || Scratch::new(self),
            |scratch, (start, outputs)| {
                let times = (start..).step_by(self.dilation);
                let needed = self.tiles_read(outputs.len().div_ceil(TILE)) * TILE + SPAN - TILE;
                for (row, time) in scratch.inputs.rows_mut().take(needed).zip(times) {
                    match time.checked_sub(self.taps / 2 * self.dilation) {
                        Some(time) if time < len => read(time, row),
                        _ => row.fill(0.0),
                    }
                }
                Job { winograd: self, scratch, outputs, write }.dispatch();
            },
        );
    }

    fn tiles_read(&self, tiles_written: usize) -> usize {
        tiles_written + self.taps.div_ceil(TILE) - 1
    }
}

/// The coefficients, lowest first, of the polynomial that is one at `point` and zero at the others.
fn lagrange_polynomial(point: f32) -> [f32; SPAN] {
    let one = array::from_fn(|power| if power == 0 { 1.0 } else { 0.0 });
    let others = POINTS.into_iter().filter(|&other| other != point);
    others.fold(one, |product, other| {
        array::from_fn(|power| {
            let raised = if power == 0 { 0.0 } else { product[power - 1] };
            (raised - other * product[power]) / (point - other)
        })
    })
}

struct Scratch {
    inputs: Signal,
    /// For each point, a row per tile.
    spread: [Signal; SPAN],
    products: [Signal; SPAN],
}

impl Scratch {
    fn new(winograd: &Winograd) -> Self {
        let rows = |len| Signal::zeros(len, winograd.channels);
        let tiles = winograd.tiles_read(TILES_PER_JOB);
        Self {
            inputs: rows(tiles * TILE + SPAN - TILE),
            spread: array::from_fn(|_| rows(tiles)),
            products: array::from_fn(|_| rows(TILES_PER_JOB)),
        }
    }
}

/// Consecutive rows of one strand, whose inputs are in the scratch space.
struct Job<'a, 'b> {
    winograd: &'a Winograd,
    scratch: &'a mut Scratch,
    outputs: &'a mut [&'b mut [f32]],
    write: Write,
}

impl SimdOp for Job<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (ops, Self { winograd, scratch, outputs, write }) = (isa.f32(), self);
        let (channels, tiles) = (winograd.channels, outputs.len().div_ceil(TILE));

        let spread = scratch.spread.each_mut().map(Signal::values_mut);
        for tile in 0..winograd.tiles_read(tiles) {
            let rows = array::from_fn(|row| scratch.inputs.row(tile * TILE + row));
            for at in (0..channels).step_by(ops.len()) {
                let values = mix(isa, &winograd.spread, rows, at);
                for point in 0..SPAN {
                    ops.store(values[point], &mut spread[point][tile * channels + at..]);
                }
            }
        }

        for (point, filters) in winograd.filters.iter().enumerate() {
            let products = &mut scratch.products[point].values_mut()[..tiles * channels];
            filters.multiply(spread[point], channels, products);
        }

        for (tile, outputs) in outputs.chunks_mut(TILE).enumerate() {
            let rows = array::from_fn(|point| scratch.products[point].row(tile));
            for at in (0..channels).step_by(ops.len()) {
                let values = mix(isa, &winograd.gather, rows, at);
                for row in 0..outputs.len() {
                    let output = &mut outputs[row][at..];
                    let value = match write {
                        Write::Replace => values[row],
                        Write::Add => ops.add(values[row], ops.load(output)),
                    };
                    ops.store(value, output);
                }
            }
        }
    }
}

/// `N` weighted sums of the rows, for one vector of channels.
#[inline(always)]
fn mix<I: Isa, const N: usize>(
    isa: I,
    weights: &[[f32; SPAN]; N],
    rows: [&[f32]; SPAN],
    at: usize,
) -> [I::F32; N] {
    let ops = isa.f32();
    let mut sums = [ops.splat(0.0); N];
    for row in 0..SPAN {
        let value = ops.load(&rows[row][at..]);
        for sum in 0..N {
            sums[sum] = ops.mul_add(value, ops.splat(weights[sum][row]), sums[sum]);
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    const CHANNELS: usize = 16;

    fn check(len: usize, taps: usize, dilation: usize, write: Write) {
        let mut rng = fastrand::Rng::with_seed(6);
        let input = Signal::random(len, CHANNELS, &mut rng);
        let mut output = Signal::random(len, CHANNELS, &mut rng);
        let weights = NdTensor::from_simple_fn([CHANNELS, CHANNELS, taps], || rng.f32() - 0.5);
        let bias: Vec<f32> = (0..CHANNELS).map(|_| rng.f32()).collect();

        let (padded, flat) = (input.padded(taps / 2 * dilation), weights.to_vec());
        let expected = Signal::from_fn(len, CHANNELS, |time, channel| {
            let mut sum = if write == Write::Add { output.row(time)[channel] } else { 0.0 };
            for tap in 0..taps {
                for (input, value) in padded.row(time + tap * dilation).iter().enumerate() {
                    sum += value * flat[(channel * CHANNELS + input) * taps + tap];
                }
            }
            sum + bias[channel]
        });

        let read = |time, row: &mut [f32]| row.copy_from_slice(input.row(time));
        Winograd::new(&weights, bias, dilation).apply(read, &mut output, write);
        output.assert_close_to(&expected);
    }

    #[test]
    fn matches_the_definition_for_each_of_kokoros_filters() {
        for taps in [3, 7, 11] {
            for dilation in [1, 3, 5] {
                check(61, taps, dilation, Write::Replace);
            }
        }
    }

    #[test]
    fn adds_to_the_output_across_jobs() {
        check(3 * TILES_PER_JOB * TILE + 5, 7, 3, Write::Add);
    }

    #[test]
    fn takes_a_signal_shorter_than_the_dilation() {
        check(2, 11, 5, Write::Replace);
    }
}
