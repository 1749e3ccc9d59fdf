//! Checking a template, and looking up what it can be made of.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::{Value, json};

use crate::designs::{RIVE, designed, file, template, template_of, upload};
use crate::support::Herald;
use crate::values::each;

#[test]
fn a_verdict_says_what_the_samples_would_make_of_a_template() {
    let herald = designed();
    let mut draft = template("draft");
    draft["cells"][0]["rowspan"] = 2.into();
    draft["actionRules"] =
        json!([{"match": "clean", "hide": true}, {"match": "rerun", "style": "prominent"}]);
    let verdict = herald.post("/v1/templates/validate", json!({"template": draft}));
    assert_eq!(each(&verdict["warnings"], "path"), ["cells[1].component", "cells[0].rowspan"]);
    assert_eq!(
        json!([verdict["valid"], verdict["manifestChecked"], verdict["tokens"]]),
        json!([true, true, ["branch", "title"]])
    );
    assert_eq!(
        verdict["withSampleData"],
        json!({"emptyCells": ["r1c0"], "collapsedCells": ["r1c0"], "collapsedRows": [1], "collapsedCols": [], "actions": [
            {"id": "rerun", "label": "Run again", "kind": "callback", "style": "prominent", "origin": "issuer"},
            {"id": "open-logs", "label": "Open logs", "kind": "url", "origin": "issuer"},
        ]})
    );
    assert_eq!(each(&herald.get("/v1/templates")["items"], "name"), ["run"]);
    let misnamed = herald.post("/v1/templates/validate", json!({"template": template("a/b")}));
    assert_eq!(each(&misnamed["errors"], "path"), ["name"]);
    assert_eq!(each(&misnamed["warnings"], "path"), ["cells[1].component"]);
}

#[test]
fn what_this_machine_lacks_is_a_warning_until_it_is_there() {
    let herald = Herald::started();
    let mut draft = template_of(
        "draft",
        &[
            json!({"type": "button", "action": {"label": "Page", "script": "page.sh"}}),
            json!({"type": "rive", "asset": "spin"}),
        ],
    );
    draft["actionRules"] = json!([{"add": {"label": "Log", "shortcut": "Log it"}}]);
    draft["onClick"] = "openApp".into();
    let warned = || {
        each(&herald.post("/v1/templates/validate", json!({"template": draft}))["warnings"], "path")
    };
    assert_eq!(
        warned(),
        [
            "actionRules[0].add.shortcut",
            "cells[0].component.action.script",
            "onClick",
            "cells[1].component"
        ]
    );

    file(&herald, ".local/share/herald/scripts/page.sh", "true");
    let shortcut = file(&herald, ".local/share/herald/shortcuts/Log it", "#!/bin/sh\n");
    fs::set_permissions(shortcut, fs::Permissions::from_mode(0o755)).unwrap();
    upload(&herald, "spin.riv", RIVE);
    assert_eq!(warned(), ["onClick"]);
    assert_eq!(herald.get("/v1/shortcuts"), json!({"items": ["Log it"]}));
    assert_eq!(
        herald.get("/v1/scripts"),
        json!({"folder": herald.support().join("scripts"), "items": ["page.sh"]})
    );
}

#[test]
fn a_rive_check_gives_the_reason_that_the_cell_would_show() {
    let herald = Herald::started();
    let check = |mut component: Value, simulate: Value| {
        component["type"] = "rive".into();
        herald.api().post(
            "/v1/rive/check",
            json!({"app": "ci", "component": component, "simulate": simulate}),
        )
    };
    let source = file(&herald, "spin.riv", RIVE);
    let assets = [("spin", "rive"), ("tune", "sound")]
        .map(|(id, kind)| json!({"id": id, "type": kind, "path": source}));
    herald.put("/v1/manifest", json!({"app": "ci", "assets": assets}));
    fs::remove_file(source).unwrap();
    symlink(herald.support().join("token"), herald.home().join("link.riv")).unwrap();
    fs::create_dir(herald.home().join("folder.riv")).unwrap();
    let large = file(&herald, "large.riv", vec![0; 12 << 20]);

    for (component, reason) in [
        (json!({"asset": "spin"}), "the file is in order, but Herald has no Rive runtime"),
        (json!({"asset": "x"}), "asset “x” is not declared by the manifest and is not installed"),
        (json!({"asset": "tune"}), "asset type “sound” is not supported (only rive)"),
        (json!({"path": "/no/such.riv"}), "file not found: /no/such.riv"),
        (json!({"path": "~/link.riv"}), "“link.riv” is not a .riv file"),
        (json!({"path": "~/folder.riv"}), "“folder.riv” is not a regular file"),
        (json!({"path": file(&herald, "empty.riv", "")}), "“empty.riv” is empty"),
        (json!({"path": file(&herald, "text.riv", "hello")}), "the file is not a Rive animation"),
        (json!({"path": large}), "“large.riv” is 12 MB; Rive assets are limited to 10 MB"),
        (json!({"path": "https://rive.invalid/a.riv"}), "remote assets are not supported: https:"),
        (
            json!({"path": "../x/a.riv"}),
            "a relative asset path cannot leave the app's assets folder",
        ),
    ] {
        let checked = check(component, Value::Null).ok();
        assert!(
            checked["loaded"] == false && checked["error"].as_str().unwrap().starts_with(reason),
            "{checked}"
        );
    }
    let steps = json!(["pressDown", "hoverOut", "pressUp", "hoverIn", "pressDown", "pressUp"]);
    let clicked = check(json!({"asset": "spin", "actionRef": "rerun"}), steps).ok();
    assert_eq!(
        json!([clicked["takesClicks"], clicked["clickedActions"]]),
        json!([true, ["rerun"]])
    );
    assert_eq!(check(json!({}), Value::Null).status, 400);
    assert_eq!(check(json!({"asset": "spin"}), json!(["shake"])).status, 400);
}

#[test]
fn symbols_are_found_a_page_at_a_time() {
    let herald = Herald::started();
    let all = herald.get("/v1/symbols?q=cloud+rain&category=weather");
    let second = herald.get("/v1/symbols?q=cloud+rain&category=weather&limit=1&offset=1");
    assert!(each(&all["symbols"], "name").contains(&json!("cloud.rain")));
    assert_eq!(
        json!([second["total"], second["symbols"]]),
        json!([all["total"], [all["symbols"][1]]])
    );
    assert_eq!(herald.get("/v1/symbols?limit=5000")["symbols"].as_array().unwrap().len(), 1000);
    let unknown = herald.api().get("/v1/symbols?category=beasts");
    assert!(unknown.status == 400 && unknown.refusal().1.contains("weather"), "{unknown:?}");
}

#[test]
fn the_examples_of_the_component_schema_can_be_saved() {
    let herald = Herald::started();
    let schema = herald.get("/v1/components");
    let examples = schema["examples"].as_array().unwrap();
    examples.iter().for_each(|example| _ = herald.put("/v1/templates", example.clone()));
    assert_eq!(
        herald.get("/v1/templates")["items"].as_array().unwrap().len(),
        examples.len().max(1)
    );
}
