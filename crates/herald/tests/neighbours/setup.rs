//! `herald setup`.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::Value;

use crate::console::Console;
use crate::installs::{without_clients, write};
use crate::real_clients::{configure_codex, printed_by, with_clients};
use crate::support::{HERALD, HERALD_MCP, Herald};
use crate::tree::tree;

/// All that it printed, with runs of spaces as one and the home folder as `~`.
#[track_caller]
pub(crate) fn said(herald: &Herald, words: &str, status: i32) -> String {
    let output = herald.run(&words.split(' ').collect::<Vec<_>>());
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let words: Vec<_> = text.split(' ').filter(|word| !word.is_empty()).collect();
    words.join(" ").replace(herald.home().to_str().unwrap(), "~")
}

/// A home with every client, whose files are as people keep them.
fn lived_in() -> Herald {
    let herald = without_clients();
    let theirs = r#"{"hooks": [{"type": "command", "command": "notify-send done"}]}"#;
    let claude = format!("{{\n\t\"hooks\": {{\"Stop\": [{theirs}]}},\n\t\"model\": \"opus\"\n}}");
    let gemini = format!(
        "\u{feff}// Mine.\r\n{{\r\n  \"hooks\": {{\"AfterAgent\": [{theirs}]}} /* x */\r\n}}\r\n"
    );
    for (name, text) in [
        (".claude.json", r#"{"numStartups":7,"mcpServers":{"other":{"command":"x"}}}"#),
        ("dotfiles/claude.json", &claude),
        (
            "dotfiles/codex/config.toml",
            "# Mine.\nmodel = 'o3' # for now\n\n[mcp_servers.other]\ncommand = 'x'",
        ),
        (".cursor/hooks.json", r#"{"version": 1, "hooks": {"stop": [{"command": "./audit.sh"}]}}"#),
        (".gemini/settings.json", &gemini),
        (".config/Code/User/mcp.json", "{\n    // None yet.\n    \"servers\": {},\n}\n"),
        (".config/Claude/claude_desktop_config.json", ""),
        (".claude/CLAUDE.md", "Be brief."),
    ] {
        write(&herald, name, text);
    }
    let path = |name| herald.home().join(name);
    symlink("../dotfiles/claude.json", path(".claude/settings.json")).unwrap();
    symlink("dotfiles/codex", path(".codex")).unwrap();
    fs::set_permissions(path(".claude.json"), PermissionsExt::from_mode(0o640)).unwrap();
    herald
}

#[test]
fn twice_and_then_undone_it_leaves_the_home_as_it_was() {
    let herald = lived_in();
    let before = tree(herald.home());
    let first = said(&herald, "setup --yes", 0);
    assert_eq!(first.matches("\nadded ").count(), 11, "{first}");
    let left = format!(
        "Left for you:\n Start Herald: {HERALD} serve\n \
         Restart Claude Code, Codex, Claude Desktop, Cursor, Gemini CLI, VS Code.\n \
         Type /hooks in Codex"
    );
    assert!(first.contains(&left), "{first}");

    let set_up = tree(herald.home());
    for (path, (mode, _)) in &before {
        assert_eq!(set_up[path].0, *mode, "{path:?}");
    }
    let claude = fs::read_to_string(herald.home().join("dotfiles/claude.json")).unwrap();
    assert!(claude.contains("notify-send done"), "{claude}");
    assert!(
        claude.contains(&format!("\t\"command\": \"{HERALD} hook --client claude-code\"")),
        "{claude}"
    );

    // With nothing to change there is nothing to ask.
    let second = said(&herald, "setup", 0);
    assert!(
        second.matches("\nunchanged ").count() == 11 && !second.contains("Restart"),
        "{second}"
    );
    assert_eq!(tree(herald.home()), set_up);

    said(&herald, "setup --undo --yes", 0);
    assert_eq!(tree(herald.home()), before);
    assert_eq!(said(&herald, "setup --undo", 0), "Setup has added nothing to remove.\n");
}

#[test]
fn without_a_yes_nothing_changes() {
    let herald = lived_in();
    let before = tree(herald.home());
    let unasked = said(&herald, "setup", 1);
    assert!(
        unasked.contains("add Codex hooks ~/.codex/hooks.json") && unasked.contains("add --yes"),
        "{unasked}"
    );
    assert!(said(&herald, "setup --dry-run --yes", 0).contains("nothing was changed"));
    assert!(said(&herald, "setup --yes --client emacs", 1).contains("expected one of claude-code"));
    assert_eq!(tree(herald.home()), before);

    let mut herald = herald;
    let answer = |herald: &Herald, keys| {
        let mut console = Console::running(herald, "setup");
        console.wait_for("[y/N]");
        console.press(keys);
        console.finish().0
    };
    // The console is started by a program of the system's.
    herald.set_env("PATH", "/usr/bin:/bin");
    assert_eq!((answer(&herald, "\n"), tree(herald.home())), (Some(1), before));
    assert_eq!(answer(&herald, "y\n"), Some(0));
    assert!(herald.home().join(".codex/hooks.json").exists());
}

#[test]
fn named_clients_limit_it_and_a_broken_file_fails_only_itself() {
    let herald = lived_in();
    write(&herald, ".gemini/settings.json", "{\n  \"key\": hunter2\n}");
    let text = said(&herald, "setup --yes --client gemini --client cursor", 1);
    assert!(
        text.contains("~/.gemini/settings.json, line 2") && !text.contains("hunter2"),
        "{text}"
    );
    assert!(
        text.contains("added Cursor MCP entry") && text.contains("Restart Cursor.\n"),
        "{text}"
    );
    assert!(!herald.home().join(".codex/hooks.json").exists());

    let empty = without_clients();
    assert!(said(&empty, "setup --yes --client codex", 1).contains("Codex was not found"));
    assert!(tree(empty.home()).is_empty());
    assert!(said(&empty, "setup --yes", 0).contains("No agent client was found"));
}

#[test]
fn what_the_daemon_installed_earlier_outlives_an_undo() {
    let mut herald = lived_in();
    herald.start();
    said(&herald, "mcp install codex", 0);
    said(&herald, "settings set launchAtLogin=true", 0);
    let theirs = || [".config", "dotfiles"].map(|name| tree(&herald.home().join(name)));
    let before = theirs();

    let text = said(&herald, "setup --yes", 0);
    assert!(
        text.contains("unchanged Codex MCP entry") && text.contains("unchanged Herald login"),
        "{text}"
    );
    assert!(!text.contains("Start Herald"), "{text}");
    said(&herald, "setup --undo --yes", 0);
    assert_eq!(theirs(), before);
}

#[test]
fn another_folder_is_named_wherever_it_is_needed() {
    let herald = lived_in();
    let text = said(&herald, "setup --yes --client cursor --support-dir data", 0);
    assert!(text.contains(&format!("{HERALD} serve --support-dir ~/data\n")), "{text}");
    let folder = herald.home().join("data");
    let files = [".cursor", ".config/autostart"].map(|name| tree(&herald.home().join(name)));
    for (path, (_, contents)) in files.iter().flatten() {
        assert!(contents.contains(folder.to_str().unwrap()), "{path:?}");
    }
}

#[test]
fn the_real_clients_list_the_server_until_it_is_undone() {
    let herald = with_clients();
    configure_codex(&herald, "");
    let claude = || printed_by(&herald, "claude", &["mcp", "list"]);
    let codex =
        || printed_by(&herald, "codex", &["mcp", "list", "--json"]).parse::<Value>().unwrap();
    said(&herald, "setup --yes --client claude-code --client codex", 0);

    let listed = claude();
    let line = listed.lines().find(|line| line.starts_with("herald: ")).expect(&listed);
    assert!(line.contains(HERALD_MCP) && line.ends_with(" Connected"), "{line}");
    let server = &codex()[0];
    assert!(server["transport"]["command"] == HERALD_MCP && server["tool_timeout_sec"] == 86_400.0);
    let passed = server["transport"]["env_vars"].as_array().unwrap();
    assert!(["TMUX_PANE", "HERALD_TOKEN"].iter().all(|name| passed.contains(&(*name).into())));

    // Claude Code has written to its file meanwhile.
    said(&herald, "setup --undo --yes", 0);
    let kept = fs::read_to_string(herald.home().join(".claude.json")).unwrap();
    assert!(kept.contains("firstStartTime"), "{kept}");
    assert!(!claude().contains("herald") && codex()[0].is_null());
}

#[test]
fn a_command_that_the_person_added_to_is_named() {
    let herald = lived_in();
    let hooks = r#"{"hooks": {"stop": [{"command": "./audit.sh;herald hook"}]}}"#;
    write(&herald, ".cursor/hooks.json", hooks);
    for words in ["setup --yes", "setup --undo --yes"] {
        let text = said(&herald, words, 0);
        assert!(text.contains("your own commands for stop in ~/.cursor/hooks.json"), "{text}");
    }
}

#[test]
fn a_link_to_the_program_is_written_in_place_of_its_target() {
    for is_on_path in [false, true] {
        let mut herald = lived_in();
        let folder = herald.home().join("links");
        let link = folder.join("herald");
        fs::create_dir(&folder).unwrap();
        symlink(HERALD, &link).unwrap();
        let mut program = link.to_str().unwrap();
        if is_on_path {
            herald.set_env("PATH", folder.to_str().unwrap());
            program = HERALD;
        }
        let output = herald.command(program).args(["setup", "--yes"]).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        for name in [".codex/hooks.json", ".codex/config.toml", ".config/autostart/herald.desktop"]
        {
            let text = fs::read_to_string(herald.home().join(name)).unwrap();
            assert!(text.contains(link.to_str().unwrap()) && !text.contains(HERALD), "{text}");
        }
    }
}

#[test]
fn without_its_record_an_undo_names_what_remains() {
    let herald = lived_in();
    said(&herald, "setup --yes --client cursor --support-dir data", 0);
    fs::remove_file(herald.home().join("data/setup-record.json")).unwrap();
    let text = said(&herald, "setup --undo --yes --support-dir data", 1);
    for words in [
        "the MCP entry in ~/.cursor/mcp.json",
        "afterAgentResponse, stop, sessionEnd in ~/.cursor/hooks.json",
        "the login item in ~/.config/autostart/herald-",
        "no record",
    ] {
        assert!(text.contains(words), "{text}");
    }
}
