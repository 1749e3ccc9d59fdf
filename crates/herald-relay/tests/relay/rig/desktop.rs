//! A paired desktop, and its stream.

use std::net::TcpStream;
use std::ops::Deref;

use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use super::{Agent, Answer, Client, Value, assert_has, json, text};

pub(crate) struct Desktop {
    pub(crate) id: String,
    pub(crate) token: String,
    client: Client,
}

pub(crate) struct Stream(WebSocket<TcpStream>);

impl Desktop {
    pub(crate) fn new(relay: &Client, id: String, token: String) -> Self {
        Self { client: relay.bearing(&token), id, token }
    }

    /// The same desktop, calling another node.
    pub(crate) fn at(&self, relay: &Client) -> Self {
        Self::new(relay, self.id.clone(), self.token.clone())
    }

    pub(crate) fn new_key(&self, name: &str) -> Agent {
        let minted = self.post("/v1/device/keys", json!({"name": name})).has_status(201);
        Agent::new(self, minted.text("key"))
    }

    pub(crate) fn revoke(&self, agent: &Agent) {
        let id = agent.key_id();
        self.delete(&format!("/v1/device/keys/{id}")).ok(json!({"revoked": true, "id": id}));
    }

    #[track_caller]
    pub(crate) fn report(&self, id: &str, mut receipt: Value) {
        receipt["id"] = id.into();
        self.post("/v1/device/receipt", receipt).ok(json!({"ok": true}));
    }

    #[track_caller]
    pub(crate) fn reply(&self, id: &str, words: &str) {
        self.post("/v1/device/reply", json!({"id": id, "text": words})).ok(json!({"ok": true}));
    }

    pub(crate) fn upload(&self, id: &str, bytes: &[u8]) -> Answer {
        let path = format!("/v1/device/reply/{id}/audio");
        self.with("Content-Type", "audio/mp4").send("PUT", &path, bytes)
    }

    pub(crate) fn newest_consent(&self) -> Value {
        self.get("/v1/device/consents")["consents"][0].clone()
    }

    pub(crate) fn decide(&self, consent: &Value, decision: &str) -> Answer {
        self.post("/v1/device/consent", json!({"id": consent["id"], "decision": decision}))
    }

    /// It has been welcomed, and told that it has no phones.
    pub(crate) fn connect(&self) -> Stream {
        self.connect_to(json!([]))
    }

    #[track_caller]
    pub(crate) fn connect_to(&self, phones: Value) -> Stream {
        let url = format!("ws://{}/v1/device/stream", self.address);
        let mut request = url.into_client_request().unwrap();
        let bearer = format!("Bearer {}", self.token).parse().unwrap();
        request.headers_mut().insert("Authorization", bearer);
        let mut stream = Stream(tungstenite::client(request, self.dial()).unwrap().0);
        assert!(stream.expect(json!({"type": "welcome"}))["ttlSeconds"].is_u64());
        stream.expect(json!({"type": "phones", "phones": phones}));
        stream
    }
}

impl Deref for Desktop {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Stream {
    pub(crate) fn send(&mut self, frame: impl ToString) {
        self.0.send(frame.to_string().into()).unwrap();
    }

    /// Returns once all that was sent is stored.
    #[track_caller]
    pub(crate) fn sync(&mut self) {
        self.send("ping");
        assert_eq!(self.next(), Message::text("pong"));
    }

    #[track_caller]
    pub(crate) fn expect(&mut self, expected: Value) -> Value {
        let frame = serde_json::from_str(self.next().to_text().unwrap()).unwrap();
        assert_has(&frame, expected);
        frame
    }

    /// Gives the delivery id of the next frame, which must be this notification.
    #[track_caller]
    pub(crate) fn receive(&mut self, name: &str) -> String {
        text(&self.expect(json!({"type": "notify", "notificationId": name}))["id"])
    }

    /// Has the agent send a notification, and gives its delivery id.
    #[track_caller]
    pub(crate) fn receive_from(&mut self, agent: &Agent, name: &str) -> String {
        agent.notify(name).has_status(202);
        self.receive(name)
    }

    #[track_caller]
    pub(crate) fn closes_with(mut self, code: u16) {
        let Message::Close(Some(frame)) = self.next() else { panic!("the stream stayed open") };
        assert_eq!(u16::from(frame.code), code);
    }

    fn next(&mut self) -> Message {
        std::iter::repeat_with(|| self.0.read().unwrap()).find(|it| !it.is_ping()).unwrap()
    }
}
