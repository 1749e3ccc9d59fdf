//! From a request to its HTTP form.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value};

use super::{Operation, field_in};

pub struct Encoded {
    /// The path and query.
    pub target: String,
    pub body: Vec<u8>,
}

pub fn encode<O: Operation>(request: &O) -> serde_json::Result<Encoded> {
    let spec = O::SPEC;
    if spec.method.has_body() && spec.path_fields().next().is_none() {
        return Ok(Encoded { target: spec.path.to_owned(), body: serde_json::to_vec(request)? });
    }
    let mut fields: Map<String, Value> = serde_json::from_value(serde_json::to_value(request)?)?;
    let segment = |own: &str| match field_in(own) {
        Some(field) => escape(&fields.remove(field).unwrap_or_default()),
        None => own.to_owned(),
    };
    let mut target = spec.path.split('/').map(segment).collect::<Vec<_>>().join("/");
    if spec.method.has_body() {
        return Ok(Encoded { target, body: serde_json::to_vec(&fields)? });
    }
    for (index, (name, value)) in fields.iter().enumerate() {
        let separator = if index == 0 { '?' } else { '&' };
        target.push_str(&format!("{separator}{name}={}", escape(value)));
    }
    Ok(Encoded { target, body: Vec::new() })
}

/// Never writes a space as `+`, which the daemon reads literally.
fn escape(value: &Value) -> String {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    utf8_percent_encode(&text, NON_ALPHANUMERIC).to_string()
}
