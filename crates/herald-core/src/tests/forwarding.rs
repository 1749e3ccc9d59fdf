use herald_api::relay::phone::{Asks, Given, LARGEST_CONTENT, Settlement};
use herald_api::scene::{Attention, Press, SnoozeChoice};
use herald_api::{ForwardingRule, SetForwarding, Via};
use serde_json::{Value, json};

use super::bench::{Bench, delivery, request};
use super::disk::key_of;
use super::sessions::permission;
use crate::{Input, PhoneAnswer};

fn rules(rules: Value) -> Vec<ForwardingRule> {
    request::<SetForwarding>(json!({"rules": rules})).rules
}

fn given(choices: &[&str], text: Option<&str>) -> Given {
    Given { choices: choices.iter().map(|it| it.to_string()).collect(), text: text.map(Into::into) }
}

impl Bench {
    fn forwarding(given: Value) -> Self {
        let mut bench = Self::at_the_desk();
        bench.apply(Input::EnactRules(rules(given))).unwrap();
        bench
    }

    fn forwarding_all() -> Self {
        Self::forwarding(json!([{"what": "all", "when": "always", "to": "phone"}]))
    }

    /// Each as `id>destination`.
    fn forwarded(&self) -> Vec<String> {
        self.disk.forwards.iter().map(|(to, content)| format!("{}>{to}", content.id)).collect()
    }

    /// Gives the status of a refusal.
    pub(super) fn answer_by_phone(&mut self, id: &str, given: Given) -> Result<(), u16> {
        let entry =
            self.disk.entries.values().find(|it| it.record.id.as_str() == id).ok_or(409_u16)?;
        let forwarded_at = entry.forwarded.get("phone").copied().unwrap_or(self.now().wall);
        let answer =
            PhoneAnswer { id: "a".into(), key: key_of(&entry.record), forwarded_at, given };
        self.apply(Input::PhoneAnswered(Box::new(answer))).map(drop).map_err(|it| it.code.status())
    }
}

#[test]
fn a_question_follows_the_person_away_once_even_across_a_restart() {
    let mut bench = Bench::forwarding(json!([
        {"what": "questions", "when": "away", "to": "phone"},
        {"what": "questions", "when": "unanswered", "to": "phone"},
    ]));
    bench.ask(json!({"app": "ci", "title": "Deploy?"}));
    bench.send(&["ci/plain"]);
    bench.restart();
    assert!(bench.forwarded().is_empty(), "starting up is not being away");
    bench.apply(Input::Display(true)).unwrap();

    for is_away in [true, false, true] {
        bench.apply(Input::SetAway(is_away)).unwrap();
        assert_eq!(bench.forwarded(), ["q1>phone"]);
    }
    bench.restart();
    bench.wait(600.0);
    assert_eq!(bench.forwarded(), ["q1>phone"]);
}

#[test]
fn each_destination_has_its_own_time_and_gets_nothing_that_is_settled() {
    let mut bench = Bench::forwarding(json!([
        {"what": "questions", "when": "unanswered", "to": "phone"},
        {"what": "questions", "when": "unanswered", "afterSeconds": 300, "to": "pager"},
    ]));
    bench.ask(json!({"app": "ci", "title": "Stays?"}));
    bench.ask(json!({"app": "ci", "title": "Expires?", "expiresSeconds": 200}));
    bench.ask(json!({"app": "ci", "title": "Closed?"}));
    bench.wait(59.0);
    bench.press("q3", Press::Close);
    assert!(bench.forwarded().is_empty());
    bench.wait(1.0);
    assert_eq!(bench.forwarded(), ["q1>phone", "q2>phone"]);
    bench.skip(1000.0);
    bench.restart();
    assert_eq!(bench.forwarded()[2..], ["q1>pager"]);
    assert_eq!(bench.disk.settlings[0].how, Settlement::Expired);
}

#[test]
fn going_idle_sends_on_only_what_the_person_has_missed() {
    let mut bench = Bench::at_the_desk();
    bench.send(&["ci/before-the-rule"]);
    bench.wait(1.0);
    let away = json!([{"what": "all", "when": "away", "to": "phone", "apps": ["ci", "agent.*"]}]);
    bench.apply(Input::EnactRules(rules(away))).unwrap();
    bench.send(&["ci/seen"]);
    bench.wait(100.0);
    bench.send(&["agent.codex/missed", "cinema/other"]);
    bench.wait(100.0);
    bench.apply(Input::Attention(Attention { is_idle: true, is_locked: false })).unwrap();
    bench.send(&["ci/later", "herald/own"]);
    assert_eq!(bench.forwarded(), ["missed>phone", "later>phone"]);
    bench.restart();
    bench.apply(Input::Display(false)).unwrap();
    assert_eq!(bench.forwarded().len(), 2, "a restart does not make old news new");
}

#[test]
fn a_snooze_starts_the_time_again_and_a_muted_app_stays_silent() {
    let mut bench =
        Bench::forwarding(json!([{"what": "all", "when": "unanswered", "to": "phone"}]));
    bench.set_app(json!({"app": "noise", "muteBanners": true}));
    bench.send(&["ci/a", "noise/b"]);
    bench.press("a", Press::Snooze(SnoozeChoice::Minutes(5)));
    bench.wait(300.0);
    bench.wait(59.0);
    assert!(bench.forwarded().is_empty());
    bench.wait(1.0);
    assert_eq!(bench.forwarded(), ["a>phone"]);
}

#[test]
fn progress_is_not_sent_on_again_but_news_is() {
    let mut bench = Bench::forwarding_all();
    for (title, percent) in [("Building", 1), ("Building", 50), ("Failed", 50)] {
        bench.notify(json!({"app": "ci", "id": "b", "title": title, "percent": percent}));
    }
    let titles = Vec::from_iter(bench.disk.forwards.iter().map(|it| it.1.title.as_str()));
    assert_eq!(titles, ["Building", "Failed"]);
    assert_eq!(
        Vec::from_iter(bench.disk.settlings.iter().map(|it| &it.how)),
        [&Settlement::Replaced]
    );
}

#[test]
fn only_the_persons_word_on_what_they_saw_enacts_a_new_rule() {
    let rule = |to: &str| json!({"what": "all", "when": "always", "to": to});
    let [one, other] = [json!([rule("phone"), rule("a")]), json!([rule("b")])].map(rules);
    let mut bench = Bench::at_the_desk();
    let in_force = |bench: &Bench| Vec::from_iter(bench.center.forwarding().in_force().cloned());
    bench.apply(Input::ProposeRules(other.clone())).unwrap();
    bench.apply(Input::ProposeRules(one.clone())).unwrap();
    bench.apply(Input::RuleOnProposal { seen: other, allow: true }).unwrap();
    bench.restart();
    assert_eq!(in_force(&bench), []);
    bench.apply(Input::RuleOnProposal { seen: one.clone(), allow: true }).unwrap();
    assert_eq!(in_force(&bench), one);

    bench.apply(Input::ProposeRules(one[1..].to_vec())).unwrap();
    assert_eq!(in_force(&bench), one[1..], "taking one away needs nobody's word");
    bench.apply(Input::PhonePaired).unwrap();
    bench.apply(Input::PhonePaired).unwrap();
    assert_eq!(in_force(&bench), [one[1].clone(), ForwardingRule::usual()]);
}

#[test]
fn the_first_answer_wins_and_what_was_typed_stays_on_the_desktop() {
    let mut bench = Bench::forwarding_all();
    for _ in 0..2 {
        bench.ask(json!({"app": "ci", "title": "Deploy?", "choices": ["yes", "no"]}));
    }
    for unfit in [given(&[], Some(" ")), given(&["maybe"], Some("x")), given(&["yes", "no"], None)]
    {
        assert_eq!(bench.answer_by_phone("q1", unfit), Err(400));
    }
    assert_eq!(bench.answer_by_phone("q1", given(&[], Some(&"x".repeat(4001)))), Err(413));
    assert_eq!(bench.answer_by_phone("q1", given(&["no"], Some("Friday"))), Ok(()));
    let answer = bench.question("q1").answer.clone().unwrap();
    assert_eq!((answer.via, answer.text.as_deref()), (Via::Phone, Some("Friday")));

    bench.press("q2", Press::Answer { choices: vec![0], text: Some("secret".into()) });
    assert_eq!(bench.answer_by_phone("q2", given(&["no"], None)), Err(409));
    let told = bench.disk.settlings[1].answer.clone().unwrap();
    assert_eq!((told.choices, told.text, told.via), (vec!["yes".to_owned()], None, Via::Banner));
}

#[test]
fn an_answer_is_for_the_banner_that_the_phone_was_shown() {
    let mut bench = Bench::forwarding_all();
    let asking = |title| json!({"app": "ci", "id": "n", "title": title, "buttons": [{"label": "Reply", "reply": {}}]});
    bench.notify(asking("Keep the logs?"));
    let (key, forwarded_at) = (key_of(bench.record("n")), bench.now().wall);
    bench.wait(1.0);
    bench.notify(asking("Drop the table?"));
    let stale = PhoneAnswer { id: "a".into(), key, forwarded_at, given: given(&[], Some("yes")) };
    assert_eq!(bench.apply(Input::PhoneAnswered(Box::new(stale))).unwrap_err().code.status(), 409);
    assert_eq!(bench.answer_by_phone("n", given(&[], Some("no"))), Ok(()));
    assert_eq!(bench.disk.replies[0].text, "no");
}

#[test]
fn a_permission_is_allowed_only_if_the_phone_had_all_of_it() {
    let mut bench = Bench::forwarding_all();
    let mut long = permission("long", "always");
    long["tool"]["input"]["command"] = "x".repeat(LARGEST_CONTENT).into();
    bench.hook(permission("ls", "always"));
    bench.hook(long);
    let shown = |index: usize| match &bench.disk.forwards[index].1.asks {
        Some(Asks::Permission { subjects, can_allow, .. }) => (subjects.len(), *can_allow),
        other => panic!("{other:?}"),
    };
    assert_eq!([shown(0), shown(1)], [(1, true), (0, false)]);

    assert_eq!(bench.answer_by_phone("ls", given(&[], Some("Allow"))), Err(400));
    assert_eq!(bench.answer_by_phone("ls", given(&["Allow"], None)), Ok(()));
    assert!(bench.question("ls").is_allowed());
    assert_eq!(bench.answer_by_phone("long", given(&["Allow"], None)), Err(400));
    assert_eq!(bench.answer_by_phone("long", given(&["Deny"], Some("Too long"))), Ok(()));
}

#[test]
fn markdown_goes_as_words_and_a_reply_that_calls_back_stays_at_the_desk() {
    let mut bench = Bench::forwarding_all();
    bench.notify(json!({
        "app": "ci", "id": "n", "title": "t", "url": "file:///etc", "token": "private",
        "body": "**3** failed in [the log](https://ci.example/1) \\* <b>\n1. ~~one~~\n\n  - two\n```make```",
        "buttons": [{"label": "Reply", "reply": {"callback": {"url": "https://ci.example"}}}],
    }));
    let content = &bench.disk.forwards[0].1;
    let body = "3 failed in the log (https://ci.example/1) * <b>\n1. one\n\n  - two\nmake";
    assert_eq!((content.body.as_deref(), &content.link, &content.asks), (Some(body), &None, &None));
    assert!(!json!(content).to_string().contains("private"));
}

#[test]
fn a_finished_turn_that_waits_for_a_reply_takes_one_from_the_phone() {
    let mut bench =
        Bench::forwarding(json!([{"what": "questions", "when": "away", "to": "phone"}]));
    bench.apply(Input::SetAway(true)).unwrap();
    bench.hook(json!({"event": "finished", "id": "plain", "hold": "away"}));
    bench.set(json!({"replyResumesAgent": true}));
    bench.hook(json!({"event": "finished", "hold": "away"}));
    assert_eq!(bench.forwarded(), ["status-s>phone"]);
    assert_eq!(bench.answer_by_phone("status-s", given(&[], Some("Now the docs"))), Ok(()));
    assert_eq!(bench.disk.replies[0].text, "Now the docs");
}

#[test]
fn a_delayed_notification_takes_back_its_forerunner_and_goes_when_it_is_due() {
    let mut bench = Bench::forwarding_all();
    bench.send(&["ci/n"]);
    let mut later =
        delivery(json!({"app": "ci", "id": "n", "title": "t", "body": "*a*", "plainText": true}));
    later.due = Some(bench.now().wall.plus_minutes(1.0));
    bench.apply(Input::Deliver(later)).unwrap();
    assert_eq!((bench.disk.forwards.len(), bench.disk.settlings.len()), (1, 1));
    bench.wait(60.0);
    assert_eq!(bench.disk.forwards[1].1.body.as_deref(), Some("*a*"));
}
