//! Workspaces, with their tools, gateway keys and webhooks.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use herald_api::{Time, WorkspaceId};
use herald_tools::{Change, Workspace};
use rusqlite::params;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Database;
use super::columns::{Columns, Json};

const TABLES: [&str; 7] =
    ["tools", "gateway_keys", "webhooks", "tool_totals", "tool_days", "audit", "inbox"];

impl Database {
    pub(crate) fn workspaces(&self) -> rusqlite::Result<Vec<Workspace>> {
        self.select("SELECT * FROM workspaces", [], |row| {
            let id: WorkspaceId = row.text("id")?;
            let name: String = row.get("name")?;
            Ok(Workspace {
                tools: self.documents("tools", "name", &id)?,
                keys: self.documents("gateway_keys", "id", &id)?,
                hooks: self.documents("webhooks", "id", &id)?,
                info: herald_api::Workspace::new(id, name, row.time("created_at")?),
            })
        })
    }

    fn documents<T: DeserializeOwned>(
        &self,
        table: &str,
        key: &str,
        workspace: &WorkspaceId,
    ) -> rusqlite::Result<BTreeMap<String, Arc<T>>> {
        let sql = format!("SELECT {key}, document FROM {table} WHERE workspace = ?");
        let rows = self
            .select(&sql, [workspace.as_str()], |row| Ok((row.get(key)?, row.json("document")?)))?;
        Ok(rows.into_iter().collect())
    }

    /// A call or a delivery may outlive its workspace.
    pub(super) fn has_workspace(&self, id: &WorkspaceId) -> rusqlite::Result<bool> {
        self.connection
            .prepare_cached("SELECT 1 FROM workspaces WHERE id = ?")?
            .exists([id.as_str()])
    }

    pub(crate) fn add_workspace(&self, it: &herald_api::Workspace) -> rusqlite::Result<()> {
        let values = params![it.id.as_str(), it.name, it.created_at.epoch_millis()];
        self.execute("INSERT INTO workspaces VALUES (?, ?, ?)", values)
    }

    pub(crate) fn delete_workspace(&self, id: &WorkspaceId) -> rusqlite::Result<()> {
        for table in TABLES {
            self.execute(&format!("DELETE FROM {table} WHERE workspace = ?"), [id.as_str()])?;
        }
        self.execute("DELETE FROM workspaces WHERE id = ?", [id.as_str()])
    }

    pub(super) fn trim_workspaces(&self, now: Time) -> rusqlite::Result<()> {
        let ids = self.select("SELECT id FROM workspaces", [], |row| row.text("id"))?;
        ids.iter().try_for_each(|id| self.trim_audit(id, now).and(self.trim_inbox(id, now)))
    }

    pub(crate) fn change_workspace(
        &self,
        id: &WorkspaceId,
        change: &Change,
    ) -> rusqlite::Result<()> {
        let delete = |table: &str, key: &str, name: &str| {
            let sql = format!("DELETE FROM {table} WHERE workspace = ? AND {key} = ?");
            self.execute(&sql, [id.as_str(), name])
        };
        match change {
            Change::ToolSaved(tool) => self.save_document("tools", "name", id, &tool.name, tool),
            Change::KeySaved(key) => {
                self.save_document("gateway_keys", "id", id, &key.view.id, key)
            }
            Change::HookSaved(hook) => {
                self.save_document("webhooks", "id", id, &hook.view().id, hook)
            }
            Change::ToolDeleted(name) => {
                delete("tools", "name", name)?;
                delete("tool_totals", "tool", name)
            }
            Change::KeyDeleted(key) => delete("gateway_keys", "id", key),
            Change::HookDeleted(hook) => delete("webhooks", "id", hook),
            Change::Audited(entry) => self.append_audit(entry).map(drop),
        }
    }

    fn save_document(
        &self,
        table: &str,
        key: &str,
        workspace: &WorkspaceId,
        name: &str,
        document: impl Serialize,
    ) -> rusqlite::Result<()> {
        let sql = format!(
            "INSERT INTO {table} (workspace, {key}, document) VALUES (?, ?, ?)
             ON CONFLICT DO UPDATE SET document = excluded.document"
        );
        self.execute(&sql, params![workspace.as_str(), name, Json(document)])
    }

    pub(crate) fn touch_key(&self, id: &WorkspaceId, key: &str, at: Time) -> rusqlite::Result<()> {
        let sql = "UPDATE gateway_keys SET last_used_at = ? WHERE workspace = ? AND id = ?";
        self.execute(sql, params![at.epoch_millis(), id.as_str(), key])
    }

    pub(crate) fn key_uses(&self, id: &WorkspaceId) -> rusqlite::Result<HashMap<String, Time>> {
        let sql = "SELECT id, last_used_at FROM gateway_keys
                   WHERE workspace = ? AND last_used_at IS NOT NULL";
        let rows =
            self.select(sql, [id.as_str()], |row| Ok((row.get("id")?, row.time("last_used_at")?)))?;
        Ok(rows.into_iter().collect())
    }

    pub(crate) fn count_rejection(&self, id: &WorkspaceId, hook: &str) -> rusqlite::Result<()> {
        let sql = "UPDATE webhooks SET rejected = rejected + 1 WHERE workspace = ? AND id = ?";
        self.execute(sql, [id.as_str(), hook])
    }

    pub(crate) fn add_counts(&self, webhook: &mut herald_api::Webhook) -> rusqlite::Result<()> {
        let sql = "SELECT rejected, last_received_at FROM webhooks WHERE workspace = ? AND id = ?";
        let counts = self.select(sql, [webhook.workspace.as_str(), &webhook.id], |row| {
            Ok((row.get("rejected")?, row.optional_time("last_received_at")?))
        });
        (webhook.rejected, webhook.last_received_at) = counts?.pop().unwrap_or_default();
        Ok(())
    }
}
