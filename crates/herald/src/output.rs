//! Printing, which never panics.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use herald_api::template::reorders_text;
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
    print_escaped(&format!("{:#}", serde_json::json!(value)))
}

/// On one line, as a status bar reads it.
pub(crate) fn print_json_line(value: &serde_json::Value) -> Result<(), Failure> {
    print_escaped(&value.to_string())
}

fn print_escaped(text: &str) -> Result<(), Failure> {
    let mut json = String::new();
    for character in text.chars() {
        // JSON itself escapes only the first 32 of these.
        if character != '\n' && steers_terminal(character) {
            json += &format!("\\u{:04x}", u32::from(character));
        } else {
            json.push(character);
        }
    }
    print(json)
}

/// Other people's text must not steer the terminal, or turn the rest of its line around.
pub(crate) fn harmless(text: &str) -> String {
    text.replace(steers_terminal, " ")
}

fn steers_terminal(character: char) -> bool {
    character.is_control() || reorders_text(character)
}

pub(crate) fn warn(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}
