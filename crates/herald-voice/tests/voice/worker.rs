//! Plays the daemon's part. The benchmark uses it too.

use std::fmt::Display;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_herald-voice");

pub(crate) fn models() -> PathBuf {
    std::env::var_os("HERALD_TEST_MODELS").expect("HERALD_TEST_MODELS names no folder").into()
}

pub(crate) fn model() -> PathBuf {
    models().join("kokoro-v1.0.onnx")
}

pub(crate) fn voices() -> PathBuf {
    models().join("voices-v1.0.bin")
}

pub(crate) struct Worker {
    pub(crate) child: Child,
    output: BufReader<ChildStdout>,
}

impl Worker {
    pub(crate) fn start(model: &Path) -> Self {
        Self::spawn(Command::new(PROGRAM).arg("speak").arg(model).arg(voices()))
    }

    pub(crate) fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub(crate) fn send(&mut self, line: impl Display) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// The next piece of speech, nothing when the request is done, or its error.
    pub(crate) fn piece(&mut self) -> Result<Option<Vec<i16>>, String> {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        if line == "{\"done\":true}\n" {
            return Ok(None);
        }
        let line: Value = serde_json::from_str(&line).expect("the worker ended");
        if let Some(error) = line["error"].as_str() {
            return Err(error.to_owned());
        }
        let mut bytes = vec![0; 2 * line["samples"].as_u64().unwrap() as usize];
        self.output.read_exact(&mut bytes).unwrap();
        Ok(Some(bytes.as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample)).collect()))
    }

    pub(crate) fn remaining_pieces(&mut self) -> Result<Vec<Vec<i16>>, String> {
        std::iter::from_fn(|| self.piece().transpose()).collect()
    }

    pub(crate) fn say(&mut self, request: impl Display) -> Result<Vec<Vec<i16>>, String> {
        self.send(request);
        self.remaining_pieces()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
