//! Other callers, however many, slow or busy, neither hold up a question nor leave memory behind.

use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use super::scaled;
use crate::support::relay::text;
use crate::support::usage::{anonymous_bytes, mebibytes, peak_bytes};
use crate::support::{Api, Herald, eventually};
use crate::wire::Wire;

const FEWEST_QUESTIONS: usize = 101;
/// In MiB, for SQLite's caches.
const KEPT_MEMORY: f64 = 16.0;
/// Of the peak. glibc keeps the top of each thread's heap, the more so after large allocations.
const KEPT_SHARE: f64 = 0.05;

/// A daemon to crowd, and a quiet one to compare it with.
struct Trial {
    crowded: Herald,
    quiet: Herald,
    memory_before: f64,
}

impl Trial {
    fn new() -> Self {
        let (crowded, quiet) = (Herald::started(), Herald::started());
        time_question(&crowded.api());
        Self { memory_before: mebibytes(anonymous_bytes(crowded.daemon())), crowded, quiet }
    }

    /// The median time of a question as a multiple of the quiet daemon's. They are asked in turn,
    /// so that both have the same share of the machine.
    fn slowdown(&self, name: &str, goes_on: impl Fn() -> bool) -> f64 {
        let (daemons, mut times) = ([self.quiet.api(), self.crowded.api()], [vec![], vec![]]);
        while times[0].len() < FEWEST_QUESTIONS || goes_on() {
            times.iter_mut().zip(&daemons).for_each(|(times, api)| times.push(time_question(api)));
            thread::sleep(Duration::from_millis(20));
        }
        let [(quiet, _), (crowded, worst)] = times.map(|mut times| {
            times.sort();
            (times[times.len() / 2], times[times.len() - 1])
        });
        let ratio = crowded.div_duration_f64(quiet);
        println!(
            "{name}: {crowded:.2?} against {quiet:.2?}, ratio {ratio:.2}; at worst {worst:.2?}"
        );
        ratio
    }

    fn assert_memory_returns(&self) {
        let (before, peak) = (self.memory_before, mebibytes(peak_bytes(self.crowded.daemon())));
        // Herald tidies up a little after a crowd has gone.
        thread::sleep(Duration::from_secs(6));
        let after = mebibytes(anonymous_bytes(self.crowded.daemon()));
        println!("memory: {before:.1} MiB before, {after:.1} after; {peak:.1} at most");
        assert!(after < before + KEPT_MEMORY + KEPT_SHARE * peak);
    }
}

/// On a new connection, until the question is on disk.
fn time_question(api: &Api) -> Duration {
    let began = Instant::now();
    let asked = api.post("/v1/questions", json!({"app": "asker", "title": "Ship?"})).ok();
    let took = began.elapsed();
    api.delete(&format!("/v1/questions/{}", text(&asked["id"]))).ok();
    took
}

#[test]
#[ignore = "scripts/soak runs it"]
fn a_thousand_waiting_clients() {
    let trial = Trial::new();
    let question = trial.crowded.ask_to("Never answered");
    let waits = [
        (450, "/v1/replies/wait?id=never&timeout=300".to_owned()),
        (450, format!("/v1/questions/{question}?wait=300")),
        (50, "/v1/workspaces/default/inbox?wait=55".to_owned()),
        (50, "/v1/events?app=other".to_owned()),
    ]
    .map(|(count, target)| Wire::crowd(&trial.crowded, count, &format!("GET {target} HTTP/1.1")));
    eventually("every place to be taken", || {
        (trial.crowded.api().get("/v1/replies/wait?id=a&timeout=1").status == 503).then_some(())
    });
    let slowdown = trial.slowdown("1,000 waiting", || false);
    drop(waits);
    trial.assert_memory_returns();
    assert!(slowdown < 2.0);
}

#[test]
#[ignore = "scripts/soak runs it"]
fn clients_that_send_or_read_a_byte_at_a_time() {
    let trial = Trial::new();
    let herald = &trial.crowded;
    // More than the sockets' buffers take.
    for _ in 0..400 {
        herald
            .post("/v1/notify", json!({"app": "ci", "title": "t", "padding": "x".repeat(16_000)}));
    }
    herald.post("/v1/dismissAll", json!({"app": "ci"}));
    let mut readers = Vec::from_iter(
        ["history?limit=1000", "history/export", "events"]
            .into_iter()
            .flat_map(|route| Wire::crowd(herald, 10, &format!("GET /v1/{route} HTTP/1.1"))),
    );
    let dribbler = |number: usize| {
        let rest = ["X-Endless: ", "Content-Length: 100000\r\n\r\n"][number % 2];
        Wire::authorized(herald, "POST /v1/notify HTTP/1.1", rest)
    };
    let mut senders = Vec::from_iter((0..500).map(dribbler));
    let (began, is_done) = (Instant::now(), AtomicBool::new(false));
    let slowdown = thread::scope(|scope| {
        scope.spawn(|| {
            // Long enough for Herald to have hung up on each sender once.
            while began.elapsed() < Duration::from_secs(15) {
                for (number, sender) in senders.iter_mut().enumerate() {
                    if sender.0.get_mut().write_all(b"x").is_err() {
                        *sender = dribbler(number);
                    }
                }
                for reader in readers.iter_mut().filter(|it| it.has_response()) {
                    _ = reader.0.get_mut().read(&mut [0]);
                }
                thread::sleep(Duration::from_millis(500));
            }
            is_done.store(true, Ordering::Relaxed);
        });
        trial.slowdown("530 slow", || !is_done.load(Ordering::Relaxed))
    });
    drop((senders, readers));
    trial.assert_memory_returns();
    assert!(slowdown < 2.0);
}

#[test]
#[ignore = "scripts/soak runs it"]
fn a_flood_of_a_hundred_thousand_notifications() {
    let (trial, total, sent) = (Trial::new(), scaled(100_000), AtomicUsize::new(0));
    let slowdown = thread::scope(|scope| {
        for api in (0..8).map(|_| trial.crowded.api_kept_alive()) {
            let sent = &sent;
            scope.spawn(move || {
                while sent.fetch_add(1, Ordering::Relaxed) < total {
                    api.post("/v1/notify", json!({"app": "flood", "title": "Again"})).ok();
                }
            });
        }
        trial.slowdown("a flood", || sent.load(Ordering::Relaxed) < total)
    });
    trial.crowded.post("/v1/dismissAll", json!({"app": "flood"}));
    trial.assert_memory_returns();
    // A question waits for the commit that is under way, and shares the next.
    assert!(slowdown < 5.0);
}
