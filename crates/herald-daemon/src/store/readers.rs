//! Connections for queries, which never wait for the writer.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use herald_api::Error;
use herald_system::locking::lock;
use rusqlite::OpenFlags;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::Database;
use super::failures::could_not_read;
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

    /// For good, once the queries under way have ended. This lets the writer close last, and so fold
    /// the log back into the database file.
    pub(crate) async fn close(&self, grace: Duration) {
        for (lane, turns) in [
            (&self.quick_lane, QUICK_READERS),
            (&self.bulky_lane, BULKY_READERS),
            (&self.slow_lane, SLOW_READERS),
        ] {
            if let Ok(Ok(all)) = timeout(grace, lane.acquire_many(turns as u32)).await {
                all.forget();
            }
        }
        self.close_idle();
    }

    pub(crate) fn close_idle(&self) {
        lock(&self.idle).clear();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    use crate::store::Writer;

    #[tokio::test]
    async fn a_query_under_way_at_the_end_leaves_no_log_behind() {
        let scratch = tempfile::NamedTempFile::with_suffix(".db").unwrap();
        let (writer, _) = Writer::open(scratch.path()).unwrap();
        let (readers, (release, released)) = (writer.readers(), mpsc::channel::<()>());
        let query = readers.read(move |database| {
            _ = released.recv();
            database.unindexed()
        });
        assert_eq!(
            tokio::join!(query, readers.close(Duration::from_secs(30)), async { drop(release) }).0,
            Ok(0)
        );
        let log = scratch.path().with_extension("db-wal");
        assert!(log.exists());
        drop(writer);
        assert!(!log.exists());
    }
}
