//! Keeps one prompt up for each request that waits for the person, across restarts too.

use std::collections::HashMap;
use std::sync::Arc;

use herald_api::{Actor, ActorKind, Error};
use herald_core::Ruling;
use herald_tools::Workspace;
use tokio::task::AbortHandle;

use crate::petitions;
use crate::shared::Shared;
use crate::tasks::off_thread;

pub(crate) async fn keep_asking(shared: Arc<Shared>) {
    let mut changes = shared.workspaces.watch();
    // A prompt that was closed stays in here, so it is not shown again until the next start.
    let mut raised: HashMap<String, AbortHandle> = HashMap::new();
    loop {
        let mut earlier = std::mem::take(&mut raised);
        for super::Live { workspace, .. } in shared.workspaces.all() {
            for id in workspace.requests().into_iter().map(str::to_owned) {
                let asking = earlier.remove(&id).unwrap_or_else(|| {
                    let asking = ask(shared.clone(), workspace.clone(), id.clone());
                    let report = |error| tracing::warn!("could not ask for an approval: {error}");
                    tokio::spawn(async move { asking.await.map_err(report) }).abort_handle()
                });
                raised.insert(id, asking);
            }
        }
        earlier.values().for_each(AbortHandle::abort);
        if changes.changed().await.is_err() {
            return;
        }
    }
}

async fn ask(shared: Arc<Shared>, workspace: Arc<Workspace>, id: String) -> Result<(), Error> {
    let workspace_id = workspace.id().clone();
    let (consent, id) = off_thread(move || Ok((workspace.prompt(&id), id))).await?;
    let allow = match petitions::ask(&shared, consent, None).await? {
        Ruling::Allowed => true,
        Ruling::Denied => false,
        Ruling::Unanswered => return Ok(()),
    };
    let person = Actor::new(ActorKind::Person);
    super::edit(&shared, workspace_id, person, move |it| it.rule_on_request(&id, allow)).await
}
