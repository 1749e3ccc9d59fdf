//! Stacks over HTTP.

use serde_json::json;

use crate::support::Herald;
use crate::values::{each, send};

#[test]
fn stacks_are_listed_opened_and_regrouped() {
    let herald = Herald::started();
    send(&herald, "acme.ci", ["a", "b"]);
    send(&herald, "acme.mail", ["c"]);
    herald.post("/v1/stacks/expand", json!({"app": "acme.ci"}));
    let member = |id| json!({"app": "acme.ci", "id": id, "title": id, "deliveredAt": herald.record(id)["deliveredAt"]});
    assert_eq!(
        herald.get("/v1/stacks")["stacks"],
        json!([{"level": "bySender", "app": "acme.ci", "group": "acme.ci", "count": 2, "expanded": true, "members": [member("b"), member("a")]}])
    );
    assert_eq!(herald.get("/v1/stacks?app=acme.mail")["stacks"], json!([]));
    let lone = herald.api().post("/v1/stacks/expand", json!({"app": "acme.mail"}));
    assert_eq!(
        lone.refusal(),
        (404, "no stack of two or more notifications for that app and group")
    );

    let levels = json!({"level": "byApp", "levels": ["byApp", "byIssuer", "bySender", "never"]});
    assert_eq!(herald.put("/v1/settings/stacking", json!({"level": "byApp"})), levels);
    let unknown = herald.api().put("/v1/settings/stacking", json!({"level": "byColour"}));
    assert_eq!(unknown.refusal(), (400, "level must be one of byApp, byIssuer, bySender, never"));
    assert_eq!(herald.get("/v1/settings/stacking"), levels);
    assert_eq!(
        each(&herald.get("/v1/stacks?app=acme.mail")["stacks"][0]["members"], "id"),
        ["c", "b", "a"]
    );
}
