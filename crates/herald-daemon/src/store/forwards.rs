//! The forwarding rules, and the outbox of what they send on.

use std::collections::HashMap;

use herald_api::relay::phone::{Content, Item, Settled};
use herald_api::{Destination, Forward, ForwardState, Time};
use herald_core::{Forwarded, Key, Rules};
use rusqlite::{Row, params};

use super::Database;
use super::columns::{Columns, Json};

const RULES: &str = "forwarding";
/// Of those that are finished, so that a late answer is told what became of it.
const KEPT: i64 = 1000;
/// On the phone at once, so that one app cannot crowd out the rest. Any more go as those settle.
const WAITING_PER_APP: i64 = 20;
/// The text that the person may delete from History must not live on here.
const DROP_CONTENT: &str = "UPDATE forwards SET content = NULL
    WHERE id = ? AND app = ? AND settled IS NOT NULL AND NOT is_owed AND content IS NOT NULL";

/// One row.
#[derive(Clone)]
pub(crate) struct Dispatch {
    pub(crate) id: String,
    pub(crate) key: Key,
    pub(crate) forwarded_at: Time,
    /// `None` once it is finished.
    pub(crate) item: Option<Item>,
    pub(crate) has_left: bool,
    /// The relay's id for the phone's answer that settled it.
    pub(crate) answer: Option<String>,
}

fn dispatch_in(row: &Row) -> rusqlite::Result<Dispatch> {
    let settled = row.optional_json("settled")?;
    Ok(Dispatch {
        id: row.get("item")?,
        key: Key { app: row.text("app")?, id: row.text("id")? },
        forwarded_at: row.time("forwarded_at")?,
        item: row.get::<_, Option<String>>("content")?.map(|content| Item { content, settled }),
        has_left: row.get("has_left")?,
        answer: row.get("answer")?,
    })
}

/// What the core decides.
impl Database {
    pub(super) fn forwarding_rules(&self) -> rusqlite::Result<Rules> {
        self.setting(RULES)
    }

    /// What has yet to leave stays behind once no rule wants it. A question goes after all if one
    /// does again, since a rule is edited by removing it and adding another.
    pub(super) fn save_forwarding_rules(&self, rules: &Rules) -> rusqlite::Result<()> {
        let sql = "SELECT seq, destination, app, awaits, is_owed FROM forwards
                   WHERE NOT has_left AND settled IS NULL AND state IN ('waiting', 'skipped')";
        let changed = self.select(sql, [], |row| {
            let (seq, to, app, awaits, was_owed): (i64, String, String, bool, bool) =
                row.try_into()?;
            let app = app.into();
            let is_wanted = rules.in_force().any(|rule| rule.to == to && rule.takes(&app, awaits));
            let is_owed = is_wanted && (was_owed || awaits);
            Ok((is_owed != was_owed).then_some((is_owed, seq)))
        })?;
        let sql = "UPDATE forwards SET is_owed = ?1, state = iif(?1, 'waiting', 'skipped') WHERE seq = ?2";
        changed.into_iter().flatten().try_for_each(|change| self.execute(sql, change))?;
        self.save_setting(RULES, rules)
    }

    pub(super) fn live_forwards(&self) -> rusqlite::Result<HashMap<Key, Forwarded>> {
        let mut all = HashMap::<_, Forwarded>::new();
        let sql = "SELECT app, id, destination, forwarded_at FROM forwards WHERE settled IS NULL";
        self.select(sql, [], |row| {
            let key = Key { app: row.text("app")?, id: row.text("id")? };
            all.entry(key).or_default().insert(row.get("destination")?, row.time("forwarded_at")?);
            Ok(())
        })?;
        Ok(all)
    }

    pub(super) fn add_forward(
        &self,
        key: &Key,
        to: &str,
        at: Time,
        content: &Content,
    ) -> rusqlite::Result<()> {
        let sql = "INSERT INTO forwards (item, id, app, destination, forwarded_at, awaits, content)
                   VALUES ('f_' || lower(hex(randomblob(12))), ?, ?, ?, ?, ?, ?)";
        let (id, app) = (key.id.as_str(), key.app.as_str());
        self.execute(
            sql,
            params![id, app, to, at.epoch_millis(), content.is_waiting, Json(content)],
        )?;
        let sql = "DELETE FROM forwards WHERE content IS NULL AND seq <= last_insert_rowid() - ?";
        self.execute(sql, [KEPT])
    }

    /// Only a phone is told of the settling, and only if it may have been told of the rest.
    pub(super) fn settle_forwards(&self, key: &Key, settled: &Settled) -> rusqlite::Result<()> {
        let sql = "UPDATE forwards SET settled = ?, is_owed = has_left AND destination = ?,
                       state = iif(state = 'waiting' AND NOT has_left, 'skipped', state)
                   WHERE id = ? AND app = ? AND settled IS NULL";
        let (id, app) = (key.id.as_str(), key.app.as_str());
        self.execute(sql, params![Json(settled), Destination::PHONE, id, app])?;
        self.execute(DROP_CONTENT, [id, app])
    }

    pub(super) fn note_phone_answer(
        &self,
        key: &Key,
        forwarded_at: Time,
        answer: &str,
    ) -> rusqlite::Result<()> {
        let sql = "UPDATE forwards SET answer = ?
                   WHERE id = ? AND app = ? AND forwarded_at = ? AND destination = ?";
        let (id, app, at) = (key.id.as_str(), key.app.as_str(), forwarded_at.epoch_millis());
        self.execute(sql, params![answer, id, app, at, Destination::PHONE])
    }
}

/// What the senders do.
impl Database {
    /// Whatever waits on the person goes first.
    pub(crate) fn next_dispatch(&self, to: &str) -> rusqlite::Result<Option<Dispatch>> {
        let sql = "WITH crowding AS (
                       SELECT app FROM forwards WHERE destination = ?1 AND ?1 = ?2
                       AND has_left AND awaits AND settled IS NULL GROUP BY app HAVING count(*) >= ?3)
                   SELECT * FROM forwards WHERE is_owed AND destination = ?1
                   AND (has_left OR NOT awaits OR app NOT IN crowding)
                   ORDER BY awaits DESC, seq LIMIT 1";
        Ok(self.select(sql, params![to, Destination::PHONE, WAITING_PER_APP], dispatch_in)?.pop())
    }

    /// False if it is no longer owed.
    pub(crate) fn set_left(&self, dispatch: &str, has_left: bool) -> rusqlite::Result<bool> {
        let sql = "UPDATE forwards SET has_left = ?1,
                       state = iif(NOT ?1 AND settled IS NOT NULL, 'skipped', state)
                   WHERE item = ?2 AND (is_owed OR NOT ?1) RETURNING 1";
        Ok(!self.select(sql, params![has_left, dispatch], |_| Ok(()))?.is_empty())
    }

    /// A phone is still owed the settling, if that came while the request was on its way.
    pub(crate) fn conclude(&self, sent: &Dispatch, error: Option<&str>) -> rusqlite::Result<()> {
        let sql = "UPDATE forwards SET state = ?, error = ?,
                       is_owed = destination = ? AND settled IS NOT NULL AND NOT ? WHERE item = ?";
        let state = if error.is_some() { ForwardState::Failed } else { ForwardState::Sent };
        let was_settled = sent.item.as_ref().is_none_or(|item| item.settled.is_some());
        self.execute(
            sql,
            params![state.as_str(), error, Destination::PHONE, was_settled, sent.id],
        )?;
        self.execute(DROP_CONTENT, [sent.key.id.as_str(), sent.key.app.as_str()])
    }

    /// For when the last phone goes or a first one comes, which starts with what is waiting alone.
    pub(crate) fn start_phones_afresh(&self) -> rusqlite::Result<()> {
        let sql = "UPDATE forwards SET is_owed = awaits AND settled IS NULL, has_left = 0,
                       state = CASE WHEN awaits AND settled IS NULL THEN 'waiting'
                                    WHEN state = 'waiting' THEN 'skipped' ELSE state END,
                       content = iif(settled IS NULL, content, NULL)
                   WHERE destination = ? AND content IS NOT NULL AND state != 'skipped'";
        self.execute(sql, [Destination::PHONE])
    }

    pub(crate) fn phone_dispatch(&self, id: &str) -> rusqlite::Result<Option<Dispatch>> {
        let sql = "SELECT * FROM forwards WHERE item = ? AND destination = ?";
        Ok(self.select(sql, [id, Destination::PHONE], dispatch_in)?.pop())
    }

    /// Whether the relay has this live banner for the phone.
    pub(crate) fn is_on_the_phone(&self, key: &Key) -> rusqlite::Result<bool> {
        let sql = "SELECT 1 FROM forwards WHERE id = ? AND app = ? AND destination = ?
                   AND state = 'sent' AND settled IS NULL";
        let (id, app) = (key.id.as_str(), key.app.as_str());
        self.connection.prepare_cached(sql)?.exists([id, app, Destination::PHONE])
    }

    /// The last 20, newest first.
    pub(crate) fn recent_forwards(&self) -> rusqlite::Result<Vec<Forward>> {
        let sql = "SELECT forwards.*, notification ->> 'title' AS title
                   FROM forwards LEFT JOIN history USING (id, app)
                   ORDER BY forwards.seq DESC LIMIT 20";
        self.select(sql, [], |row| {
            let [app, id, to, state] =
                ["app", "id", "destination", "state"].map(|it| row.get::<_, String>(it));
            let mut forward = Forward::new(app?, id?, to?, state?, row.time("forwarded_at")?);
            (forward.title, forward.error) = (row.get("title")?, row.get("error")?);
            Ok(forward)
        })
    }
}
