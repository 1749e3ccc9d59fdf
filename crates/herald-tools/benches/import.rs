//! What listing a document's operations costs beside a plain parse of its JSON:
//! `cargo bench -p herald-tools --bench import -- /absolute/path/to/api.github.com.json`.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use herald_api::{ImportOpenApi, WorkspaceId};
use herald_tools::openapi::plan;
use serde_json::Value;

/// What the listing may cost, as a multiple of the parse.
const ALLOWED: f64 = 3.0;
const ROUNDS: usize = 31;

fn main() -> ExitCode {
    // Cargo adds `--bench` to the arguments.
    let Some(path) = std::env::args().skip(1).find(|it| !it.starts_with("--")) else {
        println!("Nothing measured: give the path of an OpenAPI document in JSON.");
        return ExitCode::SUCCESS;
    };
    let document = std::fs::read(path).unwrap();
    let mut request = ImportOpenApi::new(WorkspaceId::default());
    request.dry_run = Some(true);
    let parse = || serde_json::from_slice::<Value>(&document).unwrap();
    let list = || plan(&document, &request, &|_| false).unwrap().report.operations;

    let operations = list();
    let supported = operations.iter().filter(|it| it.supported).count();
    println!("{} bytes, {} operations, {supported} supported", document.len(), operations.len());
    for operation in &operations {
        if let Some(reason) = &operation.reason {
            println!("  {}: {reason}", operation.id);
        }
    }

    let rounds: Vec<_> = (0..ROUNDS).map(|_| [time(parse), time(list)]).collect();
    let [parsing, listing] = [0, 1].map(|side| {
        let mut times: Vec<_> = rounds.iter().map(|round| round[side]).collect();
        times.sort();
        times[ROUNDS / 2].as_secs_f64() * 1e3
    });
    let ratio = listing / parsing;
    println!("A plain parse, and a dry run: {parsing:.2} and {listing:.2} ms, ratio {ratio:.2}");
    if ratio <= ALLOWED { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Freeing the result is not counted, which favours the parse: a dry run frees its own tree.
fn time<T>(work: impl Fn() -> T) -> Duration {
    let began = Instant::now();
    let _result = black_box(work());
    began.elapsed()
}
