//! The matrix product that every convolution here comes down to.
//!
//! Unlike a library's, it reads overlapping rows straight from the signal, so nothing is copied or
//! packed while the model runs.

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

use crate::kokoro::signal::Signal;

/// The rows whose sums are kept in registers together.
pub(super) const ROWS_AT_ONCE: usize = 6;
const WIDEST_PANEL: usize = 64;

/// Weights and a bias, cut into panels of as many outputs as the registers can hold sums for.
pub(super) struct Matrix {
    /// Each has the bias as its first row, and then a row for each input.
    panels: Vec<Signal>,
    outputs: usize,
}

impl Matrix {
    pub(super) fn new(inputs: usize, bias: Vec<f32>, weight: impl Fn(usize, usize) -> f32) -> Self {
        Self::with_panels_of(PanelWidth.dispatch(), inputs, &bias, weight)
    }

    fn with_panels_of(
        width: usize,
        inputs: usize,
        bias: &[f32],
        weight: impl Fn(usize, usize) -> f32,
    ) -> Self {
        let outputs = bias.len();
        let panel = |first: usize| {
            Signal::from_fn(1 + inputs, width, |row, column| match (row, first + column) {
                (_, output) if output >= outputs => 0.0,
                (0, output) => bias[output],
                (row, output) => weight(row - 1, output),
            })
        };
        Self { panels: (0..outputs).step_by(width).map(panel).collect(), outputs }
    }

    pub(super) fn outputs(&self) -> usize {
        self.outputs
    }

    /// Fills `output` with rows. The inputs of each start `step` after those of the one before.
    pub(super) fn multiply(&self, input: &[f32], step: usize, output: &mut [f32]) {
        Product { matrix: self, input, step, output }.dispatch();
    }
}

/// AVX2, the only instruction set with 8 lanes, has 16 registers where AVX-512 and Neon have 32.
const fn vectors_per_panel(lanes: usize) -> usize {
    if lanes == 8 { 2 } else { 4 }
}

struct PanelWidth;

impl SimdOp for PanelWidth {
    type Output = usize;

    fn eval<I: Isa>(self, isa: I) -> usize {
        isa.f32().len() * vectors_per_panel(isa.f32().len())
    }
}

struct Product<'a> {
    matrix: &'a Matrix,
    input: &'a [f32],
    step: usize,
    output: &'a mut [f32],
}

impl SimdOp for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        match vectors_per_panel(isa.f32().len()) {
            2 => self.compute::<I, 2>(isa),
            _ => self.compute::<I, 4>(isa),
        }
    }
}

impl Product<'_> {
    #[inline(always)]
    fn compute<I: Isa, const VECTORS: usize>(self, isa: I) {
        let (ops, Self { matrix, input, step, output }) = (isa.f32(), self);
        let (rows, width) = (output.len() / matrix.outputs, VECTORS * ops.len());
        for (index, panel) in matrix.panels.iter().enumerate() {
            let columns = index * width..matrix.outputs.min((index + 1) * width);
            for first in (0..rows).step_by(ROWS_AT_ONCE) {
                let mut group = [input; ROWS_AT_ONCE];
                for row in 0..ROWS_AT_ONCE {
                    // A short last group repeats its last row.
                    group[row] = &input[(first + row).min(rows - 1) * step..];
                }
                let sums = sums::<I, VECTORS>(isa, group, panel);
                // Loops of a fixed length are unrolled, which keeps the sums in registers.
                for row in 0..ROWS_AT_ONCE {
                    if first + row < rows {
                        let output = &mut output[(first + row) * matrix.outputs..];
                        store(isa, sums[row], &mut output[columns.clone()]);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn sums<I: Isa, const VECTORS: usize>(
    isa: I,
    mut rows: [&[f32]; ROWS_AT_ONCE],
    panel: &Signal,
) -> [[I::F32; VECTORS]; ROWS_AT_ONCE] {
    let ops = isa.f32();
    let width = VECTORS * ops.len();
    let (bias, weights) = panel.values().split_at(width);
    let inputs = weights.len() / width;
    // With equal lengths, the rows need no bounds checks.
    for row in &mut rows {
        *row = &row[..inputs];
    }
    let mut sums = [load::<I, VECTORS>(isa, bias); ROWS_AT_ONCE];
    for input in 0..inputs {
        let weights = load::<I, VECTORS>(isa, &weights[input * width..][..width]);
        for row in 0..ROWS_AT_ONCE {
            let value = ops.splat(rows[row][input]);
            for vector in 0..VECTORS {
                sums[row][vector] = ops.mul_add(value, weights[vector], sums[row][vector]);
            }
        }
    }
    sums
}

/// rten's `load_many` without its closure.
#[inline(always)]
fn load<I: Isa, const VECTORS: usize>(isa: I, values: &[f32]) -> [I::F32; VECTORS] {
    let ops = isa.f32();
    let mut vectors = [ops.splat(0.0); VECTORS];
    for index in 0..VECTORS {
        vectors[index] = ops.load(&values[index * ops.len()..]);
    }
    vectors
}

/// Leaves out what `output` has no room for.
#[inline(always)]
fn store<I: Isa, const VECTORS: usize>(isa: I, vectors: [I::F32; VECTORS], output: &mut [f32]) {
    let ops = isa.f32();
    let mut spare = [0.0; WIDEST_PANEL];
    let fits = output.len() == VECTORS * ops.len();
    let target = if fits { &mut *output } else { &mut spare };
    for index in 0..VECTORS {
        ops.store(vectors[index], &mut target[index * ops.len()..]);
    }
    if !fits {
        output.copy_from_slice(&spare[..output.len()]);
    }
}

#[cfg(test)]
mod tests {
    use rten_simd::isa::GenericIsa;

    use super::*;

    /// Without vector instructions, because the other tests use the best that the processor has.
    fn check<const VECTORS: usize>() {
        let (isa, mut rng) = (GenericIsa::new(), fastrand::Rng::with_seed(3));
        let width = VECTORS * isa.f32().len();
        for (rows, inputs, outputs, step) in [(1, 1, 1, 0), (6, 9, 64, 9), (13, 20, 150, 7)] {
            let weights = Signal::random(inputs, outputs, &mut rng);
            let bias = Signal::random(1, outputs, &mut rng);
            let input = Signal::random((rows - 1) * step + inputs, 1, &mut rng);
            let (input, weight) = (input.values(), |i: usize, o: usize| weights.row(i)[o]);
            let expected = Signal::from_fn(rows, outputs, |row, o| {
                let terms = (0..inputs).map(|i| input[row * step + i] * weight(i, o));
                bias.values()[o] + terms.sum::<f32>()
            });

            let matrix = &Matrix::with_panels_of(width, inputs, bias.values(), weight);
            let mut output = Signal::random(rows, outputs, &mut rng);
            Product { matrix, input, step, output: output.values_mut() }.compute::<_, VECTORS>(isa);
            output.assert_close_to(&expected);
        }
    }

    #[test]
    fn matches_the_definition_with_narrow_and_wide_panels() {
        check::<2>();
        check::<4>();
    }
}
