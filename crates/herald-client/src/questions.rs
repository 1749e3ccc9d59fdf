//! Waiting on a question for longer than one call, or one run of the daemon, lasts.

use std::time::Duration;

use herald_api::{GetQuestion, NotificationId, Question};
use tokio::time::{Instant, sleep};

use crate::{Client, Error};

const RETRY_PAUSE: Duration = Duration::from_millis(200);

impl Client {
    /// Waits until the question is settled or `patience` runs out, and returns it as it then
    /// stands. The daemon may stop and start again meanwhile; if it is away when the time is up,
    /// that is the error.
    pub async fn wait_for_answer(
        &self,
        id: &NotificationId,
        patience: Duration,
    ) -> Result<Question, Error> {
        let began = Instant::now();
        let left = || patience.saturating_sub(began.elapsed());
        let mut request = GetQuestion::new(id.clone());
        loop {
            request.wait = Some(left().as_secs_f64().min(herald_api::limits::LONGEST_WAIT_SECONDS));
            match self.call(&request).await {
                outcome if left().is_zero() => return outcome,
                Ok(question) if question.is_pending() => {}
                Err(error) if error.is_transient() => sleep(RETRY_PAUSE.min(left())).await,
                outcome => return outcome,
            }
        }
    }
}
