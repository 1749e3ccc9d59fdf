//! Has a real daemon store one of everything, and keeps its folder under its format's number.
//! This takes the program `sqlite3`:
//!
//! ```sh
//! cargo test --workspace --test programs -- --ignored stored_folder::recording
//! UPDATE_EXPECT=1 cargo test --workspace --test programs stored_folder::each_recorded
//! ```

use std::fs::{self, Permissions};
use std::io::Cursor;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ring::hmac;
use serde_json::{Value, json};

use super::{RELAY, database_of, recordings};
use crate::designs::{RIVE, manifest, template_of};
use crate::phones::Phone;
use crate::support::mock::Mock;
use crate::support::relay::{Relay, text};
use crate::support::workspace::{WORKSPACE, definition};
use crate::support::{Herald, OpenPage, Response, eventually};

const SIGNING_SECRET: &str = "kettle";
/// A WAV file of two silent samples.
const RECORDING: &str =
    "data:audio/wav;base64,UklGRigAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQQAAAAAAAAA";

#[test]
#[ignore = "it writes into the repository"]
fn record() {
    let (mut herald, relay) = (Herald::started(), Relay::started());
    let page = herald.open_page();
    design(&herald, &page);
    converse(&herald, &page);
    let (gateway, webhook) = use_tools(&herald, &page);
    use_relay(&herald, &relay);
    leave_open(&herald);
    choose_settings(&herald);
    let sender = herald.api().post("/v1/tokens", json!({"app": "far", "name": "Build box"}));
    let credentials = json!({
        "browser": herald.browser_credential(),
        "gateway": gateway,
        "sender": sender.json["token"],
        "webhook": webhook,
    });
    assert!(herald.stop().success());
    keep(&herald, &relay, &credentials);
}

pub(super) fn deliver_signed(herald: &Herald, path: &str, title: &str) -> Response {
    let body = json!({"title": title}).to_string();
    let key = hmac::Key::new(hmac::HMAC_SHA256, SIGNING_SECRET.as_bytes());
    let signature = format!("sha256={}", hex::encode(hmac::sign(&key, body.as_bytes())));
    let headers = [("X-Hub-Signature-256", &*signature), ("X-GitHub-Delivery", title)];
    herald.api().send("POST", path, &headers, body.as_bytes()).unwrap()
}

/// In base64.
fn png(shade: u8) -> String {
    let mut file = Cursor::new(Vec::new());
    let picture = image::GrayImage::from_pixel(2, 2, [shade].into());
    picture.write_to(&mut file, image::ImageFormat::Png).unwrap();
    STANDARD.encode(file.into_inner())
}

fn picture(shade: u8) -> String {
    format!("data:image/png;base64,{}", png(shade))
}

fn design(herald: &Herald, OpenPage(person): &OpenPage) {
    for name in ["scripts/page", "shortcuts/Lights"] {
        fs::write(herald.support().join(name), "#!/bin/sh\ntrue\n").unwrap();
        fs::set_permissions(herald.support().join(name), Permissions::from_mode(0o755)).unwrap();
    }
    herald.post("/v1/register", json!({"app": "ci", "icon": picture(1), "allowCommands": true}));
    herald.put("/v1/manifest", manifest());
    herald.post("/v1/assets", json!({"app": "ci", "name": "logo.png", "base64": png(2)}));
    herald.post(
        "/v1/assets",
        json!({"app": "ci", "name": "spin.riv", "base64": STANDARD.encode(RIVE)}),
    );
    let cells = [
        json!({"type": "text", "binding": "{title}"}),
        json!({"type": "image", "binding": "{chart}"}),
    ];
    let mut template = template_of("run", &cells);
    template["subtitle"] = "From the template".into();
    template["actionRules"] = json!([{"add": {"label": "Page", "script": "page"}}]);
    herald.put("/v1/templates", template);

    let terms = person.post("/ui/api/person/code", json!({})).ok()["templates"][0]["terms"].take();
    for what in [json!("anyCode"), json!({"template": {"name": "run", "terms": terms}})] {
        person.post("/ui/api/person/approve", json!({"app": "ci", "what": what})).ok();
    }
    person.post("/ui/api/person/icon", json!({"app": "ci", "icon": picture(3)})).ok();
}

fn converse(herald: &Herald, page: &OpenPage) {
    let notify = |mut body: Value| {
        body["app"] = "ci".into();
        herald.post("/v1/notify", body);
    };
    notify(
        json!({"id": "replied", "title": "Why?", "buttons": [{"label": "Reply", "id": "reply", "reply": {}}]}),
    );
    let reply = json!({"reply": {"action": "reply", "text": "Because"}});
    page.press(&page.banner_with("actions"), reply).ok();
    herald.ask_to("Ship?");
    page.press(&page.banner_with("prompt"), json!({"answer": {"choices": [0], "text": "Go"}})).ok();
    herald.api().delete(&format!("/v1/questions/{}", herald.ask_to("Never mind?"))).ok();

    let follow_up = json!({"after": 5, "action": {"label": "Escalate", "command": "true"}});
    notify(json!({"id": "followed", "title": "Disk full", "followUp": follow_up}));
    eventually("the follow-up", || herald.record("followed")["followUp"].as_object().map(drop));
    // A body this long is worth indexing for search by itself.
    notify(
        json!({"id": "long", "title": "Déploiement", "body": "ok ".repeat(342), "image": picture(4)}),
    );
    notify(json!({"id": "heard", "title": "Listen", "audio": RECORDING}));
    herald.post("/v1/dismissAll", json!({"app": "ci"}));
}

/// Gives a gateway key and a webhook's path.
fn use_tools(herald: &Herald, OpenPage(person): &OpenPage) -> (Value, String) {
    let service = Mock::answering(json!({}));
    herald.post("/v1/workspaces", json!({"id": "lab", "name": "Lab"}));
    let alert =
        json!({"template": "webhook", "secrets": {"url": service.origin}, "allowPrivate": true});
    herald.add_tool("pager", alert);
    let draft =
        json!({"headers": [{"name": "X-Key", "value": "{{key}}"}], "secrets": {"key": "made-up"}});
    herald.put(&format!("{WORKSPACE}/tools/draft"), definition("https://api.example.com/", draft));

    let rule = json!({"what": "all", "when": "always", "to": "pager", "apps": ["paged"]});
    person.put("/ui/api/v1/forwarding", json!({"rules": [rule]})).ok();
    herald.post("/v1/notify", json!({"app": "paged", "id": "paged", "title": "Down"}));
    herald.forwards_once(&["sent"]);
    herald.post("/v1/dismissAll", json!({"app": "paged"}));

    let hook = herald
        .mint("webhooks", json!({"name": "Repo", "verify": "github", "secret": SIGNING_SECRET}));
    let path = &text(&hook["url"])[text(&hook["url"]).find("/v1/").unwrap()..];
    assert_eq!(deliver_signed(herald, path, "Pushed").status, 202);
    (herald.mint("keys", json!({"name": "Editor"}))["key"].take(), path.to_owned())
}

fn use_relay(herald: &Herald, relay: &Relay) {
    herald.put("/v1/relay/settings", json!({"deviceName": "desk"}));
    let agent = relay.agent_of(herald);
    Phone::paired(herald, relay);
    agent.relay("from-afar", json!({}));
    agent.receipt_once("from-afar", "received");
}

fn leave_open(herald: &Herald) {
    let session = json!({"id": "7f3a", "client": "aider", "cwd": "/src/shop"});
    herald.post(
        "/v1/sessions/events",
        json!({"session": session, "event": "finished", "message": "Green"}),
    );
    herald.post("/v1/questions", json!({"app": "ci", "title": "Still there?", "key": "k"}));
    herald.post("/v1/notify", json!({"app": "ci", "id": "drawn", "title": "Chart", "template": "run", "chart": picture(5)}));
    herald.post("/v1/notify", json!({"app": "ci", "id": "snoozed", "title": "Later"}));
    herald.post("/v1/snooze", json!({"app": "ci", "id": "snoozed", "minutes": 600}));
}

fn choose_settings(herald: &Herald) {
    herald.put("/v1/settings", json!({"stacking": "byApp", "historyCapPerApp": 500}));
    herald.put("/v1/apps/settings", json!({"app": "ci", "sound": "Ping", "corner": "bottomLeft"}));
    // It holds back no banner, so the hour at which a test runs makes no difference.
    let window =
        json!({"days": ["sat"], "start": "03:00", "end": "04:00", "sounds": true, "speech": false});
    herald.put("/v1/settings/quiet-hours", json!({"windows": [window]}));
    herald.put("/v1/presence", json!({"state": "away"}));
}

fn keep(herald: &Herald, relay: &Relay, credentials: &Value) {
    let format: u32 =
        database_of(herald).query_one("PRAGMA user_version", [], |it| it.get(0)).unwrap();
    let place = recordings().join(format.to_string());
    fs::create_dir(&place).expect("a format that has no recording yet");
    let run = |program: &str, arguments: &[&Path]| {
        let output = herald.command(program).args(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let dump = run("sqlite3", &[&herald.support().join("herald.db"), ".dump".as_ref()]);
    let host = run("uname", &["-n".as_ref()]);
    let names_host = dump.contains(&format!("\"{}", host.trim()));
    assert!(!names_host && !dump.contains(herald.home().to_str().unwrap()));
    let dump = dump.replace(&relay.origin(), RELAY);
    fs::write(place.join("herald.sql"), format!("PRAGMA user_version = {format};\n{dump}"))
        .unwrap();
    fs::write(place.join("credentials.json"), format!("{credentials:#}\n")).unwrap();
    run("cp", &["-R".as_ref(), &herald.support(), &place.join("files")]);
    for name in ["herald.db", "lock", "owner-key", "actions.log"] {
        fs::remove_file(place.join("files").join(name)).unwrap();
    }
}
