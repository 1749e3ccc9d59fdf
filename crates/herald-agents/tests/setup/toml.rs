use herald_agents::Client::Codex;

use crate::home::{installed_into, refused_line};

const ENTRY: &str = r#"[mcp_servers.herald]
command = "/opt/herald"
args = ["mcp", "serve", "--agent", "codex"]
tool_timeout_sec = 86400
env_vars = ["HERALD_PORT", "HERALD_TOKEN", "TMUX", "TMUX_PANE", "WINDOWID", "WEZTERM_PANE", "WEZTERM_UNIX_SOCKET", "KITTY_WINDOW_ID", "KITTY_LISTEN_ON"]
"#;

const SETTINGS: &str = r#"# Mine.
tui.theme = "dark"
model   = 'o3' # for now
tui.animations = false

[mcp_servers.other]
  command = "other"

[projects."/home/a b"]
trust_level = "trusted"
# The end.
"#;

#[test]
fn a_first_install_only_appends() {
    assert_eq!(installed_into(Codex, ""), ENTRY);
    let after = format!("{SETTINGS}\n{ENTRY}");
    assert_eq!(installed_into(Codex, SETTINGS), after);
    assert_eq!(installed_into(Codex, SETTINGS.trim_end()), after);

    let from_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(installed_into(Codex, &from_windows(SETTINGS)), from_windows(&after));
    let mixed = "a = 1\nb = 2\r\nc = 3\n";
    assert_eq!(installed_into(Codex, mixed), format!("{mixed}\n{ENTRY}"));
}

#[test]
fn a_reinstall_keeps_the_persons_own_keys_and_time_limit() {
    let passed = ENTRY.lines().last().unwrap().replace('[', "['MINE', ");
    let file = |command, args| {
        format!(
            "[mcp_servers.herald] # ours\n  tool_timeout_sec = 90\n  # where\n  \
             command  = \"{command}\" # moved\n  args = {args}\n{passed}\n\n\
             [mcp_servers.herald.env]\nA = \"b\"\n"
        )
    };
    assert_eq!(
        installed_into(Codex, &file("/old", "[]")),
        file("/opt/herald", r#"["mcp", "serve", "--agent", "codex"]"#)
    );
}

#[test]
fn keys_that_an_entry_lacks_follow_its_last() {
    let before = format!("{SETTINGS}[mcp_servers.herald]\n\tcwd = '/'\n\tcommand = 'old' # é");
    let after = ENTRY.trim_end().replace("herald\"", "herald\" # é").replace('\n', "\n\t");
    let after = format!("{SETTINGS}{}", after.replacen('\n', "\n\tcwd = '/'\n", 1));
    for ending in ["\n", "\r\n"] {
        let before = before.replace('\n', ending);
        assert_eq!(installed_into(Codex, &before), after.replace('\n', ending));
    }
}

#[test]
fn every_way_of_writing_a_table_is_understood() {
    for before in [
        "mcp_servers = { other = { command = 'x' } }",
        "mcp_servers.other.command = 'x'",
        "mcp_servers.other.command = 'x'\nmcp_servers.herald.command = 'old'\n[z]",
        "[mcp_servers]\nother.command = 'x'\nherald = { command = 'old' }",
        "[mcp_servers.other]\ncommand = 'x'\n[mcp_servers.\"herald\".env]\nA = 'b'",
    ] {
        let after: toml_edit::DocumentMut = installed_into(Codex, before).parse().unwrap();
        let servers = &after["mcp_servers"];
        assert_eq!(servers["other"]["command"].as_str(), Some("x"), "{after}");
        assert_eq!(servers["herald"]["command"].as_str(), Some("/opt/herald"), "{after}");
        assert_eq!(servers["herald"]["tool_timeout_sec"].as_integer(), Some(86_400), "{after}");
    }
}

#[test]
fn a_broken_or_misshapen_file_is_left_alone_and_its_line_named() {
    for (contents, line) in [
        ("a = 1\nkey = hunter2\n", 2),
        ("hunter2 = 1\n\nhunter2 = 2\n", 3),
        ("\nmcp_servers = 'hunter2'", 2),
        ("a = 1\n\n[[mcp_servers]]\n", 3),
        ("[mcp_servers]\nherald = 1", 2),
        ("[mcp_servers.herald]\n\nurl = 'hunter2'", 3),
    ] {
        assert_eq!(refused_line(Codex, contents.as_bytes()), line, "{contents}");
    }
}
