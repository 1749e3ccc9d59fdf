//! Speech from text and text from speech, on the CPU. Internal to the program `herald-voice`.
pub mod english;
