//! Waking whatever waits on a change. A signal says only where to look.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use herald_system::locking::lock;
use tokio::sync::watch;

/// Its text travels between nodes, which may be of different releases.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Topic(pub(crate) String);

impl Topic {
    /// There is something for this desktop's stream.
    pub(crate) fn desk(device: &str) -> Self {
        Self(format!("desk:{device}"))
    }

    /// One of this key's notifications is settled, or the key is revoked.
    pub(crate) fn key(device: &str, key: &str) -> Self {
        Self(format!("key:{device}:{key}"))
    }

    /// A subscription has fallen due.
    pub(crate) fn events() -> Self {
        Self("events".to_owned())
    }

    /// Something that this desktop's phones show has changed.
    pub(crate) fn phones(device: &str) -> Self {
        Self(format!("phones:{device}"))
    }

    /// A phone is due to be woken.
    pub(crate) fn pushes() -> Self {
        Self("pushes".to_owned())
    }

    pub(crate) fn settings() -> Self {
        Self("settings".to_owned())
    }
}

#[derive(Clone, Default)]
pub(crate) struct Signals(Arc<Mutex<HashMap<Topic, watch::Sender<()>>>>);

/// Hears of every signal after its making, so make it before reading what it is to watch.
pub(crate) struct Listener {
    signals: Signals,
    topic: Topic,
    changes: watch::Receiver<()>,
}

impl Signals {
    pub(crate) fn listen(&self, topic: Topic) -> Listener {
        let changes = self.topics().entry(topic.clone()).or_default().subscribe();
        Listener { signals: self.clone(), topic, changes }
    }

    pub(crate) fn raise(&self, topic: &Topic) {
        self.topics().get(topic).inspect(|it| it.send_replace(()));
    }

    /// For when signals may have been missed.
    pub(crate) fn raise_all(&self) {
        self.topics().values().for_each(|it| it.send_replace(()));
    }

    fn topics(&self) -> MutexGuard<'_, HashMap<Topic, watch::Sender<()>>> {
        lock(&self.0)
    }
}

impl Listener {
    pub(crate) async fn raised(&mut self) {
        _ = self.changes.changed().await;
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let mut topics = self.signals.topics();
        if topics.get(&self.topic).is_some_and(|it| it.receiver_count() == 1) {
            topics.remove(&self.topic);
        }
    }
}
