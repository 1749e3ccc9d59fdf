use herald_api::RevokeApproval;
use herald_api::consent::Grant;
use herald_api::scene::Press;
use serde_json::{Value, json};

use super::bench::Bench;
use crate::{Code, Errand, Finding, Input};

type Step = fn(&mut Bench);

impl Bench {
    fn press_go(&mut self, mut button: Value) {
        button["label"] = json!("Go");
        self.notify(json!({"app": "ci", "id": "a", "title": "t", "buttons": [button]}));
        self.press("a", Press::Action("go".into()));
    }

    /// Presses the `go` of the template `t`, whose script has this digest.
    fn press_templates(&mut self, digest: &str) {
        self.use_template(json!({"buttons": [{"label": "Go"}]}));
        self.press("a", Press::Action("go".into()));
        let examined = self.end(Finding::Digests([("fix.sh".into(), Ok(digest.into()))].into()));
        assert_eq!(examined, Errand::Examine(["fix.sh".into()].into()));
    }
}

fn allowing_commands() -> Bench {
    let mut bench = Bench::default();
    bench.register(json!({"app": "ci", "allowCommands": true}));
    bench
}

fn with_script(other: &str) -> Value {
    json!({"actionRules": [
        {"add": {"id": "go", "label": "Fix", "script": "fix.sh"}}, {"add": {"id": "b", "command": other}},
    ]})
}

#[test]
fn an_apps_code_runs_as_far_as_the_yes_reaches() {
    for (grant, same_asks, other_asks) in
        [(Grant::Once, true, true), (Grant::ThisCode, false, true), (Grant::Always, false, false)]
    {
        for (next, asks) in [("make", same_asks), ("make clean", other_asks)] {
            let mut bench = allowing_commands();
            bench.press_go(json!({"command": "make"}));
            assert_eq!(bench.asks().unwrap(), "Run this command for ci?");
            assert!(bench.errands.is_empty());
            bench.consent(Some(grant));
            let Errand::Run(process) = bench.end(Finding::Done) else { panic!() };
            assert_eq!(process.code, Code::Command("make".into()));
            assert_eq!(bench.record("a").action_used.as_deref(), Some("Go"));

            bench.restart();
            bench.press_go(json!({"command": next}));
            assert_eq!((bench.asks().is_some(), bench.errands.is_empty()), (asks, asks));
        }
    }
}

#[test]
fn cancel_runs_nothing_and_brings_the_buttons_back() {
    let mut bench = allowing_commands();
    bench.press_go(json!({"command": "make"}));
    bench.consent(None);
    assert_eq!((bench.asks(), bench.errands.len(), &bench.card("a").failure), (None, 0, &None));
}

#[test]
fn an_apps_approval_goes_when_it_is_revoked_or_no_longer_requested() {
    let withdrawals: [Step; 2] = [
        |bench| bench.set_app(json!({"app": "ci", "revokeCommands": true})),
        |bench| {
            bench.register(json!({"app": "ci", "allowCommands": false}));
            bench.register(json!({"app": "ci", "allowCommands": true}));
        },
    ];
    for withdraw in withdrawals {
        for grant in [Grant::ThisCode, Grant::Always] {
            let mut bench = allowing_commands();
            bench.press_go(json!({"command": "make"}));
            bench.consent(Some(grant));
            bench.end(Finding::Done);
            withdraw(&mut bench);
            bench.press_go(json!({"command": "make"}));
            assert!(bench.asks().is_some());
        }
    }
}

#[test]
fn a_yes_counts_only_for_the_question_that_was_seen() {
    let mut bench = allowing_commands();
    bench.press_go(json!({"command": "make"}));
    let seen = bench.card("a");
    bench.press_go(json!({"command": "rm -r ~"}));
    bench.press_card(&seen, Press::Consent(Some(Grant::Once)));
    assert!(bench.errands.is_empty());
    assert_eq!(bench.card("a").consent.as_ref().unwrap().subjects[0].text, "rm -r ~");
}

#[test]
fn a_question_outlasts_repeats_time_outs_and_newer_banners() {
    let mut bench = allowing_commands();
    let send = |bench: &mut Bench, done| {
        let buttons = json!([{"label": "Go", "command": "make"}]);
        bench.notify(json!({"app": "ci", "id": "a", "title": "t", "timeout": 2, "done": done, "buttons": buttons}));
    };
    send(&mut bench, 1);
    bench.press("a", Press::Action("go".into()));
    bench.send(&["ci/b"]);
    bench.skip(1.0);
    send(&mut bench, 1);
    bench.wait(60.0);
    assert_eq!(bench.piles(), ["a+1"]);
    bench.apply(Input::Clear).unwrap();
    bench.consent(Some(Grant::Once));
    assert_eq!(bench.errands.len(), 1);

    send(&mut bench, 2);
    assert_eq!(bench.card("a").running.as_deref(), Some("go"));
    bench.end(Finding::Done);
    assert_eq!(bench.shown(), ["a"], "success closes only the notification that was pressed");

    bench.press("a", Press::Action("go".into()));
    let seen = bench.card("a");
    send(&mut bench, 3);
    bench.press_card(&seen, Press::Consent(Some(Grant::Once)));
    assert_eq!(
        (bench.asks(), bench.errands.len()),
        (None, 0),
        "a yes is for the values pressed on"
    );
}

#[test]
fn a_destructive_action_asks_first_and_every_time() {
    let mut bench = allowing_commands();
    for asks_next in [Some("Run this command for ci?".to_owned()), None] {
        bench.press_go(json!({"command": "drop", "style": "destructive"}));
        bench.consent(Some(Grant::Always));
        assert_eq!(bench.asks().unwrap(), "Run \"Go\"?");
        bench.consent(Some(Grant::Once));
        assert_eq!(bench.asks(), asks_next);
        bench.consent(Some(Grant::Always));
        bench.end(Finding::Done);
    }
}

#[test]
fn a_template_is_approved_for_all_of_its_code_as_shown() {
    let changes: [(Step, &str, bool); 6] = [
        (|_| {}, "aa", false),
        (|bench| bench.save(with_script("one")), "aa", false),
        (|_| {}, "bb", true),
        (|bench| bench.save(with_script("two")), "aa", true),
        (
            |bench| _ = bench.apply(Input::Revoke(RevokeApproval::new("ci", "t"))).unwrap(),
            "aa",
            true,
        ),
        (
            |bench| {
                let deletion =
                    crate::Redesign::DeleteTemplate(herald_api::DeleteTemplate::new("ci", "t"));
                bench.apply(Input::Redesign(Box::new(deletion))).unwrap();
                bench.save(with_script("one"));
            },
            "aa",
            true,
        ),
    ];
    for (change, digest, asks) in changes {
        let mut bench = Bench::default();
        bench.save(with_script("one"));
        bench.press_templates("aa");
        let consent = bench.card("a").consent.clone().unwrap();
        let shown: Vec<_> = consent.subjects.iter().map(|it| it.text.as_str()).collect();
        assert_eq!(shown, ["fix.sh, SHA-256 aa", "one"]);
        assert!(consent.notes[1].starts_with("It replaces the app's own \"Go\""));
        bench.consent(Some(Grant::Always));
        bench.end(Finding::Done);

        change(&mut bench);
        bench.restart();
        bench.press_templates(digest);
        assert_eq!(bench.asks().is_some(), asks);
    }
}

#[test]
fn a_template_never_rides_on_the_apps_approval_nor_the_app_on_a_templates() {
    let mut bench = allowing_commands();
    bench.press_go(json!({"command": "one"}));
    bench.consent(Some(Grant::Always));
    bench.end(Finding::Done);
    bench.save(with_script("one"));
    bench.press_templates("aa");
    assert_eq!(bench.asks().unwrap(), "Run a command from the \"t\" template?");
    bench.consent(Some(Grant::Always));
    bench.end(Finding::Done);

    bench.set_app(json!({"app": "ci", "revokeCommands": true}));
    bench.use_template(json!({"buttons": [{"label": "Own", "command": "one"}]}));
    bench.press("a", Press::Action("own".into()));
    assert_eq!(bench.asks().unwrap(), "Run this command for ci?");
}

#[test]
fn one_remote_host_is_approved_at_a_time() {
    let mut bench = Bench::default();
    bench.register(json!({"app": "ci", "callbackURL": "https://CI.example:8443/hook"}));
    let mut asks = |url: Option<&str>| {
        bench.press_go(json!({"callback": {"url": url}}));
        let question = bench.asks();
        bench.consent(Some(Grant::Always));
        bench.end(Finding::Done);
        question
    };
    assert_eq!(asks(None).unwrap(), "Send ci's button action to ci.example?");
    assert_eq!(asks(Some("http://ci.example/other")), None);
    assert_eq!(asks(Some("http://localhost:9/")), None);
    assert!(asks(Some("https://other.example")).is_some());
    assert!(asks(None).is_some());

    bench.register(json!({"app": "ci", "callbackURL": "https://new.example"}));
    let approvals = bench.center.app_settings(&"ci".into()).unwrap().approvals;
    assert_eq!(
        (approvals.callback_host_registered.as_deref(), approvals.callback_host_approved),
        (Some("new.example"), None)
    );
}

#[test]
fn a_program_that_is_not_installed_is_gated_as_a_command() {
    let mut bench = Bench::default();
    bench.press_go(json!({"openApp": {"path": "/tmp/x"}}));
    bench.end(Finding::Program("/tmp/x".into()));
    assert_eq!(bench.card("a").failure.as_deref(), Some("commands are not allowed for ci"));
    bench.register(json!({"app": "ci", "allowCommands": true}));
    bench.press("a", Press::Action("go".into()));
    bench.end(Finding::Program("/tmp/x".into()));
    assert_eq!((bench.asks().is_some(), bench.errands.len()), (true, 0));
}

#[test]
fn values_reach_a_process_as_data() {
    let mut bench = Bench::default();
    let add = json!({"id": "go", "shortcut": "Page", "input": " {who} {herald.followUp} "});
    bench.save(json!({"extra": {"on-call": "infra"}, "actionRules": [{"add": add}]}));
    bench.use_template(json!({"who": "$(x)\0{title}", "run": {"n": 2}}));
    bench.press("a", Press::Action("go".into()));
    bench.consent(Some(Grant::Once));
    bench.press("a", Press::Action("go".into()));
    assert_eq!((bench.errands.len(), bench.card("a").running.as_deref()), (1, Some("go")));

    let Errand::Run(process) = bench.end(Finding::Failed("exit 1".into())) else { panic!() };
    assert_eq!(process.input.as_deref(), Some(" $(x)\0{title} false "));
    for (name, value) in [
        ("HERALD_ORIGIN", "template"),
        ("HERALD_TEMPLATE", "t"),
        ("HERALD_EXTRA_ON_CALL", "infra"),
        ("HERALD_FIELD_RUN_N", "2"),
        ("HERALD_FIELD_WHO", "$(x){title}"),
    ] {
        assert!(process.environment.contains(&(name.into(), value.into())), "{name}");
    }
    assert_eq!(process.payload["action"], json!({"id": "go", "label": "go", "kind": "shortcut"}));
    assert_eq!(process.payload["herald"], json!({"followUp": false, "unattendedSeconds": null}));
    assert_eq!(process.payload["notification"]["metadata"]["run"], json!({"n": 2}));
    assert_eq!(
        (bench.card("a").failure.as_deref(), &bench.card("a").running),
        (Some("exit 1"), &None)
    );
}

#[test]
fn a_callback_names_the_senders_label_and_adds_the_reply_and_the_extra() {
    let mut bench = Bench::default();
    bench.save(
        json!({"extra": {"team": "infra"}, "actionRules": [{"match": "*", "relabel": "Other"}]}),
    );
    let callback = json!({"url": "http://127.0.0.1:9", "payload": {"run": 1}});
    bench.use_template(json!({"buttons": [{"label": "Say", "reply": {"callback": callback}}]}));
    bench.press("a", Press::Reply { action: "say".into(), text: " hi ".into() });
    assert_eq!((bench.disk.replies.len(), bench.shown().len()), (1, 1));
    let Errand::Post(post) = bench.end(Finding::Done) else { panic!() };
    assert_eq!(
        post.body,
        json!({"notificationId": "a", "app": "ci", "action": "Say",
               "payload": {"run": 1, "reply": "hi", "extra": {"team": "infra"}}})
    );
    assert!(bench.shown().is_empty());
}

#[test]
fn a_spelled_out_request_is_shown_whole_and_needs_a_yes_even_on_this_machine() {
    let mut bench = Bench::default();
    let to = |url| {
        let headers = json!({"X-Who": "Zoë {title}"});
        json!({"callback": {"url": url, "method": "PUT", "headers": headers, "body": "open"}})
    };
    bench.press_go(to("http://me@127.0.0.1:81/door"));
    assert_eq!(bench.asks().unwrap(), "Send ci's request to http://127.0.0.1:81?");
    let consent = bench.card("a").consent.clone().unwrap();
    let shown: Vec<_> = consent.subjects.iter().map(|it| it.text.as_str()).collect();
    assert_eq!(shown, ["PUT http://me@127.0.0.1:81/door\nX-Who: Zoë {title}", "open"]);
    assert!(bench.errands.is_empty());
    bench.consent(Some(Grant::Always));
    let Errand::Post(post) = bench.end(Finding::Done) else { panic!() };
    assert_eq!(post.request.clone().unwrap().headers, [("X-Who".into(), "Zoë {title}".into())]);

    bench.press_go(to("http://127.0.0.1:81/gate"));
    assert_eq!(bench.asks(), None);
    bench.end(Finding::Done);
    bench.press_go(to("http://127.0.0.1:82/door"));
    assert!(bench.asks().is_some() && bench.errands.is_empty());
    bench.consent(Some(Grant::Always));
    bench.end(Finding::Done);

    bench.press_go(json!({"callback": {"url": "https://ci.example/told"}}));
    bench.consent(Some(Grant::Always));
    bench.end(Finding::Done);
    bench.press_go(to("https://ci.example/told"));
    assert!(bench.asks().is_some(), "leave to report is no leave to send anything");
    bench.consent(None);
    bench.press_go(to("http://127.0.0.1:81/door"));
    assert_eq!(bench.asks(), None, "no yes has displaced another");
    bench.end(Finding::Done);
    bench.set_app(json!({"app": "ci", "revokeCallbackHost": true}));
    bench.press_go(to("http://127.0.0.1:81/door"));
    assert!(bench.asks().is_some());
}
