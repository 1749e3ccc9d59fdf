//! The programs `herald` and `herald-mcp`. This library is no API; use `herald-client`.

mod cli;
mod failure;
mod logging;
mod output;
mod signals;
mod table;

use std::process::ExitCode;

use clap::Parser;

use crate::failure::Failure;

pub fn run_herald() -> ExitCode {
    run("herald", cli::Herald::run)
}

pub fn run_herald_mcp() -> ExitCode {
    run("herald-mcp", cli::HeraldMcp::run)
}

fn run<P: Parser>(program: &str, run: impl FnOnce(P) -> Result<(), Failure>) -> ExitCode {
    let outcome = match P::try_parse() {
        Ok(arguments) => run(arguments),
        Err(error) => Failure::of_arguments(&error),
    };
    outcome.map_or_else(|failure| failure.report(program), |()| ExitCode::SUCCESS)
}
