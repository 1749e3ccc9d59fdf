//! Workspaces, and what they hold: custom tools, gateway keys, an audit log, webhooks and an Inbox.

mod audit;
mod calls;
mod definition;
mod import;
mod inbox;
mod keys;
mod tools;
mod webhooks;

pub use self::audit::*;
pub use self::calls::*;
pub use self::definition::*;
pub use self::import::*;
pub use self::inbox::*;
pub use self::keys::*;
pub use self::tools::*;
pub use self::webhooks::*;
use crate::limits::{self, fit};
use crate::operation::Request;
use crate::{Error, Time};

text_id! {
    /// A workspace's id. Default: the one that `herald-mcp` was started for, or else `default`.
    WorkspaceId
}

impl Default for WorkspaceId {
    /// The workspace that always exists.
    fn default() -> Self {
        "default".into()
    }
}

messages! {
    Workspace {
        id: WorkspaceId,
        name: String,
        created_at: Time,
    }

    /// Lists the workspaces.
    #[derive(Default)]
    ListWorkspaces {}

    Workspaces {
        workspaces: Vec<Workspace>,
    }

    /// Makes an empty workspace.
    CreateWorkspace {
        /// 1 to 32 of `a-z`, `0-9` and `-`. It never changes.
        id: WorkspaceId,
        ..
        /// For the dashboard. Default: the id.
        name: Option<String>,
    }

    WorkspaceCreated {
        workspace: Workspace,
    }

    /// Deletes a workspace and all that it holds.
    DeleteWorkspace {
        /// Any but `default`.
        workspace: WorkspaceId,
        /// Must be true.
        confirm: bool,
    }

    /// How many items a call changed.
    Counted {
        count: usize,
    }
}

vocabulary! {
    /// Whether a change has been held for the person.
    ApprovalNeed {
        None = "none",
        Pending = "pending",
    }
}

impl Request for ListWorkspaces {}

impl Request for CreateWorkspace {
    fn admit(mut self) -> Result<Self, Error> {
        let is_allowed = |it: u8| it.is_ascii_lowercase() || it.is_ascii_digit() || it == b'-';
        let id = self.id.as_str();
        if !(1..=32).contains(&id.len()) || !id.bytes().all(is_allowed) {
            return Err(Error::invalid("id", "expected 1 to 32 of a-z, 0-9 and -"));
        }
        self.name.take_if(|name| name.trim().is_empty());
        fit("name", self.name.as_deref(), limits::LABEL).map(|()| self)
    }
}

impl Request for DeleteWorkspace {
    fn admit(self) -> Result<Self, Error> {
        if self.confirm {
            return Ok(self);
        }
        Err(Error::invalid("confirm", "must be true, since all that the workspace holds goes too"))
    }
}

/// How many items a page of a list holds.
fn page_size(limit: Option<usize>) -> usize {
    limit.unwrap_or(50).min(500)
}

fn check_name(name: &str) -> Result<(), Error> {
    limits::require("name", name)?;
    fit("name", name, limits::LABEL)
}
