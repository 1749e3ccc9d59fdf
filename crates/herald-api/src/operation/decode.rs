//! From HTTP to a request that has been admitted, or an error that names the field at fault.

use std::collections::BTreeMap;
use std::fmt::Display;

use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Method, Operation};
use crate::{Error, ErrorCode, limits};

pub fn request<O: Operation>(path: &str, query: &str, body: &[u8]) -> Result<O, Error> {
    let request: O = if O::SPEC.method.has_body() || O::MAY_HAVE_BODY && !body.is_empty() {
        let mut members = if O::KEEPS_NULLS { object_with_nulls(body) } else { object(body) }?;
        members
            .extend(O::SPEC.fields_in(path).map(|(name, it)| (name.into(), unescape(it).into())));
        from_value(Value::Object(members), "")?
    } else {
        from_target(path, query)?
    };
    request.admit()
}

/// Parses a JSON object, without its null members. No text at all is the empty object.
pub fn object(json: &[u8]) -> Result<Map<String, Value>, Error> {
    let mut object = object_with_nulls(json)?;
    object.retain(|_, value| !value.is_null());
    Ok(object)
}

pub fn object_with_nulls(json: &[u8]) -> Result<Map<String, Value>, Error> {
    let invalid = |hint: String| Error::new(ErrorCode::InvalidJson, "invalid JSON").with_hint(hint);
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    if json.trim_ascii().is_empty() {
        return Ok(Map::new());
    }
    match serde_json::from_slice(json) {
        Ok(value) if nests_deeper(&value, limits::JSON_DEPTH) => {
            Err(invalid(format!("Nest at most {} levels deep.", limits::JSON_DEPTH)))
        }
        Ok(Value::Object(object)) => Ok(object),
        Ok(_) => Err(invalid("Send one JSON object.".to_owned())),
        Err(error) => Err(invalid(format!("Send one JSON object in UTF-8: {error}."))),
    }
}

pub fn nests_deeper(value: &Value, depth: usize) -> bool {
    match value {
        Value::Array(items) => depth == 0 || items.iter().any(|it| nests_deeper(it, depth - 1)),
        Value::Object(members) => {
            depth == 0 || members.values().any(|it| nests_deeper(it, depth - 1))
        }
        _ => false,
    }
}

/// How a value fails to fit its type, with the path of the field at fault.
pub enum Misfit {
    Missing(String),
    Mistyped { field: String, expected: String },
    Invalid { field: String, reason: String },
}

impl From<Misfit> for Error {
    fn from(misfit: Misfit) -> Self {
        match misfit {
            Misfit::Missing(field) => Self::missing(&field),
            Misfit::Mistyped { field, expected } => {
                Self::invalid(&field, format!("expected {expected}"))
            }
            Misfit::Invalid { field, reason } => Self::invalid(&field, reason),
        }
    }
}

/// Reads `value`, which stands at the path `within` of its request.
pub fn from_value<T: DeserializeOwned>(value: Value, within: &str) -> Result<T, Misfit> {
    serde_path_to_error::deserialize(value).map_err(|error| misfit(&error, within))
}

fn unescape(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn from_target<O: Operation>(path: &str, query: &str) -> Result<O, Error> {
    let mut fields = BTreeMap::new();
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        match pair.split_once('=').unwrap_or((pair, "")) {
            // An empty filter that read as none at all would widen what is deleted.
            (_, "") if O::SPEC.method != Method::Delete => {}
            ("q", words) => _ = fields.insert("q".to_owned(), unescape(&words.replace('+', " "))),
            (name, value) => _ = fields.insert(unescape(name), unescape(value)),
        }
    }
    fields.extend(O::SPEC.fields_in(path).map(|(name, value)| (name.into(), unescape(value))));
    // Written out again as a form, in which a `+` is escaped and so stays a `+`.
    let form = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
    let form = serde_urlencoded::Deserializer::new(url::form_urlencoded::parse(form.as_bytes()));
    serde_path_to_error::deserialize(form).map_err(|error| match misfit(&error, "") {
        Misfit::Missing(field) => Error::required(&field),
        // Clients match on these very words.
        Misfit::Invalid { field, .. } if field == "limit" && O::SPEC.method == Method::Get => {
            Error::worded(&field, "invalid limit").with_hint("Give a whole number, 0 or more.")
        }
        other => other.into(),
    })
}

/// Serde says what is wrong only in words, and in Rust's terms rather than JSON's.
fn misfit(error: &serde_path_to_error::Error<impl Display>, within: &str) -> Misfit {
    let (path, reason) = (error.path().to_string(), error.inner().to_string());
    if let Some(name) = reason.strip_prefix("missing field `").and_then(|it| it.strip_suffix('`')) {
        return Misfit::Missing(dotted(&[within, &path, name]));
    }
    if let Some((name, _)) =
        reason.strip_prefix("unknown field `").and_then(|it| it.split_once('`'))
    {
        let field = limits::excerpt(name).to_owned();
        return Misfit::Invalid { field, reason: "this call takes no such key".to_owned() };
    }
    let field = dotted(&[within, &path]);
    let expected = match reason.rsplit_once("expected ").map(|(_, expected)| expected) {
        Some("f64") => "a number",
        Some("i64" | "u64" | "u32" | "u16" | "usize") => "a whole number",
        Some("a boolean") => "true or false",
        Some("a sequence") => "a list",
        Some(object) if object == "a map" || object.starts_with("struct ") => "an object",
        Some(other) => other,
        None if reason == "invalid float literal" => "a number",
        // The reason quotes the offending value, which may be a megabyte long.
        None => return Misfit::Invalid { field, reason: limits::excerpt(&reason).to_owned() },
    };
    Misfit::Mistyped { field, expected: expected.to_owned() }
}

fn dotted(parts: &[&str]) -> String {
    parts.iter().filter(|part| !matches!(**part, "" | ".")).copied().collect::<Vec<_>>().join(".")
}
