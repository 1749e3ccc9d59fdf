//! What a process uses, as `/proc` tells it.

use std::fs;
use std::time::Duration;

use super::Process;

pub(crate) fn resident_bytes(process: &Process) -> f64 {
    bytes(process, "smaps_rollup", "Rss:")
}

/// The part of the resident memory that no file backs.
pub(crate) fn anonymous_bytes(process: &Process) -> f64 {
    bytes(process, "smaps_rollup", "Anonymous:")
}

pub(crate) fn peak_bytes(process: &Process) -> f64 {
    bytes(process, "status", "VmHWM:")
}

pub(crate) fn mebibytes(bytes: f64) -> f64 {
    bytes / f64::from(1 << 20)
}

pub(crate) fn time_on_a_processor(process: &Process) -> Duration {
    Duration::from_nanos(sum_over_threads(process, 0))
}

pub(crate) fn times_scheduled(process: &Process) -> u64 {
    sum_over_threads(process, 2)
}

fn bytes(process: &Process, file: &str, label: &str) -> f64 {
    let text = fs::read_to_string(format!("/proc/{}/{file}", process.pid())).unwrap();
    let kibibytes = text.split_once(label).unwrap().1.split_whitespace().next().unwrap();
    kibibytes.parse::<f64>().unwrap() * 1024.0
}

fn sum_over_threads(process: &Process, column: usize) -> u64 {
    let threads = fs::read_dir(format!("/proc/{}/task", process.pid())).unwrap();
    let lines = threads.map(|it| fs::read_to_string(it.unwrap().path().join("schedstat")).unwrap());
    lines.map(|line| line.split_whitespace().nth(column).unwrap().parse::<u64>().unwrap()).sum()
}
