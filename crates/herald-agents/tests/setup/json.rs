use herald_agents::Client;
use serde_json::{Value, json};

use crate::home::{installed_into, refused_line};

#[test]
fn each_client_gets_the_entry_it_expects() {
    for (client, servers, transport) in [
        (Client::ClaudeDesktop, "mcpServers", false),
        (Client::Gemini, "mcpServers", false),
        (Client::Cursor, "mcpServers", true),
        (Client::VsCode, "servers", true),
    ] {
        let mut entry =
            json!({"command": "/opt/herald", "args": ["mcp", "serve", "--agent", client.slug()]});
        if transport {
            entry["type"] = "stdio".into();
        }
        for before in ["", " \n", "{}"] {
            let after: Value = serde_json::from_str(&installed_into(client, before)).unwrap();
            assert_eq!(after, json!({servers: {"herald": entry}}));
        }
    }
}

const COMMENTED: &str = r#"// Mine.
{
    "zebra": 1.50,
    "mcpServers": {
        /* first */
        "other": { "command": "caf\u00e9" } // stays
    },
    "apple": [],
}
"#;

const COMMENTED_WITH_ENTRY: &str = r#"// Mine.
{
    "zebra": 1.50,
    "mcpServers": {
        /* first */
        "other": { "command": "caf\u00e9" }, // stays
        "herald": {
            "command": "/opt/herald",
            "args": ["mcp", "serve", "--agent", "gemini"]
        }
    },
    "apple": [],
}
"#;

#[test]
fn comments_order_indentation_and_line_endings_survive() {
    let styles: [fn(&str) -> String; 4] = [
        str::to_owned,
        |text| text.replace("    ", "\t"),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.trim_end().to_owned(),
    ];
    for style in styles {
        assert_eq!(installed_into(Client::Gemini, &style(COMMENTED)), style(COMMENTED_WITH_ENTRY));
    }
    assert!(installed_into(Client::Gemini, "// Nothing yet.").starts_with("// Nothing yet.\n{"));
}

#[test]
fn a_reinstall_keeps_the_persons_own_keys() {
    let file = |command, args| {
        format!(
            r#"{{"mcpServers": {{"herald": {{
  "trust": true,
  "command": "{command}", // moved
  "args": {args},
  "env": {{"A": "b"}}
}}}}}}"#
        )
    };
    assert_eq!(
        installed_into(Client::Gemini, &file("/old", "[]")),
        file("/opt/herald", r#"["mcp", "serve", "--agent", "gemini"]"#)
    );
}

#[test]
fn of_a_repeated_key_the_one_that_clients_read_is_edited() {
    let after = installed_into(Client::Gemini, r#"{"mcpServers": 1, "mcpServers": {}}"#);
    let after: Value = serde_json::from_str(&after).unwrap();
    assert_eq!(after["mcpServers"]["herald"]["command"], "/opt/herald");
}

#[test]
fn a_broken_or_misshapen_file_is_left_alone_and_its_line_named() {
    for (contents, line) in [
        (&b"{\n\"key\": hunter2\n}"[..], 2),
        (b"{\n\"a\": 1,\n\"b\": \"hunter2\" \"c\": 2}", 3),
        (b"{\r\n\r\n'hunter2': 1}", 3),
        (b"{}\n{}", 2),
        (b"\n[]", 2),
        (b"{\n\n\"mcpServers\": []}", 3),
        (b"{\"mcpServers\": {\n\"herald\": \"hunter2\"}}", 2),
        (b"{\"mcpServers\": {\"herald\": {\n\"url\": \"hunter2\"}}}", 2),
        (b"{\n\"caf\xe9\": 1}", 2),
        (b"\xff\xfe{\0}\0", 1),
        ("[".repeat(100_000).as_bytes(), 1),
    ] {
        assert_eq!(refused_line(Client::Cursor, contents), line, "{}", contents.escape_ascii());
    }
}
