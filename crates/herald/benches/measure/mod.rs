//! What the benchmarks have in common.

#![allow(dead_code, reason = "each benchmark uses a part of this")]

pub(crate) mod desktop;
pub(crate) mod dunst;
pub(crate) mod load;
pub(crate) mod wire;

use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use self::desktop::Desktop;
use crate::support::Api;

/// What Herald and its peers are all sent.
pub(crate) const APP: &str = "bench";
pub(crate) const TITLE: &str = "Build finished";
pub(crate) const BODY: &str = "All 412 tests passed in 38 s on the main branch.";

const ROUNDS: usize = 301;

/// The times that one thing took, shortest first.
pub(crate) struct Times(Vec<Duration>);

impl Times {
    /// Of things that are timed turn and turn about, so that noise falls on them alike.
    pub(crate) fn in_turn<const N: usize>(
        rounds: usize,
        mut time_each: impl FnMut() -> [Duration; N],
    ) -> [Self; N] {
        let rounds: Vec<_> = (0..rounds).map(|_| time_each()).collect();
        std::array::from_fn(|side| {
            let mut times: Vec<_> = rounds.iter().map(|round| round[side]).collect();
            times.sort();
            Self(times)
        })
    }

    /// In milliseconds, by nearest rank.
    pub(crate) fn percentile(&self, percent: usize) -> f64 {
        self.0[(self.0.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3
    }
}

/// In milliseconds, of things that are timed turn and turn about.
pub(crate) fn medians<const N: usize>(time_each: impl FnMut() -> [Duration; N]) -> [f64; N] {
    Times::in_turn(ROUNDS, time_each).map(|times| times.percentile(50))
}

/// Prints the medians of two things, and gives the second as a multiple of the first.
pub(crate) fn ratio(name: &str, time_both: impl FnMut() -> [Duration; 2]) -> f64 {
    let [first, second] = medians(time_both);
    println!("{name}: {first:.2} and {second:.2} ms, ratio {:.2}", second / first);
    second / first
}

pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let began = Instant::now();
    let outcome = work();
    (began.elapsed(), outcome)
}

/// From a program's start to its exit.
pub(crate) fn time_process(command: &mut Command) -> Duration {
    let (took, status) = timed(|| command.stdout(Stdio::null()).status().unwrap());
    assert!(status.success(), "{command:?}");
    // Whatever it set off is drawn before the next begins.
    thread::sleep(Duration::from_millis(20));
    took
}

/// A daemon on a desktop of its own.
pub(crate) fn herald_on_a_desktop() -> Desktop {
    let mut desktop = Desktop::new();
    desktop.home.start();
    desktop
}

/// Shows a notification that has an id, and closes it again.
pub(crate) fn time_to_screen(api: &Api, notification: Value) -> Duration {
    let identity = json!({"app": notification["app"], "id": notification["id"]});
    let began = Instant::now();
    api.post("/v1/notify", notification).ok();
    // This waits until the window system has the pixels.
    let shown = api.get("/v1/banners").ok();
    let took = began.elapsed();
    assert_eq!(shown["banners"][0]["id"], identity["id"]);
    api.post("/v1/dismiss", identity).ok();
    api.get("/v1/banners").ok();
    // Frames that follow each other closely are held back on purpose.
    thread::sleep(Duration::from_millis(25));
    took
}
