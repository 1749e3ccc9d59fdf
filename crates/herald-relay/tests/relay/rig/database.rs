//! An empty database, and the clock that every relay on it shares.

use std::sync::OnceLock;
use std::time::Duration;

use herald_net::SendError;
use herald_relay::{Clock, Courier, Options, Storage};
use tempfile::TempDir;

use super::relay::block_on;
use super::{Agent, DAY, Desktop, Relay};
use crate::postgres;

pub(crate) struct Database {
    pub(crate) storage: Storage,
    pub(crate) clock: Clock,
    operator_token: OnceLock<String>,
    _folder: Option<TempDir>,
}

impl Database {
    pub(crate) fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        Self::new(Storage::Folder(folder.path().join("relay")), Some(folder))
    }

    pub(crate) fn postgres() -> Self {
        Self::new(Storage::Postgres(postgres::new_database()), None)
    }

    /// Its clock starts at midnight, so that no test meets a new day by chance.
    fn new(storage: Storage, folder: Option<TempDir>) -> Self {
        let clock = Clock::default();
        let of_today = clock.now().epoch_millis().unsigned_abs() % (1000 * DAY.as_secs());
        clock.advance(DAY - Duration::from_millis(of_today));
        Self { storage, clock, operator_token: OnceLock::new(), _folder: folder }
    }

    /// Anyone may pair, and no callback is made.
    pub(crate) fn options(&self, variables: &[(&str, &str)]) -> Options {
        let refuse = |_, _| async { Err(SendError::Unreached("Nobody listens.".to_owned())) };
        Options {
            is_pairing_open: true,
            variables: variables.iter().map(|&(name, it)| (name.into(), it.into())).collect(),
            clock: self.clock.clone(),
            courier: Courier::new(refuse),
            ..Options::new(([127, 0, 0, 1], 0).into(), self.storage.clone())
        }
    }

    pub(crate) fn relay(&self, variables: &[(&str, &str)]) -> Relay {
        Relay::start(self.options(variables))
    }

    /// A relay with one desktop, which has one key.
    pub(crate) fn paired(&self, variables: &[(&str, &str)]) -> (Relay, Desktop, Agent) {
        Relay::start(self.options(variables)).paired()
    }

    pub(crate) fn advance(&self, by: Duration) {
        self.clock.advance(by);
    }

    pub(crate) fn operator_token(&self) -> &str {
        self.operator_token.get_or_init(|| self.new_operator_token())
    }

    pub(crate) fn new_operator_token(&self) -> String {
        block_on(herald_relay::issue_operator_token(&self.storage)).unwrap()
    }

    /// Runs statements before any relay has.
    pub(crate) fn restore(&self, script: &str) {
        match &self.storage {
            Storage::Postgres(url) => _ = postgres::psql(url, script).unwrap(),
            Storage::Folder(folder) => {
                std::fs::create_dir_all(folder).unwrap();
                let connection = rusqlite::Connection::open(folder.join("relay.db")).unwrap();
                connection.execute_batch(script).unwrap();
            }
        }
    }

    /// Gives a line for each row.
    pub(crate) fn query(&self, sql: &str) -> String {
        match &self.storage {
            Storage::Postgres(url) => postgres::psql(url, sql).unwrap().trim().to_owned(),
            Storage::Folder(folder) => {
                let connection = rusqlite::Connection::open(folder.join("relay.db")).unwrap();
                let mut statement = connection.prepare(sql).unwrap();
                let width = statement.column_count();
                let rows = statement.query_map([], |row| {
                    Ok(Vec::from_iter((0..width).map(|at| spell(row.get_ref_unwrap(at)))).join("|"))
                });
                Vec::from_iter(rows.unwrap().map(Result::unwrap)).join("\n")
            }
        }
    }

    pub(crate) fn count(&self, rows: &str) -> usize {
        self.query(&format!("SELECT COUNT(*) FROM {rows}")).parse().unwrap()
    }

    /// Every row of every table.
    pub(crate) fn dump(&self) -> String {
        let tables = self.query(match self.storage {
            Storage::Postgres(_) => "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
            Storage::Folder(_) => "SELECT name FROM sqlite_schema WHERE type = 'table'",
        });
        tables.lines().map(|table| self.query(&format!("SELECT * FROM {table}"))).collect()
    }
}

fn spell(value: rusqlite::types::ValueRef) -> String {
    let text = || String::from_utf8_lossy(value.as_bytes().unwrap_or_default()).into_owned();
    value.as_i64().map_or_else(|_| text(), |number| number.to_string())
}
