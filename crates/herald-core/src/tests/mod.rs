//! Every test runs on a [`Bench`], which checks the invariants after each input.

mod bench;
mod delivery;
mod disk;
mod lifetime;
mod presses;
mod questions;
mod random;
