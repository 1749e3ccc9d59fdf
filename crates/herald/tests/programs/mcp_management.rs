//! The tools that manage the notification centre.

use serde_json::{Value, json};

use crate::support::{HERALD_MCP, Herald};
use crate::values::{each, ids, send};

#[test]
fn an_agent_snoozes_and_opens_its_own_stack() {
    let herald = Herald::started();
    let mut mcp = herald.mcp(&["--agent", "codex"]);
    send(&herald, "agent.codex", ["a", "b"]);
    send(&herald, "other", ["c", "d"]);
    mcp.call("expand_stack", json!({}));
    let listing = mcp.call("list_stacks", json!({}));
    assert_eq!((&listing["count"], &listing["stacks"][0]["expanded"]), (&json!(1), &json!(true)));
    assert_eq!(each(&listing["stacks"][0]["notifications"], "id"), ["b", "a"]);

    let until = mcp.call("snooze", json!({"id": "b", "minutes": "5"}))["until"].clone();
    assert_eq!(mcp.call("list_history", json!({}))["items"][0].get("snoozedUntil"), Some(&until));
    mcp.call("snooze", json!({"id": "b", "minutes": 5, "cancel": true}));
    assert_eq!(herald.record("b").get("snoozedUntil"), None);
    assert!(mcp.failure("snooze", json!({"id": "b"})).contains("'minutes'"));
}

#[test]
fn apps_and_settings_are_managed() {
    let herald = Herald::started();
    let mut mcp = herald.mcp(&[]);
    mcp.call(
        "register_app",
        json!({"app": "ci", "appName": "Builds", "defaults": r#"{"sound": "ding.wav"}"#}),
    );
    mcp.call(
        "update_app_settings",
        json!({"app": "ci", "settings": {"stacking": "never", "corner": null}}),
    );
    let app = &mcp.call("list_apps", json!({"app": "ci"}))["apps"][0];
    assert_eq!(
        (&app["appName"], &app["settings"]["stacking"]),
        (&json!("Builds"), &json!("never"))
    );
    assert_eq!(app["settings"]["sound"], json!(herald.home().join("ding.wav")));
    assert!(mcp.failure("delete_app", json!({"app": "a/b"})).starts_with("Herald returned 400"));
    assert_eq!(mcp.call("delete_app", json!({"app": "ci"}))["deleted"], "ci");

    mcp.call("set_settings", json!({"settings": {"muteAllSounds": true}}));
    assert_eq!(mcp.call("get_settings", json!({}))["settings"]["muteAllSounds"], true);
    assert!(
        mcp.failure("set_settings", json!({"settings": {"volume": 1}}))
            .contains("unknown setting: volume")
    );
    assert_eq!(
        mcp.failure("set_settings", json!({})),
        "Missing required argument 'settings' (a JSON object)."
    );
}

#[test]
fn quiet_hours_are_set_and_a_sender_is_told() {
    let herald = Herald::started();
    let mut mcp = herald.mcp(&["--agent", "codex"]);
    assert!(mcp.failure("set_quiet_hours", json!({"resume": false})).contains("'windows'"));
    mcp.call("set_quiet_hours", json!({"minutes": 30, "banners": true, "windows": [{"start": "1:00", "end": "2:00", "speech": false}]}));
    let hours = mcp.call("get_quiet_hours", json!({}));
    assert_eq!(
        (&hours["status"]["source"], &hours["windows"][0]["start"]),
        (&json!("adhoc"), &json!("01:00"))
    );
    assert_eq!(
        mcp.call("send_notification", json!({"title": "t"}))["held"]["banner"],
        "quiet-hours"
    );
    assert_eq!(mcp.call("set_quiet_hours", json!({"resume": true})).get("adHoc"), None);
}

#[test]
fn history_is_searched_reshown_exported_and_deleted() {
    let herald = Herald::started();
    let mut mcp = herald.mcp(&["--agent", "codex"]);
    send(&herald, "ci", ["c++ build", "rust build"]);
    send(&herald, "other", ["x"]);
    assert_eq!(
        each(&mcp.call("history_search", json!({"q": "C++ BUILD"}))["items"], "id"),
        ["c++ build"]
    );
    mcp.call("reshow_notification", json!({"app": "ci", "id": "c++ build"}));
    let exported = mcp.call("export_history", json!({"path": "out.json"}));
    assert_eq!(
        (&exported["count"], &exported["path"]),
        (&json!(3), &json!(herald.home().join("out.json")))
    );

    for vague in [json!({}), json!({"app": "ci"}), json!({"id": "x", "all": true})] {
        assert!(mcp.failure("delete_history", vague.clone()).contains("'all'"), "{vague}");
    }
    assert!(mcp.failure("delete_history", json!({"app": "", "all": true})).contains("'app'"));
    assert!(mcp.failure("delete_history", json!({"appId": "ci", "all": true})).contains("appId"));
    mcp.call("delete_history", json!({"app": "ci", "id": "rust build", "all": true}));
    assert_eq!(ids(&herald, "/v1/history"), ["c++ build", "x"]);
    mcp.call("delete_history", json!({"app": "ci", "all": true}));
    assert_eq!(ids(&herald, "/v1/history"), ["x"]);
    mcp.call("delete_history", json!({"all": true}));
    assert_eq!(ids(&herald, "/v1/history"), [""; 0]);
}

#[test]
fn toolsets_limit_what_is_listed_and_what_can_be_called() {
    let herald = Herald::new();
    let offered = |toolsets: &str| -> Vec<Value> {
        each(
            &herald.mcp(&["--toolsets", toolsets]).request("tools/list", json!({}))["result"]["tools"],
            "name",
        )
    };
    let core = [
        "herald_status",
        "ask_user",
        "wait_for_answer",
        "send_notification",
        "speak",
        "wait_for_reply",
        "dismiss",
    ];
    assert_eq!(offered("core"), core);
    let [notify, design, settings, relay, tools] =
        ["notify", "design", "settings", "relay", "tools"].map(|it| offered(it).len());
    assert_eq!((design, relay, tools), (25, 17, 25));
    assert_eq!(notify + design + settings + relay + tools, offered("all").len());
    let by_default = herald.mcp(&[]).request("tools/list", json!({}));
    assert_eq!(
        each(&by_default["result"]["tools"], "name"),
        offered("notify,design,settings,relay")
    );
    assert_eq!(offered("Core, settings").len(), core.len() + offered("settings").len());
    let refused =
        herald.mcp(&["--toolsets", "notify"]).request("tools/call", json!({"name": "delete_app"}));
    assert_eq!(refused["error"]["code"], -32602);
    let unknown = herald.command(HERALD_MCP).args(["--toolsets", "everything"]).output().unwrap();
    assert!(
        String::from_utf8_lossy(&unknown.stderr)
            .contains("no toolset 'everything'; choose from core")
    );
}
