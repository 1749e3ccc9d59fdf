//! The link to a relay, through which agents elsewhere reach the person.
//!
//! The relay is not trusted. What it sends is checked again and confined, and all that is said to
//! it goes through an outbox on disk.

mod api;
mod arrivals;
mod config;
pub(crate) mod consents;
pub(crate) mod deployment;
pub(crate) mod instructions;
mod link;
pub(crate) mod pairing;
pub(crate) mod phones;
mod replies;
mod session;
pub(crate) mod settings;
pub(crate) mod status;
#[cfg_attr(target_os = "linux", path = "surroundings_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "surroundings_other.rs")]
mod surroundings;
pub(crate) mod trial;

use std::sync::Arc;

use herald_api::Error;
use herald_api::relay::Mood;
use tokio::sync::{Mutex, Notify, watch};

pub(crate) use self::api::{Api, not_paired};
pub(crate) use self::arrivals::enrol;
pub(crate) use self::config::{Config, Secret};
use self::deployment::Deployment;
use self::link::State;
pub(crate) use self::link::keep_linked;
use crate::shared::Shared;

pub(crate) struct Relay {
    config: watch::Sender<Arc<Config>>,
    state: watch::Sender<State>,
    mood: watch::Sender<Mood>,
    /// Signalled after each commit that adds to the outbox.
    receipts: watch::Sender<()>,
    /// Cuts a back-off short, or has a connection prove that it is alive.
    impatience: Notify,
    /// Held from reading the config to saving it, whatever is asked of the relay in between.
    pub(crate) turn: Mutex<()>,
    deployment: watch::Sender<Deployment>,
    phones: phones::Phones,
}

impl Relay {
    pub(crate) fn new(config: Config) -> Self {
        Self {
            config: watch::Sender::new(config.into()),
            state: watch::Sender::default(),
            mood: watch::Sender::default(),
            receipts: watch::Sender::default(),
            impatience: Notify::new(),
            turn: Mutex::default(),
            deployment: watch::Sender::default(),
            phones: Default::default(),
        }
    }

    pub(crate) fn config(&self) -> Arc<Config> {
        self.config.borrow().clone()
    }

    pub(crate) fn set_mood(&self, mood: Mood) {
        self.mood.send_if_modified(|known| std::mem::replace(known, mood.clone()) != mood);
    }

    pub(crate) fn note_receipt(&self) {
        self.receipts.send_replace(());
    }

    pub(crate) fn reconnect(&self) {
        self.impatience.notify_waiters();
    }

    pub(crate) fn clear_error(&self) {
        self.deployment.send_modify(|deployment| deployment.error = None);
    }
}

/// The caller holds the turn. The link follows the config once that is on disk.
pub(crate) async fn save(shared: &Shared, mut config: Config) -> Result<(), Error> {
    if config.device_id() != shared.relay.config().device_id() {
        config.phones.clear();
        phones::pairing::cancel(shared);
    }
    let saving =
        shared.engine.write(move |database| database.save_relay_config(&config).map(|()| config));
    let saved = Arc::new(saving.await?);
    if !shared.relay.config.send_replace(saved.clone()).has_same_link(&saved) {
        link::set_state(shared, State::Connecting);
    }
    shared.dashboard.changes.announce();
    Ok(())
}
