//! What an undo takes away, and what it leaves.

use std::fs;
use std::os::unix::fs::symlink;

use herald_agents::Client::{Codex, Cursor};
use herald_agents::Effect::{Removed, Restored, Unchanged};
use herald_agents::{Client, Mode};
use serde_json::json;

use crate::home::{HERALD, Home, effects};
use crate::tree::tree;

const RECORD: &str = ".local/share/herald/setup-record.json";

const GEMINI: &str = r#"// Mine.
{
    "theme": "dark", // for now
    "hooks": {
        /* Keep. */
        "AfterTool": [
            {"hooks": [{"type": "command", "command": "other hook --client gemini"}]} // theirs
        ],
        "BeforeAgent": [
            // None yet.
        ]
    }
    // The end.
}
"#;

const CODEX: &str = "# Mine.\ntui.theme = 'dark'\nmodel = 'o3'\ntui.animations = false\n\n\
                     [mcp_servers.other]\ncommand = 'x' # theirs\n";

fn from_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

#[test]
fn untouched_files_get_their_bytes_back_even_after_a_move() {
    let home = Home::with_clients();
    home.write(".gemini/settings.json", from_windows(GEMINI));
    home.write(".codex/config.toml", CODEX.trim_end());
    home.write(".claude.json", r#"{"history":["cut \ud83d"],"mcpServers":{ }}"#);
    home.write(".claude/settings.json", "");
    home.set_mode(".claude.json", 0o640);
    // This link leads nowhere yet.
    symlink("../dotfiles/cursor/hooks.json", home.path(".cursor/hooks.json")).unwrap();
    let before = tree(&home.path(""));

    home.set_up("/old/herald");
    home.set_up(HERALD);
    assert!(home.read(".claude.json").contains(r#"["cut \ud83d"]"#));
    let set_up = tree(&home.path(""));
    assert_eq!(home.set_up(HERALD), [Unchanged; 11]);
    assert_eq!(tree(&home.path("")), set_up);
    assert_eq!((home.mode(RECORD), home.mode(".local/share/herald")), (0o600, 0o700));

    home.undo();
    assert_eq!(tree(&home.path("")), before);
    assert_eq!(home.undo(), []);
}

#[test]
fn clients_can_share_a_file() {
    let home = Home::with_clients();
    let shared = home.write("dotfiles/mcp.json", "{ }");
    for client in [Cursor, Client::ClaudeDesktop, Client::VsCode] {
        symlink(&shared, client.config_file(&home.environment)).unwrap();
    }
    home.set_up(HERALD);
    assert_eq!(home.set_up(HERALD), [Unchanged; 11]);
    home.undo();
    assert_eq!(home.read(shared), "{ }");
}

#[test]
fn edits_made_since_are_kept_whether_or_not_setup_ran_again() {
    let styles: [fn(&str) -> String; 2] = [str::to_owned, from_windows];
    for (style, runs_again) in styles.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let home = Home::with_clients();
        home.write(".gemini/settings.json", style(GEMINI));
        home.write(".codex/config.toml", style(CODEX));
        home.set_up("/old/herald");
        home.edit(".gemini/settings.json", "dark", "light");
        home.edit(".gemini/settings.json", "3600000", "1000");
        let added =
            style("\n# Later.\n[projects.a]\ntrust_level = 'trusted'\n").replace('\u{feff}', "");
        let env = "[mcp_servers.herald.env]\nA = 'b'\n";
        home.write(".codex/config.toml", home.read(".codex/config.toml") + &added + env);
        if runs_again {
            home.set_up(HERALD);
        }

        home.undo();
        assert_eq!(home.read(".gemini/settings.json"), style(&GEMINI.replace("dark", "light")));
        assert_eq!(home.read(".codex/config.toml"), style(CODEX) + &added);
    }
}

#[test]
fn a_file_that_setup_created_stays_only_for_what_others_put_in_it() {
    let home = Home::with_clients();
    home.set_up(HERALD);
    let theirs = json!({"command": "theirs"});
    home.edit(".cursor/hooks.json", r#""stop": ["#, &format!(r#""stop": [{theirs},"#));
    home.edit(".codex/hooks.json", r#""hooks": ["#, &format!(r#""hooks": [{theirs},"#));
    home.edit(".claude/settings.json", "3600", "60");
    home.edit(".config/autostart/herald.desktop", "Terminal", "Hidden=false\nTerminal");
    fs::rename(home.path(".cursor/mcp.json"), home.path("adopted.json")).unwrap();
    symlink("../adopted.json", home.path(".cursor/mcp.json")).unwrap();

    assert_eq!(home.undo(), [Removed; 11]);
    assert_eq!(home.json(".cursor/hooks.json"), json!({"version": 1, "hooks": {"stop": [theirs]}}));
    assert_eq!(
        home.json(".codex/hooks.json"),
        json!({"hooks": {"SessionStart": [{"hooks": [theirs]}]}})
    );
    assert_eq!(home.read(".cursor/mcp.json"), "{}\n");
    assert!(
        !home.path(".claude/settings.json").exists() && !home.path(".config/autostart").exists()
    );
}

#[test]
fn entries_from_before_setup_are_put_back_and_not_removed() {
    let codex = "a = 1\n[mcp_servers.herald]\ncommand = \"/old/herald-mcp\"\n\
                 args = [\"--agent\", \"codex\"]\nenv_vars = ['MINE'] # Mine.\n";
    let hooks = json!({"a": 1, "version": 1, "hooks": {"stop": [{"command": "/old/herald hook"}]}});
    let login = "[Desktop Entry]\nExec=/old/herald serve\n";
    let home = Home::with_config(Codex, codex);
    home.write(".cursor/hooks.json", hooks.to_string().replace("\"a\":1", "\"a\":0"));
    home.write(".cursor/mcp.json", "");
    home.install(Cursor, false).unwrap();
    let installed = home.config(Cursor);
    let item = home.write(".config/autostart/herald.desktop", login);

    home.set_up(HERALD);
    assert!(home.config(Codex).contains("['MINE', \"HERALD_PORT\""));
    assert!(home.read(&item).contains(HERALD) && !home.read(".cursor/hooks.json").contains("/old"));
    home.edit(".codex/config.toml", "a = 1", "a = 2");
    home.edit(".codex/config.toml", "\"KITTY_LISTEN_ON\"", "\"KITTY_LISTEN_ON\", 'LATER'");
    home.edit(".cursor/hooks.json", "\"a\":0", "\"a\":1");

    assert_eq!(home.undo(), [Restored, Removed, Restored, Restored]);
    assert_eq!(
        home.config(Codex),
        codex.replace("a = 1", "a = 2").replace("'MINE'", "'MINE', 'LATER'")
    );
    assert_eq!(home.json(".cursor/hooks.json"), hooks);
    assert_eq!((home.config(Cursor), &*home.read(item)), (installed, login));
}

#[test]
fn the_entry_leaves_every_way_of_writing_a_table() {
    for servers in
        ["mcp_servers = { other = { command = 'x' } }\n", "mcp_servers.other.command = 'x'\n"]
    {
        let home = Home::with_config(Codex, format!("a = 1\n{servers}"));
        home.set_up(HERALD);
        home.edit(".codex/config.toml", "a = 1", "a = 2");
        home.undo();
        let without_spaces = |text: String| text.replace(' ', "");
        assert_eq!(without_spaces(home.config(Codex)), without_spaces(format!("a = 2\n{servers}")));
    }
}

#[test]
fn the_login_item_goes_with_the_last_client() {
    let home = Home::with_clients();
    let (before, setup) = (tree(&home.path("")), home.setup(HERALD));
    let undo = |client: Client| effects(setup.undo(&[client], Mode::Apply)).len();
    assert_eq!(effects(setup.install(&[Codex, Cursor], Mode::Apply)).len(), 5);
    assert_eq!((undo(Client::Gemini), undo(Codex)), (0, 2));
    assert!(setup.login_item().is_installed());
    assert_eq!(undo(Cursor), 3);
    assert_eq!(tree(&home.path("")), before);
}

#[test]
fn a_file_that_was_broken_since_is_undone_once_it_is_mended() {
    let home = Home::with_clients();
    let before = tree(&home.path(""));
    home.set_up(HERALD);
    home.edit(".cursor/mcp.json", "{", "{?");
    let steps = home.setup(HERALD).undo(&[], Mode::Apply).unwrap();
    assert_eq!(steps.iter().filter(|step| step.outcome.is_err()).count(), 1);
    home.edit(".cursor/mcp.json", "?", "");
    assert_eq!(home.undo(), [Removed]);
    assert_eq!(tree(&home.path("")), before);
}

#[test]
fn the_first_records_format_is_still_read() {
    let home = Home::new();
    let [servers, item] = [home.write("mcp.json", "{ }"), home.write("made/herald.desktop", "x")];
    let record = json!({
        "version": 1,
        "changes": [
            {"path": servers, "role": {"mcpEntryAndHooks": "vscode"},
             "wasLink": false, "before": "{}", "after": "{ }"},
            {"path": item, "role": "loginItem", "wasLink": false, "before": null, "after": "x"},
        ],
        "createdFolders": [home.path("made")],
    });
    home.write(RECORD, record.to_string());
    home.undo();
    assert_eq!((&*home.read(servers), home.path("made").exists()), ("{}", false));
}

#[test]
fn a_record_that_cannot_be_read_stops_everything() {
    for (record, cause) in
        [(r#"{"version": 2}"#, "newer Herald"), ("{\n\"version\": \"hunter2\"", "line 2")]
    {
        let home = Home::with_clients();
        home.write(RECORD, record);
        let before = tree(&home.path(""));
        let error = home.setup(HERALD).install(&[], Mode::Apply).unwrap_err().to_string();
        assert!(error.contains(cause) && !error.contains("hunter2"), "{error}");
        assert_eq!(tree(&home.path("")), before);
    }
}
