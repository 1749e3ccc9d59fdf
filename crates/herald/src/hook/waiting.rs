//! Waiting for the person, for only as long as Herald keeps answering and the agent is there.

use std::time::Duration;

use herald_agents::Surroundings;
use herald_api::{
    AppId, GetQuestion, NotificationId, Operation, Question, WaitForReply, WithdrawQuestion, limits,
};
use herald_client::Client;
use tokio::time::{Instant, sleep, timeout};

/// Short, so that a daemon that hangs is soon noticed.
const ROUND: Duration = Duration::from_secs(5);
/// Long enough for a restart.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
const RETRY_PAUSE: Duration = Duration::from_millis(200);
const TIME_TO_WITHDRAW: Duration = Duration::from_millis(500);

/// Gives the question once it is answered. At `stop` it is withdrawn.
pub(super) async fn for_answer(
    id: NotificationId,
    client: &Client,
    stop: impl Future<Output = ()>,
) -> Option<Question> {
    let mut look = GetQuestion::new(id.clone());
    look.wait = Some(ROUND.as_secs_f64());
    tokio::select! {
        settled = repeat(&look, client, |question| !question.is_pending()) => {
            settled.filter(|question| question.answer.is_some())
        }
        () = stop => {
            _ = timeout(TIME_TO_WITHDRAW, client.call(&WithdrawQuestion::new(id))).await;
            None
        }
    }
}

pub(super) async fn for_reply(app: AppId, id: NotificationId, client: &Client) -> Option<String> {
    let mut look = WaitForReply::new(id);
    (look.app, look.timeout) = (Some(app), Some(ROUND.as_secs_f64()));
    Some(repeat(&look, client, |waited| waited.timed_out != Some(true)).await?.reply?.text)
}

async fn repeat<O: Operation>(
    look: &O,
    client: &Client,
    is_final: impl Fn(&O::Reply) -> bool,
) -> Option<O::Reply> {
    let (began, agent) = (Instant::now(), Surroundings::current().agent);
    let mut heard = began;
    // A little longer than a question lasts, so that it is Herald that ends it.
    let longest = Duration::from_secs(limits::LONGEST_HOLD_SECONDS) + ROUND;
    while began.elapsed() < longest && !agent.is_some_and(|agent| agent.has_ended()) {
        let left = LONGEST_SILENCE.checked_sub(heard.elapsed())?;
        match timeout(left, client.call(look)).await.ok()? {
            Ok(reply) if is_final(&reply) => return Some(reply),
            Ok(_) => heard = Instant::now(),
            Err(error) if error.is_transient() => sleep(RETRY_PAUSE).await,
            Err(_) => return None,
        }
    }
    None
}
