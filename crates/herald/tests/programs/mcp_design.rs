//! The tools and resources for manifests and templates.

use serde_json::{Value, json};

use crate::designs::{designed, file, manifest, template};
use crate::support::Herald;
use crate::values::each;

#[test]
fn a_manifest_goes_out_abbreviated_and_comes_back_whole() {
    let herald = Herald::started();
    let mut mcp = herald.mcp(&[]);
    let mut written = manifest();
    written["fields"][0]["sample"] = "é".repeat(1500).into();
    mcp.call("put_manifest", json!({"manifest": written.to_string()}));
    let mut read = mcp.call("get_manifest", json!({"app": "ci"}));
    assert_eq!(
        read["fields"][0]["sample"],
        format!("<{}... 1460 characters omitted>", "é".repeat(40))
    );

    read["fields"].as_array_mut().unwrap().reverse();
    let saved = mcp.call("put_manifest", json!({"manifest": read}));
    assert_eq!(
        saved,
        json!({"saved": true, "app": "ci", "fields": 3, "actions": 3, "assets": 0, "restoredAbbreviatedValues": 1})
    );
    let whole = mcp.call("get_manifest", json!({"app": "ci", "full": true}));
    assert_eq!(whole["fields"][2]["sample"], written["fields"][0]["sample"]);
    let listed = mcp.call("list_manifests", json!({}));
    assert_eq!(listed["manifests"][0]["fields"], json!(["logs:url", "done:number", "title:text!"]));

    read["app"] = "other".into();
    assert!(mcp.failure("put_manifest", json!({"manifest": read})).contains("omission marker"));
    assert_eq!(mcp.refusal("get_manifest", json!({"app": "other"}))["apps"], json!(["ci"]));
}

#[test]
fn a_template_is_saved_only_once_it_is_valid() {
    let herald = designed();
    let mut mcp = herald.mcp(&[]);
    let mut draft = template("new");
    draft["grid"]["width"] = 9.into();
    let refused = mcp.refusal("put_template", json!({"template": draft}));
    assert_eq!(refused["error"], "Template not saved: 1 error(s). Fix them and call again.");
    assert_eq!(
        json!([refused["saved"], refused["errors"][0]["path"]]),
        json!([false, "grid.width"])
    );
    assert!(
        mcp.failure("put_template", json!({"template": template("new"), "app": "cd"}))
            .contains("another app")
    );
    assert_eq!(
        mcp.refusal("get_template", json!({"app": "ci", "name": "new"}))["saved"],
        json!(["run"])
    );

    (draft["grid"]["width"], draft["app"]) = (300.into(), Value::Null);
    let saved =
        mcp.call("put_template", json!({"template": draft, "app": "ci", "setAsDefault": "true"}));
    assert_eq!(
        json!([saved["isDefault"], saved["cells"], saved["warnings"][0]["cellId"]]),
        json!([true, 3, "r1c0"])
    );
    assert_eq!(
        mcp.call("list_templates", json!({}))["templates"][0],
        json!({"app": "ci", "name": "new", "layoutVersion": 2, "cells": 3, "tokens": ["branch", "title"],
               "actionRules": 0, "collapseEmpty": true, "isDefault": true})
    );
    let elsewhere =
        mcp.call("put_template", json!({"template": draft, "app": "cd", "setAsDefault": true}));
    assert!(elsewhere["isDefault"] == false && elsewhere["notes"][0].is_string());
    assert!(
        mcp.call("delete_template", json!({"app": "ci", "name": "new"}))["notes"][0].is_string()
    );
    assert!(
        mcp.failure("delete_template", json!({"app": "ci", "name": "builtin.hero"}))
            .contains("built in")
    );
}

#[test]
fn a_rule_is_appended_or_replaces_the_add_with_its_id() {
    let herald = designed();
    let mut mcp = herald.mcp(&[]);
    let on_run = |rule| json!({"app": "ci", "template": "run", "rule": rule});
    let mut add = |rule| mcp.call("add_action_rule", on_run(rule));
    let first = add(json!({"add": {"label": "Page", "script": "page.sh"}}));
    assert!(each(&first["warnings"], "path").contains(&json!("actionRules[0].add.script")));
    let missed = add(json!({"match": "deploy", "hide": true}));
    assert!(each(&missed["warnings"], "path").contains(&json!("actionRules[1].match")));
    let replaced = add(
        json!({"add": {"id": "page", "label": "Docs", "url": "https://example.com"}, "position": 0}),
    );
    assert_eq!(
        json!([replaced["ruleIndex"], replaced["replacedExistingRule"], replaced["actionRules"]]),
        json!([0, true, 2])
    );
    assert_eq!(each(&replaced["resultingActions"], "id"), ["page", "rerun", "open-logs", "clean"]);
    assert_eq!(
        mcp.refusal("add_action_rule", on_run(json!({})))["errors"][0]["path"],
        "actionRules[2]"
    );

    for after in [json!(90), json!("90s")] {
        let set = mcp.call(
            "set_follow_up",
            json!({"app": "ci", "template": "run", "after": after, "command": "true"}),
        );
        assert_eq!(set["followUp"]["after"], 90.0);
    }
    assert_eq!(each(&mcp.call("list_approvals", json!({}))["followUps"], "template"), ["run"]);
}

#[test]
fn the_schema_and_validation_need_no_daemon() {
    let mut herald = Herald::started();
    let mut mcp = herald.mcp(&[]);
    assert_eq!(mcp.call("component_schema", json!({"section": "workflow"}))["source"], "herald");
    let whole = herald.get("/v1/components");
    herald.stop();

    assert_eq!(mcp.call("component_schema", json!({})), whole);
    let button = mcp.call("component_schema", json!({"component": "iconButton"}));
    assert!(button["source"].as_str().unwrap().starts_with("herald-mcp (built in;"));
    assert!(button["definitions"]["symbol"].is_object() && button["definitions"]["grid"].is_null());
    assert!(mcp.failure("component_schema", json!({"component": "table"})).contains("stackBadge"));
    let verdict = mcp.call(
        "validate_template",
        json!({"template": {"name": "a", "app": "ci", "layoutVersion": 2}}),
    );
    assert_eq!(
        json!([verdict["valid"], verdict["errors"][0]["path"], verdict["manifestChecked"]]),
        json!([false, "grid", false])
    );
    assert!(verdict["note"].as_str().unwrap().contains("manifest was skipped"));
    let listed = mcp.request("resources/list", json!({}));
    assert_eq!(each(&listed["result"]["resources"], "uri"), ["herald://docs/components"]);
}

#[test]
fn every_listed_resource_can_be_read() {
    let herald = designed();
    herald.put("/v1/templates", json!({"app": "a/b", "name": "50% off"}));
    let mut mcp = herald.mcp(&[]);
    let uris = each(&mcp.request("resources/list", json!({}))["result"]["resources"], "uri");
    assert_eq!(
        uris[1..],
        [
            "herald://manifests/ci",
            "herald://templates/a%2Fb/50%25%20off",
            "herald://templates/ci/run"
        ]
    );
    let mut read = |uri: Value| mcp.request("resources/read", json!({"uri": uri}));
    let texts: Vec<_> =
        uris.into_iter().map(|uri| read(uri)["result"]["contents"][0]["text"].clone()).collect();
    let document = |index: usize| texts[index].as_str().unwrap().parse::<Value>().unwrap();
    assert!(texts[0].as_str().unwrap().starts_with('#'));
    assert_eq!(
        (document(1), &document(2)["name"]),
        (herald.get("/v1/manifest?app=ci"), &json!("50% off"))
    );
    assert!(read(json!("herald://templates/ci/builtin.hero"))["result"].is_object());
    for uri in ["herald://manifests/nobody", "herald://templates/ci/", "file:///notes"] {
        assert_eq!(read(json!(uri))["error"]["code"], -32002, "{uri}");
    }
}

#[test]
fn the_status_counts_designs_and_names_scripts() {
    let herald = designed();
    file(&herald, ".local/share/herald/scripts/page.sh", "true");
    let status = herald.mcp(&[]).call("herald_status", json!({}));
    let facts = ["manifests", "templates", "shortcuts", "scripts", "scriptsDirectory"]
        .map(|key| &status[key]);
    assert_eq!(json!(facts), json!([1, 1, 0, ["page.sh"], herald.support().join("scripts")]));
}
