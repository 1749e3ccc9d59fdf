//! The JSON Schema that an agent reads for an array or an object: self-contained, and small.

use herald_api::ParamType;
use serde_json::{Map, Value, json};

use super::cut;
use super::node::Node;
use super::schema::{MOST_ALTERNATIVES, Schema, only_allows_null};

/// Each level is two of JSON, and a stored tool must stay within `limits::JSON_DEPTH`.
const DEEPEST: usize = 24;
pub(super) const DEEPEST_VALUE: usize = 6;
const LONGEST_DESCRIPTION: usize = 300;
/// An enum that is larger is left out, rather than crowd out the structure.
const LARGEST_VALUE: usize = 2 << 10;
/// About what `{"type":"object"}` and its punctuation take.
const BYTES_PER_SCHEMA: usize = 40;
#[rustfmt::skip]
const KEPT: [&str; 12] = [
    "enum", "const", "default", "format", "pattern", "minimum", "maximum", "minLength",
    "maxLength", "minItems", "maxItems", "uniqueItems",
];

type Shape = Map<String, Value>;

/// As many levels as fit in about `room` bytes. Below those, objects are free-form.
pub(super) fn of(schema: &Schema, kind: &ParamType, room: usize) -> Shape {
    let to_depth = |depth| Writer { room, ancestors: Vec::new() }.write(schema, depth);
    let shape = to_depth(DEEPEST).or_else(|| (1..DEEPEST).map_while(to_depth).last());
    let mut shape = shape.unwrap_or_default();
    // The parameter itself says these.
    shape.retain(|key, _| !["description", "enum", "const", "default"].contains(&&**key));
    if let Some(Value::Array(alternatives)) = shape.get_mut("anyOf") {
        alternatives.retain(|it| it.get("type").is_none_or(|it| it == kind.as_str()));
        if alternatives.is_empty() {
            shape.remove("anyOf");
        }
    }
    set_kind(&mut shape, kind);
    shape
}

/// Its methods give `None` once the room has run out.
struct Writer<'a> {
    room: usize,
    ancestors: Vec<*const Node<'a>>,
}

impl<'a> Writer<'a> {
    fn write(&mut self, schema: &Schema<'a>, depth: usize) -> Option<Shape> {
        self.spend(BYTES_PER_SCHEMA)?;
        let mut shape = self.keywords(schema)?;
        if let Some(identity) = schema.identity().filter(|it| !self.ancestors.contains(it))
            && let Some(depth) = depth.checked_sub(1)
        {
            self.ancestors.push(identity);
            self.add_properties(&mut shape, schema, depth)?;
            self.add_other_children(&mut shape, schema, depth)?;
            self.ancestors.pop();
        }
        match &schema.kinds()[..] {
            [first, rest @ ..] if rest.iter().all(|it| it == first) => set_kind(&mut shape, first),
            [_, ..] if !shape.contains_key("anyOf") => set_kind(&mut shape, &schema.kind()),
            _ => {}
        }
        Some(shape)
    }

    fn keywords(&mut self, schema: &Schema) -> Option<Shape> {
        let mut shape = Shape::new();
        if let Some(text) = schema.get("description").and_then(Node::as_str) {
            let text = cut(text, LONGEST_DESCRIPTION).trim();
            self.spend("description".len() + text.len())?;
            shape.insert("description".to_owned(), text.into());
        }
        for (key, node) in KEPT.into_iter().filter_map(|key| Some((key, schema.get(key)?))) {
            let mut left = LARGEST_VALUE;
            let value = node.to_value(DEEPEST_VALUE, &mut left).and_then(|it| tidy(key, it));
            self.spend(key.len() + LARGEST_VALUE - left)?;
            shape.extend(value.map(|it| (key.to_owned(), it)));
        }
        Some(shape)
    }

    fn add_properties(
        &mut self,
        shape: &mut Shape,
        schema: &Schema<'a>,
        depth: usize,
    ) -> Option<()> {
        let (mut properties, mut required) = (Shape::new(), Vec::new());
        for property in schema.properties().unwrap_or_default() {
            self.spend(property.name.len() * (1 + usize::from(property.is_required)))?;
            required.extend(property.is_required.then_some(property.name));
            properties
                .insert(property.name.to_owned(), self.write(&property.schema, depth)?.into());
        }
        shape
            .extend((!properties.is_empty()).then(|| ("properties".to_owned(), properties.into())));
        shape.extend((!required.is_empty()).then(|| ("required".to_owned(), required.into())));
        Some(())
    }

    fn add_other_children(
        &mut self,
        shape: &mut Shape,
        schema: &Schema<'a>,
        depth: usize,
    ) -> Option<()> {
        for key in ["items", "additionalProperties"] {
            if let Some(node @ Node::Map(_)) = schema.get(key) {
                shape.insert(key.to_owned(), self.write(&schema.child(node), depth)?.into());
            }
        }
        if (1..=MOST_ALTERNATIVES).contains(&schema.alternatives().len()) {
            let alternatives = schema.alternatives().iter().filter(|it| !only_allows_null(it));
            let shapes = alternatives.map(|it| self.write(&schema.child(it), depth));
            // Not `oneOf`: once simplified, two alternatives may both match.
            shape.insert("anyOf".to_owned(), shapes.collect::<Option<_>>()?);
        }
        Some(())
    }

    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.room.checked_sub(bytes).map(|left| self.room = left)
    }
}

fn set_kind(shape: &mut Shape, kind: &ParamType) {
    shape.insert("type".to_owned(), kind.as_str().into());
    if *kind == ParamType::Array {
        shape.entry("items").or_insert(json!({}));
    }
}

/// A client may refuse every tool over one keyword whose value is of the wrong type.
fn tidy(keyword: &str, mut value: Value) -> Option<Value> {
    let is_sound = match keyword {
        "enum" => value.as_array_mut().is_some_and(|choices| {
            choices.retain(|it| !it.is_null());
            !choices.is_empty()
        }),
        "const" | "default" => !value.is_null(),
        "format" | "pattern" => value.is_string(),
        "minimum" | "maximum" => value.is_number(),
        "uniqueItems" => value.is_boolean(),
        _ => value.is_u64(),
    };
    is_sound.then_some(value)
}
