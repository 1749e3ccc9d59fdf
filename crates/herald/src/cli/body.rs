//! Request bodies, put together from a file and from flags.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use herald_api::limits;
use herald_api::operation::decode;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::failure::Failure;

pub(super) fn typed<T: DeserializeOwned>(body: Map<String, Value>) -> Result<T, Failure> {
    Ok(decode::from_value(Value::Object(body), "").map_err(herald_api::Error::from)?)
}

/// What a pair such as `--snooze` and `--no-snooze` says, if either was given.
pub(super) fn switch(on: bool, off: bool) -> Option<bool> {
    (on || off).then_some(on)
}

/// The members of an object that are not null.
pub(super) fn given(object: Value) -> Map<String, Value> {
    let Value::Object(mut members) = object else { return Map::new() };
    members.retain(|_, value| !value.is_null());
    members
}

/// The object that `--json` names, or an empty one.
pub(super) fn read(path: Option<&Path>) -> Result<Map<String, Value>, Failure> {
    path.map_or_else(|| Ok(Map::new()), |path| read_as("--json ", path))
}

/// The object in a file, or on standard input for `-`.
pub(super) fn document(path: &Path) -> Result<Map<String, Value>, Failure> {
    read_as("", path)
}

fn read_as(option: &str, path: &Path) -> Result<Map<String, Value>, Failure> {
    let unusable = |cause: String| Failure::usage(format!("{option}{}: {cause}", path.display()));
    let read = || {
        let source: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(limits::REQUEST_BODY as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = read().map_err(|error: io::Error| unusable(error.to_string()))?;
    if bytes.len() > limits::REQUEST_BODY {
        return Err(unusable(format!("too large (at most {} bytes)", limits::REQUEST_BODY)));
    }
    decode::object(&bytes).map_err(|error| unusable(error.to_string()))
}
