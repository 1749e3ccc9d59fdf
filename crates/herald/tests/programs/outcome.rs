//! How a `herald` command ended, as a script sees it.

use std::fs::{self, File};
use std::process::Output;

use serde_json::Value;

use crate::support::{HERALD, Herald};

#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) status: Option<i32>,
    /// Null if it printed none.
    pub(crate) json: Value,
    pub(crate) remarks: String,
}

impl Outcome {
    pub(crate) fn of(herald: &Herald, words: &str) -> Self {
        herald.run(&words.split(' ').collect::<Vec<_>>()).into()
    }

    pub(crate) fn with_input(herald: &Herald, words: &str, input: &str) -> Self {
        let path = herald.home().join("input");
        fs::write(&path, input).unwrap();
        let mut command = herald.command(HERALD);
        command.args(words.split(' ')).stdin(File::open(path).unwrap()).output().unwrap().into()
    }

    /// Checks the exit status, and a part of standard error.
    #[track_caller]
    pub(crate) fn expect(self, status: i32, remark: &str) -> Value {
        assert!(self.status == Some(status) && self.remarks.contains(remark), "{self:?}");
        self.json
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            json: serde_json::from_slice(&output.stdout).unwrap_or_default(),
            remarks: String::from_utf8(output.stderr).unwrap(),
        }
    }
}
