//! Cards drawn and operated through the crate's public interface.

mod bad_input;
mod clicks;
mod layout;
mod questions;
mod replies;
mod scripts;
mod support;
