//! The workspaces, held in memory as they are on disk, so that a call reads no table.

mod approvals;
mod calls;
mod traffic;

use std::collections::BTreeMap;
use std::sync::Arc;

use herald_api::limits::{self, excerpt};
use herald_api::{Actor, Error, ErrorCode, WorkspaceId};
use herald_tools::{Editor, Workspace};
use tokio::sync::{Mutex, watch};

pub(crate) use self::approvals::keep_asking;
pub(crate) use self::calls::Invocation;
use self::traffic::Traffic;
use crate::clock;
use crate::shared::Shared;
use crate::tasks::{off_thread, to_the_end};

pub(crate) struct Workspaces {
    all: watch::Sender<BTreeMap<WorkspaceId, Live>>,
    /// Held from reading a workspace to putting its successor in its place.
    turn: Mutex<()>,
    pub(crate) import_turn: Arc<Mutex<()>>,
    /// Signalled after each item that reaches an Inbox.
    pub(crate) arrivals: watch::Sender<()>,
}

#[derive(Clone)]
pub(crate) struct Live {
    pub(crate) workspace: Arc<Workspace>,
    pub(crate) traffic: Arc<Traffic>,
}

impl From<Workspace> for Live {
    fn from(workspace: Workspace) -> Self {
        Self { workspace: Arc::new(workspace), traffic: Arc::default() }
    }
}

impl Workspaces {
    pub(crate) fn new(stored: Vec<Workspace>) -> Self {
        let all = stored.into_iter().map(|it| (it.id().clone(), it.into())).collect();
        Self {
            all: watch::Sender::new(all),
            turn: Mutex::default(),
            import_turn: Arc::default(),
            arrivals: watch::Sender::default(),
        }
    }

    pub(crate) fn all(&self) -> Vec<Live> {
        self.all.borrow().values().cloned().collect()
    }

    pub(crate) fn live(&self, id: &WorkspaceId) -> Result<Live, Error> {
        let all = self.all.borrow();
        all.get(id).cloned().ok_or_else(|| {
            let ids: Vec<_> = all.keys().map(WorkspaceId::as_str).collect();
            Error::new(ErrorCode::NotFound, format!("no workspace '{}'", excerpt(id.as_str())))
                .with_field("workspace")
                .with_hint(format!("Choose from {}.", ids.join(", ")))
        })
    }

    pub(crate) fn get(&self, id: &WorkspaceId) -> Result<Arc<Workspace>, Error> {
        self.live(id).map(|live| live.workspace)
    }

    /// Remembers every change from the moment it is made, so make it before reading.
    pub(crate) fn watch(&self) -> watch::Receiver<BTreeMap<WorkspaceId, Live>> {
        self.all.subscribe()
    }
}

/// Resolves once all that `change` did is on disk and in force. After an error, none of it is.
pub(crate) async fn edit<T: Send + 'static>(
    shared: &Arc<Shared>,
    id: WorkspaceId,
    actor: Actor,
    change: impl FnOnce(&mut Editor) -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    let shared = shared.clone();
    to_the_end(async move {
        let _turn = shared.workspaces.turn.lock().await;
        let Live { workspace, traffic } = shared.workspaces.live(&id)?;
        let master_key = shared.master_key.clone();
        let (outcome, (workspace, changes)) = off_thread(move || {
            let (copy, keeper) = (Workspace::clone(&workspace), master_key.keeper());
            let mut editor = Editor::new(copy, actor, clock::now().wall, &keeper);
            Ok((change(&mut editor)?, editor.finish()))
        })
        .await?;
        let own = id.clone();
        let writing = shared.engine.write(move |database| {
            changes.iter().try_for_each(|change| database.change_workspace(&own, change))
        });
        writing.await?;
        traffic.forget_the_deleted(&workspace);
        replace(&shared, id, Some(Live { workspace: Arc::new(workspace), traffic }));
        Ok(outcome)
    })
    .await
}

pub(crate) async fn create(shared: Arc<Shared>, info: herald_api::Workspace) -> Result<(), Error> {
    let _turn = shared.workspaces.turn.lock().await;
    if shared.workspaces.live(&info.id).is_ok() {
        let message = format!("the workspace {} exists", info.id);
        return Err(Error::new(ErrorCode::Conflict, message).with_field("id"));
    }
    if shared.workspaces.all().len() >= limits::WORKSPACES {
        let message = format!("there can be at most {} workspaces", limits::WORKSPACES);
        return Err(Error::new(ErrorCode::TooMany, message).with_hint("Delete one first."));
    }
    let info = shared.engine.write(move |it| it.add_workspace(&info).map(|()| info)).await?;
    replace(&shared, info.id.clone(), Some(Workspace::new(info).into()));
    Ok(())
}

pub(crate) async fn delete(shared: Arc<Shared>, id: WorkspaceId) -> Result<(), Error> {
    if id == WorkspaceId::default() {
        let message = "the default workspace cannot be deleted";
        return Err(Error::new(ErrorCode::Conflict, message).with_field("workspace"));
    }
    let _turn = shared.workspaces.turn.lock().await;
    shared.workspaces.live(&id)?;
    let id = shared.engine.write(move |it| it.delete_workspace(&id).map(|()| id)).await?;
    replace(&shared, id, None);
    Ok(())
}

fn replace(shared: &Shared, id: WorkspaceId, live: Option<Live>) {
    shared.workspaces.all.send_modify(|all| match live {
        Some(live) => _ = all.insert(id, live),
        None => _ = all.remove(&id),
    });
    shared.dashboard.changes.announce();
}
