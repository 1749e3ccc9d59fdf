//! Registering, listing and deleting apps, and their settings.

use std::fs;

use serde_json::json;

use crate::support::{Herald, eventually};
use crate::values::{each, has_kept_pictures, ids, picture, send};

#[test]
fn registrations_merge_and_are_listed_by_name() {
    let mut herald = Herald::started();
    herald.post(
        "/v1/register",
        json!({"app": "z", "appName": "acme", "defaults": {"sound": "Ping", "timeout": 4}}),
    );
    herald.post(
        "/v1/register",
        json!({"app": "z", "callbackURL": "http://127.0.0.1/x", "defaults": {"timeout": 9}}),
    );
    send(&herald, "Builds", ["a"]);
    herald.kill();
    herald.start();
    assert_eq!(
        herald.get("/v1/apps")["apps"],
        json!([
            {"app": "z", "appName": "acme", "callbackURL": "http://127.0.0.1/x", "defaults": {"sound": "Ping", "timeout": 9.0}},
            {"app": "Builds"},
            {"app": "herald"},
        ])
    );
    let refusal = |body| herald.api().post("/v1/register", body).json["field"].clone();
    assert_eq!(refusal(json!({"app": " "})), "app");
    assert_eq!(refusal(json!({"app": "z", "defaults": {"corner": "middle"}})), "defaults.corner");
}

#[test]
fn the_persons_settings_beat_a_later_registration() {
    let mut herald = Herald::started();
    send(&herald, "ci", ["a"]);
    let changed = herald.put(
        "/v1/apps/settings",
        json!({"app": "ci", "sound": "Hero", "corner": "topLeft", "speak": false}),
    );
    assert_eq!(changed["applied"], json!(["corner", "sound", "speak"]));
    herald.put("/v1/apps/settings", json!({"app": "ci", "corner": null}));
    herald.post(
        "/v1/register",
        json!({"app": "ci", "defaults": {"sound": "Ping", "timeout": 4, "corner": "bottomLeft"}}),
    );
    herald.kill();
    herald.start();
    let listing = herald.get("/v1/apps/settings?app=ci");
    assert_eq!(
        listing["apps"],
        json!([{
            "app": "ci", "appName": "ci",
            "settings": {"sound": "Hero", "persistent": true, "timeout": 4.0, "corner": null, "effectiveCorner": "bottomLeft",
                         "display": "main", "muteBanners": false, "stacking": null},
            "voice": {"speak": false, "voice": null, "speed": null, "urgentBreaksQuiet": false},
            "approvals": {"commandsRequested": false, "commandsConfirmed": false, "commandsAllowed": false,
                          "callbackHostRegistered": null, "callbackHostApproved": null},
        }])
    );
    assert_eq!(listing.get("options"), None);
    assert_eq!(herald.get("/v1/apps/settings")["options"]["sounds"][0], "none");
}

#[test]
fn one_bad_key_changes_nothing_and_is_named() {
    let herald = Herald::started();
    send(&herald, "agent.codex", ["a"]);
    let before = herald.get("/v1/apps/settings");
    for (key, value) in [
        ("timeout", json!("5")),
        ("timeout", json!(86_401)),
        ("display", json!("HDMI-1")),
        ("opens", json!("https://example.com")),
        ("persistent", json!(null)),
        ("effectiveCorner", json!("topLeft")),
    ] {
        let response = herald.api().put(
            "/v1/apps/settings",
            json!({"app": "agent.codex", "corner": "topLeft", key: value}),
        );
        assert_eq!((response.status, &response.json["field"]), (400, &json!(key)));
    }
    assert_eq!(herald.get("/v1/apps/settings"), before);
    let unknown = herald.api().put("/v1/apps/settings", json!({"app": "x", "speak": true}));
    assert_eq!(unknown.refusal(), (404, "unknown app: x"));
    assert_eq!(herald.api().get("/v1/apps/settings?app=x").status, 404);

    for opens in ["org.gnome.Console", "/usr/bin/foot"] {
        let changed =
            herald.put("/v1/apps/settings", json!({"app": "agent.codex", "opens": opens}));
        assert_eq!(changed["app"]["settings"]["opens"], opens);
    }
}

#[test]
fn deleting_an_app_leaves_nothing_of_it() {
    let herald = Herald::started();
    let app = "agent.é x";
    herald.post("/v1/register", json!({"app": app, "icon": picture(&herald)}));
    herald.post("/v1/register", json!({"app": app, "icon": "~/gone.png"}));
    herald.put("/v1/apps/settings", json!({"app": app, "sound": "Hero"}));
    send(&herald, app, ["a"]);
    send(&herald, "other", ["b"]);
    assert!(has_kept_pictures(&herald));

    assert_eq!(
        herald.api().delete("/v1/apps/agent.%C3%A9%20x").ok(),
        json!({"ok": true, "deleted": app})
    );
    assert_eq!(each(&herald.get("/v1/apps")["apps"], "app"), ["herald", "other"]);
    assert_eq!(
        (ids(&herald, "/v1/history"), &herald.get("/v1/banners")["hidden"]),
        (vec![json!("b")], &json!(1))
    );
    eventually("the icon to go", || (!has_kept_pictures(&herald)).then_some(()));
    send(&herald, app, ["c"]);
    assert_eq!(
        herald.get("/v1/apps/settings?app=agent.%C3%A9%20x")["apps"][0]["settings"]["sound"],
        "Glass"
    );

    let statuses = ["", "a/b", "..%2Fx", "nobody", "herald"]
        .map(|id| herald.api().delete(&format!("/v1/apps/{id}")).status);
    assert_eq!(statuses, [400, 400, 400, 404, 409]);
}

#[test]
fn an_id_that_looks_like_a_path_stays_an_id() {
    let herald = Herald::started();
    let (app, image) = ("../../../x", picture(&herald));
    herald.post("/v1/register", json!({"app": app, "icon": image}));
    herald.post("/v1/notify", json!({"app": app, "id": "../y", "title": "t", "image": image}));
    let kept = herald.record("../y")["imagePath"].as_str().unwrap().to_owned();
    assert!(fs::canonicalize(kept).unwrap().starts_with(herald.support()));
    let mut names: Vec<_> =
        fs::read_dir(herald.home()).unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, [".local", "picture.png", "serve.log"]);
}

#[test]
fn an_app_gets_the_icon_of_its_desktop_entry() {
    let herald = Herald::started();
    let entries = herald.home().join(".local/share/applications");
    fs::create_dir_all(&entries).unwrap();
    let entry = format!("[Desktop Entry]\nIcon={}\n", picture(&herald));
    fs::write(entries.join("org.example.Ci.desktop"), entry).unwrap();
    herald.post("/v1/register", json!({"app": "ci", "bundleId": "org.example.Ci"}));
    assert!(has_kept_pictures(&herald));
}
