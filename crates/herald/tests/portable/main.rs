//! The built programs on Linux, macOS and Windows alike, with nothing else installed.

mod home;

use std::io::{BufRead, BufReader};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use herald_system::files::is_private;
use serde_json::{Value, json};

use crate::home::{HERALD, Home, eventually, feed};

const TITLE: &str = "Déployé: 100% \"done\" & 完了";

fn titles(home: &Home) -> Vec<Value> {
    let history = home.json(&["history"]);
    history["items"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["notification"]["title"].clone())
        .collect()
}

#[test]
fn a_notification_is_kept_in_a_folder_that_is_its_owners_alone() {
    let home = Home::with_daemon();
    home.succeed(&["notify", "--app", "ci", "--title", TITLE]);
    assert_eq!(titles(&home), [TITLE]);
    for name in ["", "token", "owner-key", "herald.db", "scripts"] {
        assert!(is_private(&home.support().join(name)).unwrap(), "{name}");
    }

    let second = home.run(&["serve", "--port", "0"]);
    let complaint = String::from_utf8(second.stderr).unwrap();
    assert!(!second.status.success() && complaint.contains("données de Herald"), "{complaint}");
    assert_eq!(home.check("daemon")["verdict"], "ok");
}

#[test]
fn a_private_backup_of_a_running_daemon_is_restored_elsewhere() {
    let (home, other) = (Home::with_daemon(), Home::new());
    let backup = home.path("données.backup");
    home.succeed(&["backup", backup.to_str().unwrap()]);
    for _ in 0..2 {
        other.succeed(&["restore", backup.to_str().unwrap()]);
    }
    for file in [backup, other.support().join("herald.db"), other.support().join("replaced")] {
        assert!(is_private(&file).unwrap(), "{file:?}");
    }
    let [token, restored] = [home, other].map(|it| fs::read(it.support().join("token")).unwrap());
    assert_eq!(token, restored);
}

#[test]
fn the_mcp_server_that_setup_registers_reaches_the_daemon() {
    let home = Home::with_daemon();
    fs::create_dir(home.path(".cursor")).unwrap();
    home.succeed(&["setup", "--client", "cursor", "--yes"]);
    let config: Value = fs::read_to_string(home.path(".cursor/mcp.json")).unwrap().parse().unwrap();
    let entry = &config["mcpServers"]["herald"];
    let mut server = home.command(entry["command"].as_str().unwrap());
    server.env_remove("HERALD_SUPPORT_DIR");
    server.args(entry["args"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()));

    let greeting = json!({"protocolVersion": "2025-06-18", "capabilities": {}});
    let call = json!({"name": "send_notification", "arguments": {"title": TITLE}});
    let requests = [
        json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": greeting}),
        json!({"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": call}),
    ];
    let mut server = feed(&mut server, &requests);
    let lines = BufReader::new(server.stdout.take().unwrap()).lines();
    let mut replies = lines.map(|line| line.unwrap().parse::<Value>().unwrap());
    let reply = replies.find(|it| it["id"] == 2);
    assert_eq!(titles(&home), [TITLE], "{reply:?}");
    assert!(server.wait().unwrap().success());
}

#[test]
fn doctor_and_undo_recognise_what_setup_wrote() {
    let home = Home::new();
    let own = "model = \"mine\"\r\n";
    for folder in [".codex", ".gemini"] {
        fs::create_dir(home.path(folder)).unwrap();
    }
    fs::write(home.path(".codex/config.toml"), own).unwrap();
    let setup = || home.succeed(&["setup", "--client", "codex", "--client", "gemini", "--yes"]);

    assert_eq!(setup().matches("added").count(), 4);
    assert_eq!(setup().matches("unchanged").count(), 4);
    for name in ["login", "codex mcp", "gemini mcp", "gemini hooks"] {
        assert_eq!(home.check(name)["verdict"], "ok", "{name}");
    }

    home.succeed(&["setup", "--undo", "--yes"]);
    assert_eq!(fs::read_to_string(home.path(".codex/config.toml")).unwrap(), own);
    assert_eq!(fs::read_dir(home.path(".gemini")).unwrap().count(), 0);
    assert_eq!(home.check("login")["verdict"], "warning");
}

#[test]
fn a_session_ends_with_the_process_that_ran_its_hook() {
    const AS_AGENT: &str = "TEST_AS_AGENT";
    if env::var_os(AS_AGENT).is_some() {
        let event =
            json!({"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "Go"});
        let mut hook = Command::new(HERALD);
        feed(hook.args(["hook", "--client", "claude-code"]), &[event]).wait().unwrap();
        return std::io::stdin().lines().for_each(drop);
    }
    let home = Home::with_daemon();
    let count = || home.json(&["status", "--json"])["sessions"].as_array().unwrap().len();
    let mut this_test = home.command(env::current_exe().unwrap());
    let mut agent = feed(this_test.arg("a_session_ends_with").env(AS_AGENT, "1"), &[]);
    eventually("the session to begin", || count() == 1);
    // One that ends sooner is taken for a script around the hook.
    thread::sleep(Duration::from_secs(1));
    assert_eq!(count(), 1);

    agent.kill().unwrap();
    agent.wait().unwrap();
    eventually("the session to end", || count() == 0);
}

#[test]
fn run_passes_on_a_commands_status_and_reports_it() {
    let home = Home::with_daemon();
    let shell = if cfg!(windows) { ["cmd", "/c"] } else { ["sh", "-c"] };
    let output = home.run(&[&["run", "--title", TITLE], &shell[..], &["exit 7"]].concat());
    assert_eq!(output.status.code(), Some(7));
    assert_eq!(titles(&home), [TITLE]);
}
