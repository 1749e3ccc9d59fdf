use herald_api::Via;
use herald_api::scene::{Press, StackPress};
use serde_json::json;

use super::bench::{Bench, request};
use crate::Input;

fn stack_of(ids: &[&str]) -> Bench {
    let mut bench = Bench::default();
    ids.iter().for_each(|id| bench.send(&[&format!("ci/{id}")]));
    bench
}

#[test]
fn each_level_regroups_the_live_banners_in_arrival_order() {
    let mut bench = Bench::default();
    bench.send(&["acme.ci/main/a", "acme.ci/main/b", "acme.ci/c", "acme.mail/d", "other/e"]);
    for (level, piles) in [
        ("bySender", &["e", "d", "c", "b+1"][..]),
        ("byIssuer", &["e", "d", "c+2"]),
        ("byApp", &["e", "d+3"]),
        ("never", &["e", "d", "c", "b", "a"]),
    ] {
        bench.set(json!({"stacking": level}));
        assert_eq!(bench.piles(), piles, "{level}");
    }
}

#[test]
fn an_apps_own_level_wins_and_different_levels_never_meet() {
    let mut bench = Bench::default();
    bench.set(json!({"stacking": "byApp"}));
    bench.send(&["acme/a", "acme.ci/b", "acme.mail/c"]);
    bench.set_app(json!({"app": "acme", "stacking": "byIssuer"}));
    assert_eq!(bench.piles(), ["c+1", "a"]);
    bench.set_app(json!({"app": "acme", "stacking": null}));
    assert_eq!(bench.piles(), ["c+2"]);
}

#[test]
fn a_member_that_is_sent_again_goes_on_top_and_an_open_stack_stays_open() {
    let mut bench = stack_of(&["a", "b", "a"]);
    assert_eq!(bench.piles(), ["a+1"]);
    bench.press("a", Press::Stack(StackPress::Open));
    bench.send(&["other", "ci/b"]);
    bench.set_app(json!({"app": "other", "corner": "topLeft"}));
    assert_eq!(bench.piles(), ["b a", "other"]);
}

#[test]
fn close_takes_a_closed_stack_whole_but_one_row_of_an_open_one() {
    let mut bench = stack_of(&["a", "b", "c"]);
    bench.press("c", Press::Stack(StackPress::Open));
    bench.press("b", Press::Close);
    assert_eq!(bench.piles(), ["c a"]);
    bench.press("c", Press::Stack(StackPress::Collapse));
    bench.press("c", Press::Close);
    assert_eq!(bench.piles(), [""; 0]);
}

#[test]
fn close_spares_what_arrived_after_the_person_looked() {
    let mut bench = stack_of(&["a", "b"]);
    let seen = bench.card("b");
    bench.send(&["ci/c"]);
    bench.press_card(&seen, Press::Close);
    assert_eq!(bench.piles(), ["c"]);
}

#[test]
fn a_terminal_closes_one_banner_at_a_time() {
    let mut bench = stack_of(&["a", "b"]);
    let card = bench.card("b");
    let (slot, revision) = (card.slot, card.revision);
    bench
        .apply(Input::Pressed { slot, revision, press: Press::Close, via: Via::Terminal })
        .unwrap();
    assert_eq!(bench.shown(), ["a"]);
}

#[test]
fn what_awaits_the_person_is_never_folded_and_a_draft_stays_on_top() {
    let mut bench = stack_of(&["a"]);
    bench.apply(Input::Composing { slot: bench.card("a").slot, active: true }).unwrap();
    bench.ask(json!({"app": "ci", "title": "t"}));
    bench.notify(json!({"app": "ci", "id": "asks", "title": "t", "status": "question"}));
    bench.send(&["ci/b"]);
    assert_eq!(bench.piles(), ["a+1", "asks", "q1"]);
    bench.press("a", Press::Close);
    assert_eq!(bench.piles(), ["asks", "q1", "b"]);
}

#[test]
fn a_stack_is_named_by_what_was_reported_or_by_any_member() {
    let mut bench = Bench::default();
    bench.set(json!({"stacking": "byApp"}));
    bench.send(&["acme.ci/main/a", "acme.mail/inbox/b"]);
    let (_, stack) = bench.center.stacks(Some(&"acme.ci".into())).remove(0);
    assert_eq!((stack.app.as_str(), stack.group.as_str(), stack.count), ("acme", "inbox", 2));
    for (app, group, is_found) in [
        ("acme", Some("inbox"), true),
        ("acme.ci", Some("main"), true),
        ("acme", None, true),
        ("acme.ci", Some("inbox"), false),
        ("other", None, false),
    ] {
        let outcome = bench.apply(Input::Expand(request(json!({"app": app, "group": group}))));
        assert_eq!(outcome.is_ok(), is_found, "{app} {group:?}");
    }
    assert_eq!(bench.piles(), ["b a"]);
}

#[test]
fn a_restart_restores_six_piles_and_the_rest_surface_as_they_close() {
    let mut bench = Bench::default();
    bench.ask(json!({"app": "ci", "title": "t"}));
    bench.send(&["a", "b", "c", "d", "e", "f", "g", "h/1", "h/2"]);
    bench.restart();
    bench.send(&["new"]);
    assert_eq!(bench.piles(), ["q1", "new", "2+1", "g", "f", "e", "d", "c"]);
    assert_eq!((bench.overflow(), bench.center.scene().has_held), (2, true));
    bench.press("g", Press::Close);
    assert_eq!(bench.piles().last().unwrap(), "b");
    bench.apply(Input::ShowHeld).unwrap();
    assert_eq!((bench.overflow(), bench.center.scene().has_held), (0, false));
}
