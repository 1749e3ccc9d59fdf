//! Saving, copying, renaming and deleting templates.

use serde_json::{Value, json};

use crate::designs::{designed, template};
use crate::support::Herald;
use crate::values::each;

fn names(herald: &Herald) -> Vec<Value> {
    each(&herald.get("/v1/templates?app=ci")["items"], "name")
}

#[test]
fn templates_survive_a_crash_and_scratch_ones_are_not_listed() {
    let mut herald = designed();
    for name in ["_draft", "Übersicht 2", "old"] {
        herald.put("/v1/templates", template(name));
    }
    herald.put("/v1/templates", json!({"app": "other", "name": "run"}));
    herald.api().delete("/v1/templates?app=ci&name=old").ok();
    herald.kill();
    herald.start();

    assert_eq!(names(&herald), ["run", "Übersicht 2"]);
    assert_eq!(each(&herald.get("/v1/templates")["items"], "app"), ["ci", "ci", "other"]);
    let draft = herald.get("/v1/templates/item?app=ci&name=_draft");
    assert_eq!(each(&draft["cells"], "id"), ["r0c0", "r1c0", "r2c0"]);
    let missing = herald.api().delete("/v1/templates?app=ci&name=old");
    assert_eq!(missing.refusal(), (404, "no template \"old\" for ci"));
    let builtin = herald.api().delete("/v1/templates?app=ci&name=builtin.hero");
    assert_eq!(builtin.refusal(), (404, "builtin.hero is built in, and cannot be deleted"));
}

#[test]
fn a_bad_name_or_an_invalid_template_changes_nothing() {
    let herald = designed();
    let (api, before) = (herald.api(), herald.get("/v1/templates"));
    for name in [" ", "a/b", "a:b", ".hidden", "builtin.hero", &"x".repeat(129)] {
        let refused = api.put("/v1/templates", template(name));
        assert_eq!((refused.status, &refused.json["field"]), (400, &json!("name")), "{name}");
        let verdict = api.post("/v1/templates/validate", json!({"template": template(name)})).ok();
        assert_eq!(each(&verdict["errors"], "path"), ["name"], "{name}");
    }
    let mut broken = template("run");
    (broken["grid"]["gap"], broken["cells"][1]["row"]) = (65.into(), 0.into());
    broken["cells"][1]["id"] = "second".into();
    let expected = "invalid template: grid.gap: gap must be 0 to 64; \
        cell second: cells[1]: cell 'second' overlaps cell 'r0c0' at row 0, col 0";
    assert_eq!(api.put("/v1/templates", broken.clone()).refusal(), (400, expected));
    broken["name"] = "a/b".into();
    let verdict = api.post("/v1/templates/validate", json!({"template": broken})).ok();
    assert_eq!(each(&verdict["errors"], "path"), ["name", "grid.gap", "cells[1]"]);
    assert_eq!(herald.get("/v1/templates"), before);
}

#[test]
fn copies_are_numbered_and_never_overwrite() {
    let herald = designed();
    let copy = |body| herald.api().post("/v1/templates/duplicate", body);
    assert_eq!(
        copy(json!({"app": "ci", "name": "run"})).ok(),
        json!({"ok": true, "app": "ci", "name": "run copy", "copiedFrom": {"app": "ci", "name": "run"}})
    );
    copy(json!({"app": "ci", "name": "run"})).ok();
    copy(json!({"app": "ci", "name": "builtin.hero"})).ok();
    assert_eq!(names(&herald), ["hero copy", "run", "run copy", "run copy 2"]);

    copy(json!({"app": "ci", "name": "run", "toApp": "cd", "newName": "run"})).ok();
    assert_eq!(herald.get("/v1/templates?app=cd")["items"][0]["app"], "cd");
    for (name, new_name, status) in [("run", "run copy", 409), ("run", "_x", 400), ("no", "x", 404)]
    {
        assert_eq!(copy(json!({"app": "ci", "name": name, "newName": new_name})).status, status);
    }
}

#[test]
fn the_default_follows_a_rename_and_outlives_a_deletion() {
    let herald = designed();
    let choose = |app, name: Value| {
        herald.api().put("/v1/templates/default", json!({"app": app, "name": name}))
    };
    let rename = |name, new_name| {
        herald
            .api()
            .post("/v1/templates/rename", json!({"app": "ci", "name": name, "newName": new_name}))
    };
    let default = || herald.get("/v1/manifest?app=ci")["defaultTemplate"].clone();
    assert_eq!(choose("ci", json!("nothing")).status, 404);
    assert_eq!(choose("stranger", json!("builtin.hero")).status, 400);
    choose("ci", json!("run")).ok();

    let renamed = rename("run", "result").ok();
    assert_eq!(
        json!([renamed["name"], renamed["renamedFrom"], renamed["isDefault"]]),
        json!(["result", "run", true])
    );
    assert_eq!((default(), names(&herald)), (json!("result"), vec![json!("result")]));
    herald.put("/v1/templates", template("taken"));
    for (name, new_name, status) in
        [("result", "taken", 409), ("builtin.hero", "x", 400), ("run", "x", 404)]
    {
        assert_eq!(rename(name, new_name).status, status);
    }

    herald.api().delete("/v1/templates?app=ci&name=result").ok();
    assert_eq!(default(), "result");
    assert_eq!(
        choose("ci", Value::Null).ok(),
        json!({"ok": true, "app": "ci", "defaultTemplate": null})
    );
    assert_eq!(default(), Value::Null);
}

#[test]
fn an_app_at_its_limit_can_still_replace_a_template() {
    let herald = Herald::started();
    let api = herald.api_kept_alive();
    let put =
        |number: usize| api.put("/v1/templates", json!({"app": "ci", "name": number.to_string()}));
    (0..500).for_each(|number| _ = put(number).ok());
    assert_eq!(put(500).refusal(), (429, "too many templates (at most 500)"));
    put(499).ok();
}
