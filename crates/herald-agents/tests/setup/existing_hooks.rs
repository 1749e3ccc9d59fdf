//! What setup makes of Herald's hooks that it did not write.

use std::os::unix::fs::symlink;

use herald_agents::{Mode, check_clients};
use serde_json::{Value, json};

use crate::home::{HERALD, Home};

const SETTINGS: &str = ".claude/settings.json";

/// What setup makes of an event with this one group. An undo after an edit gives the group back.
#[track_caller]
fn after_setup(event: &str, group: &Value) -> Vec<Value> {
    let (home, hooks) = (Home::new(), json!({event: [group]}));
    home.write(SETTINGS, json!({"hooks": hooks, "model": "old"}).to_string());
    home.set_up(HERALD);
    let groups = home.json(SETTINGS)["hooks"][event].as_array().unwrap().clone();
    home.edit(SETTINGS, "\"old\"", "\"new\"");
    home.undo();
    assert_eq!(home.json(SETTINGS)["hooks"], hooks);
    groups
}

#[test]
fn one_with_its_arguments_listed_apart_keeps_that_form() {
    let group = |program, words: &[&str]| json!({"hooks": [{"command": program, "args": words}]});
    assert_eq!(
        after_setup("Stop", &group("/my apps/herald", &["hook"])),
        [group(HERALD, &["hook", "--client", "claude-code"])]
    );
}

#[test]
fn one_whose_matcher_is_too_narrow_gets_another_beside_it() {
    for (event, matcher, count) in [
        ("PreToolUse", "Bash", 2),
        ("PreToolUse", "AskUserQuestion", 2),
        ("PreToolUse", "ExitPlanMode|Bash|AskUserQuestion", 1),
        ("PreToolUse", "", 1),
        ("PermissionRequest", "Bash", 2),
        ("PermissionRequest", "*", 1),
    ] {
        let group = json!({"matcher": matcher, "hooks": [{"command": "herald hook"}]});
        assert_eq!(after_setup(event, &group).len(), count, "{event} {matcher}");
    }
}

#[test]
fn two_clients_cannot_share_a_file_of_hooks() {
    let home = Home::with_clients();
    symlink(home.write(SETTINGS, "{}"), home.path(".codex/hooks.json")).unwrap();
    let reports = home.setup(HERALD).install(&[], Mode::Apply).unwrap();
    let errors: Vec<_> = reports.into_iter().filter_map(|it| it.outcome.err()).collect();
    assert_eq!((errors.len(), &*home.read(SETTINGS)), (2, "{}"));
    assert!(errors[0].to_string().contains("same file as those of Codex"), "{errors:?}");

    let checks = check_clients(&home.environment, &home.path("data"), "herald setup");
    assert_eq!(checks.iter().filter(|it| it.detail.contains("also holds the hooks")).count(), 2);
}
