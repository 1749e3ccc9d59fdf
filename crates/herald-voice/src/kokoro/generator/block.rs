//! The generator's residual blocks, where nearly all of its time goes.

use rten_tensor::prelude::*;

use super::activation::Activation;
use super::winograd::{Winograd, Write};
use super::{Parameters, TIMBRE};
use crate::kokoro::Stop;
use crate::kokoro::error::{Flaw, SynthesisError};
use crate::kokoro::signal::Signal;

const DILATIONS: [usize; 3] = [1, 3, 5];

/// Pairs of layers, each of which adds its result to the signal.
pub(super) struct Block(Vec<[Layer; 2]>);

impl Block {
    pub(super) fn load(
        parameters: &mut Parameters,
        name: &str,
        channels: usize,
        taps: usize,
    ) -> Result<Self, Flaw> {
        let mut layer = |pair: usize, place: usize, dilation: usize| {
            let part = |kind: &str| format!("{name}.{kind}{place}.{pair}");
            let shape = [2 * channels, TIMBRE];
            let (weights, bias) =
                parameters.layer(&(part("adain") + ".fc"), shape, 2 * channels)?;
            let alpha = parameters.take(&part("alpha"), [1, channels, 1])?;
            let activation = Activation::new(&weights, bias, alpha.to_vec());
            let shape = [channels, channels, taps];
            let (weights, bias) = parameters.layer(&part("convs"), shape, channels)?;
            Ok(Layer { activation, convolution: Winograd::new(&weights, bias, dilation) })
        };
        let pairs = DILATIONS.into_iter().enumerate();
        let pairs =
            pairs.map(|(pair, dilation)| Ok([layer(pair, 1, dilation)?, layer(pair, 2, 1)?]));
        pairs.collect::<Result<_, Flaw>>().map(Self)
    }

    pub(super) fn run(
        &self,
        mut signal: Signal,
        timbre: &[f32],
        stop: &Stop,
    ) -> Result<Signal, SynthesisError> {
        let mut between = Signal::zeros(signal.len(), signal.channels());
        for [first, second] in &self.0 {
            stop.check()?;
            first.run(&signal, timbre, &mut between, Write::Replace);
            second.run(&between, timbre, &mut signal, Write::Add);
        }
        Ok(signal)
    }
}

struct Layer {
    activation: Activation,
    convolution: Winograd,
}

impl Layer {
    fn run(&self, input: &Signal, timbre: &[f32], output: &mut Signal, write: Write) {
        let snake = self.activation.fit(input, timbre);
        // Each row is activated when the convolution asks for it, and so is still in the cache.
        self.convolution.apply(|time, row| snake.apply(input.row(time), row), output, write);
    }
}
