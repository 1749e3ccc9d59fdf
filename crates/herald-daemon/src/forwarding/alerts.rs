//! Forwarding to alert tools. What may have arrived is never sent again.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use herald_api::relay::phone::{Asks, Content};
use herald_api::{Actor, ActorKind, CallOutcome, Destination, Error, ErrorCode};
use herald_tools::{Arguments, Sent, Tool};

use super::{conclude, next, set_left};
use crate::back_off::BackOff;
use crate::shared::Shared;
use crate::store::Dispatch;
use crate::workspaces::Invocation;

const FIRST_PAUSE: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_mins(2);
/// Of the statuses from 500 up, the one which says that the request was not taken.
const UNAVAILABLE: u16 = 503;
const CUT_SHORT: &str = "Herald stopped while sending it, so it may not have arrived.";

/// The tool that a rule's `to` names, if it can take forwards.
pub(crate) fn alert_tool(to: &str, shared: &Shared) -> Result<Arc<Tool>, Error> {
    let unfit = |why| Err(Error::new(ErrorCode::Conflict, format!("the tool {to} {why}")));
    let Destination::Tool(workspace, name) = Destination::named(to) else {
        return unfit("does not exist");
    };
    let tool = shared.workspaces.get(&workspace)?.tool(&name)?.clone();
    Destination::check_tool(tool.definition(), &tool.state).map_or_else(unfit, |()| Ok(tool))
}

/// Each tool that a rule names has a task, so that a slow service holds up no other. It outlives
/// the rule, since it may be in the middle of a request.
pub(super) async fn keep_sending(shared: &Arc<Shared>) {
    let (mut changes, mut served) = (shared.forwarding.rules.subscribe(), HashSet::new());
    loop {
        for rule in changes.borrow_and_update().in_force() {
            if !rule.is_for_phone() && served.insert(rule.to.clone()) {
                tokio::spawn(serve(rule.to.clone(), shared.clone()));
            }
        }
        if changes.changed().await.is_err() {
            return;
        }
    }
}

async fn serve(to: String, shared: Arc<Shared>) {
    let mut back_off = BackOff::new(FIRST_PAUSE, LONGEST_PAUSE);
    loop {
        match async { send(next(&to, &shared).await?, &to, &shared).await }.await {
            Ok(()) => back_off.reset(),
            Err(error) => {
                tracing::warn!("a notification has yet to be forwarded to {to}: {error}");
                back_off.pause().await;
            }
        }
    }
}

/// The error is for whatever may pass, and leaves it in the outbox.
async fn send(dispatch: Dispatch, to: &str, shared: &Arc<Shared>) -> Result<(), Error> {
    let content = dispatch.item.as_ref().and_then(|it| serde_json::from_str(&it.content).ok());
    let Some(content) = content.filter(|_| !dispatch.has_left) else {
        return conclude(dispatch, to, Some(CUT_SHORT.to_owned()), shared).await;
    };
    let tool = match alert_tool(to, shared) {
        Ok(tool) => tool,
        Err(error) => return conclude(dispatch, to, Some(error.sentence()), shared).await,
    };
    if !set_left(&dispatch, true, shared).await? {
        return Ok(());
    }
    let (arguments, actor) = (arguments(content), Actor::new(ActorKind::Forwarding));
    let call = Invocation { tool, arguments, actor, key: None, is_test: false };
    let Sent { result, has_left, .. } = call.send(shared).await?;
    let is_worth_repeating = match result.outcome {
        CallOutcome::RateLimited => true,
        CallOutcome::NetworkError => !has_left,
        CallOutcome::HttpError => result.status == Some(UNAVAILABLE),
        _ => false,
    };
    let failure = (!result.ok).then(|| result.error.unwrap_or(result.outcome.to_string()));
    if let Some(reason) = failure.clone().filter(|_| is_worth_repeating) {
        set_left(&dispatch, false, shared).await?;
        return Err(Error::new(ErrorCode::Unavailable, reason));
    }
    conclude(dispatch, to, failure, shared).await
}

fn arguments(content: Content) -> Arguments {
    let Content { sender, project, title, subtitle, body, link, is_waiting, asks, .. } = content;
    let choices = match asks {
        Some(Asks::Question { choices, .. }) if !choices.is_empty() => Some(choices.join(" / ")),
        _ => None,
    };
    let heading = [Some(sender), project].into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let message = [Some(title), subtitle, body, choices].into_iter().flatten().collect::<Vec<_>>();
    let arguments = [
        ("title", Some(heading)),
        ("message", Some(message.join("\n"))),
        ("severity", Some(if is_waiting { "warning" } else { "info" }.to_owned())),
        ("link", link.filter(|link| herald_tools::is_alert_link(link))),
    ];
    arguments.into_iter().filter_map(|(name, text)| Some((name.to_owned(), text?.into()))).collect()
}
