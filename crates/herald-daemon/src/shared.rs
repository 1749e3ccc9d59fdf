//! What the daemon's threads have in common.

use tokio::sync::watch;

use crate::engine::Engine;
use crate::http::Credentials;
use crate::pictures::Pictures;
use crate::screen::Screen;
use crate::store::Readers;
use crate::waiters::Waiters;

pub(crate) struct Shared {
    pub(crate) credentials: Credentials,
    pub(crate) engine: Engine,
    pub(crate) readers: Readers,
    pub(crate) pictures: Pictures,
    pub(crate) screen: Screen,
    pub(crate) waiters: Waiters,
    /// Signalled after each commit that holds events.
    pub(crate) new_events: watch::Sender<()>,
    pub(crate) stopping: watch::Sender<bool>,
}

impl Shared {
    /// Resolves once the daemon has been asked to stop.
    pub(crate) async fn stopped(&self) {
        _ = self.stopping.subscribe().wait_for(|stopping| *stopping).await;
    }
}
