//! Times `herald-voice speak` and Python's kokoro-onnx, turn and turn about, on one model file.
//!
//! `HERALD_TEST_MODELS` names the folder with `kokoro-v1.0.onnx` and `voices-v1.0.bin`, and
//! `HERALD_BENCH_PYTHON` an interpreter that has kokoro-onnx (by default `python3`).

#[path = "../tests/voice/worker.rs"]
#[expect(dead_code)]
mod worker;

use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use herald_voice::kokoro::SAMPLE_RATE;
use serde_json::json;

use crate::worker::{Worker, model, voices};

const MESSAGE: &str = "The build finished and all tests passed. \
    I changed four files and updated the documentation. Shall I open a pull request?";
const COLD_ROUNDS: usize = 3;
const WARM_ROUNDS: usize = 7;
const PEER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/kokoro_peer.py");

/// In seconds.
struct Timing {
    first_sound: f64,
    total: f64,
    speech: f64,
}

fn main() {
    let starters: [fn() -> Worker; 2] = [|| Worker::start(&model()), start_peer];
    let cold = [(); COLD_ROUNDS].map(|()| {
        starters.map(|start| {
            let began = Instant::now();
            time(&mut start(), began)
        })
    });

    let mut workers = starters.map(|start| start());
    let mut round = || {
        workers.each_mut().map(|worker| {
            // ONNX Runtime's threads spin for a while after their work.
            thread::sleep(Duration::from_millis(300));
            time(worker, Instant::now())
        })
    };
    let _warm_up = round();
    let warm = [(); WARM_ROUNDS].map(|()| round());

    println!("{:<24}{:>14}{:>14}{:>8}", "", "herald-voice", "kokoro-onnx", "ratio");
    print_row("warm first sound, s", medians(&warm, |timing| timing.first_sound));
    print_row("warm total, s", medians(&warm, |timing| timing.total));
    print_row("cold first sound, s", medians(&cold, |timing| timing.first_sound));
    print_row("length of speech, s", medians(&warm, |timing| timing.speech));
    match workers.each_ref().map(peak_mebibytes) {
        [Some(ours), Some(peers)] => print_row("peak memory, MiB", [ours, peers]),
        _ => println!("Peak memory is measured only on Linux."),
    }
}

fn start_peer() -> Worker {
    let python = env::var_os("HERALD_BENCH_PYTHON").unwrap_or_else(|| "python3".into());
    Worker::spawn(Command::new(python).arg(PEER).arg(model()).arg(voices()))
}

fn time(worker: &mut Worker, began: Instant) -> Timing {
    worker.send(json!({"text": MESSAGE, "voice": "af_heart", "speed": 1.0, "lang": "en-us"}));
    let first = worker.piece().unwrap().unwrap();
    let first_sound = began.elapsed().as_secs_f64();
    let rest = worker.remaining_pieces().unwrap();
    let total = began.elapsed().as_secs_f64();
    let samples = first.len() + rest.concat().len();
    Timing { first_sound, total, speech: samples as f64 / SAMPLE_RATE as f64 }
}

fn peak_mebibytes(worker: &Worker) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", worker.child.id())).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.strip_suffix("kB")?.trim().parse::<f64>().ok()? / 1024.0)
}

fn medians(rounds: &[[Timing; 2]], figure: impl Fn(&Timing) -> f64) -> [f64; 2] {
    [0, 1].map(|side| {
        let mut figures: Vec<f64> = rounds.iter().map(|round| figure(&round[side])).collect();
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    })
}

fn print_row(name: &str, [ours, peers]: [f64; 2]) {
    println!("{name:<24}{ours:>14.2}{peers:>14.2}{:>8.2}", ours / peers);
}
