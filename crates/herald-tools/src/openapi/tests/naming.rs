use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::{document, headers, import, only_draft, param_names, render, taking, tool_names};
use crate::openapi::plan;

fn with_ids(ids: impl IntoIterator<Item = impl Into<Value>>) -> Value {
    let path =
        |(index, id): (usize, Value)| (format!("/{index:05}"), json!({"get": {"operationId": id}}));
    json!({"paths": ids.into_iter().map(Into::into).enumerate().map(path).collect::<Map<_, _>>()})
}

#[test]
fn any_operation_id_gives_a_legal_name_of_its_own() {
    let long = "a".repeat(3000);
    let ids = [
        "repos/getHTTPStatus",
        "listPets",
        "list-pets",
        "sendNotification",
        "heraldStatus",
        "herald",
        "Herald",
        "2fa",
        "列表",
        &long,
        &long,
    ];
    let plan = import(with_ids(ids), json!({})).unwrap();
    assert_eq!(
        tool_names(&plan).join(" "),
        format!(
            "repos_get_http_status list_pets list_pets_2 api_send_notification api_herald_status \
             api_herald api_herald_2 api_2fa get_00008 {} {}_2",
            &long[..50],
            &long[..48]
        )
    );
}

#[test]
fn a_prefix_starts_each_name() {
    let prefixed = |prefix| import(with_ids(["listTools"]), json!({"prefix": prefix}));
    for prefix in ["my_shop_", "My Shop"] {
        assert_eq!(tool_names(&prefixed(prefix).unwrap()), ["my_shop_list_tools"]);
    }
    assert_eq!(prefixed("!").unwrap_err().field.unwrap(), "prefix");
}

#[test]
fn thousands_of_clashes_stay_distinct() {
    let ids = (0..6000).map(|index| format!("{}{:04}", "a".repeat(46), index % 2000));
    let bytes = document(with_ids(ids)).to_string();
    let request = serde_json::from_value(json!({"dryRun": true})).unwrap();
    let all = plan(bytes.as_bytes(), &request, &|_| false).unwrap().report.operations;
    assert_eq!(all.iter().map(|it| &it.name).collect::<HashSet<_>>().len(), 6000);
    assert_eq!(all.iter().map(|it| &it.id).collect::<HashSet<_>>().len(), 6000);
    assert!(all.iter().all(|it| it.name.len() <= 50));
}

#[test]
fn odd_and_clashing_parameters_keep_their_names_on_the_wire() {
    let mut operation = taking(json!({"properties": {"id": {}, "{{key}}\"": {}}}));
    operation["parameters"] = json!([
        {"in": "header", "name": "X-Id"}, {"in": "query", "name": "id"},
        {"in": "query", "name": "a[b]"}, {"in": "query", "name": "a_b"},
        {"in": "query", "name": "key"}, {"in": "query", "name": "1 & {{key}}="},
    ]);
    let draft = only_draft(json!({
        "paths": {"/{id}": {"post": operation}},
        "security": [{"key": []}],
        "components": {"securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
    }))
    .unwrap();
    let names = param_names(&draft);
    assert_eq!(
        names.join(" "),
        "id query_id query_a_b a_b query_key query_1_key X_Id body_id body_key"
    );
    let arguments = names.iter().zip(1..).map(|(name, it)| (*name, it.to_string()));
    let request = render(&draft, arguments.collect());
    assert_eq!(
        request.url,
        "https://example.com/1?id=2&a%5Bb%5D=3&a_b=4&key=5&1%20%26%20%7B%7Bkey%7D%7D%3D=6"
    );
    assert_eq!(headers(&request)[..2], ["X-Id: 7", "Authorization: Bearer KEY"]);
    assert_eq!(request.body.unwrap(), r#"{"id":"8","{\u007bkey}}\"":"9"}"#);
}
