//! Decides what becomes of each notification and question.
//!
//! [`Center`] turns an [`Input`] and the time into [`Effect`]s, says which scene should be on
//! screen, and says when it next needs the time. It does no I/O and reads no clock, and it holds
//! only what is live; History is the store's.
//!
//! After every input:
//!
//! - a notification has at most one banner, and each banner closes once;
//! - a question is pending exactly while its banner is live, and is settled once;
//! - only a press yields an answer or a reply.

mod actions;
mod banner;
mod catalog;
mod center;
mod deadlines;
mod delivery;
mod effect;
mod fields;
mod input;
mod lifetime;
mod presses;
mod questions;
mod scene;
#[cfg(test)]
mod tests;

pub use center::{Center, Stored};
pub use effect::{Change, Decision, Effect, Entry};
pub use input::{Asking, Delivery, Input, Key, Now, Picture, Ticket};
pub use questions::never_changes as question_never_changes;
