use herald_api::scene::Press;
use serde_json::{Value, json};

use super::bench::Bench;
use crate::Input;

fn with_buttons(buttons: Value) -> Bench {
    let mut bench = Bench::default();
    bench.notify(json!({"app": "ci", "id": "a", "title": "t", "url": "https://ci.example/", "buttons": buttons}));
    bench
}

#[test]
fn a_link_closes_its_banner_only_once_it_has_opened() {
    for (press, used) in [
        (Press::Body, Some("open")),
        (Press::Action("logs".into()), Some("Logs")),
        (Press::Link("https://ci.example/".into()), None),
    ] {
        let mut bench = with_buttons(json!([{"label": "Logs", "url": "https://ci.example/"}]));
        bench.press("a", press.clone());
        bench.press("a", press);
        assert_eq!((bench.opened.len(), bench.shown().len()), (1, 1));
        bench.apply(Input::Opened(bench.card("a").slot)).unwrap();
        assert_eq!(bench.record("a").action_used.as_deref(), used);
        assert_eq!(bench.shown().is_empty(), used.is_some());
    }
}

#[test]
fn a_refused_press_says_why_for_four_seconds() {
    for (button, reason) in [
        (json!({"label": "Go", "url": "file:///etc/hosts"}), "this link type is not allowed"),
        (json!({"label": "Go", "command": "make"}), "commands are not allowed for ci"),
    ] {
        let mut bench = with_buttons(json!([button]));
        bench.press("a", Press::Action("go".into()));
        bench.wait(3.5);
        assert_eq!(bench.card("a").failure.as_deref(), Some(reason));
        bench.wait(0.5);
        assert_eq!((&bench.card("a").failure, bench.opened.len()), (&None, 0));
    }
}

#[test]
fn a_reply_is_trimmed_cut_between_characters_and_queued() {
    let mut bench = with_buttons(json!([{"label": "Reply", "reply": {}}]));
    let reply = |text: &str| Press::Reply { action: "reply".into(), text: text.into() };
    bench.press("a", reply(" \t"));
    assert_eq!(bench.shown(), ["a"]);
    bench.press("a", reply(&format!("  {}", "語".repeat(2000))));
    assert_eq!(bench.disk.replies[0].text, "語".repeat(1333));
    assert_eq!(bench.record("a").action_used.as_deref(), Some("reply"));
}

#[test]
fn a_press_on_an_older_picture_counts_only_if_it_still_means_the_same() {
    for (url, opened) in [("https://ci.example/1", 1), ("https://ci.example/2", 0)] {
        let mut bench = with_buttons(json!([{"label": "Logs", "url": "https://ci.example/1"}]));
        let older = bench.card("a");
        bench.notify(json!({
            "app": "ci", "id": "a", "title": "changed", "url": "https://ci.example/", "buttons": [{"label": "Logs", "url": url}],
        }));
        bench.press_card(&older, Press::Action("logs".into()));
        assert_eq!(bench.opened.len(), opened);
    }
}
