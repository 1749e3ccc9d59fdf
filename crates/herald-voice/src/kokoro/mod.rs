//! Turns phonemes into sound with the Kokoro 82M model.
//!
//! The model runs in two parts. rten runs the [`front`], which decides the timing and the pitch.
//! The [`generator`], which makes the waveform and does nine tenths of the arithmetic, is written
//! out here, because that takes about half the multiplications and far less memory.

mod error;
mod front;
mod generator;
mod onnx;
mod signal;
mod tokens;
mod voices;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

pub use error::{LoadError, SynthesisError};
pub use tokens::Phrase;
pub use voices::{Voice, VoiceError, Voices};

use self::error::Flaw;
use self::front::Front;
use self::generator::Generator;
use self::onnx::Onnx;

pub const SAMPLE_RATE: usize = 24_000;

pub struct Kokoro {
    front: Front,
    generator: Generator,
}

impl Kokoro {
    pub fn load(path: &Path) -> Result<Self, LoadError> {
        let load = || {
            let mut onnx = Onnx::read(error::open(path)?)?;
            let generator = Generator::load(&mut onnx)?;
            Ok(Self { front: Front::load(onnx)?, generator })
        };
        survive(load).map_err(|flaw| LoadError::new("model", path, flaw))
    }

    /// Gives mono samples in -1..1 at [`SAMPLE_RATE`], with the silence that the model puts around
    /// them.
    pub fn synthesize(
        &self,
        phrase: &Phrase,
        voice: &Voice,
        speed: f32,
        stop: &Stop,
    ) -> Result<Vec<f32>, SynthesisError> {
        stop.check()?;
        let style = voice.style(phrase);
        let outline = survive(|| self.front.run(phrase, style, speed))?;
        // One pool for both parts, so that their threads do not compete.
        let samples = rten::thread_pool().run(|| self.generator.run(&outline, style, stop))?;
        if !samples.iter().all(|sample| sample.is_finite()) {
            return Err(Flaw::new("its output is not a number").into());
        }
        Ok(samples)
    }
}

/// Lets another thread end a synthesis early.
#[derive(Debug, Default)]
pub struct Stop(AtomicBool);

impl Stop {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn check(&self) -> Result<(), SynthesisError> {
        if self.0.load(Ordering::Relaxed) { Err(SynthesisError::Stopped) } else { Ok(()) }
    }
}

/// rten may panic on a graph that is damaged but still parses.
fn survive<T>(work: impl FnOnce() -> Result<T, Flaw>) -> Result<T, Flaw> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Flaw::new("its graph is damaged")))
}
