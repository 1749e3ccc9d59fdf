use herald_api::{CallOutcome, RenderedRequest, ToolDefinition};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{Recipe, Values, json_literal};
use crate::secrets::Secrets;
use crate::{Refusal, definition, params};

const KEY: &str = "k/e:y \"1\"";

/// A POST that takes `id` (required) and a few optional arguments, with one secret, `key`.
fn admitted(changes: Value) -> Result<(ToolDefinition, Recipe), String> {
    let mut tool = json!({
        "description": "Does a thing.", "method": "POST", "url": "https://example.com/",
        "params": [
            {"name": "id", "type": "string", "required": true},
            {"name": "text", "type": "string"},
            {"name": "n", "type": "integer"},
            {"name": "on", "type": "boolean"},
            {"name": "list", "type": "array"},
            {"name": "size", "type": "number", "enum": ["1", 2.5]},
        ],
    });
    tool.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let mut tool = serde_json::from_value(tool).unwrap();
    let recipe = definition::admit(&mut tool, &["key"]).map_err(|error| error.message)?;
    Ok((tool, recipe))
}

fn render(changes: Value, mut arguments: Value) -> Result<RenderedRequest, Refusal> {
    let (tool, recipe) = admitted(changes).unwrap();
    arguments.as_object_mut().unwrap().entry("id").or_insert("7".into());
    let arguments = params::check(&tool.params, arguments.as_object().unwrap())?;
    let secrets = Secrets::from_iter([("key".to_owned(), KEY.to_owned())]);
    recipe.render(Values { arguments: &arguments, secrets: Some(&secrets) })
}

fn body(template: &str, arguments: Value) -> String {
    render(json!({"body": template}), arguments).unwrap().body.unwrap()
}

#[test]
fn json_keeps_its_order_and_gives_each_value_its_type() {
    let template = "\u{feff}{\r\n \"z\": {{n}}, \"a\": \"{{ n }}\", \"in\": \"<{{list}}>\",\r\n \
                    \"k\": {{key}}, \"b\": {{id|base64}}, \"x\": [1.50, {}, [], {{on}}]}";
    assert_eq!(
        body(template, json!({"n": "3", "list": ["a"], "on": "TRUE"})),
        r#"{"z":3,"a":"3","in":"<[\"a\"]>","k":"k/e:y \"1\"","b":"Nw==","x":[1.50,{},[],true]}"#
    );
}

#[test]
fn what_is_absent_is_dropped_if_whole_and_else_empty() {
    let template = r#"{"a":{{n}},"b":"{{text}}","c":"-{{text}}","d":[{{n}},1,"{{n}}"]}"#;
    assert_eq!(body(template, json!({"n": null})), r#"{"c":"-","d":[1]}"#);
    let tool = json!({
        "url": "https://example.com/?a={{n}}&b=-{{n}}&c", "body": "{{list}}",
        "headers": [{"name": "A", "value": "{{n}}"}, {"name": "B", "value": "-{{n}}"}],
    });
    assert_eq!(
        json!(render(tool, json!({})).unwrap()),
        json!({
            "method": "POST", "url": "https://example.com/?b=-&c",
            "headers": [{"name": "B", "value": "-"}],
        })
    );
}

#[test]
fn other_braces_are_text() {
    let template = r#"["{{{id}}}","{{ }}","{{1a}}","{{id|hex}}","{{id}","\\{{id}}"]"#;
    assert_eq!(body(template, json!({})), r#"["{7}","{{ }}","{{1a}}","{{id|hex}}","{{id}","\\7"]"#);
    for text in ["{{key}}", "{{{key}}}", "{{{{key}}}}"] {
        assert_eq!(body(&json_literal(text), json!({})).parse::<Value>().unwrap(), text);
    }
}

#[test]
fn a_url_and_a_form_are_escaped_and_repeat_a_list() {
    let tool = json!({
        "url": "https://example.com/{{id}}/{{key}}?k={{key}}&l={{list}}#top",
        "bodyType": "form", "body": "l={{list}}&\nnote=a é {{text}}\n",
    });
    let request = render(tool, json!({"id": "a/b?", "list": ["x y", 2], "text": "&="})).unwrap();
    assert_eq!(
        request.url,
        "https://example.com/a%2Fb%3F/k/e:y%20%221%22?k=k%2Fe%3Ay%20%221%22&l=x%20y&l=2"
    );
    assert_eq!(request.body.unwrap(), "l=x%20y&l=2&note=a%20%C3%A9%20%26%3D");
    assert_eq!(request.headers[0].value, "application/x-www-form-urlencoded");
}

#[test]
fn templates_that_would_let_an_argument_steer_are_refused() {
    let header = |name, value| json!({"headers": [{"name": name, "value": value}]});
    let url = |url| json!({"url": url});
    let body = |body: &str| json!({"body": body});
    for (changes, reason) in [
        (url("https://{{id}}.example.com/"), "cannot choose the scheme, host or port"),
        (url("https://example.com{{id}}"), "cannot choose"),
        (url("https://example.com:{{id}}/"), "cannot choose"),
        (url("https://{{id}}@example.com/"), "cannot choose"),
        (url("{{key}}{{id}}"), "cannot choose"),
        (url("https://example.com/{{text}}"), "needs a value in every call"),
        (url("https://example.com/?{{id}}=1"), "cannot stand in a name"),
        (url("https://example.com/#{{id}}"), "cannot stand in the fragment"),
        (url("https://example.com/{{nope}}"), "{{nope}} is not declared"),
        (header("{{id}}", "x"), "cannot stand in a name"),
        (header("hOsT", "x"), "Herald sets hOsT itself"),
        (header("A", "x\r\nB: y"), "one line"),
        (body(r#"{"{{id}}":1}"#), "cannot stand in a key"),
        (body("{ {{id}}:1}"), "cannot stand in a key"),
        (body("[1{{n}}]"), "not valid JSON"),
        (body(r#""\{{id}}""#), "not valid JSON"),
        (body("{\n\"a\": {{id}},\n}"), "line 3 column 1"),
        (body(&("[".repeat(9999) + &"]".repeat(9999))), "at most 64 levels"),
        (json!({"method": "GET", "body": "{}"}), "a GET has none"),
    ] {
        let refusal = admitted(changes).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn arguments_that_do_not_fit_are_named() {
    let tool = json!({
        "url": "https://example.com/{{id}}", "headers": [{"name": "A", "value": "{{text}}"}],
        "bodyType": "text", "body": "{{list}}".repeat(8000),
    });
    for (arguments, reason) in [
        (json!({"key": "x"}), "unknown argument 'key'"),
        (json!({"id": null}), "missing required argument 'id'"),
        (json!({"id": 7}), "'id' must be a string"),
        (json!({"n": 1.5}), "'n' must be an integer"),
        (json!({"size": 2}), "'size' must be one of [1,2.5]"),
        (json!({"id": ""}), "cannot be empty"),
        (json!({"id": ".."}), "cannot be empty"),
        (json!({"id": "../admin"}), "cannot be empty"),
        (json!({"id": "x".repeat(9000)}), "the URL would be over"),
        (json!({"text": "a\r\nB: b"}), "'text' goes in a header"),
        (json!({"text": "x".repeat(300_000)}), "the arguments are over"),
        (json!({"list": ["x".repeat(200_000)]}), "the body would be over"),
    ] {
        let refusal = render(tool.clone(), arguments).unwrap_err();
        assert_eq!(refusal.outcome, CallOutcome::InvalidArguments);
        assert!(refusal.reason.contains(reason), "{}", refusal.reason);
    }
    assert!(render(tool, json!({"size": 1.0})).is_ok());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..Default::default() })]

    #[test]
    fn any_argument_arrives_as_itself(text in r#"(\{\{key\}\}|[\\"&=#?/@%\r\n\x00]|\PC){1,20}"#) {
        let tool = json!({
            "url": "https://example.com/x{{id}}x?q={{id}}", "body": r#"[{{id}},"<{{id}}>"]"#,
        });
        let request = render(tool, json!({"id": text})).unwrap();
        let url = url::Url::parse(&request.url).unwrap();
        prop_assert_eq!(url.host_str(), Some("example.com"));
        prop_assert_eq!(url.path_segments().unwrap().count(), 1);
        prop_assert_eq!(url.query_pairs().collect::<Vec<_>>(), [("q".into(), (&text).into())]);
        let body: Value = request.body.unwrap().parse().unwrap();
        prop_assert_eq!(body, json!([text, format!("<{text}>")]));
    }

    #[test]
    fn any_body_that_is_admitted_renders_as_json(
        template in r#"(\{\{n\}\}|\{\{id\}\}|[\[\]{}",:\\ 1é]|"a"|null){1,8}"#,
    ) {
        if admitted(json!({"body": template})).is_ok()
            && let Some(body) = render(json!({"body": template}), json!({})).unwrap().body
        {
            prop_assert!(body.parse::<Value>().is_ok(), "{}", body);
        }
    }
}
