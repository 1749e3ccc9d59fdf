//! Every door, tried with every kind of credential. `access.txt` says who gets in: read its diff
//! with care before you commit it.

use std::fmt::Write;
use std::fs;

use expect_test::expect_file;
use herald_api::{Operation, operations};
use serde_json::json;

use crate::support::Herald;
use crate::support::relay::{Relay, text};
use crate::support::workspace::GATEWAY;
use crate::wire::Wire;

macro_rules! doors {
    ($($request:ty => $reply:ty, $spec:expr;)*) => {
        [$((<$request>::SPEC.method.as_str(), <$request>::SPEC.path)),*]
    };
}

/// In a path, stands for the credential.
const SECRET: &str = "SECRET";

const OTHER_DOORS: [(&str, &str); 12] = [
    ("POST", "/ntfy"),
    ("POST", "/ntfy/topic"),
    ("PUT", "/ntfy/topic/id"),
    ("POST", "/"),
    ("POST", "/topic?filename=a"),
    ("POST", "/ntfy/another-topic"),
    ("POST", GATEWAY),
    ("POST", "/v1/workspaces/another/mcp"),
    ("POST", "/v1/inbound/SECRET"),
    ("POST", "/ui/view/now"),
    ("POST", "/ui/view/history"),
    ("POST", "/ui/view/settings"),
];

/// Each with its name. The empty one is not presented at all.
fn credentials(herald: &Herald, relay: &Relay) -> [(&'static str, String); 12] {
    let api = herald.api();
    let [sender, revoked] =
        [(); 2].map(|()| api.post("/v1/tokens", json!({"app": "ntfy.topic"})).json);
    api.delete(&format!("/v1/tokens/{}", text(&revoked["id"]))).ok();
    herald.post("/v1/workspaces", json!({"id": "another"}));
    let hook = herald.mint("webhooks", json!({"name": "Hook", "verify": "standard"}));
    herald.pair_with(relay);
    [
        ("none", String::new()),
        ("wrong", "0".repeat(64)),
        ("token", herald.token()),
        ("sender", text(&sender["token"]).into()),
        ("revoked-sender", text(&revoked["token"]).into()),
        ("gateway-key", text(&herald.mint("keys", json!({"name": "Key"}))["key"]).into()),
        ("webhook-address", text(&hook["url"]).rsplit('/').next().unwrap().into()),
        ("webhook-secret", text(&hook["secret"]).into()),
        ("owner-key", fs::read_to_string(herald.support().join("owner-key")).unwrap()),
        ("browser", herald.browser_credential()),
        ("relay-key", herald.agent_key("bot")),
        ("relay-secret", relay.secret().into()),
    ]
}

/// A caller is judged before its body is read. So one that is let in hears that the body is too
/// large, and nothing is carried out.
fn is_let_in(herald: &Herald, method: &str, path: &str, secret: &str) -> bool {
    let target = path.replace(['{', '}'], "").replace(SECRET, secret);
    let authorization = match secret {
        "" => String::new(),
        _ => format!("Authorization: Bearer {secret}\r\n"),
    };
    let head = format!("Host: localhost\r\n{authorization}Content-Length: {}\r\n", u32::MAX);
    let response =
        Wire::send(herald, &format!("{method} {target} HTTP/1.1\r\n{head}\r\n")).response();
    match response.status {
        413 => true,
        401 | 403 => false,
        404 if path.contains(SECRET) => false,
        _ => panic!("{method} {path}: {response:?}"),
    }
}

#[test]
fn each_door_opens_to_just_those_that_it_should() {
    let (herald, relay) = (Herald::started(), Relay::started());
    let credentials = credentials(&herald, &relay);
    let let_in = |method: &str, path: &str| {
        let admitted = credentials.iter().filter(|(_, it)| is_let_in(&herald, method, path, it));
        match Vec::from_iter(admitted.map(|(name, _)| *name)) {
            names if names.is_empty() => "nobody".to_owned(),
            names if names.len() == credentials.len() => "anyone".to_owned(),
            names => names.join(" "),
        }
    };
    let tried = credentials.each_ref().map(|(name, _)| *name).join(" ");
    let mut table =
        format!("Tried: {tried}\n\n{:65} {:16} Under /ui/api\n", "Operation", "Directly");
    for (method, path) in operations!(doors) {
        let [direct, in_dashboard] =
            ["", "/ui/api"].map(|it| let_in(method, &format!("{it}{path}")));
        writeln!(table, "{method:6} {path:58} {direct:16} {in_dashboard}").unwrap();
    }
    table +=
        "\nOther doors. The sender token is for ntfy.topic, and the gateway key for default.\n";
    for (method, path) in OTHER_DOORS {
        writeln!(table, "{method:6} {path:58} {}", let_in(method, path)).unwrap();
    }
    expect_file!["access.txt"].assert_eq(&table);
}
