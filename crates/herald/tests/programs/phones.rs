//! Which phones and which of their answers the desktop takes, through a real relay.

use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING as P256, EcdsaKeyPair, KeyPair};
use serde_json::{Value, json};

use crate::cli_management::on_terminal;
use crate::outcome::Outcome;
use crate::support::hooks::{bash, claude, codex, permission, with};
use crate::support::relay::{Relay, text};
use crate::support::{Api, Herald, eventually};

/// What the phone app does, less its screen.
pub(crate) struct Phone {
    id: String,
    api: Api,
    key: EcdsaKeyPair,
}

fn new_key() -> EcdsaKeyPair {
    let random = SystemRandom::new();
    let document = EcdsaKeyPair::generate_pkcs8(&P256, &random).unwrap();
    EcdsaKeyPair::from_pkcs8(&P256, document.as_ref(), &random).unwrap()
}

impl Phone {
    fn following(link: &str, relay: &Relay) -> Self {
        let (key, code) = (new_key(), link.split_once("#pair=").unwrap().1);
        let application =
            json!({"code": code, "name": "Pixel", "publicKey": hex::encode(key.public_key())});
        let admitted = relay.caller("").post("/v1/phone/pair", application).json;
        Self {
            id: text(&admitted["id"]).to_owned(),
            api: relay.caller(text(&admitted["token"])),
            key,
        }
    }

    fn asking(herald: &Herald, relay: &Relay) -> Self {
        let invited = herald.person().post("/ui/api/owner/phone", json!({})).ok();
        Self::following(text(&invited["link"]), relay)
    }

    pub(crate) fn paired(herald: &Herald, relay: &Relay) -> Self {
        let phone = Self::asking(herald, relay);
        herald.person().rule(true);
        phone.state_once(|state| state["phone"]["isConfirmed"] == true);
        phone
    }

    #[track_caller]
    fn state_once(&self, is_reached: impl Fn(&Value) -> bool) -> Value {
        let mut state = self.api.get("/v1/phone/state").ok();
        eventually("the phone's state", || {
            if is_reached(&state) {
                return Some(state.take());
            }
            state = self
                .api
                .get(&format!("/v1/phone/state?after={}&wait=25", text(&state["revision"])))
                .ok();
            None
        })
    }

    /// Gives the items once there are this many.
    #[track_caller]
    fn waiting(&self, count: usize) -> Vec<Value> {
        let state = self.state_once(|it| it["waiting"].as_array().unwrap().len() == count);
        serde_json::from_value(state["waiting"].clone()).unwrap()
    }

    fn submit(&self, item: &Value, choice: &str, key: &EcdsaKeyPair, signed_content: &str) {
        let (id, answer) = (text(&item["id"]), json!({"choices": [choice]}).to_string());
        let statement = format!("herald-answer-1\n{id}\n{signed_content}\n{answer}");
        let signature = hex::encode(key.sign(&SystemRandom::new(), statement.as_bytes()).unwrap());
        let submission = json!({"answer": answer, "signature": signature});
        self.api.put(&format!("/v1/phone/items/{id}/answer"), submission).ok();
    }

    fn answer(&self, item: &Value, choice: &str) {
        self.submit(item, choice, &self.key, text(&item["content"]));
    }

    #[track_caller]
    fn outcome(&self, item: &Value) -> Value {
        let outcome = |state: &Value| {
            let mut all =
                ["waiting", "recent"].into_iter().flat_map(|it| state[it].as_array().unwrap());
            all.find(|it| it["id"] == item["id"]).unwrap()["answer"]["outcome"].clone()
        };
        outcome(&self.state_once(|state| !outcome(state).is_null()))
    }

    #[track_caller]
    fn wait_to_be_shut_out(&self) {
        let waiting =
            |state: &Value| format!("/v1/phone/state?after={}&wait=25", text(&state["revision"]));
        let mut reply = self.api.get("/v1/phone/state");
        while reply.status == 200 {
            reply = self.api.get(&waiting(&reply.json));
        }
        assert_eq!(reply.status, 401);
    }
}

fn linked() -> (Herald, Relay) {
    let (herald, relay) = (Herald::started(), Relay::started());
    herald.pair_with(&relay);
    (herald, relay)
}

fn phones(herald: &Herald) -> Vec<Value> {
    serde_json::from_value(herald.get("/v1/phones")["phones"].take()).unwrap()
}

#[test]
fn a_phone_is_somewhere_to_answer_and_a_hook_waits_for_it() {
    let (herald, relay) = linked();
    let earlier = format!("/v1/questions/{}", herald.ask_to("From before?"));
    assert_eq!(herald.get(&earlier)["answerable"], false);
    let phone = Phone::asking(&herald, &relay);
    let prompt = herald.person().prompts(2).remove(1);
    let press = json!({"ticket": prompt["ticket"], "press": {"consent": "once"}});
    herald.person().post("/ui/api/person/press", press).ok();
    phone.state_once(|state| state["phone"]["isConfirmed"] == true);
    assert_eq!(herald.get(&earlier).get("answerable"), None);

    let hook = herald.hook("claude-code", &claude("PermissionRequest", bash("make deploy")));
    let request = phone.waiting(2).remove(1);
    let content: Value = serde_json::from_str(text(&request["content"])).unwrap();
    assert_eq!(content["asks"]["subjects"], json!([{"caption": "command", "text": "make deploy"}]));
    phone.answer(&request, "Allow");
    assert_eq!(hook.decision(), permission(json!({"behavior": "allow"})));
    assert_eq!(phone.outcome(&request), "accepted");
    phone.waiting(1);
}

#[test]
fn only_the_confirmed_key_over_the_very_content_makes_an_answer() {
    let (herald, relay) = linked();
    let phone = Phone::paired(&herald, &relay);
    let question = format!("/v1/questions/{}", herald.ask_to("Drop the table?"));
    let item = phone.waiting(1).remove(0);
    let content = text(&item["content"]);
    let altered = content.replace("Drop", "Keep");
    for (choice, key, content) in [
        ("yes", &new_key(), content),
        ("yes", &phone.key, &altered),
        ("maybe", &phone.key, content),
    ] {
        phone.submit(&item, choice, key, content);
        assert_eq!(phone.outcome(&item), "refused");
        assert_eq!(herald.get(&question)["state"], "pending");
    }
    phone.answer(&item, "no");
    assert_eq!(phone.outcome(&item), "accepted");
    let answer = herald.get(&question)["answer"].take();
    assert_eq!((&answer["choices"], text(&answer["via"])), (&json!(["no"]), "phone"));
}

#[test]
fn of_two_answers_given_to_a_stopped_desktop_one_counts_and_the_other_is_told() {
    let (mut herald, relay) = linked();
    let [first, second] = [(); 2].map(|()| Phone::paired(&herald, &relay));
    let question = format!("/v1/questions/{}", herald.ask_to("Deploy?"));
    let item = first.waiting(1).remove(0);
    herald.kill();
    first.answer(&item, "no");
    second.answer(&item, "yes");
    herald.start();
    assert_eq!([first.outcome(&item), second.outcome(&item)], ["accepted", "too_late"]);
    assert_eq!(herald.get(&question)["answer"]["choices"], json!(["no"]));
    let state = second.state_once(|state| state["waiting"] == json!([]));
    assert_eq!(state["recent"].as_array().unwrap().len(), 1, "it was forwarded once");
}

#[test]
fn what_is_settled_while_the_relay_is_down_is_taken_back_or_never_sent() {
    let (herald, mut relay) = linked();
    let phone = Phone::paired(&herald, &relay);
    let sent = herald.ask_to("Sent?");
    herald.forwards_once(&["sent"]);
    relay.kill();
    herald.wait_for_relay("offline");
    for id in [sent, herald.ask_to("Unsent?")] {
        herald.api().delete(&format!("/v1/questions/{id}")).ok();
    }
    herald.ask_to("Still open?");
    relay.start();

    herald.forwards_once(&["sent", "skipped", "sent"]);
    let state = phone.state_once(|it| it["recent"][0]["settled"]["how"] == "withdrawn");
    assert!(!state.to_string().contains("Unsent"), "{state}");
    assert!(text(&phone.waiting(1)[0]["content"]).contains("Still open?"));
}

#[test]
fn a_hook_waits_through_an_outage_only_for_what_is_on_the_phone_already() {
    let (herald, mut relay) = linked();
    let phone = Phone::paired(&herald, &relay);
    let before = herald.hook("codex", &codex("PermissionRequest", bash("make")));
    let request = phone.waiting(1).remove(0);
    herald.forwards_once(&["sent"]);
    relay.kill();
    herald.wait_for_relay("offline");
    let during = with(bash("make clean"), json!({"session_id": "other"}));
    herald.tell("codex", &codex("PermissionRequest", during));
    assert_eq!(herald.get("/v1/forwarding")["problems"]["phone"], "The relay is offline.");
    relay.start();
    phone.answer(&request, "Allow");
    assert_eq!(before.decision(), permission(json!({"behavior": "allow"})));
}

#[test]
fn one_apps_many_questions_leave_room_for_anothers() {
    let (herald, relay) = linked();
    let phone = Phone::paired(&herald, &relay);
    let ids = Vec::from_iter((1..=22).map(|number| herald.ask_to(&format!("Number {number}?"))));
    herald.post("/v1/questions", json!({"app": "other", "title": "Urgent?"}));
    assert!(text(&phone.waiting(21)[20]["content"]).contains("Urgent?"));
    herald.api().delete(&format!("/v1/questions/{}", ids[0])).ok();
    let state = phone.state_once(|state| state.to_string().contains("Number 21?"));
    assert!(!state.to_string().contains("Number 22?"));
}

#[test]
fn what_is_queued_follows_the_rules_as_they_change() {
    let (herald, mut relay) = linked();
    let phone = Phone::paired(&herald, &relay);
    relay.kill();
    herald.wait_for_relay("offline");
    let enact = |what: &[&str]| {
        let rules = what.iter().map(|what| json!({"what": what, "when": "always", "to": "phone"}));
        herald.person().put("/ui/api/v1/forwarding", json!({"rules": Vec::from_iter(rules)})).ok();
    };
    enact(&["all", "questions"]);
    herald.post("/v1/notify", json!({"app": "bank", "title": "Balance"}));
    herald.ask_to("Deploy?");
    enact(&["questions"]);
    herald.forwards_once(&["skipped", "waiting"]);
    enact(&[]);
    herald.forwards_once(&["skipped", "skipped"]);
    enact(&["all"]);
    relay.start();
    assert!(text(&phone.waiting(1)[0]["content"]).contains("Deploy?"));
    herald.forwards_once(&["skipped", "sent"]);

    herald.api().delete(&format!("/v1/phones/{}", phone.id)).ok();
    herald.api().delete("/v1/history").ok();
    let database = rusqlite::Connection::open(herald.support().join("herald.db")).unwrap();
    let kept = database.query_row("SELECT count(content) FROM forwards", [], |row| row.get(0));
    assert_eq!(kept, Ok(0), "deleted text does not live on in the outbox");
}

#[test]
fn a_link_is_worth_nothing_without_the_persons_word() {
    let (mut herald, relay) = linked();
    let thief = Phone::asking(&herald, &relay);
    let prompt = herald.person().rule(false);
    let digest = ring::digest::digest(&ring::digest::SHA256, thief.key.public_key().as_ref());
    let number = u32::from_be_bytes(digest.as_ref()[..4].try_into().unwrap()) % 1_000_000;
    assert_eq!(text(&prompt["subjects"][1]["text"]).replace(' ', ""), format!("{number:06}"));
    thief.wait_to_be_shut_out();

    // After a restart the desktop expects nobody, so it asks the person nothing.
    let invited = herald.person().post("/ui/api/owner/phone", json!({})).ok();
    herald.kill();
    let unexpected = Phone::following(text(&invited["link"]), &relay);
    herald.start();
    unexpected.wait_to_be_shut_out();
    assert_eq!(herald.get("/v1/questions")["count"], 1);
    assert_eq!((phones(&herald), &herald.get("/v1/forwarding")["rules"]), (vec![], &json!([])));
}

#[test]
fn only_a_terminal_or_a_signed_in_browser_gets_a_link() {
    let (herald, relay) = linked();
    assert_eq!(herald.api().post("/owner/phone", json!({})).status, 403);
    Outcome::of(&herald, "phone pair").expect(1, "needs a terminal");
    let screen = on_terminal(&herald, "phone pair");
    assert!(screen.contains("█▀▀▀▀▀█") && screen.contains("herald open"), "{screen}");
    let phone = Phone::following(screen.lines().find(|it| it.contains("#pair=")).unwrap(), &relay);
    let decision = json!({"id": phone.id, "decision": "approve"});
    assert_eq!(herald.api().post("/person/phone/decide", decision).status, 403);
    herald.person().rule(true);
    phone.state_once(|state| state["phone"]["isConfirmed"] == true);
    assert!(on_terminal(&herald, "phone").contains(&format!("off   {}", phone.id)));
    assert!(
        String::from_utf8(herald.run(&["doctor"]).stdout).unwrap().contains("No phone will buzz")
    );
}

#[test]
fn a_phone_that_is_revoked_offline_loses_the_answer_that_it_had_queued() {
    let (mut herald, mut relay) = linked();
    let phone = Phone::paired(&herald, &relay);
    let question = format!("/v1/questions/{}", herald.ask_to("Deploy?"));
    let item = phone.waiting(1).remove(0);
    herald.kill();
    phone.answer(&item, "yes");
    relay.kill();
    herald.start();
    Outcome::of(&herald, &format!("phone revoke {}", phone.id)).expect(0, "");
    relay.start();
    phone.wait_to_be_shut_out();
    let question = herald.get(&question);
    assert_eq!((text(&question["state"]), &question["answerable"]), ("pending", &json!(false)));
    assert_eq!(herald.get("/v1/forwarding")["problems"]["phone"], "No phone is paired.");
}

#[test]
fn a_phone_goes_when_it_unpairs_itself_and_when_the_desktop_does() {
    let (herald, relay) = linked();
    let [leaving, staying] = [(); 2].map(|()| Phone::paired(&herald, &relay));
    leaving.api.delete("/v1/phone").ok();
    let left = eventually("one phone", || Some(phones(&herald)).filter(|all| all.len() == 1));
    assert_eq!(left[0]["id"], staying.id);

    herald.post("/v1/relay/unpair", json!({}));
    assert!(phones(&herald).is_empty());
    herald.pair_with(&relay);
    assert!(phones(&herald).is_empty());
    staying.wait_to_be_shut_out();
}
