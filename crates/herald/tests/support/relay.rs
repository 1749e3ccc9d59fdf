//! `herald relay serve`, in a scratch home of its own.

use std::fs::{self, File};
use std::process::ExitStatus;
use std::thread::sleep;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::{Value, json};

use super::{Api, HERALD, Herald, Process, Response, eventually};

const GRANT: &str = "urn:ietf:params:oauth:grant-type:device_code";

pub(crate) struct Relay {
    /// For its home and its environment. No daemon runs there.
    pub(crate) host: Herald,
    arguments: Vec<String>,
    server: Option<Process>,
    pub(crate) port: u16,
    /// The arguments of the command that it printed for pairing.
    pub(crate) pairing: Vec<String>,
}

impl Relay {
    pub(crate) fn started() -> Self {
        Self::with(&[], &[])
    }

    pub(crate) fn with(arguments: &[&str], variables: &[(&str, &str)]) -> Self {
        let mut host = Herald::new();
        variables.iter().for_each(|(name, value)| host.set_env(name, value));
        let arguments = arguments.iter().map(|it| (*it).to_owned()).collect();
        let mut relay = Self { host, arguments, server: None, port: 0, pairing: Vec::new() };
        relay.start();
        relay
    }

    /// After the first time, on the port that it had.
    pub(crate) fn start(&mut self) {
        let path = self.host.home().join("serve.log");
        let (log, mut serve) = (File::create(&path).unwrap(), self.host.command(HERALD));
        serve.args(["relay", "serve", "--listen", &format!("127.0.0.1:{}", self.port)]);
        serve.args(&self.arguments).stdout(log.try_clone().unwrap()).stderr(log);
        self.server = Some(Process::spawn(&mut serve));
        let (greeting, command) = eventually("the relay's greeting", || {
            let printed = fs::read_to_string(&path).ok()?;
            let (greeting, rest) = printed.split_once("  herald ")?;
            Some((greeting.to_owned(), rest.split_once('\n')?.0.to_owned()))
        });
        let port = greeting.split_once("http://127.0.0.1:").unwrap().1.lines().next().unwrap();
        (self.port, self.pairing) =
            (port.parse().unwrap(), command.split(' ').map(String::from).collect());
    }

    pub(crate) fn process(&self) -> &Process {
        self.server.as_ref().expect("a running relay")
    }

    /// `kill -9`.
    pub(crate) fn kill(&mut self) {
        self.server.take().expect("a running relay").end(Signal::KILL);
    }

    pub(crate) fn stop(&mut self) -> ExitStatus {
        self.server.take().expect("a running relay").end(Signal::TERM).status
    }

    pub(crate) fn origin(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    pub(crate) fn secret(&self) -> &str {
        self.pairing.last().unwrap()
    }

    pub(crate) fn caller(&self, credential: &str) -> Api {
        Api::new(self.port, credential.to_owned(), 0)
    }

    pub(crate) fn operator_token(&self) -> String {
        let output = self
            .host
            .command(HERALD)
            .args(["relay", "operator-token"])
            .args(&self.arguments)
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap().trim().to_owned()
    }

    /// Pairs the desktop, and gives an agent with the key `bot`.
    pub(crate) fn agent_of(&self, desktop: &Herald) -> Api {
        desktop.pair_with(self);
        self.caller(&desktop.agent_key("bot"))
    }

    /// An OAuth client of the device flow.
    pub(crate) fn register(&self, name: &str) -> Response {
        self.caller("").post("/register", json!({"client_name": name, "grant_types": [GRANT]}))
    }

    /// Begins OAuth's device flow, and gives the form with which to poll and the user code.
    pub(crate) fn ask_for_access(&self, name: &str) -> (String, String) {
        let client = self.register(name);
        let form = format!("client_id={}", text(&client.json["client_id"]));
        let begun = self.caller("").send("POST", "/device_authorization", &[], form.as_bytes());
        let begun = begun.unwrap().ok();
        let form = format!("{form}&grant_type={GRANT}&device_code={}", text(&begun["device_code"]));
        (form, text(&begun["user_code"]).to_owned())
    }
}

impl Herald {
    /// By the very command that the relay printed.
    pub(crate) fn pair_with(&self, relay: &Relay) {
        let output = self.command(HERALD).args(&relay.pairing).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        self.wait_for_relay("online");
    }

    pub(crate) fn agent_key(&self, name: &str) -> String {
        let minted = self.api().post("/v1/relay/keys", json!({"name": name}));
        assert_eq!(minted.status, 201, "{minted:?}");
        text(&minted.json["key"]).to_owned()
    }

    /// Gives the set-up once it is in this state.
    #[track_caller]
    pub(crate) fn wait_for_relay(&self, state: &str) -> Value {
        eventually(&format!("the link to be {state}"), || {
            Some(self.get("/v1/relay/setup")).filter(|setup| setup["state"] == state)
        })
    }
}

impl Api {
    /// As a relay's agent. The id is also the title, unless `fields` give one.
    #[track_caller]
    pub(crate) fn relay(&self, id: &str, mut fields: Value) {
        fields["notificationId"] = id.into();
        fields.as_object_mut().unwrap().entry("title").or_insert(id.into());
        let accepted = self.post("/v1/notify", fields);
        assert_eq!(accepted.status, 202, "{accepted:?}");
    }

    /// Gives the receipt once it has this flag.
    #[track_caller]
    pub(crate) fn receipt_once(&self, id: &str, flag: &str) -> Value {
        eventually(&format!("{id} to be {flag}"), || {
            let receipt =
                Some(self.get(&format!("/v1/receipts/{id}")).ok()).filter(|it| it[flag] == true);
            // A key may read only so often.
            if receipt.is_none() {
                sleep(Duration::from_millis(100));
            }
            receipt
        })
    }
}

pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}
