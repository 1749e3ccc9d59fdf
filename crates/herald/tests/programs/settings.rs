//! The global settings.

use std::fs;
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use serde_json::json;

use crate::support::{HERALD, Herald, eventually};
use crate::values::each;

fn taken_port() -> (TcpListener, u16) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

#[test]
fn every_setting_has_a_value_and_a_schema_and_outlives_a_crash() {
    let mut herald = Herald::started();
    let sheet = herald.get("/v1/settings");
    let mut keys = each(&sheet["schema"], "key");
    keys.sort_by_key(ToString::to_string);
    assert_eq!(
        json!(keys),
        json!(sheet["settings"].as_object().unwrap().keys().collect::<Vec<_>>())
    );
    assert_eq!(sheet["options"]["displays"], json!([{"id": "main", "name": "Main display"}]));

    let changed = herald
        .put("/v1/settings", json!({"voiceSystem": "x", "stacking": "byApp", "voiceSpeed": 2}));
    assert_eq!(changed["applied"], json!(["stacking", "voiceSpeed", "voiceSystem"]));
    herald.put("/v1/settings", json!({"voiceSystem": null}));
    herald.kill();
    herald.start();
    let mut expected = sheet["settings"].clone();
    (expected["stacking"], expected["voiceSpeed"]) = (json!("byApp"), json!(2.0));
    assert_eq!(herald.get("/v1/settings")["settings"], expected);
}

#[test]
fn the_first_bad_key_is_named_and_nothing_changes() {
    let herald = Herald::started();
    let before = herald.get("/v1/settings");
    let (_listener, taken) = taken_port();
    for (body, status, start) in [
        (json!({}), 400, "no settings given"),
        (
            json!({"muteAllSounds": true, "volume": 1, "zoom": 1}),
            400,
            "unknown setting: volume (known: port, ",
        ),
        (
            json!({"muteAllSounds": "true", "port": 1}),
            400,
            "invalid value for muteAllSounds: expected true or false",
        ),
        (
            json!({"historyCapPerApp": 1.5}),
            400,
            "invalid value for historyCapPerApp: expected a whole number",
        ),
        (json!({"stacking": null}), 400, "invalid value for stacking: expected one of byApp"),
        (
            json!({"launchAtLogin": true, "muteAllSounds": true, "port": taken}),
            409,
            "cannot listen on port",
        ),
    ] {
        let response = herald.api().put("/v1/settings", body);
        assert!(
            response.status == status && response.refusal().1.starts_with(start),
            "{response:?}"
        );
    }
    assert_eq!(herald.get("/v1/settings"), before);
}

#[test]
fn a_running_mcp_server_follows_a_change_of_port_and_the_next_start_keeps_it() {
    let mut herald = Herald::started();
    let (old, new) = (herald.port(), taken_port().1);
    let mut mcp = herald.mcp(&["--agent", "codex"]);
    let changed = mcp.call("set_settings", json!({"settings": {"port": new}}));
    assert!(changed["note"].as_str().unwrap().contains(&new.to_string()));
    assert_eq!(mcp.call("send_notification", json!({"title": "t"}))["sent"], true);
    assert_eq!(mcp.call("herald_status", json!({}))["port"], new);
    eventually("the old port to be free", || TcpListener::bind((Ipv4Addr::LOCALHOST, old)).ok());

    herald.stop();
    let mut serve = herald.command(HERALD);
    serve.arg("serve");
    herald.start_with(serve);
    assert_eq!(herald.port(), new);
}

#[test]
fn a_port_chosen_at_the_start_beats_the_setting() {
    let mut herald = Herald::new();
    let (first, second) = (taken_port(), taken_port());
    let (chosen, set) = (first.1, second.1);
    drop((first, second));
    let mut serve = herald.command(HERALD);
    serve.arg("serve").env("HERALD_PORT", chosen.to_string());
    herald.start_with(serve);
    let changed = herald.put("/v1/settings", json!({"port": set}));
    assert!(changed["note"].as_str().unwrap().contains("HERALD_PORT"));
    assert_eq!((herald.port(), &changed["settings"]["port"]), (chosen, &json!(set)));
    assert!(TcpStream::connect((Ipv4Addr::LOCALHOST, chosen)).is_ok());
}

#[test]
fn a_login_item_that_cannot_be_written_changes_nothing() {
    let herald = Herald::started();
    fs::write(herald.home().join(".config"), "not a folder").unwrap();
    let response =
        herald.api().put("/v1/settings", json!({"launchAtLogin": true, "muteAllSounds": true}));
    assert_eq!((response.status, &response.json["field"]), (400, &json!("launchAtLogin")));
    assert_eq!(herald.get("/v1/settings")["settings"]["muteAllSounds"], false);
}
