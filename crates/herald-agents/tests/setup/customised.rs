//! Commands that the person has made their own.

use herald_agents::Client::ClaudeCode;
use herald_agents::{Mention, MentionKind};
use serde_json::{Value, json};

use crate::home::{HERALD, Home};

const SETTINGS: &str = ".claude/settings.json";
const PLAIN: &str = "/opt/herald hook --client claude-code";
const LINES: [&str; 13] = [
    "~/bin/backup.sh; /opt/herald hook --client claude-code",
    "~/bin/backup.sh;/opt/herald hook --client claude-code",
    "git fetch && herald hook",
    "herald hook;~/bin/backup.sh",
    "herald hook --client claude-code;~/bin/backup.sh",
    "herald hook --client claude-code>>/tmp/x",
    "herald hook --client claude-code|logger",
    "herald hook --client claude-code&",
    "herald hook --client claude-code # Ann's",
    "herald hook --support-dir \"$(folder)\"",
    "herald hook --support-dir `folder`",
    "/old/herald hook --client claude-code && ~/bin/backup.sh",
    "~/bin/wrapper /old/herald hook --client claude-code",
];

fn group(line: &str) -> Value {
    json!({"hooks": [{"type": "command", "command": line}]})
}

#[test]
fn setup_neither_rewrites_nor_doubles_them() {
    for line in LINES {
        let home = Home::new();
        let file = home.write(SETTINGS, json!({"hooks": {"Stop": [group(line)]}}).to_string());
        home.set_up(HERALD);
        assert_eq!(home.json(SETTINGS)["hooks"]["Stop"], json!([group(line)]));
        let named = Mention { file, kind: MentionKind::CustomisedHooks(vec!["Stop"]) };
        assert!(home.setup(HERALD).mentions(&[ClaudeCode]).contains(&named), "{line}");
    }
}

#[test]
fn an_undo_leaves_them() {
    for line in LINES {
        let home = Home::new();
        let earlier = group("/old/herald hook");
        home.write(SETTINGS, json!({"hooks": {"SessionEnd": [earlier]}}).to_string());
        home.set_up(HERALD);
        let mut settings = home.json(SETTINGS);
        settings["hooks"]["Stop"] = json!([group(line)]);
        for event in ["SessionStart", "SessionEnd"] {
            settings["hooks"][event] = json!([group(line), group(PLAIN)]);
        }
        home.write(SETTINGS, settings.to_string());

        home.undo();
        let own = group(line);
        let hooks = json!({"Stop": [own], "SessionStart": [own], "SessionEnd": [own, earlier]});
        assert_eq!(home.json(SETTINGS), json!({"hooks": hooks}));
    }
}

#[test]
fn an_operator_in_a_quoted_path_is_not_one() {
    let home = Home::with_clients();
    home.set_up("/old; $(a) & `b` #c/Ann's (d)/herald");
    home.set_up(HERALD);
    assert_eq!(home.json(SETTINGS)["hooks"]["Stop"][0]["hooks"][0]["command"], PLAIN);
}

#[test]
fn an_undo_leaves_an_entry_that_now_starts_a_wrapper() {
    let home = Home::with_clients();
    home.set_up(HERALD);
    home.edit(".cursor/mcp.json", HERALD, "/opt/wrapper");
    let edited = home.read(".cursor/mcp.json");
    home.undo();
    assert_eq!(home.read(".cursor/mcp.json"), edited);
}
