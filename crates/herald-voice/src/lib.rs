//! Herald's speech worker. It runs as a child of the daemon, so that a crash costs one utterance and
//! the models' memory comes back when it exits.

pub mod commands;
mod english;
mod inbox;
pub mod kokoro;
mod protocol;
mod silence;
mod speaker;
mod whisper;
