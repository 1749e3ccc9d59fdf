//! A client's permission request, answered by real clicks and keys.

use serde_json::{Value, json};

use crate::rig::{Desk, Session, Xvfb, control};
use crate::support::eventually;
use crate::support::hooks::{bash, claude, codex, permission};

on_both_displays!(allow_and_deny_with_a_reason_reach_the_hook, being_still_is_being_away);

fn allow_and_deny_with_a_reason_reach_the_hook(desk: Desk<impl Session>) {
    let ask = || desk.herald.hook("claude-code", &claude("PermissionRequest", bash("rm -r build")));
    let hook = ask();
    desk.consent(&desk.newest_banner(), "approve");
    assert_eq!(hook.decision(), permission(json!({"behavior": "allow"})));

    let hook = ask();
    let banner = desk.newest_banner();
    desk.click_into(&banner, "field");
    let field = control(&banner, "field").unwrap().frame;
    desk.session.type_text("1 cache is in there");
    // Keys and clicks may overtake each other on their way.
    desk.session.press(&["Escape"]);
    desk.wait_for_keyboard_release();
    assert_eq!(control(&desk.newest_banner(), "field").unwrap().frame, field);
    desk.click(&banner, "deny");
    assert_eq!(
        hook.decision(),
        permission(json!({"behavior": "deny", "message": "1 cache is in there"}))
    );
    desk.assert_terminal_has_keyboard();
}

fn being_still_is_being_away(desk: Desk<impl Session>) {
    let presence = || desk.herald.get("/v1/presence");
    assert_eq!(presence()["state"], "present");
    desk.put("/v1/settings", json!({"awayAfterSeconds": 1}));
    eventually("idleness", || (presence()["reason"] == "idle").then_some(()));
    let mut x = 100;
    eventually("the person's return", || {
        x += 1;
        desk.session.move_pointer(x, 100);
        (presence()["state"] == "present").then_some(())
    });
}

#[test]
fn the_keyboard_allows_and_denies_but_escape_does_neither() {
    let desk = Desk::<Xvfb>::start();
    let ask = || {
        let hook = desk.herald.hook("claude-code", &claude("PermissionRequest", bash("make")));
        desk.newest_banner();
        desk.run_herald_focus();
        hook
    };
    let hook = ask();
    desk.session.press(&["Escape"]);
    desk.assert_terminal_has_keyboard();
    desk.run_herald_focus();
    std::thread::sleep(std::time::Duration::from_millis(600));
    desk.session.type_text("1 or 2 later");
    desk.session.press(&["Return"]);
    assert_eq!(hook.decision(), permission(json!({"behavior": "deny", "message": "or 2 later"})));

    let hook = ask();
    std::thread::sleep(std::time::Duration::from_millis(600));
    desk.session.press(&["1", "Return"]);
    assert_eq!(hook.decision(), permission(json!({"behavior": "allow"})));
}

#[test]
fn what_is_too_long_to_show_offers_the_dashboard_instead_of_allow() {
    let desk = Desk::<Xvfb>::start();
    let hook =
        desk.herald.hook("claude-code", &claude("PermissionRequest", bash(&"ls\n".repeat(200))));
    let banner = desk.newest_banner();
    assert!(control(&banner, "approve").is_none() && control(&banner, "deny").is_some());
    desk.click(&banner, "open-dashboard");
    assert!(desk.herald.opened_link(0).contains("/ui/now#login="));
    desk.click(&banner, "dismiss");
    assert_eq!(hook.decision(), Value::Null);
}

#[test]
fn a_prompt_that_the_hook_would_hide_is_held_only_while_away() {
    let desk = Desk::<Xvfb>::start();
    let question = json!({"tool_name": "AskUserQuestion", "tool_input": {"questions": [
        {"question": "Which?", "options": [{"label": "A"}, {"label": "B"}]},
    ]}});
    for (client, event) in [
        ("codex", codex("PermissionRequest", bash("make"))),
        ("claude-code", claude("PreToolUse", question)),
    ] {
        desk.herald.tell(client, &event);
        desk.wait_for_control(&desk.banner("status-abc123"), "open");

        assert!(desk.herald.run(&["away"]).status.success());
        let hook = desk.herald.hook(client, &event);
        desk.herald.pending_questions(1);
        assert!(desk.herald.run(&["back"]).status.success());
        assert_eq!(hook.decision(), Value::Null);
        desk.wait_for_ids(&["status-abc123"]);
        desk.herald.tell(client, &claude("SessionEnd", json!({})));
    }
}
