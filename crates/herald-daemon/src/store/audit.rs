//! The audit log, and the count of calls.

use herald_api::{AuditEntry, CallOutcome, CustomTool, ListAudit, Time, UsageDay, WorkspaceId};
use jiff::ToSpan;
use jiff::civil::Date;
use rusqlite::params;

use super::Database;
use super::columns::{Columns, Json};

const KEPT_ENTRIES: i64 = 50_000;
const KEPT_MILLIS: i64 = 90 * 86_400_000;
const COUNTED_DAYS: i64 = 366;

impl Database {
    /// Counts the call on `day`, if one is given. Gives the entry's id, unless its workspace has gone.
    pub(crate) fn record_call(
        &self,
        entry: &AuditEntry,
        day: Option<Date>,
    ) -> rusqlite::Result<Option<i64>> {
        if !self.has_workspace(&entry.workspace)? {
            return Ok(None);
        }
        if let Some(day) = day {
            self.count_call(entry, day)?;
        }
        self.append_audit(entry).map(Some)
    }

    pub(super) fn append_audit(&self, entry: &AuditEntry) -> rusqlite::Result<i64> {
        let AuditEntry { workspace, at, tool, outcome, .. } = entry;
        let id = self.last_audit_id(workspace)? + 1;
        let outcome = outcome.as_ref().map(CallOutcome::as_str);
        let values = params![workspace.as_str(), id, at.epoch_millis(), tool, outcome, Json(entry)];
        self.execute("INSERT INTO audit VALUES (?, ?, ?, ?, ?, ?)", values)?;
        self.trim_audit(workspace, *at).map(|()| id)
    }

    fn last_audit_id(&self, workspace: &WorkspaceId) -> rusqlite::Result<i64> {
        let sql = "SELECT coalesce(max(id), 0) FROM audit WHERE workspace = ?";
        self.connection.prepare_cached(sql)?.query_row([workspace.as_str()], |row| row.get(0))
    }

    /// The newest entry stays however old it is, since the next id follows from it.
    pub(super) fn trim_audit(&self, workspace: &WorkspaceId, now: Time) -> rusqlite::Result<()> {
        let sql = "DELETE FROM audit WHERE workspace = ?1 AND id < coalesce(
                       (SELECT id FROM audit WHERE workspace = ?1 AND id > ?2 - ?3 AND at >= ?4
                        ORDER BY id LIMIT 1), ?2)";
        let (last, oldest) = (self.last_audit_id(workspace)?, now.epoch_millis() - KEPT_MILLIS);
        self.execute(sql, params![workspace.as_str(), last, KEPT_ENTRIES, oldest])
    }

    pub(crate) fn audit(&self, which: &ListAudit, now: Time) -> rusqlite::Result<Vec<AuditEntry>> {
        let sql = "SELECT id, document FROM audit
                   WHERE workspace = ?1 AND id < ?2 AND at >= ?3
                       AND (?4 IS NULL OR tool = ?4) AND (?5 IS NULL OR outcome = ?5)
                   ORDER BY id DESC LIMIT ?6";
        let filter = params![
            which.workspace.as_str(),
            which.before.unwrap_or(i64::MAX),
            now.epoch_millis() - KEPT_MILLIS,
            which.tool,
            which.outcome.as_ref().map(CallOutcome::as_str),
            which.page_size(),
        ];
        self.select(sql, filter, |row| {
            let mut entry: AuditEntry = row.json("document")?;
            entry.id = row.get("id")?;
            Ok(entry)
        })
    }

    fn count_call(&self, entry: &AuditEntry, day: Date) -> rusqlite::Result<()> {
        let AuditEntry { workspace, tool, at, outcome, .. } = entry;
        let (workspace, has_failed) = (workspace.as_str(), *outcome != Some(CallOutcome::Ok));
        let sql = "INSERT INTO tool_totals
                   SELECT workspace, name, 1, ?3, ?4 FROM tools WHERE workspace = ?1 AND name = ?2
                   ON CONFLICT DO UPDATE
                   SET calls = calls + 1, failures = failures + ?3, last_called_at = ?4";
        self.execute(sql, params![workspace, tool, has_failed, at.epoch_millis()])?;
        let sql = "INSERT INTO tool_days VALUES (?1, ?2, ?3, 1, ?4)
                   ON CONFLICT DO UPDATE SET calls = calls + 1, failures = failures + ?4";
        self.execute(sql, params![workspace, day.to_string(), tool, has_failed])?;
        let oldest = day.saturating_sub(COUNTED_DAYS.days()).to_string();
        self.execute("DELETE FROM tool_days WHERE workspace = ? AND day < ?", [workspace, &oldest])
    }

    pub(crate) fn add_usage(&self, tool: &mut CustomTool) -> rusqlite::Result<()> {
        let sql = "SELECT * FROM tool_totals WHERE workspace = ? AND tool = ?";
        let totals = self.select(sql, [tool.workspace.as_str(), &tool.name], |row| {
            Ok((row.get("calls")?, row.get("failures")?, Some(row.time("last_called_at")?)))
        });
        let usage = &mut tool.usage;
        (usage.calls, usage.failures, usage.last_called_at) = totals?.pop().unwrap_or_default();
        Ok(())
    }

    pub(crate) fn usage(&self, id: &WorkspaceId, since: Date) -> rusqlite::Result<Vec<UsageDay>> {
        let sql = "SELECT day, tool, calls, failures FROM tool_days
                   WHERE workspace = ? AND day >= ? ORDER BY day, tool";
        self.select(sql, [id.as_str(), &since.to_string()], |row| {
            let (day, tool, calls, failures): (String, String, u64, u64) = row.try_into()?;
            Ok(UsageDay::new(day, tool, calls, failures))
        })
    }
}

#[cfg(test)]
mod tests {
    use herald_api::{Actor, ActorKind, AuditEvent};

    use super::*;
    use crate::store::Writer;

    #[test]
    fn the_log_keeps_its_newest_entries_for_ninety_days_and_never_reuses_an_id() {
        let scratch = tempfile::NamedTempFile::new().unwrap();
        let (mut writer, _) = Writer::open(scratch.path()).unwrap();
        let at = |millis| Time::from_epoch_millis(millis).unwrap();
        let entry =
            |it| AuditEntry::new(at(it), "default", AuditEvent::Key, Actor::new(ActorKind::Api));
        let ends = |database: &Database| {
            database
                .connection
                .query_row("SELECT min(id), max(id) FROM audit", [], |it| it.try_into())
        };
        let check = |database: &Database| {
            (0..KEPT_ENTRIES + 2).try_for_each(|it| database.append_audit(&entry(it)).map(drop))?;
            assert_eq!(ends(database), Ok((3, 50_002)));
            database.trim_workspaces(at(KEPT_MILLIS + 49_999))?;
            assert_eq!(ends(database), Ok((50_000, 50_002)));
            database.trim_workspaces(at(2 * KEPT_MILLIS))?;
            assert_eq!(database.audit(&ListAudit::new("default"), at(2 * KEPT_MILLIS))?, []);
            database.append_audit(&entry(2 * KEPT_MILLIS))?;
            ends(database)
        };
        assert_eq!(writer.transact(check), Ok((50_003, 50_003)));
    }
}
