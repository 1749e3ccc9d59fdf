//! With a stand-in for `claude`, which can be made to fail.

use herald_agents::Client::ClaudeCode;
use serde_json::{Value, json};

use crate::home::{Home, refused_line};

const REMOVES: &str = r#"[ "$2" = remove ] && echo '{"mcpServers": {}}' >~/.claude.json && exit"#;

fn home_with(entry: &Value, claude: &str) -> Home {
    let home = Home::with_config(ClaudeCode, json!({"mcpServers": {"herald": entry}}).to_string());
    home.script(".local/bin/claude", claude);
    home
}

fn entry(home: &Home) -> Value {
    serde_json::from_str::<Value>(&home.config(ClaudeCode)).unwrap()["mcpServers"]["herald"].take()
}

#[test]
fn the_program_is_found_off_the_path_and_adds_the_entry() {
    let home = Home::with_config(ClaudeCode, "");
    home.script(".nvm/versions/node/v22.1.0/bin/claude", r#"echo "$@" >~/arguments"#);
    let installed = home.install(ClaudeCode, false).unwrap();
    let arguments = "mcp add --scope user herald -- /opt/herald mcp serve --agent claude-code";
    assert_eq!(home.read("arguments").trim(), arguments);
    assert_eq!(installed.touched, format!("claude {arguments}"));
    assert_eq!(home.config(ClaudeCode), "{}\n");
}

#[test]
fn a_reinstall_keeps_the_persons_own_keys() {
    let adds = r#"echo '{"mcpServers": {"herald": {"command": "new"}}}' >~/.claude.json"#;
    let earlier = json!({"command": "old", "env": {"A": "\"b\\\n"}, "timeout": 1.5e3});
    let home = home_with(&earlier, &format!("{REMOVES}\n{adds}"));
    home.install(ClaudeCode, true).unwrap();
    assert_eq!(entry(&home), json!({"command": "new", "env": earlier["env"], "timeout": 1.5e3}));
    assert!(home.read(".claude.json.bak").contains("old"));
}

#[test]
fn a_failed_reinstall_keeps_the_earlier_entry() {
    let earlier = json!({"type": "stdio", "command": "old", "args": ["a"], "env": {}});
    let home = home_with(&earlier, &format!("{REMOVES}\necho 'Blocked by policy' >&2; exit 1"));
    let error = home.install(ClaudeCode, true).unwrap_err().to_string();
    assert!(error.starts_with("claude mcp add failed (Blocked by policy)"), "{error}");
    assert_eq!(entry(&home), earlier);
}

#[test]
fn a_program_that_hangs_is_given_up() {
    let earlier = json!({"command": "old"});
    let home = home_with(&earlier, &format!("{REMOVES}\nexec /bin/sleep 600"));
    let error = home.install(ClaudeCode, true).unwrap_err().to_string();
    assert!(error.starts_with("claude mcp add did not finish"), "{error}");
    assert_eq!(entry(&home), earlier);
}

#[test]
fn a_comment_is_an_error_as_it_is_to_claude_code() {
    assert_eq!(refused_line(ClaudeCode, b"{\n// hunter2\n}"), 2);
}
