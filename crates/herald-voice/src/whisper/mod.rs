//! Speech to text with Whisper. A recording in which nobody speaks gives no text, because a
//! transcript may be taken as a person's answer.

mod decoder;
mod mel;
mod network;
mod recording;
mod replies;
#[cfg(test)]
mod tests;
mod transcript;
mod vocabulary;

use std::path::{Path, PathBuf};

use rten_tensor::NdTensor;

use decoder::{Decoder, Reading};
use network::Network;
use vocabulary::Vocabulary;

/// Samples per second, in one channel.
pub(crate) const SAMPLE_RATE: usize = 16_000;

const ENCODED_AUDIO: &str = "last_hidden_state";

pub(crate) struct Whisper {
    encoder: Network,
    decoder: Decoder,
    vocabulary: Vocabulary,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("Cannot load {}: {cause}. Install the Whisper model again.", file.display())]
    Load { file: PathBuf, cause: String },
    #[error("Cannot run {}: {cause}. Install the Whisper model again.", file.display())]
    Run { file: PathBuf, cause: String },
}

impl Error {
    fn load(file: &Path, cause: impl ToString) -> Self {
        Self::Load { file: file.to_owned(), cause: cause.to_string() }
    }
}

impl Whisper {
    /// Loads the ONNX export of `whisper-base` from `folder`.
    pub(crate) fn load(folder: &Path) -> Result<Self, Error> {
        Ok(Self {
            vocabulary: Vocabulary::load(&folder.join("vocab.json"))?,
            encoder: Network::load(&folder.join("encoder_model.onnx"), ENCODED_AUDIO)?,
            decoder: Decoder::load(&folder.join("decoder_model_merged.onnx"))?,
        })
    }

    /// What is said in `samples`, in the language it is said in. Empty if nothing is.
    pub(crate) fn transcribe(&self, samples: &[f32]) -> Result<String, Error> {
        let samples = recording::sanitized(samples);
        let mut passages = Vec::new();
        for window in recording::windows(&samples) {
            if recording::may_hold_speech(window) {
                passages.push(self.listen(window)?);
            }
        }
        passages.retain(|passage| !passage.is_empty());
        Ok(passages.join(" "))
    }

    fn listen(&self, window: &[f32]) -> Result<String, Error> {
        let words =
            |reading: &Reading| transcript::spoken_words(&self.vocabulary.text(&reading.tokens));
        let audio = self.encode(window)?;
        let Some(reading) = self.decoder.decode(&audio, window.len())? else {
            return Ok(String::new());
        };
        let text = words(&reading);
        // Noise never gets the context, which could turn it into a "yes".
        if text.is_empty() || !replies::needs_context(&reading) {
            return Ok(text);
        }
        let context = replies::context(&self.vocabulary);
        let reply = self.decoder.decode_english_after(&context, &audio, window.len())?;
        Ok(if reply.is_sure() { words(&reply) } else { text })
    }

    fn encode(&self, window: &[f32]) -> Result<rten::Value, Error> {
        let levels = mel::spectrogram(&recording::amplified(window));
        let features = NdTensor::from_data([1, mel::BANDS, mel::FRAMES], levels);
        let inputs = vec![("input_features", features.into())];
        let audio = self.encoder.run(inputs, &[ENCODED_AUDIO])?.remove(0);
        self.encoder.numbers(&audio)?;
        Ok(audio)
    }
}
