//! A webhook or a push service on loopback, whose every call the test itself answers.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use base64::prelude::{BASE64_STANDARD, Engine};
use herald_net::{Outgoing, Rules};
use herald_relay::{Courier, Options};
use ring::hmac;

use super::{
    Agent, Answer, Database, PATIENCE, Relay, Value, assert_has, eventually, item_id, json,
    read_head,
};

pub(crate) const HOOK: &str = "https://hooks.example/private-path";

pub(crate) struct Subscriber(TcpListener);

pub(crate) struct Callback {
    pub(crate) json: Value,
    head: String,
    pub(crate) body: Vec<u8>,
    socket: TcpStream,
}

/// Its key is 32 of this byte.
pub(crate) fn webhook_secret(byte: u8) -> String {
    format!("whsec_{}", BASE64_STANDARD.encode([byte; 32]))
}

/// The parameters of `events/subscribe`, with the secret of the byte 1.
pub(crate) fn subscription(url: &str) -> Value {
    let delivery = json!({"mode": "webhook", "url": url, "secret": webhook_secret(1)});
    json!({"name": "notification.reply", "delivery": delivery})
}

impl Subscriber {
    pub(crate) fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    /// One whose every callback comes here, whatever its URL.
    pub(crate) fn relay(&self, database: &Database) -> Relay {
        let address = self.0.local_addr().unwrap();
        let courier = Courier::new(move |mut request: Outgoing, deadline| async move {
            request.url = format!("http://{address}{}", request.url.path()).parse().unwrap();
            let rules = Rules { allows_private: true, ..Rules::public(1 << 10) };
            herald_net::send(&request, &rules, deadline).await
        });
        Relay::start(Options { courier, ..database.options(&[]) })
    }

    /// Subscribes, and passes the verification.
    pub(crate) fn subscribe(&self, agent: &Agent, params: Value) -> Value {
        let echo = |call: Callback| {
            assert_has(&call.json, json!({"type": "verification"}));
            assert!(call.is_signed_by(1));
            let body = json!({"challenge": call.json["challenge"]});
            call.answer_with(200, "", &body.to_string());
        };
        self.try_subscribe(agent, params, echo).ok(json!({"error": null}))["result"].clone()
    }

    pub(crate) fn try_subscribe(
        &self,
        agent: &Agent,
        params: Value,
        verify: impl FnOnce(Callback),
    ) -> Answer {
        thread::scope(|scope| {
            let subscribing = scope.spawn(|| agent.stateless("events/subscribe", params));
            verify(self.next());
            subscribing.join().unwrap()
        })
    }

    /// The next call, which must be the event with this cursor.
    #[track_caller]
    pub(crate) fn event(&self, cursor: u32) -> Callback {
        let call = self.next();
        assert_has(&call.json, json!({"cursor": cursor.to_string()}));
        call
    }

    /// The next call, which must be the push for this item.
    #[track_caller]
    pub(crate) fn push(&self, item: u32) -> Callback {
        let call = self.next();
        assert_eq!(format!("f_{}", call.header("Topic")), item_id(item));
        call
    }

    pub(crate) fn origin(&self) -> String {
        format!("http://{}", self.0.local_addr().unwrap())
    }

    pub(crate) fn is_uncalled(&self) -> bool {
        self.0.accept().is_err()
    }

    #[track_caller]
    fn next(&self) -> Callback {
        let mut accepted = None;
        eventually("the webhook is called", || {
            accepted = self.0.accept().ok();
            accepted.is_some()
        });
        let (mut socket, _) = accepted.unwrap();
        socket.set_nonblocking(false).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        let (head, mut body) = (read_head(&mut socket), Vec::new());
        let length = header_in(&head, "Content-Length").parse().unwrap();
        (&socket).take(length).read_to_end(&mut body).unwrap();
        Callback { json: serde_json::from_slice(&body).unwrap_or_default(), head, body, socket }
    }
}

impl Callback {
    pub(crate) fn header(&self, name: &str) -> &str {
        header_in(&self.head, name)
    }

    pub(crate) fn is_signed_by(&self, byte: u8) -> bool {
        let (id, timestamp) = (self.header("webhook-id"), self.header("webhook-timestamp"));
        let key = hmac::Key::new(hmac::HMAC_SHA256, &[byte; 32]);
        let tag = hmac::sign(&key, &[format!("{id}.{timestamp}.").as_bytes(), &self.body].concat());
        self.header("webhook-signature") == format!("v1,{}", BASE64_STANDARD.encode(tag))
    }

    pub(crate) fn answer(self, status: u16) {
        self.answer_with(status, "", "");
    }

    /// Each of the `headers` ends its own line.
    pub(crate) fn answer_with(mut self, status: u16, headers: &str, body: &str) {
        let head = format!("HTTP/1.1 {status} X\r\n{headers}Content-Length: {}", body.len());
        self.socket.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
    }
}

fn header_in<'a>(head: &'a str, name: &str) -> &'a str {
    let mut headers = head.lines().filter_map(|line| line.split_once(": "));
    headers.find(|(its_name, _)| its_name.eq_ignore_ascii_case(name)).unwrap().1
}
