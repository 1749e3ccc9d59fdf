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
//! - a live banner is in exactly one pile, unless it is snoozed or muted;
//! - nothing that awaits the person is in a stack;
//! - only a press yields an answer or a reply.

mod actions;
mod alert;
mod apps;
mod banner;
mod catalog;
mod center;
mod deadlines;
mod delivery;
mod design;
mod effect;
mod erasure;
mod fields;
mod input;
mod lifetime;
mod piles;
mod presence;
mod presses;
mod questions;
mod quiet;
mod scene;
mod settings;
mod stacks;
#[cfg(test)]
mod tests;
mod wall_clock;

pub use center::{Center, Stored};
pub use design::*;
pub use effect::{Absence, Change, Decision, Effect, Entry, Outcome, Profile, ToDo};
pub use input::{Asking, Delivery, Erasure, Input, Key, Now, Picture, Registration, Ticket};
pub use questions::never_changes as question_never_changes;
pub use quiet::Schedule;
