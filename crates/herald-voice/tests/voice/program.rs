//! Commands that run to their end.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::worker::PROGRAM;

/// The command's one line, or the error in it. The exit code has to agree.
#[track_caller]
pub(crate) fn run(command: &str, paths: &[&Path], input: &[u8]) -> Result<Value, String> {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input).unwrap();
    stdin.rewind().unwrap();
    let output = Command::new(PROGRAM).arg(command).args(paths).stdin(stdin).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let line: Value = serde_json::from_slice(&output.stdout).unwrap();
    let error = line["error"].as_str().map(str::to_owned);
    assert_eq!(output.status.code(), Some(error.is_some().into()), "{line}");
    error.map_or(Ok(line), Err)
}

#[track_caller]
pub(crate) fn assert_refused<T>(result: Result<T, String>, cause: &str) {
    let Err(error) = result else { panic!("expected an error about: {cause}") };
    assert!(error.contains(cause), "expected '{cause}' in: {error}");
}

fn printed(flag: &str) -> String {
    let output = Command::new(PROGRAM).arg(flag).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn it_tells_its_version_and_its_commands() {
    assert_eq!(printed("--version"), concat!("herald-voice ", env!("CARGO_PKG_VERSION"), "\n"));
    let help = printed("--help");
    assert!(
        ["speak", "check", "transcribe"].iter().all(|command| help.contains(command)),
        "{help}"
    );
}
