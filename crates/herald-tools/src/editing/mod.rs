//! Changing a workspace. What the person does applies at once; what would widen an agent's reach
//! waits for them.

mod edition;
mod import;
mod keys;
mod rulings;
#[cfg(test)]
pub(crate) mod tests;
mod tools;
mod webhooks;

use std::sync::Arc;

use herald_api::{Actor, AuditEntry, AuditEvent, Error, ErrorCode, Time};

pub use self::webhooks::Minted;
use crate::secrets::Entered;
use crate::{Hook, Keeper, Key, Tool, Workspace};

/// After an error, the editor and its copy of the workspace are to be thrown away.
pub struct Editor<'a> {
    workspace: Workspace,
    actor: Actor,
    now: Time,
    keeper: &'a dyn Keeper,
    changes: Vec<Change>,
}

/// What the store must write, in order.
#[derive(Clone, Debug)]
pub enum Change {
    ToolSaved(Arc<Tool>),
    ToolDeleted(String),
    KeySaved(Arc<Key>),
    KeyDeleted(String),
    HookSaved(Arc<Hook>),
    HookDeleted(String),
    Audited(Box<AuditEntry>),
}

impl<'a> Editor<'a> {
    pub fn new(workspace: Workspace, actor: Actor, now: Time, keeper: &'a dyn Keeper) -> Self {
        Self { workspace, actor, now, keeper, changes: Vec::new() }
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub fn finish(self) -> (Workspace, Vec<Change>) {
        (self.workspace, self.changes)
    }

    fn entered(&self) -> Entered {
        Entered { at: self.now, by_person: self.actor.is_person() }
    }

    fn save(&mut self, tool: Tool) -> Arc<Tool> {
        let tool = Arc::new(tool);
        self.workspace.tools.insert(tool.name.clone(), tool.clone());
        self.changes.push(Change::ToolSaved(tool.clone()));
        tool
    }

    fn audit(&mut self, event: AuditEvent, tool: Option<&Tool>, detail: impl Into<Option<String>>) {
        let workspace = self.workspace.id().clone();
        let mut entry = AuditEntry::new(self.now, workspace, event, self.actor.clone());
        (entry.tool, entry.revision) = tool.map(|it| (it.name.clone(), it.revision)).unzip();
        entry.detail = detail.into();
        self.changes.push(Change::Audited(Box::new(entry)));
    }
}

fn check_room(things: &str, wanted: usize, most: usize) -> Result<(), Error> {
    if wanted <= most {
        return Ok(());
    }
    Err(Error::new(ErrorCode::TooMany, format!("a workspace holds at most {most} {things}"))
        .with_hint("Remove some, or use another workspace."))
}

fn only_the_person(field: &str) -> Error {
    Error::new(ErrorCode::Forbidden, "only the person grants an approval").with_field(field)
}
