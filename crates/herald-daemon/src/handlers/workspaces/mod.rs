//! Workspaces, and a file for each thing that they hold.

mod activity;
mod calls;
mod inbox;
mod keys;
mod tools;
mod webhooks;

use herald_api::{
    Actor, ActorKind, ApprovalNeed, CreateWorkspace, DeleteWorkspace, Done, Error, ListWorkspaces,
    Workspace, WorkspaceCreated, WorkspaceId, Workspaces, limits, support,
};
use herald_tools::Editor;

use super::{Call, Handle, to_the_end};
use crate::{clock, workspaces};

impl Call<'_> {
    fn actor(&self) -> Actor {
        if self.caller.browser().is_some() {
            return Actor::new(ActorKind::Person);
        }
        let name = self.head.headers.get(support::AGENT_HEADER).filter(|name| !name.is_empty());
        let name = name.map(|name| String::from_utf8_lossy(name.as_bytes()));
        let mut actor = Actor::new(ActorKind::Api);
        actor.name = name.map(|name| limits::excerpt(&name).to_owned());
        actor
    }

    pub(super) async fn edit<T: Send + 'static>(
        &self,
        workspace: WorkspaceId,
        change: impl FnOnce(&mut Editor) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        workspaces::edit(self.shared, workspace, self.actor(), change).await
    }
}

fn need(is_pending: bool) -> ApprovalNeed {
    if is_pending { ApprovalNeed::Pending } else { ApprovalNeed::None }
}

impl Handle for ListWorkspaces {
    async fn handle(self, call: Call<'_>) -> Result<Workspaces, Error> {
        let all = call.shared.workspaces.all();
        let mut all: Vec<_> = all.iter().map(|live| live.workspace.info.clone()).collect();
        all.sort_by_key(|workspace| workspace.id != WorkspaceId::default());
        Ok(Workspaces::new(all))
    }
}

impl Handle for CreateWorkspace {
    async fn handle(self, call: Call<'_>) -> Result<WorkspaceCreated, Error> {
        let name = self.name.unwrap_or_else(|| self.id.to_string());
        let workspace = Workspace::new(self.id, name, clock::now().wall);
        to_the_end(workspaces::create(call.shared.clone(), workspace.clone())).await?;
        Ok(WorkspaceCreated::new(workspace))
    }
}

impl Handle for DeleteWorkspace {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        to_the_end(workspaces::delete(call.shared.clone(), self.workspace)).await?;
        Ok(Done::default())
    }
}
