//! Lottie animations.
//!
//! The files are untrusted, and `velato` expects them not to be: it panics on features that it
//! lacks, and expands whatever a file asks for. So each is weighed before it plays, and a panic
//! costs only its animation.

mod cache;
mod dialects;
mod sink;
mod work;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::Value;
use velato::Composition;
use vello_cpu::Pixmap;
use vello_cpu::kurbo::Affine;

pub(crate) use self::cache::Lotties;
use self::sink::Sink;

/// It is read while a banner waits to be shown.
const MOST_BYTES: usize = 2 << 20;
const DEEPEST_JSON: usize = 48;
/// Curves are cut into more pieces the larger they are.
const GREATEST_NUMBER: f64 = 1e10;

pub(crate) struct Lottie {
    composition: Composition,
    digest: u64,
}

/// Whether `bytes` are a Lottie JSON file that Herald can play; if not, why.
pub fn check(bytes: &[u8]) -> Result<(), String> {
    let lottie = Lottie::read(bytes)?;
    let plays = [0.0, 0.5, 1.0].iter().all(|&moment| lottie.frame(moment, (16, 16)).is_some());
    if plays { Ok(()) } else { Err(unsupported()) }
}

impl Lottie {
    fn read(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MOST_BYTES {
            return Err(format!("Lottie files are limited to {} MB", MOST_BYTES >> 20));
        }
        // The parsers' own messages would quote the file.
        let json = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        let mut json: Value = serde_json::from_slice(json)
            .map_err(|error| format!("it is not Lottie JSON (line {})", error.line()))?;
        if !json["layers"].is_array() {
            return Err("it is JSON, but not a Lottie animation".to_owned());
        }
        if !is_modest(&json, DEEPEST_JSON) {
            return Err("it is nested too deeply, or holds a number that is too large".to_owned());
        }
        work::weigh_source(&json)?;
        dialects::normalize(&mut json);
        let composition = catch_unwind(|| Composition::from_json(json).ok());
        let composition = composition.ok().flatten().ok_or_else(unsupported)?;
        let Composition { width, height, frame_rate, ref frames, .. } = composition;
        if width == 0 || height == 0 || frame_rate < 0.01 || frames.end - frames.start < 0.01 {
            return Err("it has no size or no duration".to_owned());
        }
        work::weigh(&composition)?;
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        Ok(Self { composition, digest: hasher.finish() })
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.digest == other.digest
    }

    pub(crate) fn aspect_ratio(&self) -> f64 {
        self.composition.width as f64 / self.composition.height as f64
    }

    pub(crate) fn seconds(&self) -> f64 {
        let Composition { frames, frame_rate, .. } = &self.composition;
        (frames.end - frames.start) / frame_rate
    }

    /// The picture this far, from 0 to 1, into the animation. `None` if it cannot be drawn.
    pub(crate) fn frame(&self, moment: f64, (width, height): (u16, u16)) -> Option<Pixmap> {
        let composition = &self.composition;
        let (start, end) = (composition.frames.start, composition.frames.end);
        // At its very end every layer is already gone.
        let frame = (start + moment * (end - start)).min(end - 0.001);
        let transform = Affine::scale_non_uniform(
            f64::from(width) / composition.width as f64,
            f64::from(height) / composition.height as f64,
        );
        let draw = || {
            let mut sink = Sink::new(width, height);
            velato::Renderer::new().append(composition, frame, transform, 1.0, &mut sink);
            sink.finish()
        };
        catch_unwind(AssertUnwindSafe(draw)).ok()
    }
}

fn unsupported() -> String {
    "it uses a feature of Lottie that Herald cannot play".to_owned()
}

fn is_modest(json: &Value, depth: usize) -> bool {
    json.as_f64().is_none_or(|number| number.abs() <= GREATEST_NUMBER)
        && work::children(json).all(|child| depth > 0 && is_modest(child, depth - 1))
}
