use herald_api::{Error, SkippedOperation};
use serde_json::json;

use super::{import, tool_names};
use crate::openapi::Plan;

fn shop(request: serde_json::Value) -> Result<Plan, Error> {
    let paths = json!({
        "/a": {
            "get": {"operationId": "find", "tags": ["read"], "summary": "Finds\none", "description": "Or none."},
            "head": {},
            "put": {"operationId": "find", "summary": "Puts"},
        },
        "/b": {
            "get": {"operationId": "old", "tags": ["read"], "deprecated": true},
            "post": {"operationId": "upload", "requestBody": {"content": {"image/png": {}}}},
            "put": {"operationId": "taken"},
        },
        "/c": {"$ref": "other.yaml"},
        "x-note": {"get": {}},
    });
    import(json!({"paths": paths}), request)
}

#[test]
fn by_default_all_that_can_be_is_imported_and_the_rest_is_explained() {
    let plan = shop(json!({})).unwrap();
    assert_eq!(tool_names(&plan), ["find", "find_2"]);
    assert_eq!(
        plan.report.skipped,
        [
            ("/c", "the $ref 'other.yaml' is external, and Herald fetches nothing"),
            ("upload", "its body is image/png, and Herald sends JSON or a form"),
            ("taken", "a tool named taken already exists"),
        ]
        .map(|(id, reason)| SkippedOperation::new(id, reason))
    );
    assert_eq!(
        plan.report.warnings,
        [
            "PUT /a: another operation has the id 'find'",
            "operations ignored, as not among GET, POST, PUT, PATCH, DELETE: 1",
            "deprecated operations left out, unless chosen: 1",
        ]
    );
    let [find, put] = [0, 1].map(|index| &plan.drafts[index].definition);
    assert_eq!([&find.label, &find.description], ["Finds one", "Finds\none\n\nOr none."]);
    assert_eq!(put.description, "Calls PUT /a");
}

#[test]
fn a_name_is_the_same_whatever_is_chosen() {
    for (request, names) in [
        (json!({"operations": ["PUT /a"]}), &["find_2"][..]),
        (json!({"operations": ["find", "get /a"]}), &["find"]),
        (json!({"tags": ["read"], "operations": ["PUT /a"]}), &["find", "find_2", "old"]),
    ] {
        let plan = shop(request).unwrap();
        assert_eq!(tool_names(&plan), names);
        assert_eq!(plan.report.operations.len(), names.len());
    }
}

#[test]
fn a_choice_that_cannot_be_met_makes_nothing() {
    for (request, message) in [
        (json!({"operations": ["find", "lose"]}), "no operation is called 'lose'"),
        (json!({"tags": ["write"]}), "no operation has the tag 'write'"),
        (json!({"maxOperations": 2}), "3 operations are chosen, and maxOperations is 2"),
    ] {
        assert_eq!(shop(request).unwrap_err().message, message);
    }
    let listing = shop(json!({"maxOperations": 2, "dryRun": true})).unwrap();
    assert_eq!(listing.report.operations.len(), 5);
}
