//! The enabled custom tools of one workspace, which come and go while the server runs.

use std::time::Duration;

use herald_api::operation::Request;
use herald_api::rpc::{self, Fault};
use herald_api::{CallTool, ErrorCode, ListOfferedTools, OfferedTools, WorkspaceId};
use herald_client::{Client, Error};
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use crate::arguments::Arguments;
use crate::call::Call;
use crate::failure::Failure;
use crate::{stdio, tools};

/// A daemon that hangs must not keep the built-in tools from being listed.
const LISTING_PATIENCE: Duration = Duration::from_secs(2);
/// Between tries while the daemon is away, or has no such workspace.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);

pub(crate) struct CustomTools {
    pub(crate) workspace: WorkspaceId,
    /// What the client was last given or told of; `None` until it has asked.
    known: watch::Sender<Option<OfferedTools>>,
}

impl CustomTools {
    pub(crate) fn new(workspace: WorkspaceId) -> Self {
        Self { workspace, known: watch::Sender::default() }
    }

    /// While the daemon is away the last list stands, and a call says what is wrong.
    pub(crate) async fn list(&self, client: &Client) -> Vec<Value> {
        let fetched = timeout(LISTING_PATIENCE, self.fetch(client, None)).await.ok().flatten();
        let offer = fetched.or_else(|| self.known.borrow().clone()).unwrap_or_else(nothing);
        self.known.send_replace(Some(offer.clone()));
        offer.tools
    }

    /// Tells the client of each change, from its first listing on. The daemon holds each request
    /// until there is one.
    pub(crate) async fn announce_changes(&self, client: &Client) -> std::convert::Infallible {
        _ = self.known.subscribe().wait_for(Option::is_some).await;
        let mut pause = FIRST_PAUSE;
        loop {
            let since = self.known.borrow().as_ref().map(|known| known.version.clone());
            let offer = self.fetch(client, since).await;
            let is_served = offer.as_ref().is_some_and(|offer| !offer.version.is_empty());
            if let Some(offer) = offer
                && self
                    .known
                    .send_replace(Some(offer.clone()))
                    .is_none_or(|it| it.tools != offer.tools)
            {
                stdio::send(&rpc::notification("notifications/tools/list_changed", &json!({})));
            }
            if !is_served {
                sleep(pause).await;
            }
            pause = if is_served { FIRST_PAUSE } else { LONGEST_PAUSE.min(pause * 2) };
        }
    }

    async fn fetch(&self, client: &Client, since: Option<String>) -> Option<OfferedTools> {
        if client.location().sender_app().is_some() {
            return None;
        }
        let mut request = ListOfferedTools::new(self.workspace.clone());
        request.since = since;
        match client.call(&request).await {
            Err(Error::Refused { error, .. }) if error.code == ErrorCode::NotFound => {
                Some(nothing())
            }
            outcome => outcome.ok(),
        }
    }

    /// `None` if the call was cancelled.
    pub(crate) async fn call(
        &self,
        name: &str,
        arguments: Arguments,
        call: &Call<'_>,
    ) -> Option<Result<Value, Fault>> {
        let mut request = CallTool::new(self.workspace.clone(), name);
        request.args = arguments;
        let is_listed = |known: &OfferedTools| known.tools.iter().any(|tool| tool["name"] == name);
        let outcome = call.wait(request.wait(), call.client().call_json(&request)).await.ok()?;
        Some(match outcome {
            Ok(result) => Ok(rpc::custom_result(result)),
            Err(Error::Refused { status: 404 | 409, .. }) => Err(tools::unknown(name)),
            Err(Error::NotRunning { .. })
                if !self.known.borrow().as_ref().is_some_and(is_listed) =>
            {
                Err(tools::unknown(name))
            }
            Err(error) => match call.explain(error) {
                Failure::Reported(report) => Ok(rpc::custom_result(report)),
                Failure::Cancelled => return None,
            },
        })
    }
}

fn nothing() -> OfferedTools {
    OfferedTools::new("", [])
}
