//! Cards drawn and operated through the crate's public interface.

mod access;
mod bad_input;
mod clicks;
mod layout;
mod menus;
mod questions;
mod replies;
mod scripts;
mod stacks;
mod support;
