//! Printing. A reader that has gone, as `head` does, is not this program's failure.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

pub(crate) fn print(text: impl Display) {
    _ = writeln!(io::stdout(), "{text}");
}

pub(crate) fn warn(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

/// Indented, with sorted keys.
pub(crate) fn print_json(value: &impl Serialize) {
    print(format!("{:#}", serde_json::json!(value)));
}
