//! Runs the real program. The tests that need models look for `kokoro-v1.0.onnx`,
//! `voices-v1.0.bin` and `whisper-base/` in the folder that `HERALD_TEST_MODELS` names.

mod fidelity;
mod files;
mod program;
mod speaking;
mod transcribing;
mod worker;
