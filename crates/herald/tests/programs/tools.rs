//! Custom tools through the API: what they send, and who may change them.

use serde_json::{Value, json};

use crate::support::mock::Mock;
use crate::support::workspace::{WORKSPACE, definition, tool_path};
use crate::support::{Herald, eventually};
use crate::values::each;

fn audit(herald: &Herald, query: &str) -> Value {
    herald.get(&format!("{WORKSPACE}/audit?{query}"))["items"].take()
}

#[test]
fn a_call_sends_exactly_the_expected_bytes_and_is_audited_and_counted() {
    let (herald, mock) = (Herald::started(), Mock::answering(json!({"saved": true})));
    let tool = json!({
        "headers": [{"name": "Authorization", "value": "Bearer {{api_key}}"}],
        "body": r#"{"note": "{{note}}", "count": {{count}}}"#,
        "params": [
            {"name": "note", "type": "string", "required": true},
            {"name": "count", "type": "integer", "default": 1},
        ],
        "secrets": {"api_key": "sk-live-4417"},
    });
    herald.add_tool("note", definition(&format!("{}/notes?q={{{{note}}}}", mock.origin), tool));

    let note = "\"a\"\r\n{{api_key}}";
    let mut result = herald.call_tool("note", json!({"note": note}));
    assert!(result["durationMs"].take().is_u64());
    assert_eq!(
        result,
        json!({
            "ok": true, "outcome": "ok", "status": 200, "contentType": "application/json",
            "body": {"saved": true}, "truncated": false, "durationMs": null, "auditId": 3,
        })
    );
    let [sent] = &mock.requests()[..] else { panic!("not one request") };
    assert_eq!(sent.line, "POST /notes?q=%22a%22%0D%0A%7B%7Bapi_key%7D%7D HTTP/1.1");
    assert_eq!(sent.body, r#"{"note":"\"a\"\r\n{{api_key}}","count":1}"#);
    assert_eq!(sent.header("authorization"), Some("Bearer sk-live-4417"));

    assert_eq!(herald.call_tool("note", json!({}))["error"], "missing required argument 'note'");
    assert_eq!(each(&audit(&herald, ""), "event"), ["call", "call", "enable", "create"]);
    let entry = &audit(&herald, "outcome=ok&tool=note")[0];
    assert_eq!(
        ["id", "actor", "args", "origin", "attempts", "responseBytes"]
            .map(|key| entry[key].clone()),
        [
            json!(3),
            json!({"kind": "api"}),
            json!({"note": note}),
            json!(mock.origin),
            json!(1),
            json!(14)
        ]
    );
    assert_eq!(each(&audit(&herald, "before=3&limit=1"), "id"), [2]);
    let usage = herald.get(&format!("{WORKSPACE}/usage"));
    let day = json!({"day": usage["today"], "tool": "note", "calls": 1, "failures": 0});
    assert_eq!(
        (&usage["days"], &herald.tool("note")["usage"]["calls"]),
        (&json!([day]), &json!(1))
    );
}

#[test]
fn only_the_person_enables_a_tool_and_their_prompt_survives_a_crash() {
    let (mut herald, mock) = (Herald::started(), Mock::answering(json!({})));
    let put = herald.put(&tool_path("t"), definition(&mock.origin, json!({})));
    assert_eq!((&put["tool"]["state"], &put["approval"]), (&json!("draft"), &json!("none")));
    let api = herald.api();
    assert_eq!(api.post(&tool_path("t/call"), json!({})).refusal(), (409, "t is not enabled"));
    let granting = definition(&mock.origin, json!({"state": "enabled"}));
    assert_eq!(api.put(&tool_path("t"), granting).status, 403);
    assert_eq!(api.post("/person/tool/rule", json!({})).status, 403);

    let asked = api.send("POST", &tool_path("t/enable"), &[("Herald-Agent", "Ada's agent")], b"");
    assert_eq!(asked.unwrap().ok()["approval"], "pending");
    herald.pending_questions(1);
    herald.kill();
    herald.start();
    let shown = herald.allow_tool("t");
    assert_eq!(shown["question"], "Let agents use \"t\"?");
    assert_eq!(
        shown["notes"][0],
        "Asked by \"Ada's agent\", with the API token, in the workspace default."
    );
    assert_eq!(herald.call_tool("t", json!({}))["ok"], true);
    assert_eq!(mock.requests().len(), 1);
}

#[test]
fn a_prompts_question_is_printed_once_and_kept_in_history() {
    let (herald, question) = (Herald::started(), "Let agents use \"t\"?");
    herald.put(&tool_path("t"), definition("https://example.com", json!({"enable": true})));
    let prompt = herald.pending_questions(1).remove(0);
    let log = eventually("the prompt", || Some(herald.log()).filter(|it| it.contains("    ? ")));
    let printed = format!("[1] Herald: Approval needed\n    | Herald\n    ? {question}\n");
    assert!(log.contains(&printed), "{log}");
    assert_eq!(log.matches(question).count(), 1, "{log}");
    let record = herald.record(prompt["id"].as_str().unwrap());
    assert_eq!(record["notification"]["subtitle"], question);
}

#[test]
fn a_prompt_goes_with_its_request_and_closing_it_grants_nothing() {
    let herald = Herald::started();
    let (person, tool) =
        (herald.person(), definition("https://example.com", json!({"enable": true})));
    herald.put(&tool_path("t"), tool.clone());
    let first = person.prompts(1).remove(0);
    herald.put(&tool_path("t"), tool);
    let second = eventually("a new prompt", || {
        Some(person.prompts(1).remove(0)).filter(|prompt| prompt["id"] != first["id"])
    });
    herald.api().delete(&format!("/v1/questions/{}", second["id"].as_str().unwrap())).ok();
    person.prompts(0);
    assert_eq!(herald.tool("t")["request"]["enables"], true);

    herald.post(&tool_path("t/enable"), json!({}));
    person.prompts(1);
    herald.api().delete(&tool_path("t")).ok();
    person.prompts(0);
    assert_eq!(each(&audit(&herald, "tool=t"), "event"), ["delete", "create"]);
}

#[test]
fn a_confirmed_call_is_sent_only_if_allowed_and_still_the_same() {
    let (herald, mock) = (Herald::started(), Mock::answering(json!({})));
    let tool =
        json!({"confirm": true, "body": "[{{n}}]", "params": [{"name": "n", "type": "integer"}]});
    herald.add_tool("t", definition(&mock.origin, tool));
    let person = herald.person();
    let begin = |n: u8| {
        let api = herald.api();
        std::thread::spawn(move || api.post(&tool_path("t/call"), json!({"args": {"n": n}})).ok())
    };
    for (n, allow, outcome) in [(1, false, "denied"), (2, true, "ok")] {
        let call = begin(n);
        assert_eq!(person.rule(allow)["subjects"][1]["text"], format!("n: {n}"));
        assert_eq!(call.join().unwrap()["outcome"], outcome);
    }

    let waiting = [3, 4, 5].map(begin);
    let prompts = person.prompts(3);
    assert_eq!(begin(6).join().unwrap()["outcome"], "rate_limited");
    herald.post(&tool_path("t/disable"), json!({}));
    for prompt in prompts {
        let press = json!({"ticket": prompt["ticket"], "press": {"consent": "once"}});
        person.post("/ui/api/person/press", press).ok();
    }
    assert_eq!(waiting.map(|call| call.join().unwrap()["outcome"].take()), ["denied"; 3]);
    assert_eq!(Vec::from_iter(mock.requests().into_iter().map(|it| it.body)), ["[2]"]);
}

#[test]
fn a_test_masks_secrets_and_sends_a_draft_only_with_the_persons_consent() {
    let (herald, mock) = (Herald::started(), Mock::answering(json!({})));
    let url = format!("{}/{{{{key}}}}", mock.origin);
    herald.put(&tool_path("t"), definition(&url, json!({"secrets": {"key": "sk-4417"}})));
    let request =
        json!({"method": "POST", "url": format!("{}/[redacted:key]", mock.origin), "headers": []});
    assert_eq!(herald.post(&tool_path("t/test"), json!({})), json!({"request": request}));

    let mut mcp = herald.mcp(&["--toolsets", "tools"]);
    let abandoned = mcp.begin("test_tool", json!({"name": "t", "send": true}));
    let person = herald.person();
    person.prompts(1);
    mcp.cancel(abandoned);
    person.prompts(0);
    let test = mcp.begin("test_tool", json!({"name": "t", "send": "true"}));
    assert_eq!(person.rule(true)["subjects"][1]["text"], format!("POST {url}"));
    assert_eq!(mcp.result(test)["result"]["status"], 200);
    assert_eq!(each(&audit(&herald, ""), "outcome"), [json!("ok"), json!("denied"), json!(null)]);
    assert_eq!((mock.requests().len(), &herald.tool("t")["state"]), (1, &json!("draft")));
}

#[test]
fn a_bad_definition_is_refused_with_its_field() {
    let herald = Herald::started();
    let param = |name, kind| json!({"name": name, "type": kind});
    let deep = |levels| json!({"name": "a", "type": "array", "default": "[".repeat(levels) + &"]".repeat(levels)});
    for (name, changes, status, field) in [
        ("Bad", json!({}), 400, "name"),
        ("ask_user", json!({}), 409, "name"),
        ("list_tools", json!({}), 409, "name"),
        ("herald_later", json!({}), 409, "name"),
        ("t", json!({"description": "Short"}), 400, "description"),
        ("t", json!({"method": "HEAD"}), 400, "method"),
        ("t", json!({"url": "ftp://example.com"}), 400, "url"),
        ("t", json!({"timeoutSeconds": 121}), 400, "timeoutSeconds"),
        ("t", json!({"timeoutSeconds": -1}), 400, "timeoutSeconds"),
        ("t", json!({"header": []}), 400, "header"),
        ("t", json!({"body": "x".repeat(70_000)}), 413, "body"),
        ("t", json!({"params": [deep(125)]}), 400, "params[0].default"),
        ("t", json!({"params": [deep(64)]}), 400, "params"),
        (
            "t",
            json!({"params": [{"name": "a", "type": "string", "requierd": true}]}),
            400,
            "params[0].requierd",
        ),
        ("t", json!({"params": [param("a", "date")]}), 400, "params[0].type"),
        (
            "t",
            json!({"params": [param("a", "string"), param("a", "string")]}),
            400,
            "params[1].name",
        ),
        ("t", json!({"params": [param("a", "string")], "secrets": {"a": "x"}}), 400, "secrets.a"),
        ("t", json!({"secrets": {"a": 12345}}), 400, "secrets"),
        ("t", json!({"secrets": {"a": "x".repeat(9000)}}), 413, "secrets.a"),
        ("t", json!({"url": "{{a}}", "secrets": {"a": "12345"}}), 400, "secrets.a"),
        ("t", json!({"template": "slack"}), 400, "method"),
        ("t", json!({"template": "pigeon"}), 400, "template"),
    ] {
        let refused =
            herald.api().put(&tool_path(name), definition("https://example.com", changes));
        assert_eq!(
            (refused.status, &refused.json["field"]),
            (status, &json!(field)),
            "{refused:?}"
        );
        assert!(!refused.json.to_string().contains("12345"));
    }
    assert_eq!(herald.get(&format!("{WORKSPACE}/tools")), json!({"tools": []}));
}

#[test]
fn a_workspace_is_apart_from_the_rest_and_takes_all_it_holds_with_it() {
    let mut herald = Herald::started();
    let create =
        |herald: &Herald, id: &str| herald.api().post("/v1/workspaces", json!({"id": id})).status;
    assert_eq!(["lab", "lab", "Lab"].map(|id| create(&herald, id)), [200, 409, 400]);
    herald.put("/v1/workspaces/lab/tools/t", definition("https://example.com", json!({})));
    assert_eq!(
        herald.api().get(&tool_path("t")).refusal(),
        (404, "no tool 't' in the workspace default")
    );
    let deletions = ["lab", "lab?confirm=false", "default?confirm=true", "lab?confirm=true"];
    let statuses = deletions.map(|it| herald.api().delete(&format!("/v1/workspaces/{it}")).status);
    assert_eq!(statuses, [400, 400, 409, 200]);

    assert_eq!(create(&herald, "lab"), 200);
    herald.kill();
    herald.start();
    assert_eq!(herald.get("/v1/workspaces/lab/tools")["tools"], json!([]));
    assert_eq!(herald.get("/v1/workspaces/lab/audit")["count"], 0);
    let statuses: Vec<_> = (0..19).map(|number| create(&herald, &format!("w{number}"))).collect();
    assert_eq!(statuses[17..], [200, 429]);
}

#[test]
fn an_imported_tool_sends_the_documents_own_names() {
    let (herald, mock) = (Herald::started(), Mock::answering(json!({})));
    let document = "\u{feff}openapi: 3.0.0\r\npaths:\r\n  /pets/{pet-id}:\r\n    put:\r\n      \
        operationId: updatePet\r\n      parameters:\r\n      - {name: pet-id, in: path}\r\n      \
        - {name: 'filter[x]', in: query}\r\n      requestBody:\r\n        content:\r\n          \
        application/json: {schema: {type: array}}\r\n";
    std::fs::write(herald.home().join("pets.yaml"), document).unwrap();
    let mut mcp = herald.mcp(&["--toolsets", "tools"]);
    let import = json!({"path": "pets.yaml", "baseURL": mock.origin, "allowPrivate": true});
    assert_eq!(mcp.call("import_openapi", import)["created"], json!(["update_pet"]));
    mcp.call("request_tool_enable", json!({"name": "update_pet", "batch": true}));
    herald.allow_tool("update_pet");

    let names = each(&herald.tool("update_pet")["params"], "name");
    let args: Value =
        names.iter().map(|it| it.as_str().unwrap()).zip(["7", "a b", "[1]"]).collect();
    mcp.call("call_tool", json!({"name": "update_pet", "args": args}));
    let sent = &mock.requests()[0];
    assert_eq!((sent.target(), &*sent.body), ("/pets/7?filter%5Bx%5D=a%20b", "[1]"));

    let large = json!({"openapi": "3.1.0", "paths": {}, "info": {"title": "x".repeat(2 << 20)}});
    assert_eq!(
        mcp.call("import_openapi", json!({"spec": large, "dryRun": true}))["created"],
        json!([])
    );
    let own_key = json!({"path": herald.support().join("token")});
    assert!(mcp.failure("import_openapi", own_key).contains("one of Herald's own files"));
}
