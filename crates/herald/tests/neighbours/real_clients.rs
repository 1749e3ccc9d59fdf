//! The makers' own `claude` and `codex`, never signed in, and with everything online switched off.

use std::{env, fs};

use serde_json::{Value, json};

use crate::support::{HERALD_MCP, Herald, repository};

pub(crate) fn with_clients() -> Herald {
    let clients = repository().join("target/test-tools/clients/node_modules/.bin");
    assert!(clients.exists(), "run scripts/test, which installs the agent clients");
    let path = env::var_os("PATH").unwrap();
    let folders = [clients].into_iter().chain(env::split_paths(&path));

    let mut herald = Herald::new();
    herald.set_env("PATH", env::join_paths(folders).unwrap());
    for switch in [
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
        "DISABLE_AUTOUPDATER",
        "DISABLE_ERROR_REPORTING",
        "DISABLE_TELEMETRY",
    ] {
        herald.set_env(switch, "1");
    }
    herald.start();
    herald
}

pub(crate) fn configure_codex(herald: &Herald, servers: &str) {
    let offline = "check_for_update_on_startup = false\n[analytics]\nenabled = false\n";
    fs::create_dir(herald.home().join(".codex")).unwrap();
    fs::write(herald.home().join(".codex/config.toml"), format!("{offline}{servers}")).unwrap();
}

pub(crate) fn printed_by(herald: &Herald, program: &str, arguments: &[&str]) -> String {
    let output = herald.command(program).args(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn claude_code_connects_and_keeps_the_persons_keys_over_a_reinstall() {
    let herald = with_clients();
    herald.post("/v1/mcp/install", json!({"client": "claudeCode"}));
    let listed = printed_by(&herald, "claude", &["mcp", "list"]);
    let line = listed.lines().find(|line| line.starts_with("herald: ")).expect(&listed);
    assert!(line.contains(&format!("{HERALD_MCP} --agent claude-code")), "{line}");
    assert!(line.ends_with(" Connected"), "{line}");

    let file = herald.home().join(".claude.json");
    let read = || serde_json::from_slice::<Value>(&fs::read(&file).unwrap()).unwrap();
    let mut settings = read();
    let entry = &mut settings["mcpServers"]["herald"];
    entry["env"] = json!({"HERALD_MCP_DEBUG": "1"});
    let expected = entry.clone();
    entry["command"] = json!("/moved/herald-mcp");
    fs::write(&file, settings.to_string()).unwrap();

    assert_eq!(herald.api().post("/v1/mcp/install", json!({"client": "claudeCode"})).status, 409);
    herald.post("/v1/mcp/install", json!({"client": "claudeCode", "reinstall": true}));
    assert_eq!(read()["mcpServers"]["herald"], expected);
}

#[test]
fn codex_lists_herald_beside_its_other_servers() {
    let herald = with_clients();
    configure_codex(&herald, "");
    printed_by(&herald, "codex", &["mcp", "add", "other", "--", "true"]);

    herald.post("/v1/mcp/install", json!({"client": "codex"}));
    let listed = printed_by(&herald, "codex", &["mcp", "list", "--json"]);
    let listed: Value = serde_json::from_str(&listed).unwrap();
    assert_eq!([&listed[0]["name"], &listed[1]["name"]], ["herald", "other"]);
    assert_eq!(listed[0]["transport"]["command"], HERALD_MCP);
    assert_eq!(listed[0]["transport"]["args"], json!(["--agent", "codex"]));
    assert_eq!(listed[0]["tool_timeout_sec"], 86_400.0);
}

#[test]
fn both_take_the_configuration_that_comes_with_a_gateway_key() {
    let herald = with_clients();
    let mint = |client| herald.mint("keys", json!({"name": client, "client": client}));

    let config = mint("claude")["connectorConfig"].to_string();
    fs::write(herald.home().join(".claude.json"), config).unwrap();
    let listed = printed_by(&herald, "claude", &["mcp", "list"]);
    let line = listed.lines().find(|line| line.starts_with("herald-default: ")).expect(&listed);
    assert!(line.ends_with(" Connected"), "{line}");

    let minted = mint("codex");
    configure_codex(&herald, minted["connectorConfig"].as_str().unwrap());
    let listed: Value = printed_by(&herald, "codex", &["mcp", "list", "--json"]).parse().unwrap();
    let transport = &listed[0]["transport"];
    assert_eq!(transport["url"], minted["mcpURL"]);
    let bearer = format!("Bearer {}", minted["key"].as_str().unwrap());
    assert_eq!(transport["http_headers"]["Authorization"], bearer);
}
