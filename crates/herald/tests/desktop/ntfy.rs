//! The buttons of a message that was published as to ntfy.

use serde_json::json;

use crate::rig::{Desk, Xvfb};
use crate::support::eventually;
use crate::support::mock::Mock;

#[test]
fn an_http_action_sends_its_own_request_once_allowed_and_only_clear_closes() {
    let (desk, server) = (Desk::<Xvfb>::start(), Mock::answering(json!({"ok": true})));
    let url = format!("{}/door?a=1", server.origin);
    let actions = json!([
        {"action": "view", "label": "Camera", "url": "https://door.example/"},
        {"action": "http", "label": "Open", "url": url, "method": "PUT", "body": "{title} $(x)",
         "headers": {"X-Who": "Zoë {title}"}},
        {"action": "http", "label": "Done", "url": url, "method": "GET", "clear": true},
    ]);
    desk.herald.post("/ntfy", json!({"topic": "door", "sequence_id": "a", "actions": actions}));
    let banner = desk.banner("a");
    desk.click(&banner, "camera");
    assert_eq!(eventually("the link", || desk.opened_links()).trim(), "https://door.example/");

    desk.click(&banner, "open");
    desk.wait_for_control(&banner, "approve");
    assert!(server.requests().is_empty());
    desk.consent(&banner, "approve-always");
    eventually("the request", || desk.action_log().contains("Open [callback]: ok").then_some(()));
    desk.click(&banner, "done");
    desk.wait_for_banners(0);

    let [put, get] = server.requests().try_into().unwrap();
    assert_eq!([put.line.as_str(), &put.body], ["PUT /door?a=1 HTTP/1.1", "{title} $(x)"]);
    assert_eq!(put.header("x-who"), Some("Zoë {title}"));
    assert_eq!([get.line.as_str(), &get.body], ["GET /door?a=1 HTTP/1.1", ""]);
}
