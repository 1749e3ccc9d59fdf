//! Sending a request. Only an alert is paced, and only an alert is ever sent again.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use herald_api::{CallOutcome, CallResult};
use herald_net::{Incoming, Outgoing, Rules, SendError};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout_at};

use super::{Call, Checked, response};
use crate::pace::{Pacer, Window};
use crate::{INBOUND_PATH, Refusal, alerts};

const MOST_REDIRECTS: usize = 3;
const MOST_READ: usize = 1 << 20;
/// The fewest that any service allows.
const ALERTS_AT_ONCE: usize = 2;
/// A larger body is read on another thread.
const QUICK_TO_READ: usize = 16 << 10;

/// What one tool's calls have in common, from one to the next.
pub struct Lane {
    window: Mutex<Window>,
    pacer: Mutex<Pacer>,
    alerts: Semaphore,
}

#[derive(Debug)]
pub struct Sent {
    pub result: CallResult,
    /// 0 if it was refused first.
    pub attempts: u32,
    pub response_bytes: usize,
}

type Reply = Result<Incoming, SendError>;

impl Default for Lane {
    fn default() -> Self {
        let (window, pacer) = Default::default();
        Self { window, pacer, alerts: Semaphore::new(ALERTS_AT_ONCE) }
    }
}

impl From<Refusal> for Sent {
    fn from(refusal: Refusal) -> Self {
        Self { result: refusal.into(), attempts: 0, response_bytes: 0 }
    }
}

impl Call {
    pub fn admit(&self, lane: &Lane) -> Result<(), Refusal> {
        let most = self.tool.definition().calls_per_minute;
        let mut window = lane.window.lock().unwrap_or_else(PoisonError::into_inner);
        window.admit(most as usize, Instant::now()).map_err(|wait| {
            Refusal::too_fast(format!("this tool takes at most {most} calls a minute"), wait)
        })
    }

    /// `own_ports` are those that Herald listens on.
    pub async fn send(
        self: &Arc<Self>,
        checked: &Checked,
        request: Outgoing,
        lane: &Lane,
        own_ports: Vec<u16>,
    ) -> Sent {
        let definition = self.tool.definition();
        let deadline = Instant::now() + Duration::from_secs(definition.timeout_seconds.into());
        let rules = Rules {
            allows_private: definition.allow_private,
            own_ports,
            is_own_webhook: |path| path.starts_with(INBOUND_PATH),
            most_redirects: if self.tool.has_secrets() { 0 } else { MOST_REDIRECTS },
            most_bytes: MOST_READ,
        };
        match checked.alert {
            None => self.conclude(herald_net::send(&request, &rules, deadline).await, 1).await,
            Some(template) => {
                let delivering = self.deliver(template, request, &rules, lane, deadline);
                delivering.await.unwrap_or_else(Sent::from)
            }
        }
    }

    async fn deliver(
        self: &Arc<Self>,
        template: &alerts::Template,
        request: Outgoing,
        rules: &Rules,
        lane: &Lane,
        deadline: Instant,
    ) -> Result<Sent, Refusal> {
        let too_fast = |wait| Refusal::too_fast("the service takes no more just now", wait);
        let rate = template.rate(self.tool.definition());
        let pacer = || lane.pacer.lock().unwrap_or_else(PoisonError::into_inner);
        let wait = pacer().book(rate, Instant::now(), deadline).map_err(too_fast)?;
        pause(wait).await;
        let turn = timeout_at(deadline, lane.alerts.acquire()).await;
        let _turn = turn.map_err(|_| too_fast(rate.interval))?;

        let stamp = template.stamp(self.secrets.as_ref().ok())?;
        let mut attempts = 0;
        loop {
            attempts += 1;
            let reply = herald_net::send(&stamp.apply(request.clone()), rules, deadline).await;
            let wait = template.wait_to_retry(&reply, attempts);
            if let Some(wait) = wait.filter(|wait| *wait < deadline - Instant::now()) {
                pause(wait).await;
                continue;
            }
            let told = reply.as_ref().ok().and_then(alerts::told_wait);
            let mut sent = self.conclude(reply, attempts).await;
            template.judge(&mut sent.result, told, wait);
            return Ok(sent);
        }
    }

    async fn conclude(self: &Arc<Self>, reply: Reply, attempts: u32) -> Sent {
        let origin = self.tool.edition.origin.as_deref().unwrap_or_default();
        let failure = |outcome, reason: String, attempts| Sent {
            attempts,
            ..self.redacted(Refusal::new(outcome, reason)).into()
        };
        let incoming = match reply {
            Ok(incoming) => incoming,
            Err(SendError::Blocked(reason)) => {
                return failure(CallOutcome::Blocked, format!("{origin}: {reason}"), attempts - 1);
            }
            Err(SendError::TimedOut) => {
                let seconds = self.tool.definition().timeout_seconds;
                let reason = format!("{origin} did not finish answering within {seconds} s");
                return failure(CallOutcome::Timeout, reason, attempts);
            }
            Err(error) => {
                return failure(CallOutcome::NetworkError, format!("{origin}: {error}"), attempts);
            }
        };
        let (call, response_bytes) = (self.clone(), incoming.body.len());
        let read = move || response::read(&incoming, &call.tool, &call.redactor);
        let result = match response_bytes {
            ..=QUICK_TO_READ => Ok(read()),
            _ => tokio::task::spawn_blocking(read).await,
        };
        match result {
            Ok(result) => Sent { result, attempts, response_bytes },
            Err(error) => failure(CallOutcome::NetworkError, error.to_string(), attempts),
        }
    }
}

/// Even a sleep of no time lasts until the timer's next tick.
async fn pause(wait: Duration) {
    if !wait.is_zero() {
        sleep(wait).await;
    }
}
