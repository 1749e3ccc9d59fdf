//! The format as a JSON Schema, with what an agent needs besides to write a template.

use serde_json::{Map, Value, json};

use super::document::TEMPLATE;
use super::{ANY_LENGTH, Range, Record, Shape, components, guide};
use crate::action::ActionKind;
use crate::template::{Align, STANDARD_TOKENS};

pub fn schema() -> Value {
    let mut definitions = Definitions::default();
    let component = |record: &Record| {
        let mut schema = definitions.object(record);
        schema["properties"]["type"] = json!({"const": record.name});
        schema["required"].as_array_mut().into_iter().for_each(|it| it.insert(0, "type".into()));
        (record.name.to_owned(), schema)
    };
    let components: Map<_, _> = components::ALL.iter().map(component).collect();
    let properties = definitions.object(&TEMPLATE)["properties"].take();
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Herald banner template, layoutVersion 2",
        "schemaVersion": 2,
        "description": TEMPLATE.about,
        "type": "object",
        "required": ["name", "app", "layoutVersion", "grid", "cells"],
        "properties": properties,
        "definitions": definitions.0,
        "components": components,
        "bindings": {"rules": guide::BINDINGS, "standardTokens": STANDARD_TOKENS},
        "actions": {"rules": guide::ACTIONS, "kinds": ActionKind::WORDS},
        "examples": serde_json::from_str::<Value>(guide::EXAMPLES).unwrap_or_default(),
        "workflow": guide::WORKFLOW,
    })
}

/// The shared types that the schema has referred to so far.
#[derive(Default)]
struct Definitions(Map<String, Value>);

impl Definitions {
    fn object(&mut self, record: &Record) -> Value {
        let mut properties = Map::new();
        for key in record.keys {
            let mut schema = self.of(key.shape);
            schema["description"] = key.about.into();
            if let Some(default) = key.default.and_then(|it| it.parse::<Value>().ok()) {
                schema["default"] = default;
            }
            properties.insert(key.name.to_owned(), schema);
        }
        let required: Vec<_> =
            record.keys.iter().filter(|key| key.is_required).map(|key| key.name).collect();
        json!({"type": "object", "description": record.about, "required": required, "properties": properties})
    }

    fn of(&mut self, shape: Shape) -> Value {
        match shape {
            Shape::Bool => json!({"type": "boolean"}),
            Shape::Text | Shape::Tokens => json!({"type": "string"}),
            Shape::Name | Shape::Binding => json!({"type": "string", "pattern": r"\S"}),
            Shape::Color => self.define(
                "color",
                json!({"type": "string", "pattern": format!("^({HEX}|accent|primary|secondary)$")}),
            ),
            Shape::HexColor => json!({"type": "string", "pattern": format!("^{HEX}$")}),
            Shape::OneOf(words) if words == Align::WORDS => {
                self.define("alignment", json!({"enum": words}))
            }
            Shape::OneOf(words) => json!({"enum": words}),
            Shape::Number(range) => number("number", range),
            Shape::Whole(range) => number("integer", range),
            Shape::TrackSize => self.define(
                "size",
                json!({"anyOf": [
                    {"enum": ["auto", "fill"]},
                    number("number", Range::Between(0.0, 4000.0)),
                    {"type": "string", "pattern": "^[0-9.]+(pt|px)?$"},
                ]}),
            ),
            Shape::Delay | Shape::NumberOrToken => json!({"type": ["number", "string"]}),
            Shape::Anything => json!({}),
            Shape::Object(record) => {
                let schema = self.object(record);
                self.define(record.name, schema)
            }
            Shape::Shorthand(record) => {
                json!({"anyOf": [{"type": "string"}, self.of(Shape::Object(record))]})
            }
            Shape::Component => {
                let refer = |it: &Record| json!({"$ref": format!("#/components/{}", it.name)});
                json!({"oneOf": components::ALL.iter().map(refer).collect::<Vec<_>>()})
            }
            Shape::List(item, ANY_LENGTH) => json!({"type": "array", "items": self.of(*item)}),
            Shape::List(item, most) => {
                json!({"type": "array", "items": self.of(*item), "maxItems": most})
            }
            Shape::Map(value) => json!({"type": "object", "additionalProperties": self.of(*value)}),
        }
    }

    fn define(&mut self, name: &str, schema: Value) -> Value {
        self.0.insert(name.to_owned(), schema);
        json!({"$ref": format!("#/definitions/{name}")})
    }
}

const HEX: &str = "#([0-9A-Fa-f]{3,4}|[0-9A-Fa-f]{6}|[0-9A-Fa-f]{8})";

fn number(kind: &str, range: Range) -> Value {
    match range {
        Range::Any => json!({"type": kind}),
        Range::Between(least, most) | Range::Points(least, most) => {
            json!({"type": kind, "minimum": least, "maximum": most})
        }
        Range::AtLeast(least) => json!({"type": kind, "minimum": least}),
        Range::Positive => json!({"type": kind, "exclusiveMinimum": 0}),
    }
}
