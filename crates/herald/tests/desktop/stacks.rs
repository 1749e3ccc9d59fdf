//! Stacks under the pointer and the wheel.

use herald_api::Banner;
use serde_json::json;

use crate::rig::{Desk, Session, center, control, ids};
use crate::support::eventually;

on_both_displays!(
    each_level_stacks_its_own_banners,
    a_row_closes_alone_and_a_closed_stack_as_one,
    the_body_opens_its_link_or_else_the_stack,
    a_long_stack_scrolls_and_is_dismissed_from_its_footer,
    a_reply_survives_a_new_member_opening_and_collapsing,
);

/// Sends banners with these ids, oldest first, and returns the last.
fn stack_up(desk: &Desk<impl Session>, ids: impl IntoIterator<Item = impl ToString>) -> Banner {
    let banners: Vec<_> =
        ids.into_iter().map(|id| desk.notify(json!({"id": id.to_string()}))).collect();
    banners.last().unwrap().clone()
}

fn each_level_stacks_its_own_banners(desk: Desk<impl Session>) {
    for (id, app, group) in [
        ("bill", "acme.billing", "x"),
        ("dev", "acme.ci", "dev"),
        ("old", "acme.ci", "main"),
        ("new", "acme.ci", "main"),
    ] {
        desk.notify(json!({"id": id, "app": app, "group": group}));
    }
    let all = ["new", "old", "dev", "bill"];
    for (level, closed, count) in [
        ("byApp", &["new"][..], 4),
        ("byIssuer", &["new", "bill"], 3),
        ("bySender", &["new", "dev", "bill"], 2),
    ] {
        desk.set_stacking(level);
        let top = &desk.wait_for_ids(closed)[0];
        assert_eq!(control(top, "stack.open").unwrap().label, format!("Show all {count}"));
        desk.assert_drawn_at_its_frame(top);
        desk.click(top, "stack.open");
        desk.wait_for_ids(&all);
        desk.click(top, "stack.collapse");
        desk.wait_for_ids(closed);
    }
    desk.set_stacking("never");
    assert_eq!(control(&desk.wait_for_ids(&all)[0], "stack.open"), None);
    desk.assert_terminal_has_keyboard();
}

fn a_row_closes_alone_and_a_closed_stack_as_one(desk: Desk<impl Session>) {
    let top = stack_up(&desk, ["a", "b", "c"]);
    let frame = desk.herald.get("/v1/stacks")["stacks"][0]["frame"].take();
    assert_eq!(
        (&frame["x"], &frame["height"]),
        (&json!(top.frame.x), &json!(top.frame.height + 12))
    );

    desk.click(&top, "stack.open");
    desk.click(&desk.banner("b"), "dismiss");
    desk.wait_for_ids(&["c", "a"]);
    desk.click(&top, "stack.collapse");
    desk.wait_for_ids(&["c"]);
    desk.click(&top, "dismiss");
    desk.wait_for_banners(0);
    assert!(desk.herald.record("a")["dismissedAt"].is_string());
}

fn the_body_opens_its_link_or_else_the_stack(desk: Desk<impl Session>) {
    stack_up(&desk, ["a", "b"]);
    let linked = desk.notify(json!({"id": "c", "url": "https://ci.example/c"}));
    desk.click_at(center(linked.frame));
    let top = &desk.wait_for_ids(&["b"])[0];
    let opened = eventually("the link", || desk.opened_links().filter(|it| it.ends_with('\n')));
    assert_eq!(opened, "https://ci.example/c\n");

    desk.click_at((top.frame.x + 40, center(top.frame).1));
    desk.wait_for_ids(&["b", "a"]);
}

fn a_long_stack_scrolls_and_is_dismissed_from_its_footer(desk: Desk<impl Session>) {
    let top = stack_up(&desk, 1..=9);
    desk.click(&top, "stack.open");
    let rows = desk.wait_for_ids(&["9", "8", "7", "6", "5", "4"]);
    let (x, y) = center(rows[2].frame);
    desk.session.move_pointer(x, y);
    desk.session.scroll(20);
    let rows = desk.wait_for_ids(&["6", "5", "4", "3", "2", "1"]);

    desk.click(&rows[5], "dismiss");
    desk.wait_for_ids(&["7", "6", "5", "4", "3", "2"]);
    desk.session.scroll(-1);
    eventually("a newer row", || (ids(&desk.banners())[0] == "8").then_some(()));
    desk.click(&desk.banner("8"), "stack.newer");
    desk.click(&top, "stack.dismiss");
    desk.wait_for_banners(0);
}

fn a_reply_survives_a_new_member_opening_and_collapsing(desk: Desk<impl Session>) {
    let asked = desk.notify(json!({"id": "asked", "buttons": [{"label": "Reply", "reply": {}}]}));
    desk.click_into(&asked, "reply");
    desk.session.type_text("one ");
    desk.send(json!({"id": "newer"}));
    desk.wait_for_control(&asked, "stack.open");
    desk.session.type_text("two ");

    desk.click(&asked, "stack.open");
    let rows = desk.wait_for_ids(&["newer", "asked"]);
    desk.session.type_text("three ");
    desk.click(&rows[0], "stack.collapse");
    desk.wait_for_ids(&["asked"]);
    desk.session.type_text("four");
    desk.session.press(&["Return"]);
    let waited = desk.herald.get("/v1/replies/wait?id=asked&timeout=20");
    assert_eq!(waited["reply"]["text"], "one two three four");
    desk.wait_for_ids(&["newer"]);
    desk.assert_terminal_has_keyboard();
}
