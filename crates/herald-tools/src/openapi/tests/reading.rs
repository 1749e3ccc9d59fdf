use serde_json::json;

use super::{document, import_bytes, render};

const KILNS: &str = "\
openapi: 3.0
servers:
  - url: https://example.com:{port}/v1
    variables: {port: {default: 8443}}
x-shared: &shared
  in: query
  schema: {type: string, enum: [NO, SE, 01], default: NO}
x-odd: [.inf, 1e999, 99999999999999999999999, !!binary aGk=, !custom x, 2024-01-01]
paths:
  /kilns:
    post:
      description: |
        Fires a kiln.
        Slowly.
      parameters:
        - {<<: *shared, name: country}
        - name: 404
          <<: *shared
          required: yes
      requestBody:
        content:
          application/json:
            schema:
              properties:
                zone: {type: integer}
                200: {type: integer}
                true: {type: integer}
                null: {type: integer}
                \"\\u00e9\": {type: integer}
                on: {type: integer}
      responses: {200: {description: Fired}, 200: {description: Again}}
";

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    import_bytes(bytes.as_ref(), json!({})).unwrap_err().to_string()
}

#[test]
fn yaml_is_read_as_people_write_it() {
    let plan = import_bytes(KILNS.as_bytes(), json!({})).unwrap();
    let arguments = json!({
        "query_404": "01", "on": 6, "body": 5, "null": 4, "true": 3, "body_200": 2, "zone": 1,
    });
    let request = render(&plan.drafts[0], arguments);
    assert_eq!(request.url, "https://example.com:8443/v1/kilns?country=NO&404=01");
    assert_eq!(request.body.unwrap(), r#"{"zone":1,"200":2,"true":3,"null":4,"é":5,"on":6}"#);
    assert!(plan.drafts[0].definition.params[1].required);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let json = format!("{:#}", document(json!({"paths": {"/a": {"get": {}}}})));
    for clean in [KILNS, &json] {
        let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let [clean, saved] = [clean, &saved].map(|it| import_bytes(it.as_bytes(), json!({})));
        assert_eq!(saved.unwrap(), clean.unwrap());
    }
}

#[test]
fn a_refusal_names_the_cause_and_quotes_nothing() {
    let utf16: Vec<_> = "hunter2".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, cause) in [
        (&utf16[..], "UTF-16"),
        (b"\xffhunter2", "not UTF-8"),
        (b"", "no openapi field"),
        (b"hunter2", "no openapi field"),
        (b"openapi: hunter2", "other than 3.x"),
        (b"{\"swagger\": \"2.0\", \"hunter2\": 1}", "Swagger 2.0"),
        (b"{\"hunter2\": [", "not valid JSON: EOF while parsing a list at line 1"),
        (b"a: 1\nhunter2: b: c", "nor valid YAML (line 2"),
        (b"a: *hunter2", "alias without an anchor"),
        (b"a: 1\n---\nhunter2: 2", "more than one"),
    ] {
        let refusal = refusal(bytes);
        assert!(refusal.contains(cause) && !refusal.contains("hunter2"), "{refusal}");
    }
}

#[test]
fn nesting_is_bounded() {
    assert!(refusal("{\"a\":".repeat(100_000)).contains("recursion limit"));
    assert!(refusal("- ".repeat(100_000)).contains("nests too deeply"));
    assert!(refusal("[".repeat(100_000)).contains("line 1"));
    assert!(
        refusal(format!("a: {}{{}}{}", "{<<: ".repeat(200), "}".repeat(200)))
            .contains("too deeply")
    );
    let deeper = |level| format!("a{level}: &a{level} [[[[*a{}]]]]\n", level - 1);
    let aliased = "a0: &a0 x\n".to_owned() + &(1..100).map(deeper).collect::<String>();
    assert!(refusal(aliased).contains("nests too deeply"));
}

#[test]
fn aliases_are_bounded() {
    let wider =
        |level| format!("a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(9));
    let nested = "a0: &a0 x\n".to_owned() + &(1..20).map(wider).collect::<String>();
    let long = format!("a: &a \"\\n{}\"\nb: [{}]", "x".repeat(100_000), "*a,".repeat(100_000));
    for bomb in [nested, long] {
        assert!(refusal(bomb).contains("aliases are expanded"));
    }
}
