use herald_api::consent::{Consent, Grant};
use herald_api::manifest::Manifest;
use herald_api::scene::{Press, SnoozeChoice};
use herald_api::{PutManifest, QuestionState};
use serde_json::json;

use super::bench::{Bench, request};
use crate::{Input, Petition, Redesign, Ruling};

impl Bench {
    fn petition(&mut self, id: &str, expires_seconds: Option<f64>) {
        let offers = vec![(Grant::Once, "Allow once".to_owned())];
        let consent = Consent { question: "Call it?".to_owned(), offers, ..Consent::default() };
        let petition = Petition { id: id.into(), consent, expires_seconds };
        self.apply(Input::Petition(Box::new(petition))).unwrap();
    }
}

#[test]
fn only_an_offer_that_was_made_allows() {
    let mut bench = Bench::default();
    ["a", "b", "c"].into_iter().for_each(|id| bench.petition(id, None));
    bench.press("a", Press::Consent(Some(Grant::Always)));
    bench.press("a", Press::Answer { choices: vec![0], text: Some("yes".into()) });
    assert_eq!(bench.rulings, []);

    bench.press("a", Press::Consent(Some(Grant::Once)));
    bench.press("b", Press::Consent(None));
    bench.press("c", Press::Close);
    assert_eq!(bench.rulings, [Ruling::Allowed, Ruling::Denied, Ruling::Unanswered]);
}

#[test]
fn history_shows_what_was_asked_and_a_live_banner_says_it_once() {
    let mut bench = Bench::default();
    bench.petition("a", None);
    assert_eq!(bench.card("a").fields.get("body"), None);
    bench.press("a", Press::Consent(Some(Grant::Once)));
    let card = bench.center.portray(bench.record("a").clone(), Some(bench.question("a").clone()));
    assert_eq!(card.fields["body"], "Call it?".into());
}

#[test]
fn quiet_hours_silence_one_that_expires_and_hold_back_one_that_can_wait() {
    let mut bench = Bench::default();
    bench.set_quiet(json!({"adHoc": {"minutes": 60, "banners": true}}));
    bench.petition("call", Some(50.0));
    bench.petition("enable", None);
    assert_eq!((bench.shown(), bench.played.len()), (vec!["call".to_owned()], 0));
    bench.wait(49.9);
    assert_eq!(bench.rulings, []);
    bench.wait(0.1);
    assert_eq!(bench.rulings, [Ruling::Unanswered]);

    bench.wait(3600.0);
    assert!(bench.card("enable").consent.is_some());
}

#[test]
fn one_survives_a_snooze_and_a_failed_commit_but_not_a_restart() {
    let mut bench = Bench::default();
    bench.petition("a", None);
    bench.press("a", Press::Snooze(SnoozeChoice::Minutes(1)));
    bench.wait(60.0);
    assert!(bench.card("a").consent.is_some());
    bench.reload();
    assert!(bench.card("a").consent.is_some());
    bench.restart();
    assert_eq!(bench.question("a").state, QuestionState::Withdrawn);
}

#[test]
fn no_manifest_or_template_changes_what_one_offers() {
    let mut bench = Bench::default();
    bench.save(json!({"app": "herald"}));
    let put: PutManifest = request(json!({
        "app": "herald", "defaultTemplate": "t",
        "actions": [{"id": "go", "label": "Go", "kind": "url", "url": "https://example.com"}],
        "followUp": {"after": 5, "action": {"label": "Go", "kind": "command", "command": "true"}},
    }));
    let manifest = Some(Manifest::read(put.manifest).unwrap().0);
    let change = Redesign::SetManifest { app: "herald".into(), manifest, icon: None };
    bench.apply(Input::Redesign(Box::new(change))).unwrap();
    bench.petition("a", None);
    let card = bench.card("a");
    bench.wait(600.0);
    assert_eq!((&*card.template.name, &card.actions[..]), ("question", &[][..]));
    assert_eq!(bench.card("a"), card);
}
