//! Setting a template's follow-up, and reading what would need approval.

use serde_json::{Value, json};

use crate::designs::designed;
use crate::support::{Herald, Response};
use crate::values::each;

fn set(herald: &Herald, mut body: Value) -> Response {
    body["app"] = "ci".into();
    herald.api().put("/v1/templates/follow-up", body)
}

#[test]
fn an_app_with_nothing_gets_a_manifest_and_a_default_template_but_no_approval() {
    let herald = Herald::started();
    let first = set(&herald, json!({"after": "10m", "script": "page.py", "input": "{title}"})).ok();
    let facts =
        ["template", "createdTemplate", "manifestCreated", "origin", "approval", "needsApproval"];
    assert_eq!(
        json!(facts.map(|key| &first[key])),
        json!(["default", true, true, "template", "needs-approval", true])
    );
    let action = json!({"id": "follow-up", "label": "page.py", "kind": "script", "script": "page.py", "input": "{title}"});
    assert_eq!(first["followUp"], json!({"after": 600.0, "action": action}));
    assert_eq!(herald.get("/v1/manifest?app=ci")["defaultTemplate"], "default");

    let approvals = herald.get("/v1/actions/approvals");
    assert_eq!(
        (&approvals["items"], each(&approvals["followUps"], "approval")),
        (&json!([]), vec![json!("needs-approval")])
    );
    let revoked = herald.api().delete("/v1/actions/approvals?app=ci&template=default");
    assert_eq!(revoked.refusal(), (404, "no approval for ci / default"));
    assert_eq!(herald.api().post("/v1/actions/approvals", json!({})).status, 405);

    let off = set(&herald, json!({"enabled": false})).ok();
    assert_eq!(
        json!(facts.map(|key| &off[key])),
        json!(["default", false, null, null, "none", false])
    );
    assert_eq!(off["followUp"], json!({"enabled": false}));
}

#[test]
fn a_reference_is_stored_as_the_id_that_it_names() {
    let herald = designed();
    let by_label =
        set(&herald, json!({"template": "run", "after": 60, "actionRef": "RUN AGAIN"})).ok();
    assert_eq!(
        json!([by_label["followUp"]["actionRef"], by_label["origin"], by_label["approval"]]),
        json!(["rerun", "issuer", "none"])
    );
    let code = set(&herald, json!({"template": "run", "after": 60, "actionRef": "clean"})).ok();
    assert_eq!(
        json!([code["action"]["command"], code["approval"]]),
        json!(["make clean", "app-not-allowed"])
    );
}

#[test]
fn a_breach_saves_nothing() {
    let herald = designed();
    let before = herald.get("/v1/templates");
    for (body, status, field) in [
        (json!({"command": "true"}), 400, "after"),
        (json!({"after": 4, "command": "true"}), 400, "after"),
        (json!({"after": "soon", "command": "true"}), 400, "after"),
        (json!({"after": 60}), 400, "actionRef"),
        (json!({"after": 60, "command": "true", "script": "a.sh"}), 400, "actionRef"),
        (json!({"after": 60, "command": "true", "input": "x"}), 400, "input"),
        (json!({"after": 60, "script": "../a.sh"}), 400, "script"),
        (json!({"after": 60, "shortcut": "--help"}), 400, "shortcut"),
        (json!({"after": 60, "actionRef": "nothing"}), 400, "actionRef"),
        (json!({"after": 60, "actionRef": "open-logs"}), 400, "actionRef"),
        (json!({"after": 60, "enabled": false}), 400, "enabled"),
        (json!({"enabled": false, "template": "builtin.hero"}), 400, "template"),
        (json!({"enabled": false, "template": "nothing"}), 404, "template"),
    ] {
        let refused = set(&herald, body);
        assert_eq!(
            (refused.status, &refused.json["field"]),
            (status, &json!(field)),
            "{refused:?}"
        );
    }
    assert_eq!(herald.get("/v1/templates"), before);
}
