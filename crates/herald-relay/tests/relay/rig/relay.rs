//! A node, on a thread of its own. As a client, it is a stranger with no credential.

use std::ops::Deref;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use herald_relay::{Options, Server, StartError};
use tokio::sync::oneshot;

use super::{Agent, Answer, Client, Database, Desktop, eventually, json};

pub(crate) struct Relay {
    pub(crate) pairing_secret: Option<String>,
    stranger: Client,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Relay {
    pub(crate) fn start(options: Options) -> Self {
        Self::try_start(options).unwrap()
    }

    pub(crate) fn try_start(options: Options) -> Result<Self, StartError> {
        let ((opened, opening), (stop, stopped)) = (mpsc::channel(), oneshot::channel());
        let serve = async move {
            let server = match Server::open(options).await {
                Ok(server) => server,
                Err(error) => return opened.send(Err(error)).unwrap(),
            };
            opened.send(Ok((server.address(), server.pairing_secret().map(String::from)))).unwrap();
            server.serve(async { _ = stopped.await }).await;
        };
        let thread = thread::spawn(|| block_on(serve));
        let (address, pairing_secret) = opening.recv().unwrap()?;
        Ok(Self { pairing_secret, stranger: Client::new(address), running: Some((stop, thread)) })
    }

    pub(crate) fn pair(&self, name: &str) -> Desktop {
        let asker = self.with("X-Pairing-Secret", self.pairing_secret.as_deref().unwrap_or("none"));
        let started = asker.post("/v1/pair/start", json!({"deviceName": name})).has_status(201);
        let paired = self.post("/v1/pair", json!({"code": started["code"]})).has_status(200);
        Desktop::new(self, paired.text("deviceId"), paired.text("deviceToken"))
    }

    pub(crate) fn paired(self) -> (Self, Desktop, Agent) {
        let desktop = self.pair("Study");
        let agent = desktop.new_key("kiln");
        (self, desktop, agent)
    }

    /// Gives the answer to a call that this node is holding open when `meanwhile` happens.
    pub(crate) fn holding(
        &self,
        database: &Database,
        call: impl FnOnce() -> Answer + Send,
        meanwhile: impl FnOnce(),
    ) -> Answer {
        thread::scope(|scope| {
            let call = scope.spawn(call);
            self.until_it_holds_a_wait(database);
            meanwhile();
            call.join().unwrap()
        })
    }

    pub(crate) fn until_it_holds_a_wait(&self, database: &Database) {
        let operator = self.bearing(database.operator_token());
        eventually("an agent waits", || {
            operator.get("/metrics").body().contains("relay_waits 1\n")
        });
    }
}

impl Deref for Relay {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.stranger
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        let (stop, thread) = self.running.take().unwrap();
        drop(stop);
        assert!(thread.join().is_ok() || thread::panicking());
    }
}

pub(super) fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(future)
}
