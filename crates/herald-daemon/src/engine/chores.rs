//! What can wait until a burst is over: indexing for search, and giving memory back.

use std::time::{Duration, Instant};

use crate::store::{Aftermath, Database, Writer};
use crate::tasks::release_freed_memory;

/// A burst is over when nothing has been stored for this long.
const LULL: Duration = Duration::from_millis(250);
/// Fewer records are quicker to search unindexed than the index is to write, unless one is long.
const WORTH_INDEXING: usize = 64;
const LONG_BODY: usize = 1024;
/// Beyond this many, indexing waits no longer.
const MOST_UNINDEXED: usize = 2048;

pub(super) struct Chores {
    due: Option<Instant>,
}

impl Chores {
    /// An upgrade or a crash may have left some undone.
    pub(super) fn new(database: &Database) -> Self {
        let has_backlog = database.unindexed().is_ok_and(|waiting| waiting > 0);
        Self { due: has_backlog.then(Instant::now) }
    }

    pub(super) fn time_left(&self) -> Option<Duration> {
        self.due.map(|due| due.saturating_duration_since(Instant::now()))
    }

    /// Takes note of a transaction, from within it.
    pub(super) fn follow(
        &mut self,
        database: &Database,
        aftermath: &Aftermath,
    ) -> rusqlite::Result<()> {
        let waiting = database.unindexed()?;
        if self.due.is_some() || waiting >= WORTH_INDEXING || aftermath.longest_body > LONG_BODY {
            self.due = Some(Instant::now() + LULL);
        }
        if waiting > MOST_UNINDEXED {
            database.index_some()?;
        }
        Ok(())
    }

    /// Does a few milliseconds' worth. Search is only slower if that fails.
    pub(super) fn do_some(&mut self, writer: &mut Writer) {
        if !writer.transact(Database::index_some).unwrap_or(false) {
            self.due = None;
            writer.shrink();
            release_freed_memory();
        }
    }
}
