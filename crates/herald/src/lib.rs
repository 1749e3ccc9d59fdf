//! The programs `herald` and `herald-mcp`. This library is no API; use `herald-client`.

mod cli;
#[cfg(windows)]
mod console;
mod failure;
mod hook;
mod launch;
mod logging;
mod output;
mod session;
mod signals;
mod table;

use std::env;
use std::process::ExitCode;

use clap::Parser;

use crate::failure::Failure;

pub fn run_herald() -> ExitCode {
    if let Some(arguments) = hook::Arguments::of_hook(env::args_os().skip(1)) {
        hook::run(arguments);
        return ExitCode::SUCCESS;
    }
    run("herald", cli::Herald::from_words(&launch::arguments()), cli::Herald::run)
}

pub fn run_herald_mcp() -> ExitCode {
    run("herald-mcp", cli::HeraldMcp::try_parse(), cli::HeraldMcp::run)
}

fn run<P>(
    program: &str,
    parsed: Result<P, clap::Error>,
    run: impl FnOnce(P) -> Result<(), Failure>,
) -> ExitCode {
    let outcome = match parsed {
        Ok(arguments) => run(arguments),
        Err(error) => Failure::of_arguments(&error),
    };
    outcome.map_or_else(|failure| failure.report(program), |()| ExitCode::SUCCESS)
}
