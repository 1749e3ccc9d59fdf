//! Everything of a workspace that a call or a delivery is judged by.

use std::collections::BTreeMap;
use std::sync::Arc;

use herald_api::limits::excerpt;
use herald_api::{Error, ErrorCode, GatewayKey, WorkspaceId};
use serde::{Deserialize, Serialize};

use crate::{Hook, Tool, digest};

/// Cheap to copy, so a change is made to a copy, which takes its place once it is on disk.
#[derive(Clone, Debug)]
pub struct Workspace {
    pub info: herald_api::Workspace,
    /// By name.
    pub tools: BTreeMap<String, Arc<Tool>>,
    /// This and the next are by id.
    pub keys: BTreeMap<String, Arc<Key>>,
    pub hooks: BTreeMap<String, Arc<Hook>>,
}

/// A gateway key as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key {
    pub view: GatewayKey,
    pub(crate) digest: String,
}

impl Workspace {
    pub fn new(info: herald_api::Workspace) -> Self {
        Self { info, tools: BTreeMap::new(), keys: BTreeMap::new(), hooks: BTreeMap::new() }
    }

    pub fn id(&self) -> &WorkspaceId {
        &self.info.id
    }

    pub fn tool(&self, name: &str) -> Result<&Arc<Tool>, Error> {
        self.tools.get(name).ok_or_else(|| self.lacks("tool", "name", name))
    }

    /// By name.
    pub fn enabled_tools(&self) -> impl Iterator<Item = &Arc<Tool>> {
        self.tools.values().filter(|tool| tool.is_enabled())
    }

    /// The tools that were imported with this one, and itself.
    pub(crate) fn batch_of(&self, tool: &Tool) -> Vec<Arc<Tool>> {
        let is_member = |it: &&Arc<Tool>| it.batch.is_some() && it.batch == tool.batch;
        self.tools.values().filter(is_member).cloned().collect()
    }

    /// One tool, or with `batch` all of its import that are not enabled.
    pub(crate) fn chosen(&self, name: &str, batch: bool) -> Result<Vec<Arc<Tool>>, Error> {
        let tool = self.tool(name)?;
        let mut members = if batch { self.batch_of(tool) } else { Vec::new() };
        members.retain(|member| !member.is_enabled());
        Ok(if members.is_empty() { vec![tool.clone()] } else { members })
    }

    /// The active key that a caller presents.
    pub fn key_for(&self, presented: &str) -> Option<&Arc<Key>> {
        let digest = digest::sha256(presented);
        self.keys.values().find(|key| key.digest == digest && key.is_active())
    }

    /// The enabled webhook whose address ends in `token`.
    pub fn hook_for(&self, token: &str) -> Option<&Arc<Hook>> {
        let digest = digest::sha256(token);
        self.hooks.values().find(|hook| hook.digest == digest && hook.view.enabled)
    }

    pub(crate) fn lacks(&self, kind: &str, field: &str, name: &str) -> Error {
        let message = format!("no {kind} '{}' in the workspace {}", excerpt(name), self.id());
        Error::new(ErrorCode::NotFound, message).with_field(field)
    }
}

impl Key {
    pub fn is_active(&self) -> bool {
        self.view.revoked_at.is_none()
    }

    pub fn allows(&self, tool: &Tool) -> bool {
        tool.is_enabled() && self.view.tools.as_ref().is_none_or(|names| names.contains(&tool.name))
    }
}
