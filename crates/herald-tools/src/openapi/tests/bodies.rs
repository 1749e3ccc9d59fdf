use serde_json::{Map, Value, json};

use super::{headers, only_draft, param_names, post, render, taking};

fn properties(count: usize, schema: Value) -> Value {
    let properties = (0..count).map(|index| (format!("p{index}"), schema.clone()));
    json!({"properties": properties.collect::<Map<_, _>>()})
}

#[test]
fn the_properties_of_a_body_become_typed_parameters() {
    let draft = post(taking(json!({"allOf": [
        {"properties": {"id": {"readOnly": true}, "size": {"type": ["integer", "null"]}}},
        {"required": ["id", "size"], "properties": {
            "on": {"anyOf": [{"type": "boolean"}, {"type": "null"}]},
            "size": {"description": "In litres."},
        }},
    ]})))
    .unwrap();
    assert_eq!(
        json!(draft.definition.params),
        json!([
            {"name": "size", "type": "integer", "description": "In litres.", "required": true},
            {"name": "on", "type": "boolean", "description": "", "required": false},
        ])
    );
    assert_eq!(render(&draft, json!({"size": 3})).body.unwrap(), r#"{"size":3}"#);
}

#[test]
fn any_other_body_is_one_parameter() {
    for (schema, value) in [
        (json!({"type": "array", "items": {"type": "integer"}}), json!([1, 2])),
        (json!({"type": "string"}), json!("text")),
        (json!({}), json!({"a": 1})),
        (json!({"oneOf": [{"type": "string"}, properties(1, json!({}))]}), json!({"p0": "x"})),
        (properties(51, json!({})), json!({"p50": "x"})),
    ] {
        let draft = post(taking(schema)).unwrap();
        assert_eq!(param_names(&draft), ["body"]);
        assert_eq!(render(&draft, json!({"body": value})).body.unwrap(), value.to_string());
    }
}

#[test]
fn json_is_preferred_to_a_form() {
    const FORM: &str = "application/x-www-form-urlencoded";
    let record = json!({"schema": {"properties": {"a b": {}}}});
    for (content, arguments, media_type, body) in [
        (json!({FORM: record}), json!({"a_b": "&"}), FORM, "a%20b=%26"),
        (json!({FORM: {}}), json!({"body": "a=1"}), FORM, "a=1"),
        (json!({FORM: record, "text/x+json": record}), json!({}), "text/x+json", "{}"),
        (json!({"application/*+json": record}), json!({}), "application/json", "{}"),
    ] {
        let draft = post(json!({"requestBody": {"content": content}})).unwrap();
        let request = render(&draft, arguments);
        assert_eq!(headers(&request), [format!("Content-Type: {media_type}")]);
        assert_eq!(request.body.unwrap(), body);
    }
}

#[test]
fn a_get_has_no_body() {
    let mut operation = taking(json!({}));
    let get = |operation: &Value| only_draft(json!({"paths": {"/a": {"get": operation}}}));
    assert_eq!(get(&operation).unwrap().definition.body, None);
    operation["requestBody"]["required"] = true.into();
    assert!(get(&operation).unwrap_err().contains("cannot be sent with a GET"));
}

#[test]
fn a_patch_sends_only_what_it_is_given() {
    let operation = taking(properties(1, json!({"type": "boolean", "default": false})));
    for (method, body) in [("post", r#"{"p0":false}"#), ("patch", "{}")] {
        let draft = only_draft(json!({"paths": {"/a": {method: operation}}})).unwrap();
        assert_eq!(render(&draft, json!({})).body.unwrap(), body);
    }
}

#[test]
fn an_enum_or_default_that_does_not_fit_is_dropped() {
    for (schema, kept) in [
        (json!({"type": "integer", "enum": [1, null], "default": "1"}), json!([[1], 1])),
        (json!({"type": "integer", "enum": [1, "many"], "default": 2}), json!([null, 2])),
        (json!({"enum": ["a"], "default": "b"}), json!([["a"], null])),
        (json!({"type": "array", "default": 3}), json!([null, null])),
    ] {
        let param = &post(taking(properties(1, schema))).unwrap().definition.params[0];
        assert_eq!(json!([param.choices, param.default]), kept);
    }
}

#[test]
fn details_that_outgrow_a_tool_are_dropped() {
    let choices: Vec<_> = (0..1000).map(|it| format!("choice {it}")).collect();
    let draft = post(taking(properties(50, json!({"enum": choices})))).unwrap();
    let params = draft.definition.params;
    assert!(params[0].choices.is_some() && params[49].choices.is_none());
}
