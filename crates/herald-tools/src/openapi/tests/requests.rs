use serde_json::{Value, json};

use super::{headers, import, only_draft, param_names, post, render};

fn secured(security: Value) -> Result<crate::openapi::Draft, String> {
    only_draft(json!({
        "paths": {"/a": {"get": {
            "security": security, "parameters": [{"in": "header", "name": "x-key"}],
        }}},
        "security": [{"oauth": []}],
        "components": {"securitySchemes": {
            "api-key": {"type": "apiKey", "in": "header", "name": "X-Key"},
            "api_key": {"type": "apiKey", "in": "query", "name": "the key"},
            "basic": {"type": "http", "scheme": "Basic"},
            "jar": {"type": "apiKey", "in": "cookie", "name": "sid"},
            "oauth": {"type": "oauth2"},
            "tls": {"type": "mutualTLS"},
        }},
    }))
}

#[test]
fn each_scheme_becomes_a_secret_in_its_place() {
    for (security, query, sent) in [
        (json!(null), "", &["Authorization: Bearer OAUTH"][..]),
        (json!([]), "", &[]),
        (json!([{"tls": []}, {"basic": []}]), "", &["Authorization: Basic QkFTSUM="]),
        (json!([{"api-key": [], "jar": []}]), "", &["X-Key: API_KEY", "Cookie: sid=JAR"]),
        (json!([{"api_key": []}]), "?the%20key=API_KEY_2", &[]),
    ] {
        let request = render(&secured(security).unwrap(), json!({}));
        assert_eq!(request.url, format!("https://example.com/a{query}"));
        assert_eq!(headers(&request), sent);
    }
    assert!(secured(json!([{"api-key": []}])).unwrap().definition.params.is_empty());
    assert!(secured(json!([{"tls": []}])).unwrap_err().contains("mutualTLS"));
    assert!(secured(json!([{"nope": []}])).unwrap_err().contains("'nope' is not defined"));
}

#[test]
fn the_nearest_server_is_used_unless_a_base_url_is_given() {
    let parts = json!({"paths": {"/a": {
        "servers": [{"url": "https://path.example.com/"}],
        "get": {},
        "put": {"servers": [{"url": "https://{a}.example.com", "variables": {"a": {"default": "eu"}}}]},
    }}});
    let tools = |request| {
        import(parts.clone(), request).unwrap().drafts.into_iter().map(|it| it.definition)
    };
    let urls: Vec<_> = tools(json!({})).map(|it| it.url).collect();
    assert_eq!(urls, ["https://path.example.com/a", "https://eu.example.com/a"]);
    let local = tools(json!({"baseURL": "http://localhost:1/v2/", "allowPrivate": true}));
    let local: Vec<_> = local.map(|it| (it.url, it.allow_private)).collect();
    assert_eq!(local, vec![("http://localhost:1/v2/a".to_owned(), true); 2]);
}

#[test]
fn a_server_that_is_no_address_needs_a_base_url() {
    for url in [
        "/v1",
        "https://{a}.example.com",
        "https://example.com/{version}",
        "ftp://example.com",
        "https://a:b@example.com",
    ] {
        assert!(post(json!({"servers": [{"url": url}]})).unwrap_err().ends_with("give baseURL"));
        let refusal = import(json!({}), json!({"baseURL": url})).unwrap_err();
        assert_eq!(refusal.field.unwrap(), "baseURL");
    }
}

#[test]
fn a_path_neither_makes_placeholders_nor_changes_the_host() {
    for (path, sent) in [
        ("/{{id}}/{id}/{", "/%7B%7Bid%7D%7D/7/%7B"),
        (".evil.example/{id}.{id}", "/.evil.example/7.7"),
        ("/a b?k={id}#other", "/a%20b?k=7"),
    ] {
        let operation = json!({"servers": [{"url": "https://example.com/{{id}}"}]});
        let draft = only_draft(json!({"paths": {path: {"get": operation}}})).unwrap();
        let url = render(&draft, json!({"id": "7"})).url;
        assert_eq!(url, format!("https://example.com/%7B%7Bid%7D%7D{sent}"));
    }
}

#[test]
fn parameters_are_inherited_and_sent_in_the_default_styles() {
    let draft = only_draft(json!({
        "paths": {"/a": {
            "parameters": [{"$ref": "#/x-a~1b%20c/0"}, {"in": "query", "name": "n", "required": true}],
            "get": {"parameters": [
                {"in": "query", "name": "n", "schema": {"type": "integer", "default": 5}},
                {"in": "query", "name": "paging", "schema": {"properties": {"page": {"type": "integer"}}}},
                {"in": "query", "name": "where", "content": {"application/json": {"schema": {"type": "array"}}}},
                {"in": "header", "name": "Ids", "schema": {"type": "array"}},
                {"in": "header", "name": "Accept", "required": true},
            ]},
        }},
        "x-a/b c": [{"in": "query", "name": "tag", "schema": {"type": "array"}}],
    }))
    .unwrap();
    let request =
        render(&draft, json!({"tag": ["x", "y"], "page": 2, "where": "[1]", "Ids": "1,2"}));
    assert_eq!(request.url, "https://example.com/a?tag=x&tag=y&n=5&page=2&where=%5B1%5D");
    assert_eq!(headers(&request), ["Ids: 1,2"]);
}

#[test]
fn a_parameter_that_cannot_be_sent_is_dropped_unless_it_is_required() {
    for (mut parameter, fault) in [
        (json!({"in": "cookie"}), "is a cookie"),
        (json!({"in": "header"}), "cannot be a header"),
        (json!({"in": "querystring"}), "not in the path, query or headers"),
        (json!({"in": "query", "style": "deepObject"}), "deepObject"),
        (json!({"in": "query", "explode": false, "schema": {"type": "array"}}), "explode"),
        (json!({"in": "query", "schema": {"type": "object"}}), "free-form"),
    ] {
        parameter["name"] = "a b".into();
        let parts = json!({"paths": {"/a": {"get": {"parameters": [&parameter]}}}});
        let plan = import(parts, json!({})).unwrap();
        assert!(param_names(&plan.drafts[0]).is_empty());
        assert!(plan.report.warnings[0].contains(fault), "{:?}", plan.report.warnings);
        parameter["required"] = true.into();
        assert!(post(json!({"parameters": [parameter]})).unwrap_err().contains(fault));
    }
}

#[test]
fn required_parameters_have_first_claim_on_the_room() {
    let sixty = |first_required: usize| {
        let query =
            |it| json!({"in": "query", "name": format!("p{it}"), "required": it >= first_required});
        post(json!({"parameters": (0..60).map(query).collect::<Value>()}))
    };
    assert_eq!(param_names(&sixty(59).unwrap())[48..], ["p48", "p59"]);
    assert_eq!(sixty(0).unwrap_err(), "it requires over 50 parameters");
}
