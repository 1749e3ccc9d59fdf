//! Forwarding rules, and the alert tools that they send to.

use std::net::TcpListener;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use serde_json::{Value, json};

use crate::outcome::Outcome;
use crate::support::mock::{JSON, Mock, respond};
use crate::support::workspace::{WORKSPACE, definition, tool_path};
use crate::support::{Herald, eventually};

const PATH: &str = "/v1/forwarding";

fn rule(to: &str) -> Value {
    json!({"what": "questions", "when": "away", "to": to})
}

impl Herald {
    fn add_alert(&self, name: &str, url: &str) {
        let alert = json!({"template": "webhook", "secrets": {"url": url}, "allowPrivate": true});
        self.add_tool(name, alert);
    }

    fn forwarding_to(url: &str) -> Self {
        let herald = Self::started();
        herald.add_alert("pager", url);
        herald.person().put(&format!("/ui/api{PATH}"), json!({"rules": [rule("pager")]})).ok();
        herald
    }

    pub(crate) fn ask_to(&self, title: &str) -> String {
        let question = json!({"app": "ci", "title": title, "choices": ["yes", "no"]});
        self.post("/v1/questions", question)["id"].as_str().unwrap().to_owned()
    }

    /// Waits until the forwards, oldest first, are in these states.
    #[track_caller]
    pub(crate) fn forwards_once(&self, states: &[&str]) -> Vec<Value> {
        eventually(&format!("the forwards to be {states:?}"), || {
            let recent = self.get(PATH)["recent"].as_array()?.iter().rev().cloned().collect();
            Some(recent).filter(|all: &Vec<Value>| all.iter().map(|it| &it["state"]).eq(states))
        })
    }
}

fn messages(service: &Mock) -> Vec<Value> {
    service.requests().iter().map(|it| serde_json::from_str(&it.body).unwrap()).collect()
}

#[test]
fn a_question_reaches_an_alert_tool_once_across_a_crash() {
    let service = Mock::answering(json!({}));
    let mut herald = Herald::forwarding_to(&service.origin);
    herald.post("/v1/notify", json!({"app": "ci", "title": "No question"}));
    herald.ask_to("Déployer?");
    assert_eq!(herald.forwards_once(&["sent"])[0]["title"], "Déployer?");
    herald.kill();
    herald.start();
    herald.ask_to("Again?");
    herald.forwards_once(&["sent", "sent"]);

    let sent = messages(&service);
    let texts = Vec::from_iter(sent.iter().map(|it| &it["message"]));
    assert_eq!(texts, ["Déployer?\nyes / no", "Again?\nyes / no"]);
    assert_eq!([&sent[0]["title"], &sent[0]["severity"]], ["ci", "warning"]);
    let audit = herald.get(&format!("{WORKSPACE}/audit"));
    assert_eq!(audit["items"][0]["actor"]["kind"], "forwarding");
}

#[test]
fn what_was_on_its_way_at_a_crash_is_reported_and_what_is_settled_stays_unsent() {
    let (_never, held) = mpsc::channel::<()>();
    let held = Mutex::new(held);
    let service = Mock::new(move |request, stream| {
        if request.body.contains("Slow") {
            _ = held.lock().unwrap().recv();
        }
        respond(stream, "200 OK", JSON, b"{}")
    });
    let mut herald = Herald::forwarding_to(&service.origin);
    herald.ask_to("Slow?");
    eventually("the first request", || service.requests().pop());
    herald.api().delete(&format!("/v1/questions/{}", herald.ask_to("Withdrawn?"))).ok();
    herald.ask_to("Queued?");
    herald.kill();
    herald.start();

    let forwards = herald.forwards_once(&["failed", "skipped", "sent"]);
    assert!(forwards[0]["error"].as_str().unwrap().contains("may not have arrived"));
    assert_eq!(service.requests().len(), 2);
    assert_eq!(herald.record("forwarding-pager")["fields"]["title"], "Not forwarded to pager");
}

#[test]
fn a_service_that_cannot_be_reached_is_tried_until_it_can() {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let herald = Herald::forwarding_to(&format!("http://{address}"));
    let impatient = json!({"template": "webhook", "allowPrivate": true, "timeoutSeconds": 1});
    herald.add_tool("pager", impatient);
    herald.ask_to("Deploy?");
    eventually("a failure", || herald.log().contains("has yet to be forwarded").then_some(()));
    herald.forwards_once(&["waiting"]);

    let service = Mock::answering(json!({}));
    herald.add_alert("pager", &service.origin);
    herald.forwards_once(&["sent"]);
    assert_eq!(service.requests().len(), 1);
}

#[test]
fn a_service_that_is_unavailable_is_tried_again() {
    let is_down = AtomicBool::new(true);
    let service = Mock::new(move |_, stream| {
        let was_down = is_down.swap(false, Ordering::Relaxed);
        respond(stream, if was_down { "503 Service Unavailable" } else { "200 OK" }, JSON, b"{}")
    });
    let herald = Herald::forwarding_to(&service.origin);
    // Too short for the alert to try again by itself.
    herald.add_tool(
        "pager",
        json!({"template": "webhook", "allowPrivate": true, "timeoutSeconds": 1}),
    );
    herald.ask_to("Deploy?");
    herald.forwards_once(&["sent"]);
    assert_eq!(service.requests().len(), 2);
    assert!(herald.log().contains("has yet to be forwarded"));
}

#[test]
fn a_disabled_tool_is_a_problem_that_the_person_hears_of() {
    let service = Mock::answering(json!({}));
    let herald = Herald::forwarding_to(&service.origin);
    herald.post(&format!("{}/disable", tool_path("pager")), json!({}));
    assert_eq!(herald.get(PATH)["problems"], json!({"pager": "The tool pager is not enabled."}));
    let checkup = String::from_utf8(herald.run(&["doctor"]).stdout).unwrap();
    assert!(checkup.contains("to pager: The tool pager is not enabled"), "{checkup}");
    herald.ask_to("Deploy?");
    herald.forwards_once(&["failed"]);
    assert!(service.requests().is_empty());
}

#[test]
fn a_rule_from_the_api_waits_for_the_person_across_a_restart() {
    let service = Mock::answering(json!({}));
    let mut herald = Herald::started();
    herald.add_alert("pager", &service.origin);
    let add = "forward add --to Default/Pager --when always --what all --app ci --app agent.*";
    let proposed = Outcome::of(&herald, add).expect(0, "press Allow");
    let wanted =
        json!([{"what": "all", "when": "always", "to": "pager", "apps": ["ci", "agent.*"]}]);
    assert_eq!((&proposed["rules"], &proposed["pending"]), (&json!([]), &wanted));
    herald.post("/v1/notify", json!({"app": "ci", "title": "Too early"}));
    herald.person().rule(false);
    eventually("the refusal", || herald.get(PATH)["pending"].is_null().then_some(()));

    Outcome::of(&herald, add).expect(0, "press Allow");
    herald.kill();
    herald.start();
    let words = "All notifications from ci, agent.* go to pager at once";
    let caption = format!("New rule, sending to {}", service.origin);
    assert_eq!(
        herald.person().rule(true)["subjects"],
        json!([{"caption": caption, "text": words}])
    );
    eventually("the rule", || (herald.get(PATH)["rules"] == wanted).then_some(()));
    herald
        .post("/v1/notify", json!({"app": "ci", "title": "Built", "url": "https://ci.example/1"}));
    herald.forwards_once(&["sent"]);
    let sent = messages(&service).remove(0);
    assert_eq!([&sent["message"], &sent["link"]], ["Built", "https://ci.example/1"]);

    Outcome::of(&herald, "forward remove 2").expect(1, "there is no rule 2");
    assert_eq!(Outcome::of(&herald, "forward remove 1").expect(0, "")["rules"], json!([]));
}

#[test]
fn a_rule_that_could_not_work_is_refused_by_its_field() {
    let herald = Herald::started();
    herald.add_tool("plain", definition("http://127.0.0.1:9", json!({})));
    let with = |key: &str, value| {
        let mut changed = rule("phone");
        changed[key] = value;
        json!([rule("phone"), changed])
    };
    for (rules, field) in [
        (with("what", json!("some")), "rules[1].what"),
        (with("when", json!(null)), "rules[1].when"),
        (with("to", json!("nobody")), "rules[1].to"),
        (with("to", json!("plain")), "rules[1].to"),
        (with("apps", json!([])), "rules[1].apps"),
        (with("apps", json!([" "])), "rules[1].apps[0]"),
        (with("afterSeconds", json!(-1)), "rules[1].afterSeconds"),
        (with("afterSeconds", json!(604_801)), "rules[1].afterSeconds"),
        (with("to", json!(" PHONE")), "rules[1]"),
        (json!(vec![rule("phone"); 21]), "rules"),
    ] {
        let refusal = herald.api().put(PATH, json!({"rules": rules}));
        assert_eq!(
            (refusal.status, refusal.json["field"].as_str()),
            (400, Some(field)),
            "{refusal:?}"
        );
    }
    assert_eq!(herald.get(PATH), json!({"rules": [], "problems": {}, "recent": []}));
}
