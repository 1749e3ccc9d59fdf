//! The tools that show a design: to the agent as a picture, and to the person as a test banner.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::designs::{decoded, designed, file, template, template_of};
use crate::support::{Mcp, eventually};
use crate::values::each;

/// The picture of a tool's result, and its description.
#[track_caller]
fn draw(mcp: &mut Mcp, tool: &str, arguments: Value) -> (Vec<u8>, Value) {
    let response = mcp.request("tools/call", json!({"name": tool, "arguments": arguments}));
    let content = &response["result"]["content"];
    assert_eq!(each(content, "mimeType"), [json!("image/png"), Value::Null], "{response}");
    let text = |index: usize, key| content[index][key].as_str().unwrap();
    (BASE64_STANDARD.decode(text(0, "data")).unwrap(), text(1, "text").parse().unwrap())
}

#[test]
fn a_preview_is_returned_described_and_saved() {
    let herald = designed();
    let mut mcp = herald.mcp(&["--preview-dir", "shots"]);
    let arguments = json!({"app": "ci", "name": "run", "appearance": "dark", "scale": "1", "data": {"branch": "main"}});
    let (png, about) = draw(&mut mcp, "render_preview", arguments);
    let facts = ["template", "data", "width", "height", "bytes"].map(|key| &about[key]);
    assert_eq!(
        json!(facts),
        json!(["run", "sample+overrides", 300, decoded(&png).height(), png.len()])
    );
    let path = about["path"].as_str().unwrap();
    assert!(
        path.contains("/shots/preview-ci-run-dark-") && fs::read(path).unwrap() == png,
        "{path}"
    );

    let (_, default) = draw(&mut mcp, "render_preview", json!({"app": "ci", "scale": 1}));
    assert_eq!(default["template"], "builtin.imageLeft");
    let (_, draft) =
        draw(&mut mcp, "render_preview", json!({"template": template("draft"), "scale": 1}));
    assert_eq!(draft["warnings"][0]["cellId"], "r1c0");
    let invalid = json!({"template": template_of("draft", &[json!({"type": "table"})])});
    assert_eq!(mcp.refusal("render_preview", invalid)["errors"][0]["cellId"], "r0c0");
    let (_, designer) =
        draw(&mut mcp, "designer_snapshot", json!({"app": "ci", "width": 600, "height": 400}));
    assert_eq!(json!([designer["width"], designer["height"]]), json!([1200, 800]));
}

#[test]
fn only_the_newest_previews_are_kept_and_no_other_file_is_touched() {
    let mut herald = designed();
    let own = file(&herald, "shots/preview-of-my-own.png", "mine");
    (0..40).for_each(|n| {
        _ = file(&herald, &format!("shots/preview-a-b-light-20200101-000000-{n:04}.png"), "")
    });
    herald.set_env("HERALD_PREVIEW_DIR", "shots");
    let (_, about) = draw(&mut herald.mcp(&[]), "render_preview", json!({"app": "ci", "scale": 1}));
    assert_eq!(fs::read_dir(herald.home().join("shots")).unwrap().count(), 41);
    assert!(fs::exists(own).unwrap() && fs::exists(about["path"].as_str().unwrap()).unwrap());
}

#[test]
fn a_test_banner_has_the_samples_and_always_tries_to_sound() {
    let herald = designed();
    let mut mcp = herald.mcp(&[]);
    assert!(mcp.failure("send_test", json!({"app": "ci"})).contains("no default"));
    assert_eq!(
        mcp.refusal("send_test", json!({"app": "ci", "template": "x"}))["saved"],
        json!(["run"])
    );

    let test = json!({"app": "ci", "template": "run", "data": {"done": null, "branch": "main"}});
    let sent = mcp.call("send_test", test.clone());
    let facts = ["id", "fields", "issuerActions", "leftOutCommandActions"].map(|key| &sent[key]);
    assert_eq!(
        json!(facts),
        json!(["mcp-test-run", ["branch", "logs", "title"], ["rerun", "open-logs"], ["clean"]])
    );
    let shown = || herald.record("mcp-test-run")["notification"].clone();
    assert_eq!(each(&shown()["buttons"], "label"), ["Run again", "Open logs"]);
    assert_eq!(mcp.call("send_test", test)["held"]["sound"], "no-audio");

    mcp.call(
        "send_test",
        json!({"app": "ci", "template": "run", "allowCommandButtons": true, "data": {"title": ""}}),
    );
    assert_eq!(
        json!([shown()["title"], shown()["buttons"][2]["command"]]),
        json!(["Test: run", "make clean"])
    );
}

#[test]
fn code_is_refused_wherever_in_the_call_it_hides() {
    let herald = designed();
    let mut mcp = herald.mcp(&[]);
    let command = json!([{"label": "Go", "command": "true"}]);
    let follow_up = json!({"after": 60, "action": {"shortcut": "Go"}});
    for hidden in [
        json!({"buttons": command}),
        json!({"buttons": command.to_string()}),
        json!({"actions": command}),
        json!({"actions": command.to_string()}),
        json!({"followUp": follow_up}),
        json!({"followUp": follow_up.to_string()}),
        json!({"buttons": [["Go", null, null, null, null, "true", null, null, null, null]]}),
        json!({"buttons": [{"label": "Go", "openApp": {"path": "/bin/true"}}]}),
        json!({"actions": [{"label": "Go", "kind": "openApp", "path": "/bin/true"}]}),
        json!({"actions": [{"label": "Go", "openApp": ["", "/bin/true"]}]}),
    ] {
        let mut direct = hidden.clone();
        (direct["app"], direct["title"]) = ("ci".into(), "Hello".into());
        for (tool, arguments) in [
            ("send_notification", direct),
            (
                "send_notification",
                json!({"app": "ci", "title": "Hello", "fields": hidden.to_string()}),
            ),
            ("send_test", json!({"app": "ci", "template": "run", "data": hidden})),
        ] {
            assert!(
                mcp.failure(tool, arguments).contains("allowCommandButtons"),
                "{tool} {hidden}"
            );
        }
    }
    assert_eq!(herald.get("/v1/history")["items"], json!([]));
}

#[test]
fn a_templates_own_buttons_show_when_the_manifest_offers_none() {
    let herald = designed();
    let mut own = template("run");
    own["buttons"] = json!([{"label": "Docs", "url": "https://example.com/docs"}]);
    herald.put("/v1/templates", own);
    herald.put("/v1/manifest", json!({"app": "ci"}));
    let mut mcp = herald.mcp(&[]);
    let verdict = mcp.call("validate_template", json!({"app": "ci", "name": "run"}));
    assert_eq!(each(&verdict["withSampleData"]["actions"], "id"), ["docs"]);
    mcp.call("send_test", json!({"app": "ci", "template": "run"}));
    eventually("the button", || herald.log().contains("https://example.com/docs").then_some(()));
}
