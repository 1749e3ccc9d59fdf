use herald_api::scene::Attention;
use herald_api::{AwayReason, QuestionState, SessionState};
use serde_json::json;

use super::bench::Bench;
use super::sessions::permission;
use crate::Input;

impl Bench {
    fn be_idle(&mut self, is_idle: bool) {
        self.apply(Input::Attention(Attention { is_idle, is_locked: false })).unwrap();
    }

    fn away_reason(&self) -> Option<AwayReason> {
        self.center.presence(&self.now()).reason
    }
}

#[test]
fn each_cause_makes_the_person_away_and_their_own_word_outlasts_a_restart() {
    assert_eq!(Bench::default().away_reason(), Some(AwayReason::NoDisplay));
    let mut bench = Bench::at_the_desk();
    assert_eq!(bench.away_reason(), None);
    bench.be_idle(true);
    let left_at = bench.now().wall;
    bench.wait(5.0);
    bench.apply(Input::Attention(Attention { is_idle: true, is_locked: true })).unwrap();
    let presence = bench.center.presence(&bench.now());
    assert_eq!((presence.reason, presence.since), (Some(AwayReason::Locked), left_at));

    bench.apply(Input::SetAway(true)).unwrap();
    bench.restart();
    assert_eq!(bench.away_reason(), Some(AwayReason::Set));
}

#[test]
fn a_timed_banner_keeps_its_time_for_when_the_person_is_back() {
    let mut bench = Bench::at_the_desk();
    bench.notify(json!({"app": "a", "id": "n", "title": "t", "timeout": 10}));
    bench.wait(4.0);
    bench.be_idle(true);
    assert_eq!(bench.center.next_deadline(&bench.now()), None);
    bench.wait(3600.0);
    bench.be_idle(false);
    bench.wait(5.9);
    assert_eq!(bench.shown(), ["n"]);
    bench.wait(0.2);
    assert!(bench.shown().is_empty());
}

#[test]
fn a_hidden_prompt_is_given_back_once_the_person_has_had_time_to_answer() {
    let mut bench = Bench::at_the_desk();
    bench.be_idle(true);
    bench.hook(permission("hidden", "away"));
    bench.be_idle(false);
    bench.apply(Input::Hovered(Some(bench.card("hidden").slot))).unwrap();
    bench.wait(45.0);
    assert!(bench.question("hidden").is_pending());

    bench.apply(Input::Hovered(None)).unwrap();
    bench.wait(30.0);
    assert_eq!(bench.question("hidden").state, QuestionState::Withdrawn);
    assert_eq!(
        (bench.shown(), bench.state()),
        (vec!["status-s".to_owned()], SessionState::Waiting)
    );
}

#[test]
fn saying_so_gives_it_back_at_once_and_leaves_a_prompt_that_hides_nothing() {
    let mut bench = Bench::at_the_desk();
    bench.apply(Input::SetAway(true)).unwrap();
    bench.hook(permission("hidden", "away"));
    bench.hook(permission("beside", "always"));
    bench.apply(Input::SetAway(false)).unwrap();
    assert_eq!(["hidden", "beside"].map(|id| bench.question(id).is_pending()), [false, true]);
}
