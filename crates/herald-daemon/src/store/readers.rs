//! Connections for queries, which never wait for the writer.

use std::path::Path;
use std::sync::{Arc, Mutex};

use herald_api::Error;
use rusqlite::OpenFlags;
use tokio::sync::Semaphore;

use super::Database;
use super::failures::could_not_read;
use crate::locking::lock;
use crate::tasks::on_a_thread;

// Three lanes, so that a long listing never delays an answer, nor a slow export a listing.
const QUICK_READERS: usize = 2;
const BULKY_READERS: usize = 2;
const SLOW_READERS: usize = 2;

pub(crate) struct Readers {
    path: Arc<Path>,
    idle: Arc<Mutex<Vec<Database>>>,
    quick_lane: Arc<Semaphore>,
    bulky_lane: Arc<Semaphore>,
    slow_lane: Arc<Semaphore>,
}

impl Readers {
    pub(super) fn new(path: &Path) -> Self {
        Self {
            path: path.into(),
            idle: Arc::default(),
            quick_lane: Arc::new(Semaphore::new(QUICK_READERS)),
            bulky_lane: Arc::new(Semaphore::new(BULKY_READERS)),
            slow_lane: Arc::new(Semaphore::new(SLOW_READERS)),
        }
    }

    /// Runs `query` on a thread where it may block. It sees every commit acknowledged before.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Database) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Error> {
        self.read_in(&self.quick_lane, query).await
    }

    /// [`Self::read`] for a query whose result has no bound on its size.
    pub(crate) async fn read_bulky<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Database) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Error> {
        self.read_in(&self.bulky_lane, query).await
    }

    /// [`Self::read`] for a query that goes at the pace of whoever takes its result.
    pub(crate) async fn read_slowly<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Database) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Error> {
        self.read_in(&self.slow_lane, query).await
    }

    async fn read_in<T: Send + 'static>(
        &self,
        lane: &Arc<Semaphore>,
        query: impl FnOnce(&Database) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Error> {
        let turn = lane.clone().acquire_owned().await;
        let (path, idle) = (self.path.clone(), self.idle.clone());
        let reading = on_a_thread(move || {
            let _turn = turn;
            let reused = lock(&idle).pop();
            let database = reused
                .map_or_else(|| Database::open(&path, OpenFlags::SQLITE_OPEN_READ_ONLY), Ok)?;
            let outcome = query(&database);
            lock(&idle).push(database);
            outcome
        });
        reading.await.map_err(could_not_read)?.map_err(could_not_read)
    }

    /// Closes those that are idle. At the end, this lets the writer close last, and so fold the log
    /// back into the database file.
    pub(crate) fn close(&self) {
        lock(&self.idle).clear();
    }
}
