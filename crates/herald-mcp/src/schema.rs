//! Tool schemas in the plain subset of JSON Schema that every client accepts: no references, no
//! unions, one `type` each, and `items` on every array.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value, json};

pub(crate) fn of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let generator = settings.with_transform(RecursiveTransform(simplify)).into_generator();
    let mut root = generator.into_root_schema_for::<T>();
    // The tool has its own title and description.
    root.remove("title");
    root.remove("description");
    root.ensure_object().entry("properties").or_insert_with(|| json!({}));
    root.to_value()
}

/// Null means absent for every argument, so no schema needs to mention it.
fn simplify(schema: &mut Schema) {
    let Some(keywords) = schema.as_object_mut() else { return };
    for keyword in ["type", "enum"] {
        if let Some(Value::Array(options)) = keywords.get_mut(keyword) {
            options.retain(|option| !option.is_null() && option != "null");
        }
    }
    if let Some(only) = keywords.get("type").and_then(|types| types.get(0)).cloned() {
        keywords.insert("type".to_owned(), only);
    }
    if let Some(Value::String(description)) = keywords.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    keywords.retain(|keyword, value| {
        keyword != "default" && (keyword != "format" || value == "date-time")
    });
}

pub(crate) fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flat_map(Map::iter)
}

pub(crate) fn required(schema: &Value) -> impl Iterator<Item = &str> {
    schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

pub(crate) fn give_default(schema: &mut Value, name: &str, default: &str) {
    schema["properties"][name]["description"] = format!("Default: {default}, which is you.").into();
    if let Some(Value::Array(required)) = schema.get_mut("required") {
        required.retain(|required| required != name);
    }
}
