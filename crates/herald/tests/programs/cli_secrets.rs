//! Giving a tool its secrets on the command line.

use serde_json::{Value, json};

use crate::cli_management::run;
use crate::console::Console;
use crate::outcome::Outcome;
use crate::support::Herald;
use crate::support::mock::Mock;
use crate::support::workspace::definition;
use crate::values::each;

/// Sends its two secrets in the query.
fn keyed(mock: &Mock, changes: Value) -> String {
    definition(&format!("{}/?user={{{{user}}}}&key={{{{key}}}}", mock.origin), changes).to_string()
}

fn with_secrets(herald: &Herald, mock: &Mock) {
    let tool = keyed(mock, json!({"secrets": {"user": "potter", "key": "first-key"}}));
    Outcome::with_input(herald, "tool put kiln -", &tool).expect(0, "");
}

fn target_once_enabled(herald: &Herald, mock: &Mock) -> String {
    run(herald, "tool enable kiln");
    herald.allow_tool("kiln");
    run(herald, "tool call kiln");
    mock.requests().pop().unwrap().target().to_owned()
}

#[test]
fn naming_one_secret_keeps_the_others() {
    let (mut herald, mock) = (Herald::started(), Mock::answering(json!({})));
    with_secrets(&herald, &mock);
    herald.set_env("KILN_KEY", "second-key");
    let tool = keyed(&mock, json!({}));
    Outcome::with_input(&herald, "tool put kiln - --secret-env key=KILN_KEY", &tool).expect(0, "");
    assert_eq!(target_once_enabled(&herald, &mock), "/?user=potter&key=second-key");
}

#[test]
fn a_typed_secret_is_not_shown_and_needs_no_file() {
    let (herald, mock) = (Herald::started(), Mock::answering(json!({})));
    with_secrets(&herald, &mock);
    let mut console = Console::running(&herald, "tool put kiln --secret key");
    console.wait_for("Value of key");
    console.type_secret(&herald, "typed-key");
    let (status, shown) = console.finish();
    assert!(status == Some(0) && !shown.contains("typed-key"), "{shown}");
    assert!(shown.contains("kiln is a draft, at revision 2."), "{shown}");
    assert_eq!(target_once_enabled(&herald, &mock), "/?user=potter&key=typed-key");
}

#[test]
fn an_alert_is_made_from_a_template_and_later_given_its_token() {
    let (mut herald, mock) = (Herald::started(), Mock::answering(json!({})));
    let put = format!("tool put phone --template ntfy --config server={}", mock.origin);
    let made = Outcome::of(&herald, &format!("{put} --allow-private"));
    assert!(!made.remarks.contains("token"), "{made:?}");
    made.expect(0, "Run 'herald tool put phone --secret topic'.");

    herald.set_env("TOPIC", "kiln-alerts");
    herald.set_env("TOKEN", "tk_123456");
    run(&herald, "tool put phone --secret-env topic=TOPIC");
    let asked = run(&herald, "tool put phone --secret-env token=TOKEN --enable");
    assert_eq!(asked["tool"]["origin"], mock.origin);
    herald.allow_tool("phone");
    run(&herald, "tool call phone --arg message=Cooled");
    let sent = &mock.requests()[0];
    assert_eq!(sent.header("authorization"), Some("Bearer tk_123456"));
    assert_eq!(sent.body.parse::<Value>().unwrap()["topic"], "kiln-alerts");
}

#[test]
fn secrets_follow_a_new_origin_only_with_approval_or_are_dropped() {
    let herald = Herald::started();
    let [old, new] = [(); 2].map(|()| Mock::answering(json!({})));
    with_secrets(&herald, &old);
    let moved = keyed(&new, json!({}));
    Outcome::with_input(&herald, "tool put kiln -", &moved).expect(0, "held for approval");
    let dropped = Outcome::with_input(&herald, "tool put kiln - --drop-secrets", &moved)
        .expect(0, "the secret key has no value yet");
    assert_eq!(dropped["tool"]["origin"], new.origin);
    assert_eq!(each(&dropped["tool"]["secrets"], "set"), [false, false]);
}

#[test]
fn a_secret_in_the_wrong_place_is_refused_and_not_repeated() {
    let (herald, mock) = (Herald::started(), Mock::answering(json!({})));
    with_secrets(&herald, &mock);
    for (flags, complaint) in [
        ("--secret key=hunter2", "--secret takes only a secret's name"),
        ("--secret hunter2", "--secret needs a terminal to ask on; use --secret-env"),
        ("--secret-env hunter2", "--secret-env needs NAME=VARIABLE"),
        ("--secret-env key=hunter2", "the secret key is empty or not exported"),
    ] {
        let outcome = Outcome::of(&herald, &format!("tool put kiln {flags}"));
        assert!(!outcome.remarks.contains("hunter2"), "{outcome:?}");
        outcome.expect(1, complaint);
    }
    assert_eq!(herald.tool("kiln")["revision"], 1);
}
