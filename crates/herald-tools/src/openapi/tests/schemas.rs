use serde_json::{Map, Value, json};

use super::{import, only_draft, taking, tool_names};

fn to(name: impl std::fmt::Display) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

/// What an agent is told of a property that refers to the schema `0`.
fn shape(schemas: Value) -> Value {
    let operation = taking(json!({"properties": {"it": to(0)}}));
    let parts = json!({"paths": {"/a": {"post": operation}}, "components": {"schemas": schemas}});
    json!(only_draft(parts).unwrap().definition.params[0].schema)
}

fn numbered(count: usize, schema: impl Fn(usize) -> Value) -> Value {
    (0..count).map(|index| (index.to_string(), schema(index))).collect::<Map<_, _>>().into()
}

#[test]
fn references_are_resolved_and_a_cycle_becomes_a_free_form_object() {
    let schemas = json!({
        "0": {"required": ["name"], "properties": {
            "name": to("name"), "alias": to("name"), "children": {"items": to(0)},
        }},
        "name": {"type": "string", "enum": ["a", null], "minLength": "one", "example": "a"},
    });
    let name = json!({"type": "string", "enum": ["a"]});
    assert_eq!(
        shape(schemas),
        json!({"type": "object", "required": ["name"], "properties": {
            "name": name, "alias": name, "children": {"type": "array", "items": {"type": "object"}},
        }})
    );
    for circular in [to(0), json!({"allOf": [to(0), to(0)]})] {
        assert_eq!(shape(json!({"0": circular})), json!({"type": "object"}));
    }
}

#[test]
fn dense_and_deep_schemas_stay_small() {
    let ten = |index: usize| (1..=10).map(|step| to((index + step) % 200)).collect::<Value>();
    for schemas in [
        numbered(30, |_| json!({"properties": numbered(30, to)})),
        numbered(200, |index| json!({"oneOf": ten(index)})),
        numbered(200, |index| json!({"allOf": ten(index)})),
        numbered(20_000, |index| json!({"properties": {"next": to((index + 1) % 20_000)}})),
        numbered(20_000, |index| to((index + 1) % 20_000)),
    ] {
        let shape = shape(schemas);
        assert_eq!(shape["type"], "object");
        let text = shape.to_string();
        assert!(text.len() < 16 << 10 && !text.contains("$ref"), "{text}");
    }
}

#[test]
fn a_broken_reference_skips_every_operation_that_leads_to_it() {
    let paths = json!({
        "/a": {"post": taking(to("a"))},
        "/b": {"post": taking(to("b"))},
        "/c": {"post": taking(to("missing"))},
        "/d": {"post": {"responses": {"200": {"$ref": "other.yaml"}}}},
    });
    let schemas = json!({
        "a": {"properties": {"far": {"items": {"$ref": "other.yaml#/x"}}, "next": to("b")}},
        "b": {"properties": {"back": to("a")}},
    });
    let plan = import(json!({"paths": paths, "components": {"schemas": schemas}}), json!({}));
    let plan = plan.unwrap();
    assert_eq!(tool_names(&plan), ["post_d"]);
    let external = "the $ref 'other.yaml#/x' is external, and Herald fetches nothing";
    let missing = "the $ref '#/components/schemas/missing' leads nowhere";
    let reasons: Vec<_> = plan.report.skipped.iter().map(|it| &it.reason).collect();
    assert_eq!(reasons, [external, external, missing]);
}

#[test]
fn work_that_references_multiply_is_bounded() {
    let parts = json!({
        "paths": numbered(3000, |_| json!({"$ref": "#/x-item"})),
        "x-item": {"get": {"tags": vec![""; 3000]}},
    });
    assert!(import(parts, json!({})).unwrap_err().message.contains("references are followed"));
}
