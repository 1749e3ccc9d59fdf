//! Installing by HTTP, the command line and MCP.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{HERALD_MCP, Herald, Mcp, eventually};

/// A home whose `PATH` has none of the machine's clients.
pub(crate) fn without_clients() -> Herald {
    let mut herald = Herald::new();
    herald.set_env("PATH", herald.home().join("bin"));
    herald
}

fn started() -> Herald {
    let mut herald = without_clients();
    herald.start();
    herald
}

pub(crate) fn write(herald: &Herald, name: &str, text: &str) -> PathBuf {
    let path = herald.home().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}

fn status(herald: &Herald, client: &str) -> Value {
    let status = herald.get("/v1/mcp");
    let clients = status["clients"].as_array().unwrap();
    clients.iter().find(|it| it["client"] == client).expect(client)["status"].clone()
}

/// Starts an entry as a client does, with no variable but `HOME`, and gives the app it sends as.
fn app_of(herald: &Herald, entry: &Value) -> Value {
    let mut server = herald.command(entry["command"].as_str().unwrap());
    server.env_clear().env("HOME", herald.home());
    server.args(entry["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()));
    Mcp::start(&mut server).call("send_notification", json!({"id": "hello", "title": "Hello"}));
    herald.record("hello")["app"].clone()
}

#[test]
fn each_json_client_gets_a_working_entry_and_an_app() {
    for (client, slug, name, servers) in [
        (
            "claudeDesktop",
            "claude-desktop",
            ".config/Claude/claude_desktop_config.json",
            "mcpServers",
        ),
        ("cursor", "cursor", ".cursor/mcp.json", "mcpServers"),
        ("gemini", "gemini", ".gemini/settings.json", "mcpServers"),
        ("vscode", "vscode", ".config/Code/User/mcp.json", "servers"),
    ] {
        let herald = started();
        assert_eq!(status(&herald, client), "Client not found");
        let before = json!({servers: {"other": {"command": "x"}}}).to_string();
        let file = write(&herald, name, &before);
        assert_eq!(status(&herald, client), "Not installed");

        let reply = herald.post("/v1/mcp/install", json!({"client": client}));
        let app = format!("agent.{slug}");
        assert_eq!((&reply["touched"], &reply["agent"]["app"]), (&json!(file), &json!(app)));
        assert_eq!(status(&herald, client), "Installed");
        assert_eq!(fs::read_to_string(file.with_added_extension("bak")).unwrap(), before);
        let apps = herald.get("/v1/apps");
        assert!(apps["apps"].as_array().unwrap().iter().any(|it| it["app"] == app), "{apps}");

        let after: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        assert_eq!(after[servers]["other"]["command"], "x");
        assert_eq!(after[servers]["herald"]["command"], HERALD_MCP);
        assert_eq!(app_of(&herald, &after[servers]["herald"]), app);
    }
}

#[test]
fn the_command_line_installs_once_unless_told_to_reinstall() {
    let herald = started();
    let file = write(&herald, ".codex/config.toml", "# Mine.\nmodel = 'o3'\n");
    assert!(herald.run(&["mcp", "install", "codex"]).status.success());
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.starts_with("# Mine.\nmodel = 'o3'\n\n[mcp_servers.herald]\n"), "{text}");

    assert!(!herald.run(&["mcp", "install", "codex"]).status.success());
    assert_eq!(herald.api().post("/v1/mcp/install", json!({"client": "codex"})).status, 409);
    assert!(herald.run(&["mcp", "install", "codex", "--reinstall"]).status.success());
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
}

#[test]
fn the_tool_reports_installs_and_opens_the_callers_terminal() {
    let mut herald = started();
    write(&herald, ".gemini/settings.json", "");
    herald.set_env("KITTY_WINDOW_ID", "1");
    let mut mcp = herald.mcp(&[]);
    assert_eq!(mcp.call("install_mcp", json!({}))["server"], HERALD_MCP);
    assert_eq!(mcp.call("install_mcp", json!({"client": "gemini"}))["issuer"]["opens"], "kitty");
    assert!(mcp.failure("install_mcp", json!({"client": "cursor"})).contains("was not found"));
}

#[test]
fn a_refused_install_changes_nothing() {
    let herald = started();
    let broken = write(&herald, ".cursor/mcp.json", "{\n  \"token\": hunter2\n}");
    let sound = write(&herald, ".gemini/settings.json", "{}");
    let apps = herald.get("/v1/apps");
    for (body, cause) in [
        (json!({"client": "cursor"}), "mcp.json, line 2"),
        (json!({"client": "claudeCode"}), "Claude Code was not found"),
        (json!({"client": "emacs"}), "client must be one of"),
        (json!({"client": "generic"}), "name"),
        (json!({"client": "gemini", "opens": "https://example.com"}), "opens"),
        (json!({"client": "gemini", "icon": herald.home().join("no.png")}), "no such icon file"),
    ] {
        let response = herald.api().post("/v1/mcp/install", body);
        let (status, message) = response.refusal();
        assert!(status == 400 && message.contains(cause), "{response:?}");
        assert!(!message.contains("hunter2"));
    }
    assert_eq!(fs::read_to_string(broken).unwrap(), "{\n  \"token\": hunter2\n}");
    assert_eq!(fs::read_to_string(sound).unwrap(), "{}");
    assert_eq!(herald.get("/v1/apps"), apps);
}

#[test]
fn the_generic_config_names_a_folder_that_a_variable_chose() {
    let mut herald = without_clients();
    let folder = herald.home().join("my data/herald");
    herald.set_env("XDG_DATA_HOME", folder.parent().unwrap());
    let _daemon = herald.spawn(&["serve", "--port", "0"]);
    eventually("the port file", || folder.join("port").exists().then_some(()));

    let installed = herald.run(&["mcp", "install", "generic", "--name", "My Bot"]);
    let reply: Value = serde_json::from_slice(&installed.stdout).unwrap();
    let config: Value = serde_json::from_str(reply["config"].as_str().unwrap()).unwrap();
    let arguments = json!(["--support-dir", folder, "--agent", "my-bot"]);
    assert_eq!(config["mcpServers"]["herald"], json!({"command": HERALD_MCP, "args": arguments}));
}

#[test]
fn the_installed_command_runs_and_can_install_itself_again() {
    let mut herald = started();
    let copy = herald.home().join(".local/bin/herald");
    assert_eq!(herald.get("/v1/mcp")["cli"], json!({"destination": copy, "installed": false}));
    assert_eq!(herald.post("/v1/mcp/install", json!({"client": "cli"}))["touched"], json!(copy));
    herald.stop();

    let mut serve = herald.command(&copy);
    serve.args(["serve", "--port", "0"]);
    herald.start_with(serve);
    herald.post("/v1/mcp/install", json!({"client": "cli"}));
    let status = herald.get("/v1/mcp");
    assert_eq!(status["cli"]["installed"], true);
    assert_eq!(status["server"], json!(copy.with_file_name("herald-mcp")));
}
