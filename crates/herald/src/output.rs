//! Printing, which never panics.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use serde::Serialize;

use crate::failure::Failure;

pub(crate) fn print(text: impl Display) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{text}") {
        // A reader that has had enough, as `head` has, is no failure.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Other(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Indented, with sorted keys.
pub(crate) fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(format!("{:#}", serde_json::json!(value)))
}

pub(crate) fn warn(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}
