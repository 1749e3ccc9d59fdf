//! Who can become the person, and who cannot.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use herald_api::operation::{Access, Spec};
use herald_api::{Operation, operations};
use serde_json::{Value, json};

use crate::support::{Api, HERALD, Herald};

macro_rules! specs {
    ($($request:ty => $reply:ty, $spec:expr;)*) => { [$(<$request>::SPEC),*] };
}

fn status(api: &Api, Spec { method, path, .. }: &Spec, prefix: &str) -> u16 {
    api.send(method.as_str(), &format!("{prefix}{path}"), &[], b"").unwrap().status
}

fn browsers(person: &Api) -> Value {
    person.post("/ui/api/person/browsers", json!({})).ok()
}

fn with_a_browser() -> Herald {
    let mut herald = Herald::new();
    herald.record_opened_links();
    herald.set_env("BROWSER", "any");
    herald.start();
    herald
}

#[test]
fn no_secret_but_a_browsers_reaches_what_is_the_persons() {
    let herald = Herald::started();
    let owner_key = fs::read_to_string(herald.support().join("owner-key")).unwrap();
    let personal: Vec<_> =
        operations!(specs).into_iter().filter(|it| it.access == Access::Person).collect();
    assert!(personal.iter().any(|it| it.path == "/person/approve"));

    for (secret, outside) in [(herald.token(), 403), (owner_key, 401), ("guess".to_owned(), 401)] {
        let api = herald.api().presenting(&secret);
        for spec in &personal {
            let statuses = ["", "/ui/api"].map(|prefix| status(&api, spec, prefix));
            assert_eq!(statuses, [outside, 401], "{}", spec.path);
        }
        assert_eq!(api.post("/ui/view/now", json!({})).status, 401);
        assert_eq!(api.post("/ui/api/owner/code", json!({})).status, 401);
        assert_eq!(api.get("/ui/api/v1/history").status, 401);
        assert_eq!(api.signing_in(&format!("#login={secret}")).status, 403);
    }
    assert_eq!(herald.api().post("/owner/code", json!({})).status, 403);
}

#[test]
fn a_credential_counts_only_in_the_dashboard_and_from_its_own_origin() {
    let herald = Herald::started();
    let person = herald.person();
    let from = |name, value: &str| {
        person.send("POST", "/ui/api/person/live", &[(name, value)], b"{}").unwrap().status
    };
    let port = herald.port();
    assert_eq!(from("Origin", &format!("http://127.0.0.1:{port}")), 200);
    for origin in [format!("http://127.0.0.1:{}", port ^ 1), format!("https://127.0.0.1:{port}")] {
        assert_eq!(from("Origin", &origin), 403, "{origin}");
    }
    assert_eq!([from("Origin", "null"), from("Host", "rebound.example")], [403, 403]);
    assert_eq!(person.get("/v1/history").status, 401);
}

#[test]
fn a_browser_stays_signed_in_across_restarts_until_it_is_revoked() {
    let mut herald = Herald::started();
    let [kept, revoked] = [herald.person(), herald.person()];
    kept.post("/ui/api/person/browsers/revoke", json!({"id": browsers(&revoked)["caller"]})).ok();
    assert_eq!(revoked.get("/ui/api/v1/history").status, 401);

    herald.kill();
    fs::remove_file(herald.support().join("port")).unwrap();
    herald.start();
    let [kept, revoked] = [kept, revoked].map(|it| it.on_port(herald.port()));
    assert_eq!(browsers(&kept)["browsers"].as_array().unwrap().len(), 1);
    assert_eq!(revoked.get("/ui/api/v1/history").status, 401);
}

#[test]
fn open_hands_the_browser_a_link_that_works_once() {
    let herald = with_a_browser();
    let output = herald.run(&["open", "History"]);
    assert!(output.status.success() && output.stdout.is_empty(), "{output:?}");
    let link = herald.opened_link(0);
    assert!(link.starts_with(&format!("http://127.0.0.1:{}/ui/history#", herald.port())));
    herald.api().signing_in(&link).ok();
    assert_eq!(
        herald.api().signing_in(&link).refusal(),
        (403, "that link has expired or been used")
    );
}

#[test]
fn a_link_is_printed_on_a_terminal_and_never_into_a_pipe() {
    let herald = Herald::started();
    for command in ["open", "open --print"] {
        let piped = herald.run(&command.split(' ').collect::<Vec<_>>());
        let complaint = String::from_utf8_lossy(&piped.stderr);
        assert!(!piped.status.success() && piped.stdout.is_empty(), "{piped:?}");
        assert!(complaint.contains("in a terminal") && !complaint.contains("login="));

        let mut terminal = herald.command("script");
        terminal.args(["--quiet", "--command", &format!("'{HERALD}' {command}"), "/dev/null"]);
        let screen = String::from_utf8(terminal.output().unwrap().stdout).unwrap();
        assert!(screen.contains(&format!("ssh -L {0}:127.0.0.1:{0}", herald.port())), "{screen}");
        herald.api().signing_in(screen.lines().find(|it| it.contains("#login=")).unwrap()).ok();
    }
}

#[test]
fn a_service_leaves_its_link_in_a_private_file_and_not_in_its_log() {
    let mut herald = Herald::new();
    let mut serve = herald.command(HERALD);
    serve.args(["serve", "--port", "0", "--login-link", "link"]);
    herald.start_with(serve);
    let file = herald.home().join("link");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    herald.api().signing_in(&fs::read_to_string(file).unwrap()).ok();
    assert!(!herald.log().contains("login="));
}

#[test]
fn compose_opens_quick_send_and_signs_in_only_from_the_persons_command() {
    let herald = with_a_browser();
    let page = format!("http://127.0.0.1:{}/ui/send", herald.port());
    assert_eq!(herald.post("/v1/compose", json!({})), json!({"ok": true}));
    assert_eq!(herald.opened_link(0), page);

    assert!(herald.run(&["compose"]).status.success());
    assert!(herald.opened_link(1).starts_with(&page));
    herald.api().signing_in(&herald.opened_link(1)).ok();
}
