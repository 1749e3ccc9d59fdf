//! Reading the reply queue, and waiting for one reply.

use std::time::Duration;

use herald_api::operation::Request;
use herald_api::{Ending, Error, ListReplies, Replies, Reply, WaitForReply, Waited};
use tokio::time::{Instant, sleep_until};

use super::{Call, Handle};
use crate::engine;
use crate::shared::Shared;
use crate::store::{Database, Standing};

/// A client that calls again until it has a reply must not spin on a closed banner.
const PAUSE_IF_ALREADY_OVER: Duration = Duration::from_secs(1);

impl Handle for ListReplies {
    async fn handle(self, call: Call<'_>) -> Result<Replies, Error> {
        if self.consume != Some(true) {
            return call
                .shared
                .readers
                .read(move |database| database.replies(&self))
                .await
                .map(Replies::new);
        }
        let take = move |database: &Database| {
            let replies = database.replies(&self)?;
            replies.iter().try_for_each(|reply| database.consume_reply(reply).map(drop))?;
            Ok(Replies::new(replies))
        };
        call.shared.engine.write(take).await
    }
}

impl Handle for WaitForReply {
    async fn handle(self, call: Call<'_>) -> Result<Waited, Error> {
        let shared = call.shared;
        let began = Instant::now();
        let mut waiter = shared.waiters.watch(&self.id);
        let mut earlier: Option<Vec<Standing>> = None;
        loop {
            let (id, app) = (self.id.clone(), self.app.clone());
            let standings =
                shared.readers.read(move |database| database.standings(&id, app.as_ref())).await?;
            if let Some(reply) = claim_reply(&self, &standings, shared).await? {
                return Ok(Waited::replied(reply));
            }
            let deadline =
                match (ending(&standings, earlier.as_deref().unwrap_or_default()), &earlier) {
                    (Some(_), None) => began + PAUSE_IF_ALREADY_OVER,
                    (Some((ending, action_used)), Some(_)) => {
                        return Ok(Waited::ended(ending, action_used, began.elapsed()));
                    }
                    (None, _) if began.elapsed() >= self.wait() => {
                        return Ok(Waited::timed_out(self.wait()));
                    }
                    (None, _) => began + self.wait(),
                };
            earlier = Some(standings);
            tokio::select! {
                () = waiter.changed() => {}
                () = sleep_until(deadline) => {}
                () = shared.stopped() => return Err(engine::stopping()),
            }
        }
    }
}

/// Sending an id again clears its record's reply, so only a reply to the latest send is found.
async fn claim_reply(
    wait: &WaitForReply,
    standings: &[Standing],
    shared: &Shared,
) -> Result<Option<Reply>, Error> {
    for Standing { record, is_queued, .. } in standings {
        let (Some(text), Some(at)) = (&record.reply, record.replied_at) else { continue };
        let title = record.notification.title.clone().unwrap_or_default();
        let reply = Reply::new(record.app.clone(), record.id.clone(), title, text.clone(), at);
        let mut was_queued = *is_queued;
        if was_queued && wait.consume != Some(false) {
            let reply = reply.clone();
            was_queued =
                shared.engine.write(move |database| database.consume_reply(&reply)).await?;
        }
        if was_queued || wait.app.is_some() {
            return Ok(Some(reply));
        }
    }
    Ok(None)
}

/// Why no reply can come, and the action used; `None` while one still may, or the id is unknown.
fn ending(now: &[Standing], earlier: &[Standing]) -> Option<(Ending, Option<String>)> {
    let was_sent_again = |it: &Standing| {
        earlier.iter().any(|old| old.record.app == it.record.app && old.delivery != it.delivery)
    };
    let takes_replies = |it: &Standing| {
        it.record.notification.buttons.iter().flatten().any(|button| button.reply.is_some())
    };
    let endings = now.iter().map(|standing| match &standing.ending {
        Some(ending) => Some((ending.clone(), standing.record.action_used.clone())),
        None => (was_sent_again(standing) && !takes_replies(standing))
            .then_some((Ending::Replaced, None)),
    });
    endings.collect::<Option<Vec<_>>>()?.into_iter().next()
}
