//! Comments inside the values that setup edits.

use herald_agents::Client::{Codex, Gemini};

use crate::home::{HERALD, Home};

#[test]
fn those_among_the_arguments_outlive_setup_and_its_undoing() {
    let json = r#"{"a": 1, "mcpServers": {"herald": {"command": "herald-mcp", "args": LIST}}}"#;
    let toml = "a = 1\n[mcp_servers.herald]\ncommand = 'herald-mcp'\nargs = LIST\n";
    let before = r#"[ # first
  "--support-dir", "/old", # moved, once
  "--toolsets" # small, please
  , "core" # last
]"#;
    let after = r#"[ # first
  "mcp", "serve", "--agent", "NAME",  # moved, once
  "--toolsets", # small, please
   "core" # last
]"#;
    for (client, file, mark) in [(Gemini, json, "/* a, b */ //"), (Codex, toml, "#")] {
        let home = Home::with_config(client, file.replace("LIST", &before.replace('#', mark)));
        home.set_up(HERALD);
        let config = home.config(client);
        assert!(
            config.contains(&after.replace('#', mark).replace("NAME", client.slug())),
            "{config}"
        );

        home.write(client.config_file(&home.environment), config.replacen('1', "2", 1));
        home.undo();
        let config = home.config(client);
        assert!(config.contains("/old") && config.matches(mark).count() == 4, "{config}");
    }
}

#[test]
fn an_undo_keeps_those_added_to_what_setup_created() {
    let (home, gemini) = (Home::with_clients(), ".gemini/settings.json");
    home.write(".codex/config.toml", "[mcp_servers.herald]\nenv_vars = ['MINE']\n");
    home.set_up(HERALD);
    home.edit(".codex/config.toml", "'MINE',", "'MINE', # mine\n");
    let openings = ["\"mcpServers\": {", "\"hooks\": {", "\"AfterTool\": ["];
    for opening in openings {
        home.edit(gemini, opening, &format!("{opening}\n// mine"));
    }
    home.undo();
    let config = home.read(gemini);
    assert!(config.matches("// mine").count() == 3 && !config.contains("herald"), "{config}");
    assert_eq!(home.config(Codex), "[mcp_servers.herald]\nenv_vars = ['MINE' # mine\n ]\n");
}
