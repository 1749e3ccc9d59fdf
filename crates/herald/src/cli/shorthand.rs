//! The small notations of the command line's values.

use herald_api::operation::decode;
use serde_json::{Map, Value, json};

use crate::failure::Failure;

/// `Label=target`, where the target is a URL or begins `cmd:`, `script:`, `shortcut:` or `cb:`.
pub(super) fn button(text: &str) -> Result<Value, String> {
    let (label, target) =
        text.split_once('=').ok_or("expected LABEL=URL, such as Logs=https://ci.example/981")?;
    let (effect, value) = match target.split_once(':') {
        Some(("cmd", command)) => ("command", json!(command)),
        Some(("script", script)) => ("script", json!(script)),
        Some(("shortcut", shortcut)) => ("shortcut", json!(shortcut)),
        Some(("cb", "")) => ("callback", json!({})),
        Some(("cb", payload)) => {
            let payload: Value =
                payload.parse().map_err(|error| format!("expected JSON after cb: ({error})"))?;
            ("callback", json!({"payload": payload}))
        }
        _ if target.is_empty() => return Ok(json!({"label": label})),
        _ => ("url", json!(target)),
    };
    Ok(json!({"label": label, effect: value}))
}

/// `Title|due`, or a title alone.
pub(super) fn reminder(text: &str) -> Result<Value, String> {
    let (title, due) = text.rsplit_once('|').unwrap_or((text, ""));
    let [title, due] = [title, due].map(|part| Some(part).filter(|part| !part.is_empty()));
    Ok(json!({"title": title, "due": due}))
}

pub(super) fn object(text: &str) -> Result<Value, String> {
    decode::object(text.as_bytes()).map(Value::Object).map_err(|error| error.to_string())
}

pub(super) fn number(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or("expected a number, such as 5 or 0.5")
}

pub(super) fn assignments(words: &[String]) -> Result<Map<String, Value>, Failure> {
    words.iter().map(|word| assignment(word)).collect()
}

/// `KEY=VALUE` whose value stays text, for a daemon that knows which type is wanted.
pub(super) fn text_assignment(word: &str) -> Result<(String, Value), &'static str> {
    let (key, value) = key_and_value(word).ok_or("expected KEY=VALUE")?;
    Ok((key.to_owned(), value.into()))
}

fn key_and_value(word: &str) -> Option<(&str, &str)> {
    word.split_once('=').filter(|(key, _)| !key.is_empty())
}

/// A value that is JSON keeps its type; any other is text.
fn assignment(word: &str) -> Result<(String, Value), Failure> {
    let (key, value) =
        key_and_value(word).ok_or_else(|| Failure::usage(format!("'{word}' is not KEY=VALUE")))?;
    Ok((key.to_owned(), value.parse().unwrap_or_else(|_| value.into())))
}
