//! Every test runs on a [`Bench`], which checks the invariants after each input.

mod alerts;
mod approvals;
mod apps;
mod bench;
mod delivery;
mod designs;
mod dictation;
mod disk;
mod follow_ups;
mod lifetime;
mod petitions;
mod presses;
mod questions;
mod quiet;
mod random;
mod snooze;
mod speech;
mod stacks;
mod templates;
