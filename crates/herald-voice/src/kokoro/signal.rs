//! The one kind of array that the generator works on.

use std::ops::Range;
use std::slice::{ChunksExact, ChunksExactMut};

/// A vector load that straddles two cache lines costs as much as two loads.
const CACHE_LINE: usize = 64;

/// One row of channels per moment, stored row after row. A convolution's window is then one slice,
/// and vector instructions run across channels whatever the dilation.
pub(super) struct Signal {
    storage: Vec<f32>,
    used: Range<usize>,
    channels: usize,
}

impl Signal {
    pub(super) fn zeros(len: usize, channels: usize) -> Self {
        let storage = vec![0.0; len * channels + CACHE_LINE];
        let start = storage.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE);
        Self { storage, used: start..start + len * channels, channels }
    }

    pub(super) fn from_fn(
        len: usize,
        channels: usize,
        mut value_at: impl FnMut(usize, usize) -> f32,
    ) -> Self {
        let mut signal = Self::zeros(len, channels);
        for (time, row) in signal.rows_mut().enumerate() {
            for (channel, value) in row.iter_mut().enumerate() {
                *value = value_at(time, channel);
            }
        }
        signal
    }

    pub(super) fn len(&self) -> usize {
        self.used.len() / self.channels
    }

    pub(super) fn channels(&self) -> usize {
        self.channels
    }

    #[inline]
    pub(super) fn values(&self) -> &[f32] {
        &self.storage[self.used.clone()]
    }

    pub(super) fn values_mut(&mut self) -> &mut [f32] {
        &mut self.storage[self.used.clone()]
    }

    #[inline]
    pub(super) fn row(&self, time: usize) -> &[f32] {
        &self.values()[time * self.channels..][..self.channels]
    }

    pub(super) fn rows(&self) -> ChunksExact<'_, f32> {
        self.values().chunks_exact(self.channels)
    }

    pub(super) fn rows_mut(&mut self) -> ChunksExactMut<'_, f32> {
        let channels = self.channels;
        self.values_mut().chunks_exact_mut(channels)
    }

    pub(super) fn add<'a>(&mut self, rows: impl Iterator<Item = &'a [f32]>) {
        for (sums, row) in self.rows_mut().zip(rows) {
            sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
        }
    }

    /// With `margin` rows of zeros at both ends.
    pub(super) fn padded(&self, margin: usize) -> Self {
        let mut padded = Self::zeros(self.len() + 2 * margin, self.channels);
        let inside = &mut padded.values_mut()[margin * self.channels..][..self.used.len()];
        inside.copy_from_slice(self.values());
        padded
    }

    /// Without `margin` rows at both ends.
    pub(super) fn cropped(self, margin: usize) -> Self {
        let margin = margin * self.channels;
        Self { used: self.used.start + margin..self.used.end - margin, ..self }
    }

    /// The same values, with each row cut into `parts` consecutive rows.
    pub(super) fn unfolded(self, parts: usize) -> Self {
        Self { channels: self.channels / parts, ..self }
    }
}

impl Clone for Signal {
    /// A copy of the storage would lose the alignment.
    fn clone(&self) -> Self {
        self.padded(0)
    }
}

#[cfg(test)]
impl Signal {
    pub(super) fn random(len: usize, channels: usize, rng: &mut fastrand::Rng) -> Self {
        Self::from_fn(len, channels, |_, _| rng.f32() * 2.0 - 1.0)
    }

    #[track_caller]
    pub(super) fn assert_close_to(&self, expected: &Self) {
        assert_eq!((self.len(), self.channels), (expected.len(), expected.channels));
        for (index, (value, expected)) in self.values().iter().zip(expected.values()).enumerate() {
            assert!((value - expected).abs() < 1e-3, "value {index} is {value}, not {expected}");
        }
    }
}
