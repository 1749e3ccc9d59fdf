use herald_api::scene::Press;
use herald_api::{ErrorCode, QuestionState};
use serde_json::json;

use super::bench::{Bench, delivery};
use crate::Input;

fn answer(choices: &[usize], text: Option<&str>) -> Press {
    Press::Answer { choices: choices.to_vec(), text: text.map(str::to_owned) }
}

#[test]
fn the_first_answer_wins() {
    let mut bench = Bench::default();
    let id = bench
        .ask(json!({"app": "ci", "title": "Which?", "choices": ["a", "b", "c"], "multiple": true}));
    let card = bench.card(&id);
    bench.press_card(&card, answer(&[2, 0], Some(" both ")));
    bench.press_card(&card, answer(&[1], None));
    bench.apply(Input::Withdraw(id.as_str().into())).unwrap();
    assert_eq!(
        json!(bench.question(&id).answer),
        json!({"choices": ["a", "c"], "text": "both", "via": "banner", "at": "2027-01-15T08:00:00.000Z"})
    );
    let events: Vec<_> = bench.disk.events.iter().map(|event| event.kind.as_str()).collect();
    assert_eq!(events, ["delivered", "question", "replied", "question", "closed"]);
}

#[test]
fn an_answer_that_the_question_does_not_allow_is_ignored() {
    let mut bench = Bench::default();
    let id = bench
        .ask(json!({"app": "ci", "title": "Which?", "choices": ["a", "b"], "allowText": false}));
    for press in
        [answer(&[], None), answer(&[2], None), answer(&[0, 1], None), answer(&[0], Some("and"))]
    {
        bench.press(&id, press);
        assert!(bench.question(&id).is_pending());
    }
}

#[test]
fn a_question_expires_on_time_across_a_restart() {
    let mut bench = Bench::default();
    let id = bench.ask(json!({"app": "ci", "title": "Ship?", "expiresSeconds": 60}));
    bench.skip(59.0);
    bench.restart();
    let card = bench.card(&id);
    bench.skip(1.0);
    bench.press_card(&card, answer(&[], Some("too late")));
    assert_eq!(bench.question(&id).state, QuestionState::Expired);
}

#[test]
fn a_key_finds_the_same_askers_pending_question() {
    let mut bench = Bench::default();
    let body = |title| json!({"app": "ci", "title": title, "key": "deploy"});
    let first = bench.ask_as(Some("one"), body("Ship?")).unwrap();
    bench.restart();
    assert_eq!(bench.ask_as(Some("one"), body("Ship?")).unwrap(), first);
    assert_eq!(bench.ask_as(Some("one"), body("Hold?")).unwrap_err().code, ErrorCode::Conflict);
    assert_ne!(bench.ask_as(Some("two"), body("Ship?")).unwrap(), first);
    bench.press(&first, Press::Close);
    assert_ne!(bench.ask_as(Some("one"), body("Ship?")).unwrap(), first);
}

#[test]
fn a_notification_cannot_replace_a_question() {
    let mut bench = Bench::default();
    let id = bench.ask(json!({"app": "ci", "title": "Ship?"}));
    let refusal =
        bench.apply(Input::Deliver(delivery(json!({"app": "ci", "id": id, "title": "Delete?"}))));
    assert_eq!(refusal.unwrap_err().code, ErrorCode::Conflict);
}

#[test]
fn questions_go_first_and_focus_finds_the_oldest() {
    let mut bench = Bench::default();
    let oldest = bench.ask(json!({"app": "ci", "title": "Ship?"}));
    bench.notify(json!({"app": "ci", "id": "asks", "title": "t", "status": "question"}));
    for id in 0..100 {
        bench.notify(json!({"app": "ci", "id": id.to_string(), "title": "t"}));
    }
    assert_eq!(bench.shown()[..3], ["asks", &oldest, "99"]);
    assert_eq!(bench.apply(Input::Focus).unwrap().question.unwrap().as_str(), oldest);
    assert_eq!(bench.shown()[0], oldest);
}

#[test]
fn a_question_names_its_asker_and_survives_clearing_the_column() {
    let mut bench = Bench::default();
    let id = bench.ask(json!({"app": "agent.codex", "title": "Ship?"}));
    for id in ["draft", "noise"] {
        bench.notify(json!({"app": "ci", "id": id, "title": "t"}));
    }
    bench.apply(Input::Composing { slot: bench.card("draft").slot, active: true }).unwrap();
    bench.apply(Input::Clear).unwrap();
    assert_eq!(bench.shown(), ["draft", &id]);
    assert_eq!(bench.card(&id).fields["project"], "Codex".into());
}
