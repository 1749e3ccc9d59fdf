use herald_api::action::ActionKind;
use herald_api::{DismissAll, ErrorCode};
use serde_json::json;

use super::bench::{Bench, delivery, loaded};
use crate::{Input, Key};

#[test]
fn sending_an_id_again_replaces_its_banner_in_place() {
    let mut bench = Bench::default();
    bench.set(json!({"stacking": "never"}));
    for (id, title) in [("a", "first"), ("b", "other"), ("a", "second")] {
        bench.notify(json!({"app": "ci", "id": id, "title": title}));
    }
    assert_eq!(bench.shown(), ["b", "a"]);
    assert_eq!(bench.card("a").fields["title"], "second".into());

    bench.apply(Input::Dismiss(Key { app: "ci".into(), id: "a".into() })).unwrap();
    bench.notify(json!({"app": "ci", "id": "a", "title": "third"}));
    assert_eq!(bench.shown(), ["a", "b"]);
}

#[test]
fn fields_are_flat_typed_and_never_blank() {
    let mut bench = Bench::default();
    bench.notify(json!({
        "app": "agent.codex", "id": "a", "title": "Done", "subtitle": " ", "jobs": 2, "needsInput": "YES",
        "metadata": {
            "jobs": 1, "title": "shadowed", "subtitle": "fills the gap", "none": null, "empty": [],
            "tags": ["x", 2.0, " ", null, ["nested"], true], "a": {"b": {"c": 0, "d": {"e": 1}}},
        },
    }));
    assert_eq!(
        json!(bench.record("a").fields),
        json!({
            "app": "agent.codex", "appName": "Codex", "id": "a", "deliveredAt": "2027-01-15T08:00:00.000Z",
            "title": "Done", "subtitle": "fills the gap", "jobs": 2, "needsInput": true,
            "tags": ["x", "2", "true"], "a.b.c": 0,
        })
    );
}

#[test]
fn an_agent_shows_the_actions_it_names_and_no_others() {
    let mut bench = Bench::default();
    let mut ids = |extra: serde_json::Value| {
        let mut body = json!({"app": "agent.codex", "id": "a", "title": "t"});
        body.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
        bench.notify(body);
        assert_eq!(bench.card("a").template.name, "agent");
        bench.card("a").actions.iter().map(|action| action.id.clone()).collect::<Vec<_>>()
    };
    let all = json!(["open", " REPLY ", "reply", "unknown", "open-link"]);
    assert_eq!(ids(json!({})), [""; 0]);
    assert_eq!(ids(json!({"actionIds": all})), ["open", "reply"]);
    assert_eq!(
        ids(json!({"actionIds": all, "link": "https://ci.example"})),
        ["open", "reply", "open-link"]
    );
    assert_eq!(ids(json!({"actionIds": all, "buttons": []})), [""; 0]);
}

#[test]
fn buttons_get_distinct_ids_and_the_kind_of_their_first_effect() {
    let mut bench = Bench::default();
    bench.notify(json!({"app": "ci", "id": "a", "title": "t", "actions": [
        {"label": "Run again!", "url": "https://ci.example", "command": "make"},
        {"label": "run-again", "kind": "callback"},
        {"label": "Dismiss"},
        {"label": "返信", "kind": "reply"},
    ]}));
    let card = bench.card("a");
    let actions: Vec<_> =
        card.actions.iter().map(|action| (action.id.as_str(), action.kind)).collect();
    assert_eq!(
        actions,
        [
            ("run-again", ActionKind::Url),
            ("run-again-2", ActionKind::Callback),
            ("dismiss-2", ActionKind::Dismiss),
            ("action", ActionKind::Reply),
        ]
    );
}

#[test]
fn a_notification_overtaken_while_its_picture_loads_is_dropped() {
    let key = Key { app: "ci".into(), id: "a".into() };
    let newer = || delivery(json!({"app": "ci", "id": "a", "title": "newer"}));
    let slow = || delivery(json!({"app": "ci", "id": "a", "title": "slow", "image": "/a.png"}));
    for (meanwhile, title) in [
        (Input::Tick, Some("slow")),
        (Input::Deliver(newer()), Some("newer")),
        (Input::Deliver(slow()), None),
        (Input::Dismiss(key.clone()), None),
        (Input::DismissAll(DismissAll::default()), None),
    ] {
        let mut bench = Bench::default();
        let wanted = bench.apply(Input::Deliver(slow())).unwrap().wanted.unwrap();
        bench.apply(meanwhile).unwrap();
        bench.apply(loaded(*wanted)).unwrap();
        assert_eq!(
            bench.center.scene().cards.first().map(|card| card.fields["title"].clone()),
            title.map(Into::into)
        );
    }
}

#[test]
fn an_app_past_the_limit_is_refused_and_leaves_nothing() {
    let mut bench = Bench::default();
    for app in 0..200 {
        bench.notify(json!({"app": app.to_string(), "id": "a", "title": "t"}));
    }
    let refusal =
        bench.apply(Input::Deliver(delivery(json!({"app": "one more", "id": "a", "title": "t"}))));
    assert_eq!(refusal.unwrap_err().code, ErrorCode::TooMany);
    let scene = bench.center.scene();
    assert_eq!((scene.cards.len(), scene.unlisted), (64, 136));
}

#[test]
fn a_button_may_keep_its_banner_open_take_the_click_and_name_itself() {
    use herald_api::scene::Press;

    let mut bench = Bench::default();
    let buttons = json!([
        {"label": "Next", "key": "next", "keepOpen": true},
        {"label": "Logs", "url": "https://ci.example", "keepOpen": true},
        {"label": "Show", "key": "default", "onClick": true},
    ]);
    bench.notify(json!({"app": "ci", "id": "a", "title": "t", "buttons": buttons}));
    bench.press("a", Press::Action("next".into()));
    bench.press("a", Press::Action("logs".into()));
    bench.apply(Input::Opened(bench.card("a").slot)).unwrap();
    assert_eq!((bench.opened.len(), bench.card("a").has_target), (1, true));
    bench.press("a", Press::Body);
    assert!(bench.shown().is_empty());
    let keys: Vec<_> = bench.disk.events.iter().filter_map(|it| it.action_key.as_deref()).collect();
    assert_eq!(keys, ["next", "default"]);
}
