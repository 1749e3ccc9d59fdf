//! Each limit here holds at its very number, and what is beyond it is refused quickly by a program with
//! little memory. The numbers are the manual's unless a variable sets one, and never taken from the code.

mod daemon;
mod mcp;
mod relay;

use std::time::{Duration, Instant};

use rustix::process::{Resource, Rlimit, prlimit};
use serde_json::Value;

use crate::support::usage::{mebibytes, peak_bytes};
use crate::support::{Process, Response};

const MEMORY_CAP: u64 = 512 << 20;
const QUICK: Duration = Duration::from_secs(if cfg!(debug_assertions) { 15 } else { 1 });
const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;

/// A program that is started afresh for each limit.
trait Subject {
    fn process(&self) -> &Process;
    fn assert_working(&mut self);
}

/// Its name, its number, and a call of a given size.
type Limit<S> = (&'static str, usize, fn(&mut S, usize) -> Response);

fn capped<S: Subject>(subject: S) -> S {
    let cap = Rlimit { current: Some(MEMORY_CAP), maximum: Some(MEMORY_CAP) };
    prlimit(Some(subject.process().pid()), Resource::Data, cap).unwrap();
    subject
}

/// Says what is wrong with a limit on the size of one call.
fn size_fault<S: Subject>(subject: S, limit: Limit<S>) -> Option<String> {
    fault(subject, [limit.1], limit)
}

/// Says what is wrong with a limit to which each call adds one.
fn count_fault<S: Subject>(subject: S, limit: Limit<S>) -> Option<String> {
    fault(subject, 1..=limit.1, limit)
}

fn fault<S: Subject>(
    subject: S,
    within: impl IntoIterator<Item = usize>,
    (name, most, call): Limit<S>,
) -> Option<String> {
    let mut subject = capped(subject);
    let mut accepted = within.into_iter().map(|size| (size, call(&mut subject, size)));
    if let Some((size, response)) = accepted.find(|(_, response)| response.status >= 300) {
        return Some(format!("{name}: {size} is refused with {}", response.json));
    }
    let began = Instant::now();
    let status = call(&mut subject, most + 1).status;
    let took = report(&subject, &format!("{name}: {status}"), began);
    subject.assert_working();
    let is_sound = matches!(status, 400..500 | 503) && took < QUICK;
    (!is_sound).then(|| format!("{name}: one too many gets {status} in {took:?}"))
}

/// Prints what a refusal cost, and gives its time.
fn report(subject: &impl Subject, refusal: &str, began: Instant) -> Duration {
    let took = began.elapsed();
    println!(
        "{refusal} in {took:.1?}, {:.0} MiB at most",
        mebibytes(peak_bytes(subject.process()))
    );
    took
}

#[track_caller]
fn assert_none(faults: impl Iterator<Item = String>) {
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "{faults:#?}");
}

fn x(length: usize) -> String {
    "x".repeat(length)
}

/// Of things with distinct names.
fn list(count: usize, item: impl Fn(String) -> Value) -> Value {
    (0..count).map(|number| item(format!("n{number}"))).collect()
}

/// With spaces after it, up to a length.
fn pad(json: &str, length: usize) -> String {
    String::from_utf8(lengthened(json.as_bytes(), length)).unwrap()
}

fn lengthened(bytes: &[u8], length: usize) -> Vec<u8> {
    [bytes, &vec![b' '; length.saturating_sub(bytes.len())]].concat()
}
