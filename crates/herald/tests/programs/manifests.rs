//! Saving, reading and deleting manifests.

use std::fs;

use serde_json::json;

use crate::designs::{RIVE, designed, file, manifest, png, template, upload};
use crate::support::{Herald, eventually};
use crate::values::each;

#[test]
fn a_manifest_is_completed_and_survives_a_crash() {
    let mut herald = Herald::started();
    let mut written = manifest();
    written["fields"][2] = json!({"key": "tags", "type": "list", "sample": ["a", 2, null, true]});
    herald.put("/v1/manifest", written);
    herald.put("/v1/manifest", json!({"app": "bare", "unknown": 1}));
    herald.kill();
    herald.start();

    let stored = herald.get("/v1/manifest?app=ci");
    assert_eq!(each(&stored["actions"], "id"), ["rerun", "open-logs", "clean"]);
    assert_eq!(each(&stored["actions"], "kind"), ["callback", "url", "command"]);
    assert_eq!(each(&stored["fields"], "type"), ["text", "number", "list"]);
    assert_eq!(stored["fields"][2]["sample"], json!(["a", "2", "true"]));
    let bare = json!({"app": "bare", "appName": "bare", "version": 1, "fields": [], "actions": [], "assets": []});
    assert_eq!(herald.get("/v1/manifests"), json!({"items": [bare, stored]}));
    assert_eq!(herald.get("/v1/apps/settings?app=ci")["apps"][0]["appName"], "Builds");
}

#[test]
fn every_problem_is_listed_by_its_path_and_nothing_is_saved() {
    let herald = designed();
    let before = herald.get("/v1/manifest?app=ci");
    let refused = herald.api().put("/v1/manifest", json!({
        "app": "ci",
        "version": 0,
        "appName": 7,
        "fields": [{"key": "a b"}, {"key": "k", "type": "colour"}, {"key": "k", "sample": {}}, 4],
        "actions": [
            {"label": "Go", "kind": "shortcut"},
            {"label": "go!", "kind": "snooze"},
            {"script": "../x.sh", "style": "loud"},
        ],
        "assets": [{"id": "a"}],
        "followUp": {"after": 1, "actionRef": "nothing"},
    }));
    let (status, message) = refused.refusal();
    let problems: Vec<_> =
        message.strip_prefix("invalid manifest: ").unwrap().split("; ").collect();
    for start in [
        "version must be",
        "appName must be a string",
        "fields[0].key 'a b' must be letters, digits,",
        "fields[1].type must be one of",
        "fields[2].key 'k' is declared twice",
        "fields[2].sample must be",
        "fields[3] must be an object",
        "actions[0].shortcut: a shortcut action needs 'shortcut':",
        "actions[1].id 'go' is declared twice",
        "actions[1].kind:",
        "actions[2].label is required",
        "actions[2].style must be",
        "actions[2].script:",
        "assets[0].type is required",
        "assets[0].path is required",
        "followUp.after:",
        "followUp.actionRef: 'nothing'",
    ] {
        assert!(problems.iter().any(|it| it.starts_with(start)), "{start} in {message}");
    }
    assert_eq!((status, herald.get("/v1/manifest?app=ci")), (400, before));
}

#[test]
fn limits_are_named() {
    let herald = Herald::started();
    let api = herald.api();
    let fields: Vec<_> = (0..201).map(|number| json!({"key": format!("f{number}")})).collect();
    for (manifest, problem) in [
        (json!({}), "app is required"),
        (json!({"app": "a".repeat(129)}), "app is too large (at most 128 bytes)"),
        (json!({"app": "a", "fields": fields}), "fields: too many fields (at most 200)"),
        (
            json!({"app": "a", "fields": [{"key": "k", "sample": "x".repeat(16_385)}]}),
            "fields[0].sample is too large (at most 16384 bytes)",
        ),
    ] {
        let expected = format!("invalid manifest: {problem}");
        assert_eq!(api.put("/v1/manifest", manifest).refusal(), (400, expected.as_str()));
    }
    assert_eq!(api.get("/v1/manifest").refusal(), (400, "app is required"));
    assert_eq!(api.get("/v1/manifest?app=a").refusal(), (404, "no manifest for a"));
}

#[test]
fn slips_are_warned_of_and_a_template_is_no_manifest() {
    let herald = designed();
    let before = herald.get("/v1/manifest?app=ci");
    let refused = herald.api().put("/v1/manifest", template("run"));
    assert_eq!((refused.status, &refused.json["field"]), (400, &json!("grid")));
    assert_eq!(herald.get("/v1/manifest?app=ci"), before);
    assert_eq!(herald.put("/v1/manifest", before), json!({"ok": true}));

    let actions = json!([{"label": "Open", "link": "x"}, {"label": "Logs", "kind": "url"}]);
    let saved = herald.put("/v1/manifest", json!({"app": "ci", "feilds": [], "actions": actions}));
    assert_eq!(
        saved["warnings"],
        json!([
            "actions[0].link: unknown key, which is ignored",
            "actions[1].url: there is no link to open",
            "feilds: unknown key, which is ignored",
        ])
    );
}

#[test]
fn deleting_a_manifest_takes_only_the_copies_that_it_installed() {
    let herald = designed();
    upload(&herald, "mine.riv", RIVE);
    upload(&herald, "gone.riv", RIVE);
    let asset = |id, path: &str| json!({"id": id, "type": "rive", "path": path});
    let source = file(&herald, "art/Spin.RIV", RIVE);
    let assets = [asset("spin", &source), asset("mine", "mine.riv"), asset("gone", "/no/such.riv")];
    herald.put("/v1/manifest", json!({"app": "ci", "assets": assets}));
    let files = || each(&herald.get("/v1/assets?app=ci")["assets"], "file");
    assert_eq!(files(), ["gone.riv", "mine.riv", "spin.riv"]);

    assert_eq!(herald.api().delete("/v1/manifest?app=ci").ok(), json!({"ok": true}));
    assert_eq!(files(), ["gone.riv", "mine.riv"]);
    assert_eq!(fs::read(source).unwrap(), RIVE);
    assert_eq!(each(&herald.get("/v1/templates")["items"], "name"), ["run"]);
    assert_eq!(herald.api().delete("/v1/manifest?app=ci").status, 404);
}

#[test]
fn a_manifests_icon_is_kept_for_as_long_as_it_is_declared() {
    let herald = Herald::started();
    let shelf = herald.support().join("history/images");
    let is_kept = || {
        fs::read_dir(&shelf)
            .unwrap()
            .flatten()
            .any(|it| fs::read(it.path()).is_ok_and(|it| it == png()))
    };
    herald.put("/v1/manifest", json!({"app": "ci", "icon": file(&herald, "icon.png", png())}));
    herald.post("/v1/register", json!({"app": "ci", "appName": "Builds"}));
    assert!(is_kept());
    herald.put("/v1/manifest", json!({"app": "ci"}));
    eventually("the icon to go", || (!is_kept()).then_some(()));
}
