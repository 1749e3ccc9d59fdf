//! The values that a template's `{tokens}` stand for.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

/// Token values by name. A blank value is never present.
pub type Fields = BTreeMap<String, FieldValue>;

/// One token's value. `Display` gives the text that a template shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum FieldValue {
    Text(String),
    Number(Number),
    Bool(bool),
    List(Vec<String>),
}

impl FieldValue {
    /// `None` for blank text, null, a list or an object.
    #[doc(hidden)]
    pub fn of_scalar(value: &Value) -> Option<Self> {
        match value {
            Value::String(text) if !text.trim().is_empty() => Some(text.as_str().into()),
            Value::Number(number) => Some(Self::Number(number.clone())),
            Value::Bool(value) => Some(Self::Bool(*value)),
            _ => None,
        }
    }
}

impl From<&str> for FieldValue {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl fmt::Display for FieldValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => formatter.write_str(text),
            Self::Number(number) => match number.as_f64() {
                Some(whole) if whole.fract() == 0.0 && whole.abs() < 1e15 => {
                    write!(formatter, "{}", whole as i64)
                }
                _ => write!(formatter, "{number}"),
            },
            Self::Bool(value) => write!(formatter, "{value}"),
            Self::List(items) => formatter.write_str(&items.join(", ")),
        }
    }
}

/// Whether someone is blocked until the person attends to a notification. Every question says so,
/// as does the status of a session that waits.
pub fn awaits_the_person(fields: &Fields) -> bool {
    let is = |name, value: FieldValue| fields.get(name) == Some(&value);
    is("status", "question".into())
        || is("status", "waiting".into()) && is("needsInput", FieldValue::Bool(true))
}
