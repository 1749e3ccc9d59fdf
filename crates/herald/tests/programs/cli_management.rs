//! The commands that manage the notification centre.

use std::fs;

use serde_json::{Value, json};

use crate::support::{HERALD, Herald};
use crate::values::{each, ids, send};

#[track_caller]
pub(crate) fn run(herald: &Herald, words: &str) -> Value {
    let output = herald.run(&words.split(' ').collect::<Vec<_>>());
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

/// What the command prints when its output is a terminal.
pub(crate) fn on_terminal(herald: &Herald, words: &str) -> String {
    let mut script = herald.command("script");
    script.env("SHELL", "/bin/sh").args(["-qec", &format!("'{HERALD}' {words}"), "/dev/null"]);
    let output = script.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().replace('\r', "")
}

#[test]
fn apps_and_settings_are_changed_with_typed_values() {
    let herald = Herald::started();
    fs::write(
        herald.home().join("app.json"),
        "\u{feff}{\"app\": \"ci\",\r\n\"defaults\": {\"timeout\": 3}}",
    )
    .unwrap();
    run(
        &herald,
        "register --json app.json --name Builds --no-persistent --corner topLeft --allow-commands",
    );
    assert_eq!(
        run(&herald, "apps")["apps"][0],
        json!({"app": "ci", "appName": "Builds", "allowCommands": true, "defaults": {"timeout": 3.0, "persistent": false, "corner": "topLeft"}})
    );
    run(&herald, "apps set sound=Ping --app ci display=12 muteBanners=true");
    let settings = &run(&herald, "apps settings --app ci")["apps"][0]["settings"];
    assert_eq!(
        json!([settings["sound"], settings["display"], settings["muteBanners"]]),
        json!(["Ping", "12", true])
    );
    assert_eq!(run(&herald, "apps --app ci delete")["deleted"], "ci");

    run(&herald, "settings set historyCapPerApp=50 stacking=never");
    assert_eq!(run(&herald, "settings get")["settings"]["historyCapPerApp"], 50);
}

#[test]
fn banners_are_snoozed_stacked_and_silenced() {
    let herald = Herald::started();
    send(&herald, "ci", ["a", "b"]);
    run(&herald, "snooze --app ci --id a --minutes 0.5");
    assert_eq!(run(&herald, "stacks")["stacks"], json!([]));
    run(&herald, "unsnooze --app ci --id a");
    for (command, is_open) in [("expand", true), ("collapse", false)] {
        run(&herald, &format!("stacks {command} --app ci"));
        assert_eq!(run(&herald, "stacks --app ci")["stacks"][0]["expanded"], is_open);
    }

    assert_eq!(run(&herald, "quiet --for 10 --banners")["adHoc"]["banners"], true);
    assert_eq!(run(&herald, "quiet --until 7:30")["adHoc"]["banners"], false);
    assert_eq!(run(&herald, "quiet off")["status"]["active"], false);
    run(&herald, "quiet add --from 22:00 --to 07:00");
    run(&herald, "quiet add --from 12:00 --to 13:00 --days sat,sun");
    run(&herald, "quiet remove window-1");
    assert_eq!(each(&run(&herald, "quiet status")["windows"], "days"), [json!(["sat", "sun"])]);
}

#[test]
fn history_is_searched_reshown_exported_and_cleared() {
    let herald = Herald::started();
    send(&herald, "ci", ["red", "green", "evergreen"]);
    send(&herald, "other", ["greenish"]);
    assert_eq!(
        each(&run(&herald, "history search GREEN ci --limit 5")["items"], "id"),
        ["evergreen", "green"]
    );
    run(&herald, "history reshow --app ci --id red");
    run(&herald, "history delete --app ci --id green");
    assert_eq!(each(&run(&herald, "history export --app ci")["items"], "id"), ["red", "evergreen"]);
    assert_eq!(
        run(&herald, "history export -o all.json")["path"],
        json!(herald.home().join("all.json"))
    );
    assert_eq!(herald.run(&["history", "--clear", "--app", ""]).status.code(), Some(1));
    run(&herald, "history --app ci --clear");
    assert_eq!(ids(&herald, "/v1/history"), ["greenish"]);
}

#[test]
fn usage_errors_say_what_is_needed() {
    let herald = Herald::started();
    for (words, message) in [
        ("register", "register needs --app"),
        (
            "snooze --app a --id b --minutes 0",
            "--minutes needs a number greater than 0 and at most 43200",
        ),
        ("quiet", "quiet needs exactly one of --until HH:MM or --for MINUTES (or off, status)"),
        ("quiet --until 7pm", "--until needs a time such as 07:30"),
        ("settings set port", "'port' is not KEY=VALUE"),
        ("mcp install", "mcp install needs one client: claudeCode, "),
        ("history --clear", "the following required arguments"),
    ] {
        let output = herald.run(&words.split(' ').collect::<Vec<_>>());
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && complaint.starts_with(&format!("herald: {message}")),
            "{complaint}"
        );
    }
}

#[test]
fn a_terminal_gets_tables_in_which_senders_text_stays_text() {
    let herald = Herald::started();
    assert_eq!(on_terminal(&herald, "history"), "History is empty.\n");
    for (id, title) in [("a", "部署"), ("b", "\u{1b}[2Jone\ttwo\nthree")] {
        herald.post("/v1/notify", json!({"app": "ci", "id": id, "title": title}));
    }
    let history = on_terminal(&herald, "history");
    let after_the_time: Vec<_> = history.lines().map(|line| &line[14..]).collect();
    assert_eq!(
        after_the_time,
        [
            "APP  TITLE              STATE   ID",
            "ci    [2Jone two three  unread  b",
            "ci   部署               unread  a"
        ]
    );
    for (words, part) in [
        ("stacks", "ci   ci     2      closed"),
        ("apps", "APP     NAME\nci\nherald\n"),
        ("apps settings", "stay     Glass  topRight"),
        ("settings", "1024 to 65535"),
        ("quiet --for 5", ": speech, sounds."),
        ("mcp", "claudeDesktop  Claude Desktop"),
    ] {
        let printed = on_terminal(&herald, words);
        assert!(printed.contains(part), "{printed}");
    }
}
