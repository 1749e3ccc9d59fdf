//! Random sequences over a few ids, so that they collide.

use std::sync::Arc;

use herald_api::consent::Grant;
use herald_api::relay::phone::Given;
use herald_api::scene::{
    Attention, Card, MenuChoice, Press, RecorderPress, SnoozeChoice, StackPress,
};
use herald_api::{
    DismissAll, ForwardWhat, ForwardWhen, ForwardingRule, SessionEvent, StackingLevel,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::bench::{Bench, delivery, loaded, request};
use super::sessions::{happening, permission};
use crate::{Erasure, Finding, Heard, Input, Key, Spoken};

#[derive(Clone, Debug)]
enum Step {
    Notify {
        key: Key,
        timeout: Option<u8>,
        status: &'static str,
        link: &'static str,
        has_image: bool,
        presentation: &'static str,
    },
    /// What is being said ends, well or not.
    Spoken(bool),
    Heard(Heard),
    /// The files of the oldest delivery that wants any have loaded.
    Loaded,
    /// The oldest errand ends, well or not.
    Found(bool),
    Ask {
        app: &'static str,
        key: Option<&'static str>,
        multiple: bool,
        allow_text: bool,
        expires: Option<u8>,
    },
    /// An event of a session.
    Hook(Value),
    /// The phone answers any item that it was ever sent.
    Phone(Index, Given),
    Plain(Input),
    /// Acts on any card that was ever on screen, as a slow desktop might.
    OnCard(Index, Gesture),
    Skip(u8),
    Wait(u8),
    Restart,
    FailedCommit(Box<Step>),
}

#[derive(Clone, Debug)]
enum Gesture {
    Press(Press),
    Hover,
    Compose(bool),
    Glanced(bool),
    Opened,
    Failed,
}

fn app() -> impl Strategy<Value = &'static str> {
    select(vec!["ci", "agent.codex"])
}

fn key() -> impl Strategy<Value = Key> {
    (app(), select(vec!["a", "b", "c", "q1", "q2", "status-s"]))
        .prop_map(|(app, id)| Key { app: app.into(), id: id.into() })
}

fn gesture() -> impl Strategy<Value = Gesture> {
    let text = || select(vec!["", " ", "yes"]).prop_map(str::to_owned);
    let action = || {
        select(vec!["reply", "logs", "later", "call", "talk", "nothing"]).prop_map(str::to_owned)
    };
    let choices = prop::collection::vec(0..3_usize, 0..3);
    prop_oneof![
        2 => select(vec![Press::Close, Press::Body, Press::Link("https://ci.example".into())]).prop_map(Gesture::Press),
        3 => select(vec![
            Press::Snooze(SnoozeChoice::Minutes(1)),
            Press::Stack(StackPress::Open),
            Press::Stack(StackPress::Collapse),
            Press::Stack(StackPress::DismissAll),
            Press::Remind,
            Press::Visit,
            Press::Refuse { reason: "no".into() },
        ]).prop_map(Gesture::Press),
        4 => select(vec![None, Some(Grant::Once), Some(Grant::Always)]).prop_map(|it| Gesture::Press(Press::Consent(it))),
        2 => action().prop_map(|id| Gesture::Press(Press::Action(id))),
        6 => select(vec![
            RecorderPress::Start(None),
            RecorderPress::Start(Some("talk".into())),
            RecorderPress::Stop,
            RecorderPress::Send(Vec::new()),
            RecorderPress::Cancel,
        ]).prop_map(|it| Gesture::Press(Press::Recorder(it))),
        2 => (action(), text()).prop_map(|(action, text)| Gesture::Press(Press::Reply { action, text })),
        4 => (choices, prop::option::of(text())).prop_map(|(choices, text)| Gesture::Press(Press::Answer { choices, text })),
        4 => select(vec![Gesture::Hover, Gesture::Compose(true), Gesture::Compose(false), Gesture::Opened, Gesture::Failed, Gesture::Glanced(true), Gesture::Glanced(false)]),
    ]
}

fn input() -> impl Strategy<Value = Step> {
    let seconds = || prop::option::of(1..9_u8);
    let notification = (
        key(),
        seconds(),
        select(vec!["done", "question"]),
        select(vec!["https://ci.example", "file:///"]),
    );
    let question =
        (app(), prop::option::of(select(vec!["k", "l"])), any::<bool>(), any::<bool>(), seconds());
    let plain = prop_oneof![
        key().prop_map(Input::Dismiss),
        key().prop_map(|key| Input::Withdraw(key.id)),
        select(vec![
            Input::Focus,
            Input::OnScreen(None),
            Input::Clear,
            Input::Hovered(None),
            Input::DismissAll(DismissAll::default())
        ]),
    ];
    prop_oneof![
        4 => (notification, prop::bool::weighted(0.2), select(vec!["banner", "banner", "both", "voice"]))
            .prop_map(|((key, timeout, status, link), has_image, presentation)| Step::Notify { key, timeout, status, link, has_image, presentation }),
        3 => voice(),
        6 => sessions(),
        3 => forwarding(),
        2 => question.prop_map(|(app, key, multiple, allow_text, expires)| Step::Ask { app, key, multiple, allow_text, expires }),
        2 => plain.prop_map(Step::Plain),
        2 => select(vec![Step::Loaded, Step::Found(true), Step::Found(false), Step::Plain(Input::OnScreen(None))]),
        3 => management().prop_map(Step::Plain),
        6 => (any::<Index>(), gesture()).prop_map(|(card, gesture)| Step::OnCard(card, gesture)),
    ]
}

fn voice() -> impl Strategy<Value = Step> {
    let saved = |transcript| Heard::Saved { file: "/reply.wav".into(), transcript };
    let heard = vec![
        Heard::Stopped,
        Heard::Failed("no".into()),
        saved(None),
        saved(Some(Ok("yes".into()))),
    ];
    prop_oneof![
        any::<bool>().prop_map(Step::Spoken),
        select(heard).prop_map(Step::Heard),
        prop::bool::weighted(0.8).prop_map(|can| Step::Plain(Input::CanTranscribe(can))),
    ]
}

fn sessions() -> impl Strategy<Value = Step> {
    let report = (
        select(SessionEvent::WORDS),
        select(vec!["s", "t"]),
        select(vec!["x", "y"]),
        select(vec!["always", "away"]),
    );
    let report = report.prop_map(|(event, id, call, hold)| {
        let mut body = permission(call, hold);
        let own = json!({"id": id, "event": event, "client": "codex", "message": "m", "process": "p", "terminal": {"window": 1}});
        own.as_object().unwrap().iter().for_each(|(key, value)| body[key] = value.clone());
        Step::Hook(body)
    });
    let surroundings = prop_oneof![
        any::<bool>().prop_map(Input::SetAway),
        prop::bool::weighted(0.8).prop_map(Input::Display),
        any::<bool>().prop_map(|is_idle| Input::Attention(Attention { is_idle, is_locked: false })),
        key().prop_map(Input::HookGone),
        Just(Input::ProcessEnded("p".into())),
        Just(Input::SetSettings(request(json!({"replyResumesAgent": true})))),
    ];
    prop_oneof![report, surroundings.prop_map(Step::Plain)]
}

fn forwarding() -> impl Strategy<Value = Step> {
    let rule = (
        select(ForwardWhat::WORDS),
        select(ForwardWhen::WORDS),
        select(vec!["phone", "phone", "pager"]),
        0..4_u64,
    );
    let rule = rule.prop_map(|(what, when, to, after)| {
        let mut rule = ForwardingRule::new(what.to_owned(), when.to_owned(), to);
        rule.after_seconds = Some(after);
        rule
    });
    let choices =
        prop::collection::vec(select(vec!["x", "y", "Allow", "Deny"]).prop_map(String::from), 0..3);
    let given = (choices, prop::option::of(Just("yes".to_owned())));
    prop_oneof![
        prop::collection::vec(rule, 0..4).prop_map(|rules| Step::Plain(Input::EnactRules(rules))),
        (any::<Index>(), given)
            .prop_map(|(item, (choices, text))| Step::Phone(item, Given { choices, text })),
    ]
}

fn management() -> impl Strategy<Value = Input> {
    let levels =
        StackingLevel::WORDS.iter().map(|word| MenuChoice::Stacking(word.to_string().into()));
    let choices = [MenuChoice::Mute(true), MenuChoice::Mute(false), MenuChoice::Resume];
    let silence = json!({"adHoc": {"minutes": 0.1, "banners": true}});
    let corner = select(vec!["topRight", "bottomLeft"]);
    prop_oneof![
        key().prop_map(Input::Unsnooze),
        key().prop_map(|key| Input::Erase(Erasure::One(key))),
        app().prop_map(|app| Input::DeleteApp(app.into())),
        select(levels.chain(choices).collect::<Vec<_>>()).prop_map(Input::Chose),
        select(vec![Input::ShowHeld, Input::SetQuietHours(request(silence))]),
        (app(), corner, any::<bool>()).prop_map(|(app, corner, mute)| {
            Input::SetAppSettings(request(
                json!({"app": app, "corner": corner, "muteBanners": mute}),
            ))
        }),
    ]
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        16 => input(),
        2 => input().prop_map(|step| Step::FailedCommit(Box::new(step))),
        1 => (1..6_u8).prop_map(Step::Skip),
        1 => select(vec![1, 3, 5, 60]).prop_map(Step::Wait),
        1 => Just(Step::Restart),
    ]
}

fn take(step: Step, bench: &mut Bench, seen: &mut Vec<Arc<Card>>) {
    match step {
        Step::Notify { key, timeout, status, link, has_image, presentation } => {
            let buttons = json!([{"label": "Reply", "reply": {}}, {"label": "Logs", "url": link}, {"label": "Later"},
                {"label": "Talk", "reply": {"voice": true}},
                {"label": "Call", "style": "destructive", "callback": {"url": "https://ci.example"}}]);
            let delivery = delivery(json!({
                "app": key.app, "id": key.id, "title": "t", "timeout": timeout, "status": status, "url": link, "buttons": buttons, "reminder": {},
                "image": has_image.then_some("/a.png"), "followUp": {"after": 5, "actionRef": "call"}, "presentation": presentation,
            }));
            let wanted = bench.apply(Input::Deliver(delivery)).ok().and_then(|it| it.wanted);
            bench.wanted.extend(wanted.map(|it| *it));
        }
        Step::Spoken(is_heard) => {
            if let Some(serial) = bench.center.utterance().map(|it| it.serial) {
                let outcome = is_heard.then(Spoken::default).ok_or_else(|| "no".to_owned());
                bench.apply(Input::Spoken { serial, outcome }).unwrap();
            }
        }
        Step::Heard(heard) => {
            if let Some(serial) = bench.center.listening().map(|it| it.serial) {
                bench.apply(Input::Heard { serial, heard }).unwrap();
            }
        }
        Step::Loaded if bench.wanted.is_empty() => {}
        Step::Loaded => {
            let wanted = bench.wanted.remove(0);
            _ = bench.apply(loaded(wanted));
        }
        Step::Found(_) if bench.errands.is_empty() => {}
        Step::Found(is_done) => {
            _ = bench.end(if is_done { Finding::Done } else { Finding::Failed("no".into()) });
        }
        Step::Ask { app, key, multiple, allow_text, expires } => {
            _ = bench.ask_as(
                None,
                json!({
                    "app": app, "title": "t", "choices": ["x", "y"], "key": key,
                    "multiple": multiple, "allowText": allow_text, "expiresSeconds": expires,
                }),
            );
        }
        Step::Hook(body) => {
            _ = bench.apply(happening(format!("h{}", bench.center.generation()), body))
        }
        Step::Phone(..) if bench.disk.forwards.is_empty() => {}
        Step::Phone(item, given) => {
            let id = item.get(&bench.disk.forwards).1.id.to_string();
            _ = bench.answer_by_phone(&id, given);
        }
        Step::Plain(input) => _ = bench.apply(input),
        Step::OnCard(..) if seen.is_empty() => {}
        Step::OnCard(index, gesture) => {
            let card = index.get(&seen[seen.len().saturating_sub(6)..]);
            let slot = card.slot;
            match gesture {
                Gesture::Press(press) => bench.press_card(card, press),
                Gesture::Hover => _ = bench.apply(Input::Hovered(Some(slot))),
                Gesture::Compose(active) => _ = bench.apply(Input::Composing { slot, active }),
                Gesture::Glanced(is_watched) => {
                    _ = bench.apply(Input::Glanced { slot, is_watched })
                }
                Gesture::Opened => _ = bench.apply(Input::Opened(slot)),
                Gesture::Failed => _ = bench.apply(Input::Failed { slot, reason: "no".into() }),
            }
        }
        Step::Skip(seconds) => bench.skip(seconds.into()),
        Step::Wait(seconds) => bench.wait(seconds.into()),
        Step::Restart => {
            bench.restart();
            seen.clear();
        }
        Step::FailedCommit(step) => {
            let disk = bench.disk.clone();
            take(*step, bench, seen);
            bench.disk = disk;
            bench.reload();
        }
    }
    for card in bench.center.scene().cards {
        if !seen.iter().any(|earlier| Arc::ptr_eq(earlier, &card)) {
            seen.push(card);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(48617),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_sequence_keeps_the_invariants(steps in prop::collection::vec(step(), 1..60)) {
        let (mut bench, mut seen) = (Bench::default(), Vec::new());
        for step in steps {
            take(step, &mut bench, &mut seen);
        }
        bench.apply(Input::Chose(MenuChoice::Resume)).unwrap();
        bench.apply(Input::DismissAll(DismissAll::default())).unwrap();
        prop_assert_eq!(bench.center.next_deadline(&bench.now()), None, "an empty center never wakes");
        prop_assert_eq!((bench.center.utterance(), bench.center.listening()), (None, None));
    }
}
