//! Every test runs on a [`Bench`], which checks the invariants after each input.

mod alerts;
mod approvals;
mod apps;
mod bench;
mod confinement;
mod delivery;
mod designs;
mod dictation;
mod disk;
mod follow_ups;
mod forwarding;
mod lifetime;
mod petitions;
mod presence;
mod presses;
mod questions;
mod quiet;
mod random;
mod relayed;
mod sessions;
mod snooze;
mod speech;
mod stacks;
mod templates;
