//! JSON from outside, and text on its way into JSON.

use herald_api::limits::JSON_DEPTH;
use herald_api::operation::decode::nests_deeper;
use serde_json::Value;

/// `None` also for what nests so deep that it could not be read back from a reply or the store.
pub(crate) fn parse(text: &str) -> Option<Value> {
    text.trim_start_matches('\u{feff}').parse().ok().filter(|it| !nests_deeper(it, JSON_DEPTH))
}

/// False if parsing may have rounded a whole number, such as an id, that 64 bits do not hold.
pub(crate) fn is_exact(value: &Value) -> bool {
    match value {
        Value::Number(it) if it.is_f64() => {
            it.as_f64().is_some_and(|it| it.abs() < i64::MAX as f64)
        }
        Value::Array(items) => items.iter().all(is_exact),
        Value::Object(members) => members.values().all(is_exact),
        _ => true,
    }
}

/// In bytes, without spaces.
pub(crate) fn size(value: &impl serde::Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len())
}

/// As it stands between a string's quotes.
pub(crate) fn escaped(text: &str) -> String {
    let quoted = Value::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}
