//! One running tool call: its turn, its cancellation and its progress.

use std::cell::Cell;
use std::time::Duration;

use herald_api::{AppId, ErrorCode, Operation, Png, WorkspaceId, rpc};
use herald_client::{Client, Error};
use serde_json::{Value, json};
use tokio::sync::{OwnedMutexGuard, watch};
use tokio::time::{Instant, sleep};

use crate::failure::Failure;
use crate::preview_folder::PreviewFolder;
use crate::server::Server;
use crate::stdio;

/// Some clients give up on a call that stays silent.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);
/// Early, so that the client can show at once what its agent is waiting for.
const FIRST_PROGRESS: Duration = Duration::from_secs(1);

pub(crate) struct Call<'a> {
    server: &'a Server,
    turn: Cell<Option<OwnedMutexGuard<()>>>,
    cancelled: watch::Receiver<bool>,
    progress_token: Option<Value>,
    /// Goes before the text of the result.
    pub(crate) picture: Cell<Option<Png>>,
}

impl<'a> Call<'a> {
    /// Resolves once every earlier call has finished or begun to wait.
    pub(crate) async fn take_turn(
        server: &'a Server,
        cancelled: watch::Receiver<bool>,
        progress_token: Option<Value>,
    ) -> Self {
        let turn = server.turn.clone().lock_owned().await;
        Self {
            server,
            turn: Cell::new(Some(turn)),
            cancelled,
            progress_token,
            picture: Cell::default(),
        }
    }

    pub(crate) fn client(&self) -> &Client {
        &self.server.client
    }

    /// For a call that puts something before the person.
    pub(crate) async fn client_in_session(&self, patience: Duration) -> Client {
        self.server.session.enter(self.client(), patience).await
    }

    pub(crate) fn previews(&self) -> &PreviewFolder {
        &self.server.previews
    }

    pub(crate) fn own_app(&self) -> Option<&AppId> {
        self.server.app.as_ref()
    }

    pub(crate) fn own_workspace(&self) -> &WorkspaceId {
        &self.server.custom.workspace
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        *self.cancelled.borrow()
    }

    /// Calls the daemon, and gives its reply as it came.
    pub(crate) async fn send(&self, request: impl Operation) -> Result<Value, Failure> {
        self.send_by(self.client(), request).await
    }

    /// [`Self::send`] for a notification.
    pub(crate) async fn deliver(&self, request: impl Operation) -> Result<Value, Failure> {
        self.send_by(&self.client_in_session(Duration::ZERO).await, request).await
    }

    async fn send_by(
        &self,
        client: &Client,
        mut request: impl Operation,
    ) -> Result<Value, Failure> {
        herald_client::resolve_paths(&mut request);
        client.call_json(&request).await.map_err(|error| self.explain(error))
    }

    /// [`Self::send`] for a request that the daemon may hold, while later calls go ahead.
    pub(crate) async fn pass_on(&self, request: impl Operation) -> Result<Value, Failure> {
        match request.wait() {
            Duration::ZERO => self.send(request).await,
            longest => self.wait(longest, self.send(request)).await?,
        }
    }

    /// [`Self::send`] for something that may not exist.
    pub(crate) async fn find(&self, request: impl Operation) -> Result<Option<Value>, Failure> {
        match self.client().call_json(&request).await {
            Err(Error::Refused { error, .. }) if error.code == ErrorCode::NotFound => Ok(None),
            outcome => outcome.map(Some).map_err(|error| self.explain(error)),
        }
    }

    pub(crate) fn explain(&self, error: Error) -> Failure {
        Failure::of_client(error, self.client().location())
    }

    /// Lets later calls go ahead while `waiting` runs, and drops it if this call is cancelled
    /// or the client has gone.
    pub(crate) async fn wait<T>(
        &self,
        longest: Duration,
        waiting: impl Future<Output = T>,
    ) -> Result<T, Failure> {
        drop(self.turn.take());
        let mut cancelled = self.cancelled.clone();
        tokio::select! {
            biased;
            Ok(_) = cancelled.wait_for(|cancelled| *cancelled) => Err(Failure::Cancelled),
            () = self.server.client_gone() => Err(Failure::Cancelled),
            outcome = waiting => Ok(outcome),
            never = self.report_progress(longest) => match never {},
        }
    }

    async fn report_progress(&self, longest: Duration) -> std::convert::Infallible {
        let Some(token) = &self.progress_token else { return std::future::pending().await };
        let began = Instant::now();
        let mut pause = FIRST_PROGRESS;
        loop {
            sleep(std::mem::replace(&mut pause, PROGRESS_INTERVAL)).await;
            let progress = json!({
                "progressToken": token,
                "progress": began.elapsed().as_secs(),
                "total": longest.as_secs(),
                "message": "Waiting for the person",
            });
            stdio::send(&rpc::notification("notifications/progress", &progress));
        }
    }
}
