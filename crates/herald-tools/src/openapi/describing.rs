//! What an agent is told of each parameter. What is too large or does not fit is left out.

use herald_api::{HttpMethod, ParamType, ToolDefinition, ToolParam, limits};
use serde_json::Value;

use super::cut;
use super::field::{Field, Location};
use super::node::Node;
use super::shape::{self, DEEPEST_VALUE};
use crate::{json, params};

const LONGEST_DESCRIPTION: usize = 1024;
/// Enough for every time zone.
const LARGEST_ENUM: usize = 16 << 10;
const LARGEST_DEFAULT: usize = 2 << 10;
const LARGEST_SHAPE: usize = 16 << 10;
/// Shared by all of a tool's arrays and objects.
const ROOM_FOR_SHAPES: usize = 32 << 10;

/// `fields` are in the order of the tool's parameters.
pub(super) fn describe(tool: &mut ToolDefinition, fields: &[Field]) {
    let shapes = fields.iter().filter(|it| has_shape(it)).count();
    let room_for_shape = (ROOM_FOR_SHAPES / shapes.max(1)).min(LARGEST_SHAPE);
    let mut room = limits::TOOL_SCHEMA.saturating_sub(json::size(&tool.params));
    for (param, field) in tool.params.iter_mut().zip(fields) {
        let mut described = param.clone();
        described.description = description(field);
        described.schema =
            has_shape(field).then(|| shape::of(&field.schema, &field.kind, room_for_shape));
        if field.notation.is_none() {
            described = if_admitted(described, |it| it.choices = choices(field));
            // A default is sent, and in a PATCH it would overwrite what the agent left alone.
            if tool.method != HttpMethod::Patch || field.location != Location::Body {
                described = if_admitted(described, |it| it.default = default(field));
            }
        }
        if let Some(left) = (room + json::size(param)).checked_sub(json::size(&described)) {
            (*param, room) = (described, left);
        }
    }
}

fn has_shape(field: &Field) -> bool {
    matches!(field.kind, ParamType::Array | ParamType::Object)
}

fn description(field: &Field) -> String {
    let of_alternative = || field.schema.alternatives().iter().find_map(|it| it.get("description"));
    let of_schema = || field.schema.get("description").or_else(of_alternative)?.as_str();
    let text = cut(field.description.or_else(of_schema).unwrap_or_default(), LONGEST_DESCRIPTION);
    format!("{} {}", text.trim(), field.notation.unwrap_or_default()).trim().to_owned()
}

fn choices(field: &Field) -> Option<Vec<Value>> {
    let only = field.schema.get("const").map(std::slice::from_ref);
    let choices = field.schema.get("enum").map(Node::items).or(only)?;
    let mut room = LARGEST_ENUM;
    let choices = choices.iter().map(|it| it.to_value(DEEPEST_VALUE, &mut room));
    choices.filter(|it| *it != Some(Value::Null)).collect()
}

fn default(field: &Field) -> Option<Value> {
    let value = field.schema.get("default")?.to_value(DEEPEST_VALUE, &mut { LARGEST_DEFAULT });
    value.filter(|it| !it.is_null())
}

fn if_admitted(param: ToolParam, change: impl FnOnce(&mut ToolParam)) -> ToolParam {
    let mut changed = param.clone();
    change(&mut changed);
    params::admit(vec![changed]).ok().and_then(|mut it| it.pop()).unwrap_or(param)
}
