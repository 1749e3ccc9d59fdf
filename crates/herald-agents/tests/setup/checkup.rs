//! What the checks make of each client's files.

use herald_agents::{Check, Verdict, check_clients};

use crate::home::Home;

/// Set up, with Codex's hooks trusted.
fn healthy() -> Home {
    let home = Home::with_clients();
    home.set_up(home.script("bin/herald", ""));
    let (hooks, mut config) = (home.path(".codex/hooks.json"), home.read(".codex/config.toml"));
    for event in [
        "session_start",
        "user_prompt_submit",
        "permission_request",
        "post_tool_use",
        "stop",
        "session_end",
    ] {
        config +=
            &format!("[hooks.state.'{}:{event}:0:0']\ntrusted_hash = '{event}'\n", hooks.display());
    }
    home.write(".codex/config.toml", config);
    home.write(".config/Code/User/settings.json", "{\n// Mine.\n}");
    home
}

fn faults(home: &Home) -> Vec<Check> {
    let checks =
        check_clients(&home.environment, &home.path(".local/share/herald"), "herald setup");
    checks.into_iter().filter(|check| check.verdict != Verdict::Ok).collect()
}

#[test]
fn each_fault_is_named_with_its_remedy() {
    use Verdict::{Broken, Warning};
    assert_eq!(faults(&healthy()), []);
    let (claude, codex, gemini) =
        (".claude/settings.json", ".codex/config.toml", ".gemini/settings.json");
    #[rustfmt::skip]
    let cases = [
        (claude, "{", r#"{"disableAllHooks": true,"#, "claude-code hooks", Warning, "disableAllHooks to false"),
        (claude, "AskUserQuestion|ExitPlanMode", "Bash", "claude-code hooks", Warning, "no hook for PreToolUse"),
        (claude, "StopFailure", "Other", "claude-code hooks", Warning, "no hook for StopFailure"),
        (claude, "bin/herald", "old/herald", "claude-code hooks", Broken, "old/herald, which is gone"),
        (claude, "bin/herald hook", "old/herald hook;date;", "claude-code hooks", Broken, "Mend that command"),
        (claude, "claude-code", "claude-code --support-dir /srv/b", "claude-code hooks", Warning, "of /srv/b"),
        (".claude.json", "bin/herald", "old/herald", "claude-code mcp", Broken, "setup --client claude-code"),
        (".cursor/mcp.json", "\"herald\"", "\"other\"", "cursor mcp", Warning, "no herald entry"),
        (".cursor/hooks.json", "\n", "\n?", "cursor hooks", Broken, "hooks.json, line 2"),
        (codex, "[mcp", "features.hooks = false\n[mcp", "codex hooks", Warning, "features.hooks to true"),
        (codex, "command", "enabled = false\ncommand", "codex mcp", Warning, "herald.enabled"),
        (codex, "tool_timeout_sec", "#", "codex mcp", Warning, "no tool_timeout_sec"),
        (codex, "stop:0:0", "stop:1:0", "codex hooks", Warning, "untrusted or off: Stop. Type /hooks"),
        (codex, "= 'stop'", "= 'stop'\nenabled = false", "codex hooks", Warning, "off: Stop."),
        (gemini, "{", r#"{"hooksConfig": {"enabled": false},"#, "gemini hooks", Warning, "hooksConfig.enabled"),
        (gemini, "{", r#"{"hooksConfig": {"disabled": ["herald"]},"#, "gemini hooks", Warning, "Take herald out"),
        (gemini, "{", r#"{"mcp": {"excluded": ["herald"]},"#, "gemini mcp", Warning, "mcp.excluded"),
        (".config/Code/User/settings.json", "{", r#"{"chat.useHooks": false"#, "vscode hooks", Warning, "chat.useHooks"),
    ];
    for (file, old, new, name, verdict, words) in cases {
        let home = healthy();
        home.edit(file, old, new);
        let faults = faults(&home);
        let [fault] = &faults[..] else { panic!("{new}: {faults:?}") };
        assert_eq!((&*fault.name, fault.verdict), (name, verdict), "{fault:?}");
        let said = format!("{}. {}", fault.detail, fault.remedy.as_ref().unwrap());
        assert!(said.contains(words), "{said}");
    }
}
