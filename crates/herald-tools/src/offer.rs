//! A tool as an agent sees it over MCP: no address, no header and no secret's name.

use herald_api::{HttpMethod, OfferedTools, ToolDefinition, ToolParam};
use serde_json::{Map, Value, json};

use crate::{Tool, Workspace, digest};

/// What every client accepts as it is.
const PLAIN_KEYWORDS: [&str; 11] = [
    "description",
    "enum",
    "default",
    "minimum",
    "maximum",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "pattern",
    "uniqueItems",
];
const TYPES: [&str; 6] = ["string", "number", "integer", "boolean", "array", "object"];

impl Workspace {
    pub fn offer(&self) -> OfferedTools {
        let tools: Vec<_> = self.enabled_tools().map(|tool| tool.describe()).collect();
        OfferedTools::new(&digest::sha256(json!(tools).to_string())[..16], tools)
    }
}

impl Tool {
    /// As `tools/list` gives it.
    pub fn describe(&self) -> Value {
        let ToolDefinition { label, description, method, params, .. } = self.definition();
        let properties: Map<_, _> = params.iter().map(|it| (it.name.clone(), schema(it))).collect();
        let required = params.iter().filter(|it| it.required && it.default.is_none());
        let is_among = |methods: &[HttpMethod]| methods.contains(method);
        use HttpMethod::{Delete, Get, Patch, Put};
        json!({
            "name": self.name,
            "title": label,
            "description": description,
            "inputSchema": {
                "type": "object",
                "properties": properties,
                "required": required.map(|it| it.name.as_str()).collect::<Value>(),
                "additionalProperties": false,
            },
            "annotations": {
                "readOnlyHint": is_among(&[Get]),
                "destructiveHint": is_among(&[Put, Patch, Delete]),
                "idempotentHint": is_among(&[Get, Put, Delete]),
                "openWorldHint": true,
            },
        })
    }
}

fn schema(param: &ToolParam) -> Value {
    let mut schema = Value::from(param.schema.clone().unwrap_or_default());
    schema["type"] = param.kind.as_str().into();
    let description = Some(&param.description).filter(|it| !it.is_empty());
    for (keyword, value) in [
        ("description", json!(description)),
        ("enum", json!(param.choices)),
        ("default", json!(param.default)),
    ] {
        if !value.is_null() {
            schema[keyword] = value;
        }
    }
    plain(&schema)
}

/// One client's refusal of one schema can fail its whole session, so each is cut down to one `type`,
/// `items` on every array, and keys of a few safe characters. The arguments are not held to it.
fn plain(schema: &Value) -> Value {
    let first_of = |keyword| schema[keyword].as_array()?.iter().find(|it| it["type"] != "null");
    let alternative = ["allOf", "oneOf", "anyOf"].into_iter().find_map(first_of);
    let is_shaped = ["type", "properties", "items"].iter().any(|it| schema.get(it).is_some());
    if let Some(alternative) = alternative.filter(|_| !is_shaped) {
        return plain(alternative);
    }
    let kind = type_of(schema);
    let kept = PLAIN_KEYWORDS.iter().filter(|it| !schema[it].is_null());
    let mut plain: Value = kept.map(|&it| (it, schema[it].clone())).collect();
    plain["type"] = kind.into();
    if let Some(Value::Array(choices)) = plain.get_mut("enum") {
        choices.retain(|choice| !choice.is_null());
    }
    match (kind, schema["properties"].as_object()) {
        ("array", _) => plain["items"] = self::plain(&schema["items"]),
        ("object", Some(properties)) => list_properties(properties, schema, &mut plain),
        _ => {}
    }
    plain
}

fn type_of(schema: &Value) -> &'static str {
    let stated = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), |it| it);
    let stated = stated.iter().find_map(|name| TYPES.into_iter().find(|known| name == known));
    stated.unwrap_or(match (schema.get("properties"), schema.get("items")) {
        (Some(_), _) => "object",
        (_, Some(_)) => "array",
        _ => "string",
    })
}

/// A key that a client would refuse is named in the description instead.
fn list_properties(properties: &Map<String, Value>, schema: &Value, into: &mut Value) {
    let is_safe = |key: &str| {
        (1..=64).contains(&key.len())
            && key.chars().all(|it| it.is_ascii_alphanumeric() || "_.-".contains(it))
    };
    let (safe, odd): (Vec<_>, Vec<_>) = properties.iter().partition(|(key, _)| is_safe(key));
    into["properties"] = safe.into_iter().map(|(key, it)| (key.clone(), plain(it))).collect();
    let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let required: Vec<_> = required.filter(|it| into["properties"].get(it).is_some()).collect();
    if !required.is_empty() {
        into["required"] = required.into();
    }
    if !odd.is_empty() {
        let keys: Value = odd.into_iter().map(|(key, it)| (key.clone(), type_of(it))).collect();
        let own = schema["description"].as_str().unwrap_or_default();
        into["description"] = format!("{own} It also takes these keys: {keys}").trim().into();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_schema_is_cut_down_to_what_every_client_accepts() {
        let given = json!({
            "type": ["null", "object"], "required": ["a", "@b", "gone"], "$defs": {},
            "properties": {
                "a": {"type": "array", "nullable": true},
                "@b": {"type": "integer"},
                "c": {"anyOf": [{"type": "null"}, {"items": {"enum": ["x", null]}}]},
                "d": true,
            },
        });
        assert_eq!(
            plain(&given),
            json!({
                "type": "object", "required": ["a"],
                "description": r#"It also takes these keys: {"@b":"integer"}"#,
                "properties": {
                    "a": {"type": "array", "items": {"type": "string"}},
                    "c": {"type": "array", "items": {"type": "string", "enum": ["x"]}},
                    "d": {"type": "string"},
                },
            })
        );
    }
}
