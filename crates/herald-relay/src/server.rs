//! Starting and stopping.

use std::fs::File;
use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpListener;

use crate::mailbox::{Attempt, Push};
use crate::node::Node;
use crate::push::Vapid;
use crate::secrets::Secrets;
use crate::signals::Signals;
use crate::store::{self, Store, Workers};
use crate::{Options, StartError, Storage, dispatch, housekeeping, http, operator, registry};

/// A relay that has its database and its port, and is not serving yet.
pub struct Server {
    node: Arc<Node>,
    listener: TcpListener,
    address: SocketAddr,
    desktops: u64,
    _workers: Workers,
    _folder: Option<File>,
}

impl Server {
    pub async fn open(options: Options) -> Result<Self, StartError> {
        let folder = match &options.storage {
            Storage::Folder(path) => Some(store::claim_folder(path)?),
            Storage::Postgres(_) => None,
        };
        let (listener, address) = http::listen(options.listen)
            .map_err(|source| StartError::Listen { address: options.listen, source })?;
        let signals = Signals::default();
        let (store, workers) = Store::open(&options.storage, signals.clone()).await?;
        let secrets = Secrets::find_or_make(&options, &store).await?;
        let vapid = Vapid::find_or_make(&secrets, &store).await?;
        let node = Arc::new(Node::new(options, store, signals, secrets, vapid));
        operator::load_settings(&node).await?;
        housekeeping::announce(&node).await?;
        let desktops = node.transact(registry::take_stock).await?;
        Ok(Self { node, listener, address, desktops, _workers: workers, _folder: folder })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// `None` if anyone may pair.
    pub fn pairing_secret(&self) -> Option<&str> {
        self.node.secrets.pairing.as_deref()
    }

    /// How many were paired when it was opened.
    pub fn desktops(&self) -> u64 {
        self.desktops
    }

    /// Serves until `stop` resolves, and then answers the calls in flight and closes each stream.
    pub async fn serve(self, stop: impl Future<Output = ()>) {
        let Self { node, listener, .. } = self;
        let chores = async {
            tokio::select! {
                            () = stop => {}
                            () = housekeeping::keep_announcing(&node) => {}
                            () = housekeeping::keep_sweeping(&node) => {}
                            () = operator::follow_settings(&node) => {}
                            () = dispatch::keep_sending::<Attempt>(&node) => {}
            () = dispatch::keep_sending::<Push>(&node) => {}
                        }
            node.stopping.send_replace(true);
        };
        tokio::join!(chores, http::serve(listener, &node));
        housekeeping::retire(&node).await;
    }
}

/// Makes the operator token, in place of any earlier one. The relay may be running.
pub async fn issue_operator_token(storage: &Storage) -> Result<String, StartError> {
    if let Storage::Folder(path) = storage
        && !path.join(store::DATABASE_FILE).exists()
    {
        return Err(StartError::NeverRun(path.clone()));
    }
    let (store, _workers) = Store::open(storage, Signals::default()).await?;
    Ok(store.run(|sql, _| operator::issue_token(sql)).await?)
}
