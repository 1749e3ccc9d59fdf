//! Runs the model up to its generator.

use rten::{Model, NodeId};
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;

use super::error::Flaw;
use super::generator::{BINS, FEATURES, FIRST_BIAS, FRAMES_PER_FEATURE, Outline};
use super::onnx::Onnx;
use super::signal::Signal;
use super::tokens::Phrase;
use super::voices::Style;

pub(super) struct Front {
    model: Model,
    tokens: NodeId,
    style: NodeId,
    speed: NodeId,
    features: NodeId,
    spectrum: NodeId,
}

impl Front {
    pub(super) fn load(onnx: Onnx) -> Result<Self, Flaw> {
        let [features, _] = onnx.operands_beside(FIRST_BIAS)?;
        let outputs = [features, onnx.result_of("STFT")?];
        let model = onnx.into_model(&outputs)?;
        let node = |name: &str| model.node_id(name).map_err(Flaw::new);
        Ok(Self {
            // Both names are in circulation.
            tokens: node("tokens").or_else(|_| node("input_ids"))?,
            style: node("style")?,
            speed: node("speed")?,
            features: node(&outputs[0])?,
            spectrum: node(&outputs[1])?,
            model,
        })
    }

    pub(super) fn run(&self, phrase: &Phrase, style: &Style, speed: f32) -> Result<Outline, Flaw> {
        let tokens = phrase.padded_tokens();
        let inputs = vec![
            (self.tokens, NdTensor::from_data([1, tokens.len()], tokens).into()),
            (self.style, NdTensor::from([*style]).into()),
            (self.speed, NdTensor::from([speed]).into()),
        ];
        let outputs = self.model.run_n(inputs, [self.features, self.spectrum], None);
        let [features, spectrum] = outputs.map_err(Flaw::new)?;
        let features: NdTensor<f32, 3> = features.try_into().map_err(Flaw::new)?;
        let spectrum: NdTensor<f32, 4> = spectrum.try_into().map_err(Flaw::new)?;

        let len = features.size(2);
        let frames = len * FRAMES_PER_FEATURE + 1;
        let expected = ([1, FEATURES, len], [1, frames, BINS, 2]);
        if len == 0 || (features.shape(), spectrum.shape()) != expected {
            return Err(Flaw::new("its layers do not have the sizes of Kokoro 1.0"));
        }
        Ok(Outline {
            features: Signal::from_fn(len, FEATURES, |time, channel| features[[0, channel, time]]),
            harmonics: Signal::from_fn(frames, 2 * BINS, |frame, channel| {
                let [real, imaginary] =
                    [0, 1].map(|part| spectrum[[0, frame, channel % BINS, part]]);
                if channel < BINS { real.hypot(imaginary) } else { phase(real, imaginary) }
            }),
        })
    }
}

/// The graph's own formula divides zero by zero in unvoiced stretches. Adding zero turns -0 into
/// +0, whose angle is the one that the model was trained with.
fn phase(real: f32, imaginary: f32) -> f32 {
    (imaginary + 0.0).atan2(real + 0.0)
}
