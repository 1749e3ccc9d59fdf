//! What setup writes.

use std::fs::{self, File};
use std::process::Command;
use std::thread;
use std::time::{Duration, SystemTime};

use herald_agents::Effect::{Added, Unchanged, Updated};
use herald_agents::{Client, Error, Mode, Setup};
use serde_json::{Value, json};

use crate::home::{HERALD, Home, effects};
use crate::tree::tree;

const LOGIN_ITEM: &str = ".config/autostart/herald.desktop";

/// Each event with its hook's time-out, in order of name.
fn timeouts(home: &Home, file: &str) -> String {
    let config = home.json(file);
    let describe = |(event, list): (&String, &Value)| {
        let hook = list[0].get("hooks").map_or(&list[0], |group| &group[0]);
        format!("{event}={}", hook["timeout"])
    };
    config["hooks"].as_object().unwrap().iter().map(describe).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_client_gets_hooks_in_its_own_shape() {
    let home = Home::with_clients();
    assert_eq!(home.set_up(HERALD), [Added; 11]);
    let command = |slug| format!("/opt/herald hook --client {slug}");
    let hook =
        |slug, timeout| json!({"type": "command", "command": command(slug), "timeout": timeout});

    assert_eq!(
        timeouts(&home, ".claude/settings.json"),
        "Notification=5 PermissionRequest=3600 PostToolUse=5 PostToolUseFailure=5 PreToolUse=3600 \
         SessionEnd=3 SessionStart=5 Stop=3600 StopFailure=5 UserPromptSubmit=5"
    );
    assert_eq!(
        home.json(".claude/settings.json")["hooks"]["PreToolUse"],
        json!([{"matcher": "AskUserQuestion|ExitPlanMode", "hooks": [hook("claude-code", 3600)]}])
    );
    assert_eq!(
        timeouts(&home, ".codex/hooks.json"),
        "PermissionRequest=3600 PostToolUse=5 SessionEnd=3 SessionStart=5 Stop=3600 UserPromptSubmit=5"
    );
    assert_eq!(
        home.json(".codex/hooks.json")["hooks"]["Stop"],
        json!([{"hooks": [hook("codex", 3600)]}])
    );
    assert_eq!(
        timeouts(&home, ".gemini/settings.json"),
        "AfterAgent=3600000 AfterTool=5000 BeforeAgent=5000 Notification=5000 SessionEnd=3000 \
         SessionStart=5000"
    );
    assert_eq!(
        timeouts(&home, ".cursor/hooks.json"),
        "afterAgentResponse=5 beforeSubmitPrompt=5 sessionEnd=3 sessionStart=5 stop=3600"
    );
    let cursor = home.json(".cursor/hooks.json");
    let stop = json!([{"command": command("cursor"), "timeout": 3600, "loop_limit": null}]);
    assert_eq!((&cursor["version"], &cursor["hooks"]["stop"]), (&json!(1), &stop));
    let brief = [hook("vscode", 5)];
    assert_eq!(
        home.json(".copilot/hooks/herald.json"),
        json!({"hooks": {"SessionStart": brief, "UserPromptSubmit": brief, "Stop": [hook("vscode", 3600)]}})
    );
}

#[test]
fn a_shell_gives_the_hook_its_awkward_words_exactly() {
    let home = Home::with_clients();
    let herald = home.script(r#"Ann's "bin" \ $HOME `é`!/herald-0.1"#, r#"printf '[%s]' "$@""#);
    let support = home.path("my $data; true");
    let setup = Setup::new(home.environment.clone(), &herald, &support, None).unwrap();
    effects(setup.install(&[], Mode::Apply));
    assert_eq!(effects(setup.install(&[], Mode::Apply)), [Unchanged; 11]);

    let hooks = home.json(".cursor/hooks.json");
    let line = hooks["hooks"]["stop"][0]["command"].as_str().unwrap();
    for shell in ["sh", "bash"] {
        let printed = Command::new(shell).args(["-c", line]).output().unwrap().stdout;
        let expected = format!("[hook][--client][cursor][--support-dir][{}]", support.display());
        assert_eq!(String::from_utf8_lossy(&printed), expected);
    }
}

#[test]
fn a_preview_says_the_same_and_writes_nothing() {
    let home = Home::with_clients();
    let before = tree(&home.path(""));
    let previewed = effects(home.setup(HERALD).install(&[], Mode::Preview));
    assert_eq!(tree(&home.path("")), before);
    assert_eq!(home.set_up(HERALD), previewed);

    let before = tree(&home.path(""));
    let previewed = effects(home.setup(HERALD).undo(&[], Mode::Preview));
    assert_eq!(tree(&home.path("")), before);
    assert_eq!(home.undo(), previewed);
}

#[test]
fn after_a_move_the_entries_are_mended_and_the_persons_additions_kept() {
    let home = Home::with_clients();
    home.set_up("/old/herald");
    home.edit(".cursor/mcp.json", r#""cursor"]"#, r#""mine", "--toolsets", "core"]"#);
    home.edit(".cursor/hooks.json", "3600", "60");
    assert_eq!(home.set_up(HERALD), [Updated; 11]);

    let mut files = tree(&home.path(""));
    files.remove(&home.path(".local/share/herald/setup-record.json")).unwrap();
    assert!(files.values().all(|(_, contents)| !contents.contains("/old/")), "{files:?}");
    let arguments = json!(["mcp", "serve", "--agent", "mine", "--toolsets", "core"]);
    assert_eq!(home.json(".cursor/mcp.json")["mcpServers"]["herald"]["args"], arguments);
    let stop = &home.json(".cursor/hooks.json")["hooks"]["stop"];
    assert_eq!((stop.as_array().unwrap().len(), &stop[0]["timeout"]), (1, &json!(60)));
}

#[test]
fn what_the_person_made_and_still_works_is_left() {
    let home = Home::with_clients();
    let wrapper = home.script("herald-wrapper", "");
    let servers = json!({"mcpServers": {"herald": {"command": wrapper}}}).to_string();
    let stop = json!([{"command": "QUIET=1 herald hook --client cursor 2>>log"}]);
    let login = "[Desktop Entry]\nExec=/gone/herald serve\nHidden=true\n";
    home.write(".cursor/mcp.json", &servers);
    home.write(".cursor/hooks.json", json!({"hooks": {"stop": stop}}).to_string());
    home.write(LOGIN_ITEM, login);

    home.set_up(HERALD);
    assert_eq!((home.read(".cursor/mcp.json"), &*home.read(LOGIN_ITEM)), (servers, login));
    assert_eq!(home.json(".cursor/hooks.json")["hooks"]["stop"], stop);
}

#[test]
fn a_file_that_cannot_be_edited_stops_no_other() {
    for (name, contents, line) in [
        (".claude/settings.json", "{\n// hunter2\n}", 2),
        (".codex/hooks.json", "{\n\"hooks\": \"hunter2\"}", 2),
        (".codex/config.toml", "[mcp_servers.herald]\n\nenv_vars = 'hunter2'", 3),
        (".gemini/settings.json", "{\"mcpServers\": {},\n\"hooks\": {\n\"AfterTool\": {}}}", 3),
    ] {
        let home = Home::with_clients();
        let broken = home.write(name, contents);
        let steps = home.setup(HERALD).install(&[], Mode::Apply).unwrap();
        let errors: Vec<_> = steps.into_iter().filter_map(|step| step.outcome.err()).collect();
        let [error @ Error::Unparsable { file, line: blamed, .. }] = &errors[..] else {
            panic!("{errors:?}")
        };
        assert_eq!((file, *blamed, &*home.read(name)), (&broken, line, contents));
        assert!(!error.to_string().contains("hunter2"), "{error}");
        assert_eq!(home.undo().len(), 10);
    }
}

#[test]
fn a_sender_token_is_passed_by_name_and_needs_no_login_item() {
    let mut home = Home::with_clients();
    home.environment = home.environment.with("HERALD_TOKEN", "hst_hunter2");
    home.set_up(HERALD);
    assert!(!home.path(LOGIN_ITEM).exists());
    assert!(tree(&home.path("")).values().all(|(_, contents)| !contents.contains("hunter2")));

    let (gemini, cursor) = (home.json(".gemini/settings.json"), home.json(".cursor/mcp.json"));
    let passed = json!({"HERALD_PORT": "$HERALD_PORT", "HERALD_TOKEN": "$HERALD_TOKEN"});
    assert_eq!(gemini["mcpServers"]["herald"]["env"], passed);
    assert_eq!(
        gemini["hooks"]["AfterAgent"][0]["hooks"][0]["env"]["HERALD_TOKEN"],
        "$HERALD_TOKEN"
    );
    assert_eq!(cursor["mcpServers"]["herald"]["env"]["HERALD_TOKEN"], "${env:HERALD_TOKEN}");
}

#[test]
fn claude_codes_lock_is_waited_for_unless_it_is_stale() {
    let home = Home::with_config(Client::ClaudeCode, "{}");
    let lock = home.path(".claude.json.lock");
    fs::create_dir(&lock).unwrap();
    thread::scope(|scope| {
        scope.spawn(|| home.set_up(HERALD));
        thread::sleep(Duration::from_millis(300));
        home.write(".claude.json", r#"{"numStartups": 2}"#);
        fs::remove_dir(&lock).unwrap();
    });
    let config = home.json(".claude.json");
    assert!(config["numStartups"] == 2 && config["mcpServers"]["herald"].is_object(), "{config}");

    fs::create_dir(&lock).unwrap();
    File::open(&lock).unwrap().set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    home.undo();
    assert_eq!((&*home.read(".claude.json"), lock.exists()), (r#"{"numStartups": 2}"#, false));
}
