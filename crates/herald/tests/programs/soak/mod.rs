//! Long runs under load, which `scripts/soak` makes against a release build.

mod crashes;
mod crowds;
mod limits;

use std::env;

fn setting(variable: &str, default: usize) -> usize {
    env::var(variable).map_or(default, |text| text.parse().expect(variable))
}

/// As much of a whole run's rounds or notifications as `HERALD_SOAK_PERCENT` asks for.
fn scaled(whole: usize) -> usize {
    (whole * setting("HERALD_SOAK_PERCENT", 100)).div_ceil(100)
}
