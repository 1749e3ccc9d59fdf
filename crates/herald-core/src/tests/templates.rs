use herald_api::action::{ActionStyle, Origin};
use herald_api::scene::Press;
use herald_api::template::Source;
use serde_json::{Value, json};

use super::bench::{Bench, delivery};
use crate::Input;

fn grid(cells: Value) -> Value {
    json!({"grid": {}, "cells": cells})
}

fn listed(bench: &Bench) -> Vec<String> {
    bench.card("a").actions.iter().map(|it| format!("{}={}", it.id, it.label)).collect()
}

#[test]
fn a_template_fills_only_what_the_notification_leaves_out() {
    let mut bench = Bench::default();
    bench.save(json!({
        "title": "{run.name} in {group}", "body": "unused", "url": "https://ci.example/{run.name}?p=5%",
        "timeout": 9, "layout": "compact", "extra": {"team": "infra"}, "sound": "Ping",
    }));
    bench.use_template(
        json!({"title": "", "body": "own", "group": "main", "run": {"name": "a {b}"}}),
    );
    let (sent, card) = (&bench.record("a").notification, bench.card("a"));
    assert_eq!(
        [&sent.title, &sent.body, &sent.url].map(|it| it.as_deref().unwrap()),
        ["a {b} in main", "own", "https://ci.example/a%20%7Bb%7D?p=5%25"]
    );
    assert_eq!(
        (card.template.name.as_str(), &card.fields["extra.team"]),
        ("builtin.compact", &"infra".into())
    );
    assert_eq!(bench.played[0][0], "Ping");
    bench.wait(9.0);
    assert_eq!(bench.record("a").action_used.as_deref(), Some("timeout"));
}

#[test]
fn the_persons_sound_beats_a_templates() {
    let mut bench = Bench::default();
    bench.set_app(json!({"app": "ci", "sound": "none"}));
    bench.save(json!({"sound": "Ping"}));
    bench.use_template(json!({}));
    assert!(bench.played.is_empty());
}

#[test]
fn a_missing_template_falls_back_unless_it_was_to_give_the_title() {
    let mut bench = Bench::default();
    let untitled = delivery(json!({"app": "ci", "id": "a", "template": "t"}));
    let refusal = bench.apply(Input::Deliver(untitled)).unwrap_err();
    assert_eq!(refusal.message, "title is required (template t has none or does not exist)");
    assert!(bench.center.apps().is_empty());
    bench.use_template(json!({}));
    assert_eq!(bench.card("a").template.name, "builtin.imageLeft");
    assert_eq!(bench.logged, [r#""ci" has no template "t"; a built-in is drawn"#]);
}

#[test]
fn a_notification_is_measured_after_its_template() {
    let mut bench = Bench::default();
    bench.save(json!({"subtitle": "{body}"}));
    let long =
        json!({"app": "ci", "id": "a", "title": "t", "template": "t", "body": "x".repeat(2000)});
    let refusal = bench.apply(Input::Deliver(delivery(long))).unwrap_err();
    assert_eq!(refusal.message, "subtitle is too large (at most 1024 bytes)");
}

#[test]
fn rules_apply_in_order() {
    let mut bench = Bench::default();
    bench.save(json!({"actionRules": [
        {"match": "LOGS", "hide": true, "relabel": "moot"},
        {"match": "retry", "relabel": "Retry {job}", "style": "prominent", "position": 0},
        {"add": {"label": "{none}", "id": "page", "command": "page"}, "position": 1},
        {"add": {"id": "later", "label": "Mine", "url": "https://ci.example/?job={job}"}},
        {"match": "retry lint&x", "symbol": "bell"},
    ]}));
    let buttons =
        json!([{"label": "Logs"}, {"label": "Later"}, {"label": "Keep {job}"}, {"label": "Retry"}]);
    bench.use_template(json!({"buttons": buttons, "job": "lint&x", "snooze": true}));
    assert_eq!(
        listed(&bench),
        ["retry=Retry lint&x", "page=page", "later=Mine", "keep-job=Keep {job}", "snooze=Snooze"]
    );
    let [retry, _, later, ..] = &bench.card("a").actions[..] else { panic!() };
    assert_eq!(
        (retry.style, retry.origin, retry.symbol.is_some()),
        (ActionStyle::Prominent, Origin::Issuer, true)
    );
    assert_eq!(
        (later.url.as_deref(), later.origin),
        (Some("https://ci.example/?job=lint%26x"), Origin::Template)
    );
}

#[test]
fn a_templates_buttons_fill_in_unless_any_list_is_sent() {
    let mut bench = Bench::default();
    bench.save(json!({"buttons": [{"label": "Fix", "command": "fix"}]}));
    bench.use_template(json!({}));
    assert_eq!(bench.card("a").actions[0].origin, Origin::Template);
    assert_eq!(bench.record("a").notification.buttons, None);
    bench.use_template(json!({"buttons": []}));
    assert!(listed(&bench).is_empty());
}

#[test]
fn a_cell_brings_its_own_action_and_its_style() {
    let mut bench = Bench::default();
    let own = json!({"type": "button", "action": {"id": "wipe", "label": "Nap", "kind": "snooze"}});
    bench.save(grid(json!([
        {"id": "own", "row": 0, "col": 0, "component": own},
        {"row": 0, "col": 1, "component": {"type": "button", "actionRef": "wipe", "destructive": true}},
    ])));
    bench.use_template(json!({"buttons": [{"label": "Wipe"}]}));
    assert_eq!(bench.card("a").action_of_cell("own").unwrap().id, "wipe-2");
    assert_eq!(bench.card("a").action("wipe").unwrap().style, ActionStyle::Destructive);
    bench.press("a", Press::Action("wipe-2".into()));
    bench.wait(15.0 * 60.0 - 1.0);
    assert!(bench.shown().is_empty());
    bench.wait(1.0);
    assert_eq!(bench.shown(), ["a"]);
}

#[test]
fn a_delivery_waits_for_the_files_of_its_cells() {
    let mut bench = Bench::default();
    let image = |col, binding| json!({"row": 0, "col": col, "component": {"type": "image", "binding": binding}});
    let mut template =
        grid(json!([image(0, "{chart}"), image(1, "{absent}"), image(2, "{image}")]));
    template["image"] = json!("/default.png");
    bench.save(template);
    let sent = json!({"app": "ci", "id": "a", "title": "t", "template": "t", "chart": "/c.png"});
    let wanted = bench.apply(Input::Deliver(delivery(sent))).unwrap().wanted.unwrap();
    assert_eq!(wanted.image.as_deref(), Some("/default.png"));
    assert_eq!(wanted.sources, [Source::Picture("/c.png".into())].into());
    assert!(bench.shown().is_empty());
}

#[test]
fn a_question_gets_only_a_template_that_shows_it() {
    let mut bench = Bench::default();
    let asked = bench.ask(json!({"app": "agent.codex", "title": "t", "body": "b"}));
    assert_eq!(bench.card(&asked).template.name, "agent");
    let mut bare =
        grid(json!([{"row": 0, "col": 0, "component": {"type": "text", "binding": "{title}"}}]));
    (bare["app"], bare["name"], bare["timeout"]) = (json!("agent.codex"), json!("agent"), json!(1));
    bench.save(bare);
    let asked = bench.ask(json!({"app": "agent.codex", "title": "t", "body": "b"}));
    bench.wait(2.0);
    assert_eq!(bench.card(&asked).template.name, "question");
}
