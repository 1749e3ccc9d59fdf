//! Long runs under load, which `scripts/soak` makes against a release build.

mod crashes;
mod crowds;
mod limits;

use std::{env, fs};

use crate::support::Herald;

fn setting(variable: &str, default: usize) -> usize {
    env::var(variable).map_or(default, |text| text.parse().expect(variable))
}

/// As much of a whole run's rounds or notifications as `HERALD_SOAK_PERCENT` asks for.
fn scaled(whole: usize) -> usize {
    (whole * setting("HERALD_SOAK_PERCENT", 100)).div_ceil(100)
}

/// One line of the daemon's `/proc/PID/status`, in MiB.
fn memory(herald: &Herald, measure: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", herald.daemon().pid().as_raw_pid()));
    let status = status.unwrap();
    let value = status.split_once(measure).unwrap().1.split_whitespace().nth(1).unwrap();
    value.parse::<f64>().unwrap() / 1024.0
}
