//! One handler for each row of the operation table.

mod approvals;
mod apps;
mod assets;
mod bundles;
mod compose;
mod events;
mod export;
mod forwarding;
mod history;
mod install;
mod lookups;
mod manifests;
mod notifications;
mod outputs;
mod person;
mod phones;
mod previews;
mod questions;
mod relay;
mod replies;
mod scope;
mod sessions;
mod settings;
mod snooze;
mod stacks;
mod status;
mod templates;
mod tokens;
mod validation;
mod voice;
mod workspaces;

use std::sync::Arc;

use herald_agents::Environment;
use herald_api::{Done, Error, ErrorCode, Operation};
use herald_core::{Input, Redesign};
use hyper::http::request::Parts;

pub(crate) use self::notifications::{Copies, deliver};
pub(crate) use self::questions::new_question_id;
use crate::http::{self, Caller, Line, Response};
use crate::shared::Shared;
use crate::tasks::{off_thread, to_the_end};

/// A request's surroundings. Its caller has been found to have the operation's access.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub(crate) shared: &'a Arc<Shared>,
    pub(crate) caller: Caller<'a>,
    pub(crate) head: &'a Parts,
    pub(crate) session: Option<&'a str>,
    pub(crate) line: &'a Line,
}

/// Gives an operation's response. The future is dropped if the caller hangs up.
pub(crate) trait Serve: Operation {
    fn serve(self, call: Call<'_>) -> impl Future<Output = Result<Response, Error>> + Send;
}

/// [`Serve`] for an operation whose response is its reply, as JSON.
trait Handle: Operation {
    /// Whether the reply has no bound on its size, and so is written out on another thread.
    const IS_BULKY: bool = false;

    fn handle(self, call: Call<'_>) -> impl Future<Output = Result<Self::Reply, Error>> + Send;
}

impl<O: Handle> Serve for O {
    async fn serve(self, call: Call<'_>) -> Result<Response, Error> {
        let reply = self.handle(call).await?;
        let write = move || http::json_with(O::SPEC.status, &reply);
        if O::IS_BULKY { off_thread(write).await } else { write() }
    }
}

/// Runs work on the person's own files and programs, on a thread where it may block.
pub(crate) async fn among_neighbours<T: Send + 'static>(
    work: impl FnOnce(&Environment) -> Result<T, herald_agents::Error> + Send + 'static,
) -> Result<T, Error> {
    let outcome = off_thread(|| Ok(Environment::current().and_then(|it| work(&it)))).await?;
    outcome.map_err(|error| {
        let is_conflict = matches!(error, herald_agents::Error::AlreadyExists { .. });
        Error::new(
            if is_conflict { ErrorCode::Conflict } else { ErrorCode::SetupFailed },
            error.to_string(),
        )
    })
}

/// For an input with nothing to report but that it is on disk.
async fn done(call: Call<'_>, input: Input) -> Result<Done, Error> {
    call.shared.engine.apply(input).await.map(|_| Done::default())
}

/// Gives the name of the template that was saved, if one was.
async fn redesign(shared: &Shared, change: Redesign) -> Result<String, Error> {
    let outcome = shared.engine.apply(Input::Redesign(Box::new(change))).await?;
    Ok(outcome.template.unwrap_or_default())
}
