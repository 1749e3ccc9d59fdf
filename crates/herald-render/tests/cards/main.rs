//! Cards drawn and operated through the crate's public interface.

mod access;
mod bad_input;
mod buttons;
mod clicks;
mod consent;
mod gallery;
mod layout;
mod menus;
mod motion;
mod previews;
mod questions;
mod replies;
mod scripts;
mod stacks;
mod support;
mod tooltips;
mod voice;
mod wild_templates;
