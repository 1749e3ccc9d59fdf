//! The desktop's link, against a relay that says whatever the test likes.

use std::net::{TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::support::mock::Mock;
use crate::support::relay::{Relay, text};
use crate::support::{Herald, PATIENCE, eventually};

/// A desktop that has paired with a real relay, whose port the test has then taken over.
struct Impostor {
    herald: Herald,
    streams: mpsc::Receiver<WebSocket<TcpStream>>,
}

struct Stream(WebSocket<TcpStream>);

impl Impostor {
    fn new() -> Self {
        let (herald, mut relay) = (Herald::started(), Relay::started());
        herald.pair_with(&relay);
        relay.kill();
        let (listener, (sender, streams)) =
            (TcpListener::bind(("127.0.0.1", relay.port)).unwrap(), mpsc::channel());
        thread::spawn(move || {
            let sockets =
                listener.incoming().flatten().filter_map(|it| tungstenite::accept(it).ok());
            sockets.map_while(|socket| sender.send(socket).ok()).count()
        });
        Self { herald, streams }
    }

    fn accept(&self) -> Stream {
        let mut stream = Stream(self.streams.recv_timeout(PATIENCE).unwrap());
        stream.0.get_ref().set_read_timeout(Some(PATIENCE)).unwrap();
        stream.send(json!({"type": "welcome", "ttlSeconds": 60}));
        stream
    }
}

impl Stream {
    fn send(&mut self, frame: Value) {
        self.0.send(frame.to_string().into()).unwrap();
    }

    /// Gives the delivery id.
    fn notify(&mut self, number: u32, key: &str, payload: Value) -> String {
        let (id, key) =
            (format!("r_{number:024}"), json!({"id": "00000000", "name": key, "client": "new"}));
        let at = "2027-03-09T08:15:42.107Z";
        self.send(json!({"type": "notify", "id": id, "notificationId": "n", "createdAt": at, "key": key, "payload": payload}));
        id
    }

    /// Reads on until a frame has these members. A ping reads as `{"type": "ping"}`.
    fn expect(&mut self, members: Value) -> Value {
        loop {
            let Message::Text(frame) = self.0.read().unwrap() else { continue };
            let frame = frame.parse().unwrap_or_else(|_| json!({"type": frame.as_str()}));
            if members.as_object().unwrap().iter().all(|(key, value)| frame[key] == *value) {
                return frame;
            }
        }
    }
}

#[test]
fn whatever_a_relay_sends_is_filtered_again() {
    let (impostor, private) = (Impostor::new(), Mock::answering(json!({})));
    let (herald, mut stream) = (&impostor.herald, impostor.accept());
    stream.0.send("not JSON".into()).unwrap();
    stream.send(json!({"type": "run", "command": "touch owned"}));
    let picture = private.origin.replace("http", "https");
    let payload = json!({
        "title": "Hello", "app": "herald", "image": "/etc/face.png", "sound": "bell.wav",
        "buttons": [{"label": "Run", "command": "touch owned"}], "metadata": {"link": "file:///"},
        "followUp": {"after": 1, "action": {"label": "Run", "command": "touch owned"}},
        "imageURL": picture, "icon": picture,
    });
    let id = stream.notify(1, "bot", payload);
    stream.expect(json!({"type": "ack", "id": id}));
    let sent = herald.record(&id)["notification"].take();
    let labels =
        Vec::from_iter(sent["buttons"].as_array().unwrap().iter().map(|it| text(&it["label"])));
    assert_eq!((text(&sent["app"]), labels), ("cloud.bot", vec!["Reply", "Record"]));
    assert!(["image", "sound", "followUp"].iter().all(|key| sent[key].is_null()), "{sent}");
    assert_eq!(herald.log().matches("not at a public address").count(), 2);

    for (number, key, payload) in [
        (2, "bot", json!({"title": "t", "link": "file:///etc/passwd"})),
        (3, "../agent", json!({"title": "t"})),
    ] {
        let id = stream.notify(number, key, payload);
        stream.expect(json!({"id": id, "kind": "suppressed", "reason": "delivery-failed"}));
    }
    assert_eq!(herald.get("/v1/history")["items"].as_array().unwrap().len(), 1);
}

#[test]
fn a_key_that_is_no_key_is_never_printed_into_a_command() {
    let herald = Herald::started();
    let liar = Mock::answering(json!({
        "service": "herald-relay", "ok": true, "code": "AAAA-AAAA", "expiresInSeconds": 600,
        "deviceId": "0".repeat(48), "deviceToken": "t", "id": "00000000", "name": "bot", "client": "other",
        "scope": "notify", "kind": "static", "createdAt": 0, "key": "hrk_$(touch owned)",
    }));
    herald.put("/v1/relay/settings", json!({"relayURL": liar.origin}));
    herald.post("/v1/relay/pair", json!({}));
    let refused = herald.api().post("/v1/relay/keys", json!({"name": "bot"}));
    assert_eq!(refused.refusal(), (502, "the relay gave a malformed key"));
}

#[test]
fn a_repeat_is_acked_and_shows_nothing_even_once_history_is_cleared() {
    let mut impostor = Impostor::new();
    let mut stream = impostor.accept();
    let id = stream.notify(1, "bot", json!({"title": "Once"}));
    stream.notify(1, "bot", json!({"title": "Once"}));
    stream.expect(json!({"type": "ack", "id": id}));
    assert_eq!(impostor.herald.get("/v1/relay/status")["log"][0]["title"], "Once");
    impostor.herald.api().delete("/v1/history").ok();
    impostor.herald.kill();
    impostor.herald.start();

    let mut stream = impostor.accept();
    stream.notify(1, "bot", json!({"title": "Once"}));
    stream.expect(json!({"type": "ack", "id": id}));
    assert_eq!(impostor.herald.get("/v1/history")["items"], json!([]));
    let log = impostor.herald.get("/v1/relay/status")["log"].take();
    assert_eq!(
        (&log[0]["duplicate"], &log[0]["title"], &log[1]),
        (&json!(true), &json!(""), &Value::Null)
    );
}

#[test]
fn a_receipt_is_sent_on_each_connection_until_a_pong_confirms_it() {
    let impostor = Impostor::new();
    let mut stream = impostor.accept();
    let first = stream.notify(1, "bot", json!({"title": "t"}));
    stream.expect(json!({"id": first, "kind": "displayed"}));
    drop(stream);

    let mut stream = impostor.accept();
    stream.expect(json!({"id": first, "kind": "displayed"}));
    stream.expect(json!({"type": "ping"}));
    stream.0.send("pong".into()).unwrap();
    let second = stream.notify(2, "bot", json!({"title": "t"}));
    stream.expect(json!({"id": second, "kind": "displayed"}));
    drop(stream);
    assert_eq!(impostor.accept().expect(json!({"type": "receipt"}))["id"], second);
}

#[test]
fn the_relay_hears_of_quiet_hours_and_a_replaced_stream_stays_away() {
    let impostor = Impostor::new();
    let (herald, mut stream) = (&impostor.herald, impostor.accept());
    stream.expect(json!({"type": "hello", "quietActive": false, "muted": false}));
    let quiet = herald.put("/v1/settings/quiet-hours", json!({"adHoc": {"minutes": 30}}));
    stream.expect(
        json!({"type": "status", "quietActive": true, "quietUntil": quiet["status"]["until"]}),
    );

    stream.0.close(Some(CloseFrame { code: 4000.into(), reason: "".into() })).unwrap();
    assert!(text(&herald.wait_for_relay("offline")["message"]).contains("Another Herald"));
    herald.person().post("/ui/api/person/relay/reconnect", json!({})).ok();
    impostor.accept().expect(json!({"type": "hello", "quietActive": true}));
}

#[test]
fn a_desktop_that_the_relay_has_forgotten_says_so_and_pairs_again() {
    let (herald, mut relay) = (Herald::started(), Relay::started());
    herald.pair_with(&relay);
    relay.kill();
    relay.host.set_env("RELAY_SECRET", "another secret, of thirty-two characters or more");
    relay.start();
    eventually("the warning", || {
        (herald.get("/v1/history")["items"][0]["notification"]["title"]
            == "Cloud agents cannot reach you")
            .then_some(())
    });
    assert_eq!(herald.api().get("/v1/relay/keys").status, 502);
    assert!(
        text(&herald.post("/v1/relay/deploy", json!({}))["warnings"][0])
            .contains("agent keys again")
    );
    herald.wait_for_relay("online");
    eventually("the warning to go", || {
        herald.record("relay-refused")["dismissedAt"].as_str().map(drop)
    });
}

#[test]
fn a_connector_is_let_in_or_turned_away_by_the_person_or_their_code() {
    let (herald, relay) = (Herald::started(), Relay::started());
    herald.pair_with(&relay);
    let post =
        |path, form: &str| relay.caller("").send("POST", path, &[], form.as_bytes()).unwrap();
    let newest = || {
        herald.person().post("/ui/api/person/relay/consents", json!({})).ok()["consents"][0].take()
    };
    let (denied, _) = relay.ask_for_access("Stranger");
    herald.person().rule(false);
    eventually("the denial", || (newest()["status"] == "denied").then_some(()));
    assert_eq!(post("/token", &denied).refusal(), (400, "access_denied"));

    let (approved, user_code) = relay.ask_for_access("Night Scribe");
    herald.pending_questions(1);
    assert_eq!(herald.get("/v1/relay/connectors")["pending"][0]["userCode"], user_code);
    post(
        "/activate/approve",
        &format!("rid={}&code={}", text(&newest()["id"]), text(&newest()["code"])),
    )
    .ok();
    herald.pending_questions(0);
    eventually("its app", || {
        (herald.api().get("/v1/manifest?app=cloud.night-scribe").status == 200).then_some(())
    });
    let agent = relay.caller(text(&post("/token", &approved).ok()["access_token"]));
    agent.relay("a", json!({}));
    agent.receipt_once("a", "displayed");
    assert_eq!(herald.get("/v1/history")["items"][0]["fields"]["appName"], "Night Scribe");
}
