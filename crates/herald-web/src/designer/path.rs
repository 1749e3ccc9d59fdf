//! Places in a draft, and the changes that a control makes to them.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Keys and indexes. `Display` writes it as an issue does: `cells[3].component.fontSize`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Path(Vec<Value>);

/// A place and its new value. Null removes what is there.
pub(super) type Change = (Path, Value);

impl Path {
    pub(super) fn of(key: &str) -> Self {
        Self::default().key(key)
    }

    pub(super) fn key(&self, key: &str) -> Self {
        self.then(key.into())
    }

    pub(super) fn at(&self, index: usize) -> Self {
        self.then(index.into())
    }

    pub(super) fn set(&self, value: impl Into<Value>) -> Change {
        (self.clone(), value.into())
    }

    pub(super) fn removal(&self) -> Change {
        self.set(Value::Null)
    }

    pub(super) fn find<'a>(&self, root: &'a Value) -> &'a Value {
        self.0.iter().fold(root, |held, step| match step.as_str() {
            // A symbol may be written as its name alone.
            Some("name") if held.is_string() => held,
            Some(key) => &held[key],
            None => &held[step.as_u64().unwrap_or_default() as usize],
        })
    }

    /// Whether an issue's path is this one, or lies within it.
    pub(super) fn holds(&self, other: &str) -> bool {
        let rest = other.strip_prefix(&self.to_string());
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    }

    fn then(&self, step: Value) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, step)| match step.as_str() {
            Some(key) if depth == 0 => formatter.write_str(key),
            Some(key) => write!(formatter, ".{key}"),
            None => write!(formatter, "[{step}]"),
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_path_holds_what_lies_within_it_and_not_what_only_starts_like_it() {
        let path = Path::of("cells").at(1).key("row");
        let issues = ["cells[1].row", "cells[1].row.x", "cells[1].rowSpan", "cells[1]"];
        assert_eq!(issues.map(|issue| path.holds(issue)), [true, true, false, false]);
    }

    #[test]
    fn a_symbol_has_a_name_however_it_is_written() {
        let name = Path::of("symbol").key("name");
        assert_eq!(name.find(&json!({"symbol": "bell"})), "bell");
        assert_eq!(name.find(&json!({"symbol": {"name": "bell"}})), "bell");
    }
}
