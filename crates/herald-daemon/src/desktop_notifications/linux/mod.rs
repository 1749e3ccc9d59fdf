//! The connection to the session bus, and the name on it.
//!
//! The connection's tasks run on the daemon's own runtime, one at a time, so calls reach the
//! [`Ledger`] in the order in which they were sent.

mod apps;
mod hints;
mod interface;
mod ledger;
mod markup;
mod notice;
mod pictures;

use std::sync::Arc;
use std::time::Duration;
use std::{fmt, fs, iter};

use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use zbus::fdo::{DBusProxy, RequestNameFlags};
use zbus::names::{BusName, WellKnownName};
use zbus::proxy::CacheProperties;
use zbus::zvariant::ObjectPath;
use zbus::{Connection, connection};

use self::interface::Notifications;
use self::ledger::{Call, Ledger};
use crate::shared::Shared;

const NAME: WellKnownName =
    WellKnownName::from_static_str_unchecked("org.freedesktop.Notifications");
const PATH: ObjectPath = ObjectPath::from_static_str_unchecked("/org/freedesktop/Notifications");
/// For a bus that takes the connection and then says nothing.
const PATIENCE: Duration = Duration::from_secs(3);
const TRY_AGAIN: &str =
    "Herald keeps trying; if the bus has a new address, start Herald again in your desktop.";

pub(super) struct Server {
    bus: Connection,
    calls: UnboundedSender<Call>,
    ledger: JoinHandle<()>,
    ticker: JoinHandle<()>,
}

impl Server {
    /// The error is a sentence for the person.
    pub(super) async fn start(shared: Arc<Shared>) -> Result<Self, String> {
        let unreached = |cause: &dyn fmt::Display| {
            format!("Herald cannot reach the session bus ({cause}). {TRY_AGAIN}")
        };
        let (calls, inbox) = mpsc::unbounded_channel();
        let connecting = async {
            let builder = connection::Builder::session()?.internal_executor(false);
            builder.serve_at(PATH, Notifications(calls.clone()))?.build().await
        };
        let bus = timeout(PATIENCE, connecting).await.map_err(|it| unreached(&it))?;
        let bus = bus.map_err(|it| unreached(&it))?;
        let ledger = Ledger::load(shared, &bus).await.map_err(|error| error.sentence())?;
        let executor = bus.executor().clone();
        let ticker = tokio::spawn(async move {
            loop {
                executor.tick().await;
                tokio::task::coop::consume_budget().await;
            }
        });
        let server = Self { bus, calls, ledger: tokio::spawn(ledger.keep(inbox)), ticker };

        // With no flag, a running server keeps the name, and the bus hands it over if that ends.
        // zbus's default flags would replace it.
        let flags = iter::empty::<RequestNameFlags>().collect();
        let asking = async { server.broker().await?.request_name(NAME, flags).await };
        let answer = timeout(PATIENCE, asking).await.map_err(|it| unreached(&it))?;
        answer.map_err(|it| unreached(&it))?;
        Ok(server)
    }

    pub(super) fn is_connected(&self) -> bool {
        !self.bus.is_closed()
    }

    /// Asked of the bus each time, so that nothing needs watching.
    pub(super) async fn problem(&self) -> Option<String> {
        match timeout(PATIENCE, self.rival()).await {
            Ok(Ok(rival)) => rival.map(|rival| {
                format!("{rival} is the notification server. Stop it, and Herald takes over.")
            }),
            _ => Some(format!("Herald has lost the session bus. {TRY_AGAIN}")),
        }
    }

    /// The program that has the name, unless it is this one.
    async fn rival(&self) -> zbus::Result<Option<String>> {
        let broker = self.broker().await?;
        if Some(&broker.get_name_owner(BusName::from(NAME)).await?) == self.bus.unique_name() {
            return Ok(None);
        }
        let process = broker.get_connection_unix_process_id(BusName::from(NAME)).await.ok();
        let name = process.and_then(|id| fs::read_to_string(format!("/proc/{id}/comm")).ok());
        Ok(Some(name.as_deref().map_or("Another program", str::trim).to_owned()))
    }

    async fn broker(&self) -> zbus::Result<DBusProxy<'_>> {
        DBusProxy::builder(&self.bus).cache_properties(CacheProperties::No).build().await
    }

    /// The name is free by the time this returns.
    pub(super) async fn stop(mut self) {
        _ = self.calls.send(Call::Stop);
        let leaving = async {
            _ = (&mut self.ledger).await;
            self.broker().await?.release_name(NAME).await?;
            self.bus.clone().close().await
        };
        _ = timeout(PATIENCE, leaving).await;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.ledger.abort();
        self.ticker.abort();
    }
}
