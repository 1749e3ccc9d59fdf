//! Sending a request. Only an alert is paced, and only an alert is ever sent again.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use herald_api::{CallOutcome, CallResult};
use herald_net::{Incoming, Outgoing, Rules, SendError};
use herald_system::locking::lock;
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
    /// Whether the target may have received it.
    pub has_left: bool,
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
        Self { result: refusal.into(), attempts: 0, has_left: false, response_bytes: 0 }
    }
}

impl Call {
    pub fn admit(&self, lane: &Lane) -> Result<(), Refusal> {
        let most = self.tool.definition().calls_per_minute;
        lock(&lane.window).admit(most as usize, Instant::now()).map_err(|wait| {
            Refusal::too_fast(format!("this tool takes at most {most} calls a minute"), wait)
        })
    }

    /// `own_ports` are those that Herald listens on. `clearance` is awaited just before each
    /// attempt, and what it gives is held until that attempt ends.
    pub async fn send<Turn, Clearing: Future<Output = Result<Turn, Refusal>>>(
        self: &Arc<Self>,
        checked: &Checked,
        request: Outgoing,
        lane: &Lane,
        own_ports: Vec<u16>,
        clearance: impl Fn() -> Clearing,
    ) -> Result<Sent, Refusal> {
        let definition = self.tool.definition();
        let deadline = Instant::now() + Duration::from_secs(definition.timeout_seconds.into());
        let rules = Rules {
            allows_private: definition.allow_private,
            own_ports,
            is_own_webhook: |path| path.starts_with(INBOUND_PATH),
            most_redirects: if self.tool.has_secrets() { 0 } else { MOST_REDIRECTS },
            most_bytes: MOST_READ,
        };
        let (rules, clearance) = (&rules, &clearance);
        let attempt = |request: Outgoing| async move {
            let _turn = timeout_at(deadline, clearance()).await.map_err(|_| too_busy())??;
            Ok(herald_net::send(&request, rules, deadline).await)
        };
        match checked.alert {
            None => Ok(self.conclude(attempt(request).await?, 1).await),
            Some(template) => self.deliver(template, request, lane, deadline, attempt).await,
        }
    }

    async fn deliver<Attempt: Future<Output = Result<Reply, Refusal>>>(
        self: &Arc<Self>,
        template: &alerts::Template,
        request: Outgoing,
        lane: &Lane,
        deadline: Instant,
        attempt: impl Fn(Outgoing) -> Attempt,
    ) -> Result<Sent, Refusal> {
        let too_fast = |wait| Refusal::too_fast("the service takes no more just now", wait);
        let rate = template.rate(self.tool.definition());
        let wait = lock(&lane.pacer).book(rate, Instant::now(), deadline).map_err(too_fast)?;
        pause(wait).await;
        let _turn = timeout_at(deadline, lane.alerts.acquire()).await.map_err(|_| too_busy())?;

        let stamp = template.stamp(self.secrets.as_ref().ok())?;
        let attempt = || attempt(stamp.apply(request.clone()));
        let (mut reply, mut attempts) = (attempt().await?, 1);
        let unspent = loop {
            let wait = template.wait_to_retry(&reply, attempts);
            let Some(fitting) = wait.filter(|wait| *wait < deadline - Instant::now()) else {
                break wait;
            };
            pause(fitting).await;
            let Ok(next) = attempt().await else { break None };
            (reply, attempts) = (next, attempts + 1);
        };
        let told = reply.as_ref().ok().and_then(alerts::told_wait);
        let mut sent = self.conclude(reply, attempts).await;
        template.judge(&mut sent.result, told, unspent);
        Ok(sent)
    }

    async fn conclude(self: &Arc<Self>, reply: Reply, attempts: u32) -> Sent {
        let origin = self.tool.edition.origin.as_deref().unwrap_or_default();
        let has_left = !matches!(reply, Err(SendError::Blocked(_) | SendError::Unreached(_)));
        let failure = |outcome, reason: String, attempts| {
            let refusal = Refusal::new(outcome, self.redactor.text(&reason));
            Sent { attempts, has_left, ..refusal.into() }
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
            Ok(result) => Sent { result, attempts, has_left, response_bytes },
            Err(error) => failure(CallOutcome::NetworkError, error.to_string(), attempts),
        }
    }
}

fn too_busy() -> Refusal {
    Refusal::too_fast("other calls took up all of this one's time", Duration::from_secs(1))
}

/// Even a sleep of no time lasts until the timer's next tick.
async fn pause(wait: Duration) {
    if !wait.is_zero() {
        sleep(wait).await;
    }
}
