use herald_api::scene::{Press, ReminderState};
use herald_api::{Corner, QuestionState};
use serde_json::json;

use super::bench::Bench;
use crate::Input;

#[test]
fn timeout_and_persistent_each_come_from_the_notification_the_person_or_the_app() {
    let mut bench = Bench::default();
    bench.register(json!({"app": "ci", "defaults": {"timeout": 5, "persistent": false}}));
    bench.send(&["ci/app"]);
    bench.notify(json!({"app": "ci", "id": "brief", "title": "t", "timeout": 0}));
    bench.set_app(json!({"app": "ci", "timeout": 20}));
    bench.register(json!({"app": "ci", "defaults": {"timeout": 1}}));
    bench.send(&["ci/person"]);
    for (seconds, left) in [(4.9, 3), (0.1, 2), (3.0, 1), (11.9, 1), (0.1, 0)] {
        bench.wait(seconds);
        assert_eq!(bench.shown().len(), left);
    }
}

#[test]
fn live_banners_follow_their_apps_name_and_corner() {
    let mut bench = Bench::default();
    bench.send(&["ci/a"]);
    bench.register(json!({"app": "ci", "appName": "Builds", "defaults": {"corner": "topLeft"}}));
    assert_eq!(bench.card("a").app_name, "Builds");
    let placement = |bench: &Bench| bench.center.scene().piles[0].placement.clone();
    assert_eq!(placement(&bench).corner, Corner::TopLeft);
    bench.set_app(json!({"app": "ci", "corner": "bottomRight", "display": "7"}));
    assert_eq!(
        (placement(&bench).corner, placement(&bench).display),
        (Corner::BottomRight, Some("7".into()))
    );
}

#[test]
fn deleting_an_app_dismisses_its_question() {
    let mut bench = Bench::default();
    bench.ask(json!({"app": "ci", "title": "t"}));
    bench.apply(Input::DeleteApp("ci".into())).unwrap();
    let last_word = bench.disk.events.iter().rev().find_map(|event| event.question.as_ref());
    assert_eq!(last_word.unwrap().state, QuestionState::Dismissed);
    assert_eq!(bench.center.apps(), []);
}

#[test]
fn a_start_refreshes_an_agents_manifest_and_keeps_what_was_chosen() {
    let mut bench = Bench::default();
    bench.set_app(json!({"app": "agent.codex", "opens": "org.gnome.Console"}));
    bench.disk.rest.manifests.last_mut().unwrap().actions.clear();
    bench.restart();
    let manifest = bench.disk.rest.manifests.last().unwrap();
    assert_eq!((manifest.actions.len(), manifest.opens()), (3, Some("org.gnome.Console")));
}

#[test]
fn the_reminder_button_files_once_at_a_time_and_can_be_tried_again() {
    let mut bench = Bench::default();
    bench.notify(
        json!({"app": "ci", "id": "a", "title": "Renew", "reminder": {"due": "2027-03-01"}}),
    );
    let slot = bench.card("a").slot;
    bench.press("a", Press::Remind);
    bench.press("a", Press::Remind);
    assert_eq!((bench.filed.len(), bench.filed[0].title.as_str()), (1, "Renew"));
    bench.apply(Input::Failed { slot, reason: "no calendar".into() }).unwrap();
    assert_eq!(bench.card("a").reminder, Some(ReminderState::Failed));
    bench.press("a", Press::Remind);
    bench.apply(Input::Filed(slot)).unwrap();
    assert_eq!((bench.filed.len(), bench.card("a").reminder), (2, Some(ReminderState::Added)));
}
