//! PostgreSQL: a few threads with a connection each, and one more that hears every node's signals.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::error::Error;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, LazyLock, Mutex, Weak};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use herald_api::relay::Problem;
use herald_system::locking::lock;
use postgres::config::SslMode;
use postgres::fallible_iterator::FallibleIterator;
use postgres::types::{ToSql, Type};
use postgres::{Client, Config, NoTls, Statement};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{Job, Order, Row, Sql, Value, params, spawn};
use crate::error::internal;
use crate::signals::{Signals, Topic};
use crate::{Result, StartError};

const CONNECTIONS: usize = 8;
const PATIENCE: Duration = Duration::from_secs(10);
const RECONNECTION_PAUSE: Duration = Duration::from_millis(500);
/// A node that freezes must not hold a mailbox's lock for ever. The locks also rely on each
/// statement seeing what was committed before it began.
const SESSION: &str = "SET idle_in_transaction_session_timeout = '20s'; SET lock_timeout = '30s';
    SET default_transaction_isolation = 'read committed'";

/// Reading the system's certificates takes longer than connecting does.
static TLS: LazyLock<Result<MakeRustlsConnect>> =
    LazyLock::new(|| herald_net::tls_config().map(MakeRustlsConnect::new).map_err(internal));

pub(super) fn start(
    url: &str,
    queue: Receiver<Order>,
    signals: Signals,
) -> Result<Vec<JoinHandle<()>>, StartError> {
    let mut config: Config = url.parse().map_err(explain)?;
    config.application_name("herald-relay").connect_timeout(PATIENCE).tcp_user_timeout(PATIENCE);
    let database = Arc::new(Database { config, queue: Mutex::new(queue) });
    let listened_to = Arc::downgrade(&database);
    spawn("signals", move || keep_listening(&listened_to, &signals))?;
    let worker = |database: Arc<Database>| spawn("database", move || database.serve());
    std::iter::repeat_n(database, CONNECTIONS).map(worker).collect()
}

struct Database {
    config: Config,
    queue: Mutex<Receiver<Order>>,
}

impl Database {
    fn serve(&self) {
        let mut connection = None;
        while let Some(mut job) = self.next_job() {
            let commit = self
                .begin(connection.take())
                .and_then(|begun| begun.conclude(&mut *job).map(|()| connection = Some(begun)));
            job.finish(commit);
        }
    }

    fn next_job(&self) -> Order {
        lock(&self.queue).recv().ok()?
    }

    /// A connection that has died while idle is replaced before any work is risked on it.
    fn begin(&self, idle: Option<Connection>) -> Result<Connection> {
        let begin = |connection: Connection| connection.script("BEGIN").map(|()| connection);
        if let Some(Ok(begun)) = idle.map(begin) {
            return Ok(begun);
        }
        begin(Connection { client: self.connect()?.into(), statements: RefCell::default() })
    }

    /// Only `sslmode=require` insists on TLS, and then also on a certificate that is trusted.
    fn connect(&self) -> Result<Client> {
        let securely = || self.config.connect(TLS.clone()?).map_err(explain);
        let plainly = || self.config.connect(NoTls).map_err(explain);
        let mut client = match self.config.get_ssl_mode() {
            SslMode::Disable => plainly(),
            SslMode::Prefer => securely().or_else(|_| plainly()),
            _ => securely(),
        }?;
        client.batch_execute(SESSION).map_err(explain).map(|()| client)
    }
}

fn keep_listening(database: &Weak<Database>, signals: &Signals) {
    let mut has_listened = false;
    while let Some(connecting) = database.upgrade().map(|it| it.connect()) {
        if let Ok(mut client) = connecting {
            has_listened = true;
            _ = listen(&mut client, signals, || database.strong_count() > 0);
        } else if std::mem::take(&mut has_listened) {
            tracing::warn!("the database is out of reach; trying again");
        }
        thread::sleep(RECONNECTION_PAUSE);
    }
}

fn listen(
    client: &mut Client,
    signals: &Signals,
    is_wanted: impl Fn() -> bool,
) -> Result<(), postgres::Error> {
    client.batch_execute("LISTEN herald_relay")?;
    signals.raise_all();
    while is_wanted() {
        let heard = client.notifications().timeout_iter(PATIENCE).next()?;
        match heard {
            Some(notification) => signals.raise(&Topic(notification.payload().to_owned())),
            // Silence is also what a connection that has been cut sounds like.
            None => client.is_valid(PATIENCE)?,
        }
    }
    Ok(())
}

struct Connection {
    client: RefCell<Client>,
    statements: RefCell<HashMap<&'static str, Statement>>,
}

impl Connection {
    fn conclude(&self, job: &mut dyn Job) -> Result<()> {
        let Some(topics) = job.perform(self) else { return self.script("ROLLBACK") };
        for Topic(text) in &topics {
            self.query("SELECT pg_notify('herald_relay', $1)", params![text])?;
        }
        self.script("COMMIT")
    }

    fn rows(&self, sql: &'static str, values: &[Value]) -> Result<Vec<Row>, postgres::Error> {
        let (mut client, mut statements) = (self.client.borrow_mut(), self.statements.borrow_mut());
        let statement = match statements.entry(sql) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(client.prepare(sql)?),
        };
        let parameters = Vec::from_iter(values.iter().zip(statement.params()).map(parameter));
        client.query(statement, &parameters)?.iter().map(read).collect()
    }
}

impl Sql for Connection {
    fn query(&self, sql: &'static str, parameters: &[Value]) -> Result<Vec<Row>> {
        self.rows(sql, parameters).map_err(explain)
    }

    fn script(&self, sql: &str) -> Result<()> {
        self.client.borrow_mut().batch_execute(sql).map_err(explain)
    }

    fn lock(&self, name: &str) -> Result<()> {
        self.query("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", params![name]).map(drop)
    }
}

fn parameter<'a>((value, wanted): (&'a Value, &Type)) -> &'a (dyn ToSql + Sync) {
    match value {
        Value::Null if *wanted == Type::INT8 => &None::<i64>,
        Value::Null => &None::<&str>,
        Value::Integer(number) => number,
        Value::Text(text) => text,
        Value::Bytes(bytes) => bytes,
    }
}

fn read(row: &postgres::Row) -> Result<Row, postgres::Error> {
    let values = row.columns().iter().enumerate().map(|(index, column)| {
        let value = match *column.type_() {
            Type::INT8 => row.try_get::<_, Option<_>>(index)?.map(Value::Integer),
            Type::BYTEA => row.try_get::<_, Option<_>>(index)?.map(Value::Bytes),
            Type::VOID => None,
            _ => row.try_get::<_, Option<_>>(index)?.map(Value::Text),
        };
        Ok(value.unwrap_or(Value::Null))
    });
    values.collect::<Result<_, _>>().map(Row::new)
}

/// The error itself says little more than "db error".
fn explain(error: postgres::Error) -> Problem {
    internal(error.source().map_or_else(|| error.to_string(), |cause| format!("{error}: {cause}")))
}
