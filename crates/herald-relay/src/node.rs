//! One running relay, as all of its tasks see it.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use herald_api::relay::Origin;
use ipnet::IpNet;
use tokio::sync::watch;

use crate::error::{is_internal, public};
use crate::limits::Limits;
use crate::metrics::Metrics;
use crate::push::Vapid;
use crate::random::random_hex;
use crate::secrets::Secrets;
use crate::signals::Signals;
use crate::store::{Store, Tx, params};
use crate::{Clock, Courier, Fonts, Options, Result, Storage};

/// How often a node of a cluster tells the others that it lives.
pub(crate) const HEARTBEAT: Duration = Duration::from_secs(10);

pub(crate) struct Node {
    pub(crate) id: String,
    pub(crate) is_in_cluster: bool,
    store: Store,
    pub(crate) signals: Signals,
    pub(crate) secrets: Secrets,
    pub(crate) vapid: Vapid,
    pub(crate) fonts: Fonts,
    pub(crate) limits: watch::Sender<Arc<Limits>>,
    pub(crate) public_url: Option<Origin>,
    trusted_proxies: Vec<IpNet>,
    pub(crate) clock: Clock,
    pub(crate) courier: Courier,
    pub(crate) metrics: Metrics,
    pub(crate) stopping: watch::Sender<bool>,
}

impl Node {
    pub(crate) fn new(
        options: Options,
        store: Store,
        signals: Signals,
        secrets: Secrets,
        vapid: Vapid,
    ) -> Self {
        Self {
            id: random_hex(16),
            is_in_cluster: matches!(options.storage, Storage::Postgres(_)),
            store,
            signals,
            secrets,
            vapid,
            fonts: options.fonts,
            limits: watch::Sender::new(Limits::of(&options).into()),
            public_url: options.public_url,
            trusted_proxies: options.trusted_proxies,
            clock: options.clock,
            courier: options.courier,
            metrics: Metrics::default(),
            stopping: watch::Sender::default(),
        }
    }

    pub(crate) fn limits(&self) -> Arc<Limits> {
        self.limits.borrow().clone()
    }

    pub(crate) fn trusts(&self, proxy: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.contains(&proxy))
    }

    /// See [`Store::run`].
    pub(crate) async fn transact<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Tx) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let node = self.clone();
        let outcome = self.store.run(move |sql, topics| work(&Tx::new(sql, topics, &node))).await;
        if outcome.as_ref().is_err_and(is_internal) {
            self.metrics.failed_transactions.add();
        }
        outcome.map_err(public)
    }

    /// Resolves once it has been asked to stop.
    pub(crate) async fn stopped(&self) {
        _ = self.stopping.subscribe().wait_for(|stopping| *stopping).await;
    }
}

impl Tx<'_> {
    /// A node that was killed leaves its name on the desktops whose streams it held.
    pub(crate) fn living_nodes(&self) -> Result<Vec<String>> {
        let since = self.now.minus(3 * HEARTBEAT);
        let mut nodes = self.column("SELECT id FROM nodes WHERE seen_at > $1", params![since])?;
        nodes.push(self.node.id.clone());
        Ok(nodes)
    }
}
