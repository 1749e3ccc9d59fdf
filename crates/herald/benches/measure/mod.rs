//! What the benchmarks have in common.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Api, Herald, Process};

const ROUNDS: usize = 301;

/// Prints the medians of two things that are timed turn and turn about, and gives the second as a
/// multiple of the first.
pub(crate) fn ratio(name: &str, time_both: impl Fn() -> [Duration; 2]) -> f64 {
    let [first, second] = medians(time_both);
    println!("{name}: {first:.2} and {second:.2} ms, ratio {:.2}", second / first);
    second / first
}

/// In milliseconds, of things that are timed turn and turn about.
pub(crate) fn medians<const N: usize>(mut time_each: impl FnMut() -> [Duration; N]) -> [f64; N] {
    let rounds: Vec<_> = (0..ROUNDS).map(|_| time_each()).collect();
    std::array::from_fn(|side| {
        let mut times: Vec<_> = rounds.iter().map(|round| round[side]).collect();
        times.sort();
        times[ROUNDS / 2].as_secs_f64() * 1e3
    })
}

/// A daemon, and the display that it has to itself.
pub(crate) fn started_under_xvfb() -> (Herald, Process) {
    let mut xvfb = Command::new("Xvfb");
    xvfb.args(["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]);
    let mut xvfb = Process::spawn(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
    let mut number = String::new();
    BufReader::new(xvfb.child().stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
    let mut herald = Herald::new();
    herald.set_env("DISPLAY", format!(":{}", number.trim()));
    herald.start();
    (herald, xvfb)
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
