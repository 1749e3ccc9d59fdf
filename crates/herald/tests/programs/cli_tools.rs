//! `herald tool`.

use std::fs;

use serde_json::json;

use crate::cli_management::{on_terminal, run};
use crate::outcome::Outcome;
use crate::support::Herald;
use crate::support::mock::{JSON, Mock, respond};
use crate::support::workspace::{WORKSPACE, definition};
use crate::values::each;

const HELD: &str = "held for approval. Approve it on the banner, or with 'herald open tools'.";

#[test]
fn a_file_as_windows_saves_it_becomes_a_tool_that_the_person_enables() {
    let (herald, mock) = (Herald::started(), Mock::answering(json!({"id": 7})));
    let tool = json!({
        "description": "Notes a firing.", "method": "POST", "url": mock.origin,
        "body": r#"{"note":"{{note}}","cone":{{cone}},"glazes":{{glazes}}}"#,
        "params": [
            {"name": "note", "type": "string"},
            {"name": "cone", "type": "integer"},
            {"name": "glazes", "type": "array"},
        ],
    });
    let file = format!("\u{feff}{tool:#}\n").replace('\n', "\r\n");
    fs::write(herald.home().join("kiln.json"), file).unwrap();
    let put = Outcome::of(&herald, "tool put kiln kiln.json --allow-private");
    assert_eq!(put.expect(0, "Run 'herald tool enable kiln'.")["tool"]["state"], "draft");
    let refusal = Outcome::of(&herald, "tool call kiln").expect(1, "");
    assert!(refusal["hint"].as_str().unwrap().contains("'herald tool enable kiln'"), "{refusal}");

    let asked = Outcome::of(&herald, "tool enable kiln").expect(0, HELD);
    assert_eq!([&asked["approval"], &asked["tool"]["state"]], ["pending", "draft"]);
    let prompt = herald.allow_tool("kiln").to_string();
    assert!(prompt.contains("herald CLI"), "{prompt}");

    let call = r#"tool call kiln --args {"cone":1,"glazes":["ash"]} --arg note=007 --arg cone=6"#;
    assert_eq!(run(&herald, call)["body"], json!({"id": 7}));
    assert_eq!(mock.requests()[0].body, r#"{"note":"007","cone":6,"glazes":["ash"]}"#);
    let audit = herald.get(&format!("{WORKSPACE}/audit"));
    assert_eq!(audit["items"][0]["actor"], json!({"kind": "api", "name": "herald CLI"}));

    assert_eq!(run(&herald, "tool disable kiln")["tool"]["state"], "disabled");
    run(&herald, "tool delete kiln");
    assert_eq!(run(&herald, "tool list")["tools"], json!([]));
}

#[test]
fn a_change_to_an_enabled_tool_is_said_to_be_held() {
    let (herald, mock) = (Herald::started(), Mock::answering(json!({})));
    herald.add_tool("kiln", definition(&mock.origin, json!({})));
    let changed = definition(&format!("{}/new", mock.origin), json!({})).to_string();
    let put = Outcome::with_input(&herald, "tool put kiln -", &changed);
    assert_eq!(put.expect(0, &format!("the change to kiln is {HELD}"))["approval"], "pending");
    assert!(on_terminal(&herald, "tool list").contains("enabled, change held  POST"));

    let put = Outcome::of(&herald, "tool put kiln --confirm").expect(0, "an earlier change");
    assert_eq!(json!([put["approval"], put["tool"]["confirm"]]), json!(["none", true]));
}

#[test]
fn a_test_sends_nothing_until_it_is_told_to_and_the_person_allows_it() {
    let (herald, mock) = (Herald::started(), Mock::answering(json!({})));
    let tool = definition(&mock.origin, json!({})).to_string();
    Outcome::with_input(&herald, "tool put kiln -", &tool).expect(0, "");
    assert_eq!(run(&herald, "tool test kiln")["request"]["method"], "POST");
    assert_eq!(Outcome::of(&herald, "tool test kiln --arg cone=6").expect(1, "")["field"], "--arg");

    for (allow, status, outcome, sent) in [(false, 1, "denied", 0), (true, 0, "ok", 1)] {
        let testing = herald.spawn(&["tool", "test", "kiln", "--send"]);
        herald.person().rule(allow);
        let tested = Outcome::from(testing.finish()).expect(status, "only if you allow it");
        assert_eq!(tested["result"]["outcome"], outcome);
        assert_eq!(mock.requests().len(), sent);
    }
}

#[test]
fn a_call_that_is_not_ok_exits_1_with_its_result() {
    let herald = Herald::started();
    let mock = Mock::new(|_, stream| respond(stream, "503 Unavailable", JSON, b"{}"));
    herald.add_tool("down", definition(&mock.origin, json!({})));
    let result = Outcome::of(&herald, "tool call down").expect(1, "the call failed (http_error)");
    assert_eq!(result["status"], 503);
    Outcome::of(&herald, "tool call down --arg colour=red").expect(1, "unknown argument 'colour'");
}

#[test]
fn a_servers_answer_cannot_steer_the_terminal() {
    let text = "\u{1b}[2J \u{9b}2J \u{7f} \u{202e}";
    let (herald, mock) = (Herald::started(), Mock::answering(json!(text)));
    herald.add_tool("echo", definition(&mock.origin, json!({})));
    let shown = on_terminal(&herald, "tool call echo");
    assert!(shown.contains(r"\u001b[2J \u009b2J \u007f \u202e"), "{shown}");
    assert_eq!(run(&herald, "tool call echo")["body"], text);
}

#[test]
fn commands_and_their_advice_keep_to_the_workspace() {
    let (herald, mock) = (Herald::started(), Mock::answering(json!({})));
    herald.post("/v1/workspaces", json!({"id": "shop"}));
    let tool = definition(&mock.origin, json!({})).to_string();
    Outcome::with_input(&herald, "tool put kiln - --workspace shop", &tool)
        .expect(0, "'herald tool enable kiln --workspace shop'");
    assert_eq!(each(&run(&herald, "tool --workspace shop list")["tools"], "name"), ["kiln"]);
    assert_eq!(on_terminal(&herald, "tool list"), "No tools yet.\n");
    let refusal = Outcome::of(&herald, "tool put kiln --workspace shpo").expect(1, "");
    assert_eq!(refusal["field"], "--workspace");
}

#[test]
fn mistakes_name_the_flag() {
    let herald = Herald::started();
    for (words, complaint) in [
        ("tool put kiln", "needs a FILE (- for standard input) or --template"),
        ("tool put kiln absent.json", "absent.json: No such file"),
        ("tool put kiln a.json --template slack", "cannot be used with '--template <ID>'"),
        ("tool call kiln --arg note", "'--arg <KEY=VALUE>': expected KEY=VALUE"),
        ("tool call kiln --args [1]", "'--args <JSON>': invalid JSON"),
    ] {
        Outcome::of(&herald, words).expect(1, complaint);
    }
    let refusal = Outcome::of(&herald, "tool put kiln --template slak").expect(1, "");
    assert_eq!(refusal["field"], "--template");
    let refusal = Outcome::of(&herald, "tool put kiln --template telegram").expect(1, "");
    assert_eq!(refusal["error"], "--config chat_id is required");
    assert!(on_terminal(&herald, "tool templates").contains("topic, token (optional)"));
}
