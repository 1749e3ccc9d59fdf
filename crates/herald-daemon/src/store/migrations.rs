//! The schema's history. Add a migration; never edit one that has been released.

use rusqlite::Connection;

const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/0001_initial.sql"),
    include_str!("../../migrations/0002_notification_centre.sql"),
    include_str!("../../migrations/0003_actions.sql"),
    include_str!("../../migrations/0004_template_defaults.sql"),
    include_str!("../../migrations/0005_dashboard.sql"),
    include_str!("../../migrations/0006_workspaces.sql"),
    include_str!("../../migrations/0007_speech.sql"),
    include_str!("../../migrations/0008_sessions.sql"),
    include_str!("../../migrations/0009_relay.sql"),
    include_str!("../../migrations/0010_forwarding.sql"),
    include_str!("../../migrations/0011_fewer_indexes.sql"),
];

pub(super) const LATEST: usize = MIGRATIONS.len();

/// How many migrations the database has had.
pub(super) fn version(connection: &Connection) -> rusqlite::Result<usize> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

pub(super) fn upgrade(connection: &mut Connection, from: usize) -> rusqlite::Result<()> {
    for (index, migration) in MIGRATIONS.iter().enumerate().skip(from) {
        let transaction = connection.transaction()?;
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", index + 1)?;
        transaction.commit()?;
    }
    Ok(())
}
