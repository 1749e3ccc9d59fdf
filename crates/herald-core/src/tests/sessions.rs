use herald_api::consent::Grant;
use herald_api::scene::Press;
use herald_api::{HeldReason, QuestionState, Reported, SessionState, limits};
use serde_json::{Value, json};

use super::bench::{Bench, request};
use crate::{Happening, Input, Key, Outcome, Sender};

pub(super) fn happening(question: String, mut body: Value) -> Input {
    for (key, usual) in [("id", "s"), ("client", "claude-code"), ("cwd", "/src/shop")] {
        body.as_object_mut().unwrap().entry(key).or_insert(json!(usual));
    }
    // Each of the two reads its own keys.
    body["session"] = body.clone();
    let (report, question) = (request(body), question.into());
    Input::Happened(Box::new(Happening {
        report,
        sender: None,
        question,
        has_surface: true,
        has_phone: false,
    }))
}

pub(super) fn permission(call: &str, hold: &str) -> Value {
    json!({"event": "permission", "call": call, "hold": hold, "tool": {"name": "Bash", "input": {"command": call}}})
}

impl Bench {
    pub(super) fn at_the_desk() -> Self {
        let mut bench = Self::default();
        bench.apply(Input::Display(true)).unwrap();
        bench
    }

    /// A question takes the id of its call.
    fn happen(&mut self, body: Value) -> Outcome {
        let question = body["call"].as_str().unwrap_or("q").to_owned();
        self.apply(happening(question, body)).unwrap()
    }

    pub(super) fn hook(&mut self, body: Value) -> Reported {
        *self.happen(body).reported.unwrap()
    }

    pub(super) fn states(&self) -> Vec<(String, SessionState)> {
        self.center.sessions().into_iter().map(|it| (it.id, it.state)).collect()
    }

    pub(super) fn state(&self) -> SessionState {
        self.center.sessions()[0].state.clone()
    }

    fn put_session(&mut self, body: Value, sender: Option<Sender>) -> Result<String, u16> {
        let outcome = self.apply(Input::PutSession(Box::new(request(body)), sender));
        outcome.map(|it| it.session.unwrap().id).map_err(|error| error.code.status())
    }
}

#[test]
fn a_turn_ends_in_one_status_that_says_how_long_it_took() {
    let mut bench = Bench::at_the_desk();
    bench.hook(json!({"event": "prompted"}));
    bench.wait(252.0);
    bench.restart();
    bench.hook(json!({"event": "finished", "message": "All green.", "turn": "t1"}));
    bench.hook(json!({"event": "finished", "message": "All green.", "turn": "t1"}));
    let fields = &bench.card("status-s").fields;
    let said = ["title", "body", "project", "status"].map(|key| fields[key].to_string());
    assert_eq!(said, ["Claude Code finished in 4m 12s", "All green.", "shop", "done"]);
    assert_eq!(bench.played.len(), 1);

    bench.hook(json!({"event": "failed", "message": "Rate limit reached"}));
    bench.hook(json!({"event": "finished", "id": "other"}));
    assert_eq!(bench.piles().len(), 2, "sessions do not stack");
    assert_eq!(bench.state(), SessionState::Failed);
}

#[test]
fn events_withdraw_what_hooks_made_and_never_the_agents_own() {
    let mut bench = Bench::at_the_desk();
    bench.hook(permission("a", "always"));
    bench.hook(permission("b", "always"));
    let own =
        bench.ask_as(Some("s"), json!({"app": "agent.claude-code", "title": "Why?"})).unwrap();

    bench.hook(json!({"event": "ran", "call": "unrelated"}));
    bench.hook(json!({"event": "ran", "call": "a"}));
    assert_eq!(bench.question("a").state, QuestionState::Withdrawn);
    assert!(bench.question("b").is_pending());

    let late = bench.card("b");
    bench.hook(json!({"event": "prompted"}));
    bench.press_card(&late, Press::Consent(Some(Grant::Once)));
    assert_eq!(bench.question("b").state, QuestionState::Withdrawn);
    assert_eq!(bench.state(), SessionState::Waiting);

    bench.hook(json!({"event": "ended"}));
    assert_eq!((bench.shown(), bench.states()), (vec![own], vec![]));
}

#[test]
fn only_allow_allows_and_a_reason_goes_with_deny() {
    let mut bench = Bench::at_the_desk();
    bench.apply(Input::CanTranscribe(true)).unwrap();
    for call in ["a", "b", "c"] {
        bench.hook(permission(call, "always"));
    }
    bench.restart();
    assert!(!bench.card("a").takes_dictation);
    bench.press("a", Press::Answer { choices: vec![0], text: None });
    bench.press("a", Press::Consent(Some(Grant::Always)));
    assert!(bench.question("a").is_pending());

    bench.press("a", Press::Consent(Some(Grant::Once)));
    bench.press("b", Press::Refuse { reason: " Allow ".to_owned() });
    bench.press("c", Press::Close);
    assert_eq!(["a", "b", "c"].map(|id| bench.question(id).is_allowed()), [true, false, false]);
    assert_eq!(bench.question("b").answer.as_ref().unwrap().text.as_deref(), Some("Allow"));
    assert_eq!(bench.state(), SessionState::Waiting, "the closed one still waits in its terminal");
}

#[test]
fn a_prompt_that_is_reported_twice_alerts_once_and_survives_a_sweep() {
    let mut bench = Bench::at_the_desk();
    assert_eq!(bench.hook(permission("a", "away")).question, None);
    bench.hook(json!({"event": "reminder", "message": "It needs your permission"}));
    bench.apply(Input::Clear).unwrap();
    assert_eq!(bench.card("status-s").fields["body"].to_string(), "Allow Bash? a");
    assert_eq!(bench.played.len(), 1);

    bench.hook(json!({"event": "ran", "call": "a"}));
    assert_eq!((bench.shown().len(), bench.state()), (0, SessionState::Working));
}

#[test]
fn a_run_settles_only_its_own_agents_call() {
    let mut bench = Bench::at_the_desk();
    for subagent in ["one", "two"] {
        let mut asking = permission("test", "always");
        asking["subagent"] = subagent.into();
        bench.apply(happening(subagent.to_owned(), asking)).unwrap();
    }
    bench.hook(json!({"event": "waiting", "message": "Sign in"}));
    bench.press("one", Press::Consent(Some(Grant::Once)));
    bench.hook(json!({"event": "ran", "call": "test", "subagent": "one"}));
    assert_eq!(bench.shown(), ["status-s", "two"]);

    bench.hook(json!({"event": "finished"}));
    bench.hook(json!({"event": "ran", "call": "late", "subagent": "one"}));
    assert_eq!((bench.shown().len(), bench.state()), (1, SessionState::Done));
}

#[test]
fn a_call_that_was_denied_in_the_terminal_hides_no_later_prompt() {
    let mut bench = Bench::at_the_desk();
    bench.hook(permission("denied", "always"));
    bench.hook(json!({"event": "reminder"}));
    bench.press("denied", Press::Close);
    bench.hook(json!({"event": "ran", "call": "other"}));
    assert_eq!((bench.shown().len(), bench.state()), (0, SessionState::Working));
    for event in ["waiting", "waiting", "reminder"] {
        bench.hook(json!({"event": event}));
        bench.press("status-s", Press::Close);
    }
    assert_eq!(bench.played.len(), 4);
}

#[test]
fn idleness_ends_an_interrupted_turn_but_not_a_paused_one() {
    for (last, state) in [("ran", SessionState::Done), ("paused", SessionState::Working)] {
        let mut bench = Bench::at_the_desk();
        for event in ["prompted", last, "idle"] {
            bench.hook(json!({"event": event}));
        }
        assert_eq!((bench.shown().len(), bench.state()), (0, state));
    }
}

#[test]
fn a_watched_pane_is_silent_until_it_is_left_waiting() {
    let mut bench = Bench::at_the_desk();
    let mut glance = |event: &str, is_watched| {
        let outcome = bench.happen(json!({"event": event, "terminal": {"window": 7}}));
        let slot = outcome.glance.unwrap().0;
        bench.apply(Input::Glanced { slot, is_watched }).unwrap();
        let held = bench.center.sessions()[0].held.clone().and_then(|held| held.banner);
        (bench.shown().len(), bench.played.len(), held)
    };
    assert_eq!(glance("finished", true), (0, 0, Some(HeldReason::Focused)));
    assert_eq!(glance("finished", false), (1, 1, None));
    assert_eq!(glance("waiting", true), (0, 1, Some(HeldReason::Focused)));

    assert_eq!(bench.center.waiting_count(), 1);
    bench.apply(Input::SetAway(true)).unwrap();
    assert_eq!((bench.shown().len(), bench.played.len()), (1, 2));
    assert!(bench.happen(permission("a", "always")).glance.is_none());
}

#[test]
fn open_hands_a_hooks_question_to_its_terminal_and_leaves_the_agents_own() {
    let mut bench = Bench::at_the_desk();
    bench.hook(json!({"event": "prompted", "terminal": {"window": 7}}));
    bench.hook(permission("a", "always"));
    let own =
        bench.ask_as(Some("s"), json!({"app": "agent.claude-code", "title": "Why?"})).unwrap();
    for id in ["a", &own] {
        let slot = bench.card(id).slot;
        bench.press(id, Press::Visit);
        bench.apply(Input::Opened(slot)).unwrap();
    }
    assert_eq!(bench.visited[0].terminal.window, Some(7));
    assert_eq!(bench.question("a").state, QuestionState::Dismissed);
    assert_eq!(bench.shown(), [own]);
}

#[test]
fn a_reply_is_offered_only_while_a_hook_waits_for_it() {
    let mut bench = Bench::default();
    let finished = json!({"event": "finished", "hold": "away"});
    assert_eq!(bench.hook(finished.clone()).reply, None);
    bench.set(json!({"replyResumesAgent": true}));
    let id = bench.hook(finished.clone()).reply.unwrap();
    bench.apply(Input::HookGone(Key { app: "agent.claude-code".into(), id })).unwrap();
    assert_eq!((bench.card("status-s").reply_action(), bench.played.len()), (None, 2));

    bench.set_app(json!({"app": "agent.claude-code", "muteBanners": true}));
    assert_eq!(bench.hook(finished.clone()).reply, None);
    bench.set_app(json!({"app": "agent.claude-code", "muteBanners": false}));
    bench.hook(finished);
    bench.press("status-s", Press::Reply { action: "reply".into(), text: "Go on".into() });
    assert_eq!(bench.state(), SessionState::Working);
}

#[test]
fn the_hooks_and_the_server_of_one_process_are_one_session_whichever_comes_first() {
    let mut bench = Bench::default();
    let server = json!({"id": "p1", "process": "p1", "client": "claude-code"});
    bench.put_session(server.clone(), None).unwrap();
    assert_eq!(bench.hook(json!({"event": "prompted", "process": "p1"})).session.id, "p1");

    bench.hook(json!({"event": "ended", "process": "p1"}));
    bench.hook(json!({"event": "started", "id": "cleared", "process": "p1"}));
    assert_eq!(bench.put_session(server, None).unwrap(), "cleared");
    let command = json!({"id": "p2", "process": "p2", "parent": "p1", "state": "ended"});
    assert_eq!(bench.put_session(command, None).unwrap(), "cleared");
    assert_eq!(bench.states(), [("cleared".to_owned(), SessionState::Done)]);

    bench.apply(Input::ProcessEnded("p1".to_owned())).unwrap();
    assert_eq!(bench.states(), []);
}

#[test]
fn a_sender_can_neither_take_over_nor_crowd_out_anothers_session() {
    let mut bench = Bench::default();
    let sender = Sender { token: "t".to_owned(), app: "agent.claude-code".into(), name: None };
    bench.hook(json!({"event": "prompted", "process": "p"}));
    assert_eq!(bench.put_session(json!({"id": "s"}), Some(sender.clone())), Err(403));
    for id in 0..=limits::SESSIONS {
        let body = json!({"id": id.to_string(), "parent": "p", "terminal": {"window": 7}});
        assert_eq!(bench.put_session(body, Some(sender.clone())), Ok(id.to_string()));
    }
    assert_eq!(bench.disk.rest.sessions.len(), limits::SESSIONS);
    assert!(bench.center.sessions().iter().all(|session| !session.can_open));

    bench.apply(Input::TokenRevoked("t".to_owned())).unwrap();
    assert_eq!(bench.states(), [("s".to_owned(), SessionState::Working)]);
}
