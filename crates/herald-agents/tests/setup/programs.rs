use std::fs;
use std::os::unix::fs::symlink;

use herald_agents::{ServerCommand, cli_status, install_cli, program_beside};
use serde_json::{Value, json};

use crate::home::Home;

#[test]
fn the_server_command_names_only_what_a_bare_environment_lacks() {
    let home = Home::new();
    let herald = home.script("my apps/herald", "");
    let moved = home.environment.clone().with("XDG_DATA_HOME", "/data");
    let command = ServerCommand::new(&moved, &herald, "/data/herald".as_ref()).unwrap();
    assert_eq!(
        command.for_agent("bot").command_line(),
        format!("'{}' mcp serve --support-dir /data/herald --agent bot", herald.display())
    );

    let server = home.script("my apps/herald-mcp", "");
    let command = ServerCommand::new(&moved, &herald, &home.path(".local/share/herald")).unwrap();
    assert_eq!(
        serde_json::from_str::<Value>(&command.generic_config()).unwrap(),
        json!({"mcpServers": {"herald": {"command": server}}})
    );
}

#[test]
fn both_programs_are_copied_and_a_missing_path_is_mentioned() {
    let home = Home::new();
    let herald = home.script("build/herald", "echo new");
    home.script("build/herald-mcp", "echo new");
    assert!(!cli_status(&home.environment).installed);
    home.script(".local/bin/herald-mcp", "echo old");

    let installed = install_cli(&home.environment, &herald).unwrap();
    assert!(installed.message.contains("is not on Herald's PATH"), "{installed:?}");
    assert!(cli_status(&home.environment).installed);
    for name in [".local/bin/herald", ".local/bin/herald-mcp"] {
        assert!(home.read(name).contains("new"));
        assert_eq!(home.mode(name), 0o755);
    }
}

#[test]
fn installing_a_program_onto_itself_changes_nothing() {
    let home = Home::new();
    let herald = home.script(".local/bin/herald", "");
    let modified = || fs::metadata(&herald).unwrap().modified().unwrap();
    let before = modified();
    let environment = home.environment.clone().with("PATH", home.path(".local/bin/"));
    let message = install_cli(&environment, &herald).unwrap().message;
    assert_eq!(message, format!("The herald command is already at {}.", herald.display()));
    assert_eq!(modified(), before);
}

#[test]
fn a_link_finds_its_release_but_settings_name_only_the_link() {
    let home = Home::new();
    let (link, server) = (home.path("herald"), home.script("1.0/herald-mcp", ""));
    symlink(home.script("1.0/herald", ""), &link).unwrap();
    assert_eq!(program_beside(&link, "herald-mcp"), Some(server));
    let command = ServerCommand::new(&home.environment, &link, "/data".as_ref()).unwrap();
    assert_eq!(link.to_str(), Some(command.program()));
}
