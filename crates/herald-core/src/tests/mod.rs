//! Every test runs on a [`Bench`], which checks the invariants after each input.

mod alerts;
mod apps;
mod bench;
mod delivery;
mod disk;
mod lifetime;
mod presses;
mod questions;
mod quiet;
mod random;
mod snooze;
mod stacks;
