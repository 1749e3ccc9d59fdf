//! A custom tool is enabled, and a call of it allowed, by a click on Herald's own banner.

use serde_json::json;

use crate::rig::{Desk, Xvfb, control};
use crate::support::eventually;
use crate::support::mock::Mock;
use crate::support::workspace::{definition, tool_path};

#[test]
fn a_click_enables_a_tool_and_another_allows_its_call() {
    let (desk, mock) = (Desk::<Xvfb>::start(), Mock::answering(json!({"saved": true})));
    let tool = json!({
        "enable": true, "confirm": true, "body": "[{{note}}]",
        "params": [{"name": "note", "type": "string"}],
    });
    desk.herald.put(&tool_path("note"), definition(&mock.origin, tool));
    desk.consent(&desk.wait_for_banners(1)[0], "approve");
    eventually("the approval", || (desk.herald.tool("note")["state"] == "enabled").then_some(()));
    desk.wait_for_banners(0);

    let agent = desk.agent(&[], json!([["note", {"note": "hello"}]]));
    let prompt = desk.wait_for_banners(1).remove(0);
    assert_eq!(
        (&*desk.wait_for_control(&prompt, "deny").label, mock.requests().len()),
        ("Deny", 0)
    );
    desk.consent(&prompt, "approve");
    assert_eq!(agent.result()["body"], json!({"saved": true}));
    desk.wait_for_banners(0);

    let agent = desk.agent(&[], json!([["note", {"note": "long ".repeat(5000)}]]));
    let prompt = desk.wait_for_banners(1).remove(0);
    assert!(control(&prompt, "deny").is_some() && control(&prompt, "approve").is_none());
    desk.herald.person().rule(true);
    assert_eq!(agent.result()["ok"], true);
}
