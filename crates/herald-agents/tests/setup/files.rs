//! What holds for any client's file.

use std::fs;
use std::os::unix::fs::symlink;

use herald_agents::Client::{self, Cursor};
use herald_agents::{Error, Status};

use crate::home::Home;

const FILE: &str = ".cursor/mcp.json";
const BACKUP: &str = ".cursor/mcp.json.bak";

#[test]
fn status_follows_the_client_and_the_entry() {
    let home = Home::new();
    for client in Client::ALL {
        assert_eq!(Client::from_word(client.word()), Some(client));
        assert_eq!(client.agent().app().as_str(), format!("agent.{}", client.slug()));
        assert_eq!(client.status(&home.environment), Status::ClientNotFound);
        assert!(matches!(home.install(client, false), Err(Error::ClientNotFound { .. })));
    }
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 0);

    fs::create_dir(home.path(".cursor")).unwrap();
    home.script(".local/bin/codex", "");
    for client in [Cursor, Client::Codex] {
        assert_eq!(client.status(&home.environment), Status::NotInstalled);
        let installed = home.install(client, false).unwrap();
        assert_eq!(installed.touched, client.config_file(&home.environment).to_str().unwrap());
        assert_eq!(client.status(&home.environment), Status::Installed);
        assert!(matches!(home.install(client, false), Err(Error::AlreadyExists { .. })));
    }
    assert_eq!(home.mode(FILE), 0o600);
    assert!(!home.path(BACKUP).exists());
}

#[test]
fn variables_move_the_files_unless_they_are_relative() {
    for (client, variable, file) in [
        (Client::ClaudeCode, "CLAUDE_CONFIG_DIR", "/moved/.claude.json"),
        (Client::Codex, "CODEX_HOME", "/moved/config.toml"),
        (Client::Gemini, "GEMINI_CLI_HOME", "/moved/.gemini/settings.json"),
        (Client::VsCode, "XDG_CONFIG_HOME", "/moved/Code/User/mcp.json"),
    ] {
        let home = Home::new();
        let with = |value| client.config_file(&home.environment.clone().with(variable, value));
        assert_eq!(with("/moved").to_str(), Some(file));
        assert_eq!(with("moved"), client.config_file(&home.environment));
    }
}

#[test]
fn the_backup_has_the_earlier_text_and_both_have_its_mode() {
    let home = Home::with_config(Cursor, "{ }");
    home.set_mode(FILE, 0o640);
    home.install(Cursor, false).unwrap();
    home.install(Cursor, true).unwrap();
    assert_eq!(home.read(BACKUP), "{ }");
    assert_eq!((home.mode(FILE), home.mode(BACKUP)), (0o640, 0o640));
    assert_eq!(fs::read_dir(home.path(".cursor")).unwrap().count(), 2);
}

#[test]
fn a_link_at_the_backups_name_is_not_followed() {
    let home = Home::with_config(Cursor, "{}");
    symlink(home.write("precious", "mine"), home.path(BACKUP)).unwrap();
    home.install(Cursor, false).unwrap();
    assert_eq!((&*home.read("precious"), &*home.read(BACKUP)), ("mine", "{}"));
}

#[test]
fn links_stay_and_their_target_is_edited() {
    for is_dangling in [false, true] {
        let home = Home::new();
        fs::create_dir(home.path(".cursor")).unwrap();
        symlink("../hop", home.path(FILE)).unwrap();
        symlink("dotfiles/cursor.json", home.path("hop")).unwrap();
        if !is_dangling {
            home.write("dotfiles/cursor.json", "{}");
        }
        home.install(Cursor, false).unwrap();
        assert!(home.path(FILE).is_symlink() && home.path("hop").is_symlink());
        assert!(home.read("dotfiles/cursor.json").contains("/opt/herald"));
        assert_eq!(fs::read_dir(home.path("dotfiles")).unwrap().count(), 1);
    }
}

#[test]
fn what_cannot_be_edited_safely_is_refused() {
    let refusal = |home: &Home| home.install(Cursor, true).unwrap_err().to_string();
    let home = Home::with_config(Cursor, "{}");
    home.set_mode(FILE, 0o444);
    assert!(refusal(&home).contains("is read-only"));

    home.set_mode(FILE, 0o644);
    fs::create_dir(home.path(BACKUP)).unwrap();
    assert!(refusal(&home).contains("mcp.json.bak"));
    assert_eq!(home.read(FILE), "{}");

    fs::remove_file(home.path(FILE)).unwrap();
    symlink("mcp.json", home.path(FILE)).unwrap();
    assert!(refusal(&home).starts_with("cannot read"));

    fs::remove_file(home.path(FILE)).unwrap();
    fs::create_dir(home.path(FILE)).unwrap();
    assert!(refusal(&home).contains("is not a regular file"));
}
