//! A phone, and what its desktop does for it.

use std::ops::Deref;

use super::{Answer, Client, Database, Desktop, Relay, Value, eventually, json};

pub(crate) const PUSH_ENDPOINT: &str = "https://push.example/send/this-very-phone";

pub(crate) struct Phone {
    pub(crate) id: String,
    pub(crate) token: String,
    client: Client,
}

pub(crate) fn item_id(number: u32) -> String {
    format!("f_{number:024x}")
}

fn item(title: &str, is_waiting: bool) -> Value {
    let content = json!({"sender": "Codex", "title": title, "isWaiting": is_waiting});
    json!({"content": content.to_string()})
}

/// An item that someone waits on.
pub(crate) fn question(title: &str) -> Value {
    item(title, true)
}

pub(crate) fn news(title: &str) -> Value {
    item(title, false)
}

/// The same, answered `No` on a banner.
pub(crate) fn settled(mut item: Value) -> Value {
    let at = "2030-01-01T00:00:00Z";
    let answer = json!({"choices": ["No"], "via": "banner", "at": at});
    item["settled"] = json!({"how": "answered", "at": at, "answer": answer});
    item
}

/// With the keys of RFC 8291's example.
pub(crate) fn push_offer(endpoint: &str) -> Value {
    let p256dh =
        "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4";
    json!({"endpoint": endpoint, "keys": {"p256dh": p256dh, "auth": "BTBZMqHH6r4Tts7J_aSIgg"}})
}

impl Desktop {
    #[track_caller]
    pub(crate) fn invite(&self) -> String {
        self.post("/v1/device/invitation", json!({})).has_status(200).text("code")
    }

    /// It has yet to be confirmed.
    #[track_caller]
    pub(crate) fn admit_phone(&self) -> Phone {
        let admitted = Phone::apply(&Client::new(self.address), &self.invite()).has_status(201);
        let (id, token) = (admitted.text("id"), admitted.text("token"));
        Phone { client: self.bearing(&token), id, token }
    }

    #[track_caller]
    pub(crate) fn pair_phone(&self) -> Phone {
        let phone = self.admit_phone();
        self.confirm(&phone).ok(json!({"isConfirmed": true}));
        phone
    }

    pub(crate) fn confirm(&self, phone: &Phone) -> Answer {
        self.send("PUT", &format!("/v1/device/phones/{}", phone.id), "")
    }

    #[track_caller]
    pub(crate) fn remove(&self, phone: &Phone) {
        self.delete(&format!("/v1/device/phones/{}", phone.id)).ok(json!({"removed": true}));
    }

    pub(crate) fn try_forward(&self, number: u32, item: Value) -> Answer {
        self.put(&format!("/v1/device/items/{}", item_id(number)), item)
    }

    #[track_caller]
    pub(crate) fn forward(&self, number: u32, item: Value) {
        self.try_forward(number, item).ok(json!({"stored": true}));
    }
}

impl Phone {
    pub(crate) fn public_key() -> String {
        format!("04{}", "ab".repeat(64))
    }

    pub(crate) fn apply(relay: &Client, code: &str) -> Answer {
        let application = json!({"code": code, "name": "Pixel", "publicKey": Self::public_key()});
        relay.post("/v1/phone/pair", application)
    }

    /// The same phone, calling another node.
    pub(crate) fn at(&self, relay: &Client) -> Self {
        Self { id: self.id.clone(), token: self.token.clone(), client: relay.bearing(&self.token) }
    }

    pub(crate) fn state(&self) -> Answer {
        self.get("/v1/phone/state")
    }

    /// Gives the answer to a wait that is being held when `meanwhile` happens.
    pub(crate) fn hears(&self, relay: &Relay, db: &Database, meanwhile: impl FnOnce()) -> Answer {
        let path = format!("/v1/phone/state?after={}&wait=60", self.state().text("revision"));
        let operator = relay.bearing(db.operator_token());
        eventually("no wait is held", || {
            operator.get("/metrics").body().contains("relay_waits 0\n")
        });
        relay.holding(db, || self.get(&path), meanwhile)
    }

    pub(crate) fn answer(&self, item: u32, choice: &str) -> Answer {
        let answer = json!({"choices": [choice]}).to_string();
        self.submit(item, json!({"answer": answer, "signature": "5".repeat(128)}))
    }

    pub(crate) fn submit(&self, item: u32, submission: Value) -> Answer {
        self.put(&format!("/v1/phone/items/{}/answer", item_id(item)), submission)
    }

    #[track_caller]
    pub(crate) fn subscribe(&self) {
        self.put("/v1/phone/push", push_offer(PUSH_ENDPOINT)).ok(json!({"hasPush": true}));
    }
}

impl Deref for Phone {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}
