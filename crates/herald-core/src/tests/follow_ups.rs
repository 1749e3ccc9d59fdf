use herald_api::consent::Grant;
use herald_api::scene::{FollowUpLine, Press, SnoozeChoice};
use herald_api::{ApprovalState, FollowUpOutcome};
use serde_json::{Value, json};

use super::bench::{Bench, delivery};
use crate::{Digests, Errand, Finding, Input, Key};

impl Bench {
    fn show(&mut self, ids: &[&str]) {
        let keys = ids.iter().map(|&id| Key { app: "ci".into(), id: id.into() });
        self.apply(Input::OnScreen(Some(keys.collect()))).unwrap();
    }

    fn outcome(&self) -> Option<FollowUpOutcome> {
        self.record("a").follow_up.clone().map(|it| it.outcome)
    }
}

fn calling_back() -> Value {
    json!({"after": "1m", "action": {"label": "Page", "callback": {"url": "http://localhost:9"}}})
}

fn delivered() -> Bench {
    let mut bench = Bench::default();
    let buttons = json!([{"label": "Broken", "url": "file:///"}]);
    bench.notify(json!({"app": "ci", "id": "a", "title": "t", "followUp": calling_back(), "buttons": buttons}));
    bench
}

#[test]
fn the_timer_runs_from_when_the_banner_is_on_screen() {
    let mut bench = delivered();
    bench.show(&[]);
    bench.wait(600.0);
    bench.send(&["ci/over"]);
    bench.show(&["over"]);
    bench.wait(59.0);
    assert!(bench.errands.is_empty());
    bench.wait(1.0);
    let Errand::Post(post) = bench.end(Finding::Done) else { panic!() };
    assert_eq!(
        post.body,
        json!({"notificationId": "a", "app": "ci", "action": "Page", "event": "unattended", "unattendedSeconds": 60})
    );
    assert!(
        matches!(&bench.card("a").follow_up, Some(FollowUpLine::Ran { label, .. }) if label == "Page")
    );
    assert_eq!(bench.outcome(), Some(FollowUpOutcome::Ran));
    assert_eq!(bench.logged, ["follow-up ran: Page"]);
}

#[test]
fn it_fires_once_wherever_a_restart_falls() {
    for restart_at in 0..4 {
        let mut bench = delivered();
        bench.show(&["a"]);
        for step in 0..6 {
            if step == restart_at {
                bench.restart();
            }
            bench.show(&["a"]);
            bench.wait(30.0);
            assert_eq!(bench.errands.len(), usize::from(step >= 1));
        }
    }
}

#[test]
fn one_that_fell_due_while_herald_was_down_fires_at_the_start() {
    let mut bench = Bench::default();
    bench.notify(
        json!({"app": "ci", "id": "a", "title": "t", "timeout": 90, "followUp": calling_back()}),
    );
    bench.show(&["a"]);
    bench.skip(3600.0);
    bench.restart();
    bench.end(Finding::Failed("HTTP 500".into()));
    let record = bench.record("a").follow_up.clone().unwrap();
    assert_eq!(
        (record.detail.as_deref(), record.unattended_seconds),
        (Some("HTTP 500"), Some(3600))
    );
}

#[test]
fn any_press_cancels_it_for_good_but_a_snooze_starts_it_afresh() {
    let mut bench = delivered();
    bench.show(&["a"]);
    bench.press("a", Press::Action("broken".into()));
    bench.restart();
    bench.show(&["a"]);
    bench.wait(600.0);
    assert!(bench.errands.is_empty());

    bench.press("a", Press::Snooze(SnoozeChoice::Minutes(5)));
    bench.wait(300.0);
    bench.show(&["a"]);
    bench.wait(60.0);
    bench.end(Finding::Done);
    bench.press("a", Press::Snooze(SnoozeChoice::Minutes(5)));
    bench.wait(300.0);
    bench.show(&["a"]);
    bench.wait(600.0);
    assert!(bench.errands.is_empty());
}

#[test]
fn the_first_declaration_applies_even_to_turn_it_off() {
    let mut bench = Bench::default();
    bench.save(json!({"followUp": {"enabled": false}}));
    bench.use_template(json!({"followUp": calling_back()}));
    bench.show(&["a"]);
    assert_eq!(bench.center.next_deadline(&bench.now()), None);
}

#[test]
fn without_approval_it_asks_outside_its_stack_and_again_after_a_restart() {
    let mut bench = Bench::default();
    let add = json!({"label": "Page", "command": "page"});
    bench.save(json!({"actionRules": [{"add": add}, {"match": "page", "hide": true}],
                      "followUp": {"after": 5, "actionRef": "PAGE"}}));
    let standing =
        |bench: &Bench| bench.center.approvals(&Digests::new()).follow_ups.remove(0).approval;
    bench.use_template(json!({}));
    bench.send(&["ci/over"]);
    bench.show(&["over"]);
    bench.wait(5.0);
    assert_eq!(bench.piles(), ["a", "over"]);
    assert!(bench.errands.is_empty());
    assert_eq!(
        (bench.outcome(), standing(&bench)),
        (Some(FollowUpOutcome::WaitingForApproval), ApprovalState::NeedsApproval)
    );

    bench.restart();
    bench.consent(Some(Grant::Always));
    let Errand::Run(process) = bench.end(Finding::Done) else { panic!() };
    assert!(process.environment.contains(&("HERALD_FOLLOW_UP".into(), "1".into())));
    assert_eq!(
        (bench.outcome(), standing(&bench)),
        (Some(FollowUpOutcome::Ran), ApprovalState::Approved)
    );
    assert_eq!(bench.shown().len(), 2);
}

#[test]
fn they_ask_one_at_a_time_and_a_lasting_yes_frees_those_that_it_covers() {
    let mut bench = Bench::default();
    bench.register(json!({"app": "ci", "allowCommands": true}));
    for (id, command) in [("a", "page"), ("b", "page"), ("c", "mail"), ("d", "page")] {
        let follow_up = json!({"after": 5, "action": {"command": command}});
        bench.notify(json!({"app": "ci", "id": id, "title": "t", "followUp": follow_up}));
    }
    bench.apply(Input::OnScreen(None)).unwrap();
    bench.wait(5.0);
    assert_eq!(bench.piles(), ["a", "d+2"]);
    let waiting = bench.record("d").follow_up.clone().map(|it| it.outcome);
    assert_eq!(waiting, Some(FollowUpOutcome::WaitingForApproval));
    assert_eq!(bench.center.next_deadline(&bench.now()), None);

    bench.press("a", Press::Close);
    assert_eq!(bench.piles(), ["b", "d+1"]);
    bench.press("b", Press::Consent(Some(Grant::ThisCode)));
    let started: String = bench.errands.iter().map(|it| it.0.key.id.to_string()).collect();
    assert_eq!((started.as_str(), bench.card("c").consent.is_some()), ("bd", true));
}

#[test]
fn a_sender_that_names_the_templates_action_needs_its_own_approval() {
    let mut bench = Bench::default();
    bench.save(json!({"actionRules": [{"add": {"id": "go", "command": "page"}}]}));
    bench.use_template(json!({}));
    bench.press("a", Press::Action("go".into()));
    bench.consent(Some(Grant::Always));
    bench.end(Finding::Done);

    bench.use_template(json!({"followUp": {"after": 5, "actionRef": "go"}}));
    bench.show(&["a"]);
    bench.wait(5.0);
    assert_eq!((bench.errands.len(), bench.outcome()), (0, Some(FollowUpOutcome::Failed)));
    let reason = "commands are not allowed for ci; see Settings > Apps".into();
    assert_eq!(bench.card("a").follow_up, Some(FollowUpLine::Failed { reason }));
}

#[test]
fn its_outcome_is_recorded_after_the_banner_has_closed() {
    let mut bench = delivered();
    bench.show(&["a"]);
    bench.wait(60.0);
    bench.press("a", Press::Close);
    bench.end(Finding::Done);
    assert_eq!(bench.outcome(), Some(FollowUpOutcome::Ran));
}

#[test]
fn the_banner_can_be_answered_while_its_follow_up_runs() {
    let mut bench = Bench::default();
    let buttons = json!([{"label": "Reply", "reply": {}}]);
    bench.notify(json!({"app": "ci", "id": "a", "title": "t", "followUp": calling_back(), "buttons": buttons}));
    bench.show(&["a"]);
    bench.wait(60.0);
    assert_eq!((bench.errands.len(), &bench.card("a").running), (1, &None));
    bench.press("a", Press::Reply { action: "reply".into(), text: "here".into() });
    assert_eq!(bench.disk.replies[0].text, "here");
}

#[test]
fn a_backlog_waits_unspent_so_it_can_be_stopped_and_outlives_a_restart() {
    let mut bench = Bench::default();
    for id in 0..7 {
        bench.notify(
            json!({"app": "ci", "id": id.to_string(), "title": "t", "followUp": calling_back()}),
        );
    }
    bench.apply(Input::OnScreen(None)).unwrap();
    bench.wait(60.0);
    bench.apply(Input::Dismiss(Key { app: "ci".into(), id: "4".into() })).unwrap();
    let started =
        |bench: &Bench| bench.errands.iter().map(|it| it.0.key.id.to_string()).collect::<String>();
    assert_eq!(started(&bench), "0123");
    bench.end(Finding::Done);
    assert_eq!(started(&bench), "1235");
    bench.restart();
    assert_eq!(started(&bench), "12356");
}

#[test]
fn it_never_fires_for_a_sending_that_nobody_is_waiting_on() {
    let send = |bench: &mut Bench, timeout: f64| {
        bench.notify(json!({"app": "ci", "id": "a", "title": "t", "timeout": timeout, "followUp": calling_back()}));
    };
    let cases: [&dyn Fn(&mut Bench); 4] = [
        &|bench| send(bench, 30.0),
        &|bench| {
            send(bench, 0.0);
            bench.apply(Input::Composing { slot: bench.card("a").slot, active: true }).unwrap();
            send(bench, 0.0);
        },
        &|bench| {
            let mut again =
                delivery(json!({"app": "ci", "id": "a", "title": "t", "followUp": calling_back()}));
            again.is_reshown = true;
            bench.apply(Input::Deliver(again)).unwrap();
        },
        &|bench| {
            bench.use_template(json!({}));
            bench.save(json!({"followUp": calling_back()}));
            bench.restart();
        },
    ];
    for (index, case) in cases.into_iter().enumerate() {
        let mut bench = Bench::default();
        case(&mut bench);
        bench.show(&["a"]);
        bench.skip(600.0);
        bench.restart();
        assert!(bench.errands.is_empty(), "case {index}");
    }
}

#[test]
fn it_never_takes_the_place_of_a_questions_choices() {
    let mut bench = Bench::default();
    let mut template = herald_api::agent::Agent::named("codex").unwrap().template().document();
    template["followUp"] = json!({"after": 5, "action": {"command": "page"}});
    bench.save(template);
    let id = bench.ask(json!({"app": "agent.codex", "title": "Deploy?", "choices": ["yes", "no"]}));
    bench.apply(Input::OnScreen(None)).unwrap();
    bench.wait(5.0);
    let line = FollowUpLine::Failed { reason: "it has not been allowed yet".into() };
    assert_eq!((&bench.card(&id).consent, &bench.card(&id).follow_up), (&None, &Some(line)));
}
