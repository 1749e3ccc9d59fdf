//! The relay's limits, in its own program.

use std::cell::OnceCell;
use std::iter::repeat_with;
use std::net::TcpStream;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, client};

use super::*;
use crate::support::Api;
use crate::support::hooks::with;
use crate::support::relay::{Relay, text};

type Variables = &'static [(&'static str, &'static str)];

#[rustfmt::skip]
const SIZES: &[Limit<Hosted>] = &[
    ("a notification", 32 * KIB, |it, n| it.agent.send("POST", "/v1/notify", &[], pad(r#"{"title":"t"}"#, n).as_bytes()).unwrap()),
    ("notificationId", 128, |it, n| it.notify(json!({"notificationId": x(n)}))),
    ("title", 200, |it, n| it.notify(json!({"title": x(n)}))),
    ("subtitle", 200, |it, n| it.notify(json!({"subtitle": x(n)}))),
    ("body", 8000, |it, n| it.notify(json!({"body": x(n)}))),
    ("choices", 8, |it, n| it.notify(json!({"choices": list(n, Value::from)}))),
    ("a choice", 200, |it, n| it.notify(json!({"choices": [x(n)]}))),
    ("status", 32, |it, n| it.notify(json!({"status": x(n)}))),
    ("project", 100, |it, n| it.notify(json!({"project": x(n)}))),
    ("session", 100, |it, n| it.notify(json!({"session": x(n)}))),
    ("task", 100, |it, n| it.notify(json!({"task": x(n)}))),
    ("tool", 100, |it, n| it.notify(json!({"tool": x(n)}))),
    ("group", 100, |it, n| it.notify(json!({"group": x(n)}))),
    ("duration", 40, |it, n| it.notify(json!({"duration": x(n)}))),
    ("tags", 10, |it, n| it.notify(json!({"tags": list(n, Value::from)}))),
    ("a tag", 32, |it, n| it.notify(json!({"tags": [x(n)]}))),
    ("icon", 256 * KIB, |it, n| it.notify(json!({"icon": format!("data:image/png;base64,{}", BASE64_STANDARD.encode(x(n)))}))),
    ("timeoutSeconds", 3600, |it, n| it.notify(json!({"timeoutSeconds": n}))),
    ("speak", 2000, |it, n| it.notify(json!({"speak": x(n)}))),
    ("an item for phones", 64 * KIB, |it, n| it.forward(1, n)),
];

/// Each call adds one more. The variables lift what would stop it short, or bring it within reach.
#[rustfmt::skip]
const COUNTS: &[(Limit<Hosted>, Variables)] = &[
    (("desktops", 5 - 1, |it, _| pair(&it.relay)), &[]),
    (("keys", 20 - 1, |it, n| it.desktop.post("/v1/device/keys", json!({"name": format!("n{n}")}))), &[]),
    (("a key's notifications", 60, |it, _| it.notify(json!({}))), &[]),
    (("the queue", 100, |it, _| it.notify(json!({}))), &[("RATE_LIMIT_PER_KEY", LIFTED)]),
    (("a day's notifications", 500, |it, _| it.notify(json!({}))), &[("RATE_LIMIT_PER_KEY", LIFTED), ("DEVICE_QUEUE_MAX", LIFTED)]),
    (("a key's reads", 600, |it, _| { it.delivery(); it.agent.get("/v1/receipts/first") }), &[]),
    (("voice replies", 40, |it, _| it.record(1)), &[]),
    (("their megabytes", 20, |it, _| it.record(MIB)), &[]),
    (("pairings from one address", 6 - 1, |it, _| pair(&it.relay)), &[("MAX_DEVICES", LIFTED)]),
    (("pairings from all", 300 - 1, |it, _| pair(&it.relay)), &[("MAX_DEVICES", LIFTED), ("PAIR_STARTS_PER_HOUR", LIFTED)]),
    (("a day's requests", 500 - 1, |it, _| it.agent.get("/v1/status")), &[("DEVICE_REQUESTS_PER_DAY", "500")]),
    (("unused pairing codes", 3, |it, _| start_pairing(&it.relay, it.relay.secret())), &[]),
    (("wrong pairing secrets", 10, |it, _| judged(start_pairing(&it.relay, "wrong"))), &[]),
    (("wrong pairing codes", 10, |it, _| judged(it.relay.caller("").post("/v1/pair", json!({"code": "0000-0000"})))), &[]),
    (("wrong user codes", 10, |it, _| judged(it.form("/activate", "user_code=BBBB-BBBB"))), &[]),
    (("registrations", 30, |it, _| it.relay.register("a")), &[]),
    (("pending requests for access", 3, |it, _| it.ask(&it.relay.register("a").json, "")), &[]),
    (("requests for access", 12, |it, _| it.ask(it.client(), "")), &[]),
    (("attempts at those", 60, |it, _| judged(it.ask(it.client(), "&device=9"))), &[]),
    (("invitations", 30, |it, _| it.invite()), &[]),
    (("phones", 5, |it, _| it.pair_phone()), &[]),
    (("items that wait on them", 200, |it, n| { it.phone(); it.forward(n, 0) }), &[]),
    (("a phone's reads", 1200, |it, _| it.phone().get("/v1/phone/state")), &[]),
    (("its answers", 120, |it, _| judged(it.phone().put("/v1/phone/items/f_000000000000000000000001/answer", json!({"answer": "{}", "signature": "5".repeat(128)})))), &[]),
];

const LIFTED: &str = "1000000";
const CONTENT: &str = r#"{"sender": "a", "title": "t", "isWaiting": true}"#;

/// A relay with one desktop, which has one key.
struct Hosted {
    relay: Relay,
    desktop_token: String,
    desktop: Api,
    agent: Api,
    delivery: OnceCell<String>,
    client: OnceCell<Value>,
    phone: OnceCell<Api>,
}

impl Hosted {
    fn with(variables: Variables) -> Self {
        let relay = Relay::with(&[], variables);
        let desktop_token = text(&pair(&relay).ok()["deviceToken"]).to_owned();
        let desktop = relay.caller(&desktop_token);
        let key = desktop.post("/v1/device/keys", json!({"name": "bot"})).json;
        let agent = relay.caller(text(&key["key"]));
        let (delivery, client, phone) = Default::default();
        Self { relay, desktop_token, desktop, agent, delivery, client, phone }
    }

    fn notify(&self, fields: Value) -> Response {
        self.agent.post("/v1/notify", with(json!({"title": "t"}), fields))
    }

    /// Sends the notification `first`, and gives the id by which the desktop's stream knows it.
    fn delivery(&self) -> &str {
        self.delivery.get_or_init(|| {
            self.notify(json!({"notificationId": "first"}));
            let url = format!("ws://127.0.0.1:{}/v1/device/stream", self.relay.port);
            let request = ClientRequestBuilder::new(url.parse().unwrap())
                .with_header("Authorization", format!("Bearer {}", self.desktop_token));
            let socket = TcpStream::connect(("127.0.0.1", self.relay.port)).unwrap();
            let mut stream = client(request, socket).unwrap().0;
            let mut frames =
                repeat_with(|| stream.read().unwrap().to_text().unwrap().parse::<Value>().unwrap());
            text(&frames.find(|frame| frame["type"] == "notify").unwrap()["id"]).to_owned()
        })
    }

    fn record(&self, bytes: usize) -> Response {
        let target = format!("/v1/device/reply/{}/audio", self.delivery());
        self.desktop
            .send("PUT", &target, &[("Content-Type", "audio/mp4")], x(bytes).as_bytes())
            .unwrap()
    }

    fn form(&self, target: &str, fields: &str) -> Response {
        self.relay.caller("").send("POST", target, &[], fields.as_bytes()).unwrap()
    }

    fn client(&self) -> &Value {
        self.client.get_or_init(|| self.relay.register("a").json)
    }

    fn ask(&self, client: &Value, more: &str) -> Response {
        self.form(
            "/device_authorization",
            &format!("client_id={}{more}", text(&client["client_id"])),
        )
    }

    fn invite(&self) -> Response {
        self.desktop.post("/v1/device/invitation", json!({}))
    }

    fn pair_phone(&self) -> Response {
        let invited = self.invite();
        let Some(code) = invited.json["code"].as_str() else { return invited };
        let application =
            json!({"code": code, "name": "a", "publicKey": format!("04{}", "ab".repeat(64))});
        let admitted = self.relay.caller("").post("/v1/phone/pair", application);
        self.desktop
            .put(&format!("/v1/device/phones/{}", text(&admitted.json["id"])), json!({}))
            .ok();
        admitted
    }

    fn forward(&self, number: usize, length: usize) -> Response {
        let item = json!({"content": pad(CONTENT, length)});
        self.desktop.put(&format!("/v1/device/items/f_{number:024x}"), item)
    }

    fn phone(&self) -> &Api {
        self.phone.get_or_init(|| self.relay.caller(text(&self.pair_phone().json["token"])))
    }
}

impl Subject for Hosted {
    fn process(&self) -> &Process {
        self.relay.process()
    }

    fn assert_working(&mut self) {
        self.desktop.get("/v1/device/usage").ok();
    }
}

fn start_pairing(relay: &Relay, secret: &str) -> Response {
    relay.caller("").send("POST", "/v1/pair/start", &[("X-Pairing-Secret", secret)], b"{}").unwrap()
}

fn pair(relay: &Relay) -> Response {
    let started = start_pairing(relay, relay.secret());
    let Some(code) = started.json["code"].as_str() else { return started };
    relay.caller("").post("/v1/pair", json!({"code": code}))
}

/// A wrong attempt is within its limit for as long as the relay looks at it.
fn judged(response: Response) -> Response {
    let is_judged = matches!(response.status, 400..=404);
    Response { status: if is_judged { 200 } else { response.status }, ..response }
}

#[test]
#[ignore = "scripts/soak runs it"]
fn sizes_and_counts() {
    let sizes = SIZES.iter().filter_map(|&limit| size_fault(Hosted::with(&[]), limit));
    let counts =
        COUNTS.iter().filter_map(|&(limit, variables)| count_fault(Hosted::with(variables), limit));
    assert_none(sizes.chain(counts));
}
