//! Reading the reply queue, and waiting for one reply.

use std::time::Duration;

use herald_api::operation::Request;
use herald_api::{
    Ending, Error, ErrorCode, ListReplies, Record, Replies, Reply, WaitForReply, Waited,
};
use tokio::time::{Instant, sleep, sleep_until};

use super::{Call, Handle};
use crate::engine;
use crate::shared::Shared;
use crate::store::{Database, Standing};

/// A client that calls again until it has a reply must not spin on a closed banner.
const PAUSE_IF_ALREADY_OVER: Duration = Duration::from_secs(1);

impl Handle for ListReplies {
    async fn handle(mut self, call: Call<'_>) -> Result<Replies, Error> {
        call.narrow(&mut self.app)?;
        let (consumes, token) = (self.consume == Some(true), call.token());
        let list = move |database: &Database| database.replies(&self, token.as_deref());
        if !consumes {
            return call.shared.readers.read(list).await.map(Replies::new);
        }
        let take = move |database: &Database| {
            let replies = list(database)?;
            replies.iter().try_for_each(|reply| database.consume_reply(reply).map(drop))?;
            Ok(Replies::new(replies))
        };
        call.shared.engine.write(take).await
    }
}

impl Handle for WaitForReply {
    async fn handle(mut self, call: Call<'_>) -> Result<Waited, Error> {
        call.narrow(&mut self.app)?;
        let (shared, began) = (call.shared, Instant::now());
        let mut waiter = shared.waiters.watch(&self.id);
        let mut finding = look(&self, call).await?;
        if let Finding::Over(..) = finding {
            sleep(PAUSE_IF_ALREADY_OVER.min(self.wait())).await;
            finding = look(&self, call).await?;
        }
        let mut had_record = false;
        loop {
            match finding {
                Finding::Reply(reply) => return Ok(Waited::replied(reply)),
                Finding::Over(ending, action_used) => {
                    return Ok(Waited::ended(ending, action_used, began.elapsed()));
                }
                Finding::NoRecord if had_record => {
                    return Ok(Waited::ended(Ending::Dismissed, None, began.elapsed()));
                }
                _ if began.elapsed() >= self.wait() => return Ok(Waited::timed_out(self.wait())),
                Finding::NotYet => had_record = true,
                Finding::NoRecord => {}
            }
            let _place = shared.waiters.take_place()?;
            tokio::select! {
                () = waiter.changed() => {}
                () = sleep_until(began + self.wait()) => {}
                () = shared.stopped() => return Err(engine::stopping()),
            }
            finding = look(&self, call).await?;
        }
    }
}

enum Finding {
    Reply(Reply),
    /// No reply can come; with the action that was used instead.
    Over(Ending, Option<String>),
    NotYet,
    /// The id has yet to be sent, or its record has been deleted.
    NoRecord,
}

async fn look(wait: &WaitForReply, call: Call<'_>) -> Result<Finding, Error> {
    call.check_still_admitted()?;
    let (shared, id, app) = (call.shared, wait.id.clone(), wait.app.clone());
    let read = move |database: &Database| {
        let standings = database.standings(&id, app.as_ref())?;
        let orphan = standings.is_empty().then(|| database.reply_without_record(&id, app.as_ref()));
        Ok((standings, orphan.transpose()?.flatten()))
    };
    let (standings, orphan) = shared.readers.read(read).await?;
    let is_anothers = |it: &Standing| it.record.provenance.token != call.token();
    if call.sender().is_some() && (orphan.is_some() || standings.iter().any(is_anothers)) {
        let message = "a sender token reaches only the replies to what it sent";
        return Err(Error::new(ErrorCode::Forbidden, message).with_field("id"));
    }
    let Some(latest) = standings.first() else {
        return Ok(match orphan {
            Some(reply) if claim(&reply, true, wait, shared).await? => Finding::Reply(reply),
            _ => Finding::NoRecord,
        });
    };
    for standing in &standings {
        // A reply from before this id was last sent, by any app, or shown again is no answer to that.
        let is_only_send = standing.record.app == latest.record.app && !standing.is_resent;
        let is_fresh =
            |reply: &Reply| is_only_send || reply.replied_at >= latest.record.delivered_at;
        let reply = reply_of(&standing.record).filter(is_fresh);
        if let Some(reply) = reply
            && claim(&reply, standing.is_queued, wait, shared).await?
        {
            return Ok(Finding::Reply(reply));
        }
    }
    Ok(match ending_of(latest) {
        Some(ending) if standings.iter().all(|it| ending_of(it).is_some()) => {
            Finding::Over(ending, latest.record.action_used.clone())
        }
        _ => Finding::NotYet,
    })
}

fn reply_of(record: &Record) -> Option<Reply> {
    let (text, at) = record.reply.clone().zip(record.replied_at)?;
    let title = record.notification.title.clone().unwrap_or_default();
    Some(Reply::new(record.app.clone(), record.id.clone(), title, text, at))
}

/// Whether this wait may have the reply. Without its app, only while the queue still holds it.
async fn claim(
    reply: &Reply,
    mut was_queued: bool,
    wait: &WaitForReply,
    shared: &Shared,
) -> Result<bool, Error> {
    if was_queued && wait.consume != Some(false) {
        let reply = reply.clone();
        was_queued = shared.engine.write(move |database| database.consume_reply(&reply)).await?;
    }
    Ok(was_queued || wait.app.is_some())
}

fn ending_of(standing: &Standing) -> Option<Ending> {
    let mut buttons = standing.record.notification.buttons.iter().flatten();
    let is_replaced = standing.is_resent && !buttons.any(|button| button.reply.is_some());
    standing.ending.clone().or(is_replaced.then_some(Ending::Replaced))
}
