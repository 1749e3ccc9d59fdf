//! `herald webhook` and `herald inbox`.

use serde_json::{Value, json};

use crate::cli_management::{on_terminal, run};
use crate::console::Console;
use crate::outcome::Outcome;
use crate::support::Herald;
use crate::values::each;

/// The end of its address, which outlasts a change of port.
fn path_of(webhook: &Value) -> &str {
    let url = webhook["url"].as_str().unwrap();
    &url[url.find("/v1/").unwrap()..]
}

fn deliver(herald: &Herald, webhook: &Value, title: &str) {
    assert_eq!(herald.api().post(path_of(webhook), json!({"title": title})).status, 202);
}

fn titles(herald: &Herald, words: &str) -> Vec<Value> {
    each(&run(herald, words)["items"], "title")
}

#[test]
fn a_webhook_shows_its_address_and_secret_only_once() {
    let herald = Herald::started();
    let shown = on_terminal(&herald, "webhook create ci --verify standard --no-notify");
    assert!(shown.contains("/v1/inbound/") && shown.contains("Secret   whsec_"), "{shown}");
    let listed = on_terminal(&herald, "webhook list");
    assert!(listed.contains("ci    standard  silent  never  0"), "{listed}");
    let listed = run(&herald, "webhook list").to_string();
    assert!(!listed.contains("inbound") && !listed.contains("whsec_"), "{listed}");

    let twin = run(&herald, "webhook create ci")["webhook"]["id"].take();
    Outcome::of(&herald, "webhook delete ci").expect(1, "several webhooks have that name");
    run(&herald, &format!("webhook delete {}", twin.as_str().unwrap()));
    run(&herald, "webhook delete ci");
    assert_eq!(run(&herald, "webhook list")["webhooks"], json!([]));
}

#[test]
fn a_signing_secret_of_ones_own_is_typed_or_taken_from_a_variable() {
    const SIGNATURE: &str =
        "sha256=19933ca83fab0d520d0bea62301f2a096e2f2c9d2332a8a566aadef1d2cc72fd";
    let mut herald = Herald::started();
    herald.set_env("SIGNING", "kettle");
    let from_variable = run(&herald, "webhook create ci --verify github --secret-env SIGNING");
    let mut console = Console::running(&herald, "webhook create cd --verify github --secret");
    console.type_secret(&herald, "kettle");
    let shown = console.finish().1;
    assert!(!format!("{from_variable}{shown}").contains("kettle"), "{shown}");

    let typed = shown.lines().find_map(|line| line.strip_prefix("Address  ")).unwrap();
    for webhook in [from_variable, json!({"url": typed})] {
        let headers = [("X-Hub-Signature-256", SIGNATURE)];
        let delivery = herald.api().send("POST", path_of(&webhook), &headers, br#"{"a":1}"#);
        assert_eq!(delivery.unwrap().status, 202);
    }
    Outcome::of(&herald, "webhook create ci --secret-env SIGNING").expect(1, "--verify");
}

#[test]
fn the_newest_items_are_listed_and_the_rest_can_be_reached() {
    let herald = Herald::started();
    let webhook = run(&herald, "webhook create ci --no-notify");
    (1..=52).for_each(|number| deliver(&herald, &webhook, &number.to_string()));
    let page = Outcome::of(&herald, "inbox").expect(0, "for older items, use --before 3");
    assert_eq!(each(&page["items"], "id"), (3..=52).collect::<Vec<_>>());
    assert_eq!(titles(&herald, "inbox --before 3"), ["1", "2"]);

    let page = Outcome::of(&herald, "inbox --after 48 --limit 2").expect(0, "use --after 50");
    assert_eq!(each(&page["items"], "title"), ["49", "50"]);
    assert_eq!(Outcome::of(&herald, "inbox --after 50 --limit 2").remarks, "");
}

#[test]
fn only_the_listed_items_are_marked_as_read() {
    let herald = Herald::started();
    let [ci, shop] = ["ci", "shop"].map(|name| run(&herald, &format!("webhook create {name}")));
    deliver(&herald, &ci, "Red");
    deliver(&herald, &shop, "\u{1b}[2JSold\u{202e}");
    deliver(&herald, &ci, "Green");
    assert_eq!(titles(&herald, "inbox --webhook ci --limit 1 --mark-read"), ["Green"]);
    assert_eq!(each(&run(&herald, "inbox --unread")["items"], "id"), [1, 2]);

    let shown = on_terminal(&herald, "inbox");
    assert!(shown.contains("[2JSold") && !shown.contains(['\u{1b}', '\u{202e}']), "{shown:?}");
    Outcome::of(&herald, "inbox --webhook shpo").expect(1, "see 'herald webhook list'");
}

#[test]
fn a_wait_passes_over_old_items_and_outlasts_a_crash_and_a_restart() {
    let mut herald = Herald::started();
    let webhook = run(&herald, "webhook create ci");
    deliver(&herald, &webhook, "Earlier");
    let console = Console::running(&herald, "inbox --wait");
    console.wait_for("waiting for an item");
    herald.kill();
    herald.start();
    herald.stop();
    herald.start();
    deliver(&herald, &webhook, "Later");
    let (status, shown) = console.finish();
    assert!(status == Some(0) && shown.contains("Later") && !shown.contains("Earlier"), "{shown}");
}

#[test]
fn a_wait_ends_with_the_statuses_of_other_waits() {
    let mut herald = Herald::started();
    let webhook = run(&herald, "webhook create ci");
    deliver(&herald, &webhook, "Earlier");
    assert_eq!(titles(&herald, "inbox --wait --unread --mark-read"), ["Earlier"]);
    let timed_out = Outcome::of(&herald, "inbox --wait --unread --timeout 0.1");
    assert_eq!(timed_out.expect(3, "nothing arrived in time")["items"], json!([]));

    let mut console = Console::running(&herald, "inbox --wait");
    console.wait_for("waiting for an item");
    console.press("\x03");
    assert_eq!(console.finish().0, Some(130));

    let console = Console::running(&herald, "inbox --wait --timeout 3");
    console.wait_for("waiting for an item");
    herald.kill();
    assert_eq!(console.finish().0, Some(2));
}
