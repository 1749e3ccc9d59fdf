//! Signing an alert, and deciding whether to send it again.

use std::time::{Duration, SystemTime};

use herald_api::{CallOutcome, CallResult, Error};
use herald_net::signature::StandardKey;
use herald_net::{Incoming, Outgoing, SendError};
use serde_json::Value;

use super::Template;
use crate::secrets::Secrets;
use crate::{Refusal, random};

pub(super) const SIGNING_SECRET: &str = "signing_secret";
/// After the first attempt and the second. There is no fourth.
const PAUSES: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(4)];
const PUSHOVER_PAUSE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Retries {
    /// Only what surely did not arrive, since a chat would show the message twice.
    Unsent,
    /// Also a 5xx or a lost response.
    Unsure,
    /// Likewise, but slowly, and never a 429, which there means that the month's quota is spent.
    Pushover,
}

/// The headers of Standard Webhooks. The id is the same in each attempt, and the time is not.
pub(crate) struct Stamp {
    id: Option<String>,
    key: Option<StandardKey>,
}

impl Template {
    pub(crate) fn stamp(&self, secrets: Option<&Secrets>) -> Result<Stamp, Refusal> {
        let is_stamped = self.secret_names().any(|name| name == SIGNING_SECRET);
        let id = is_stamped.then(random::hex::<12>).transpose()?.map(|id| format!("msg_{id}"));
        let key = secrets.and_then(|it| StandardKey::parse(it.get(SIGNING_SECRET)?));
        Ok(Stamp { id, key })
    }

    /// `None` if this attempt was the last.
    pub(crate) fn wait_to_retry(
        &self,
        reply: &Result<Incoming, SendError>,
        attempts: u32,
    ) -> Option<Duration> {
        let is_retried = match reply {
            Err(SendError::Unreached(_)) => true,
            Ok(Incoming { status: 429, .. }) => self.retries != Retries::Pushover,
            Ok(Incoming { status: 500.., .. }) | Err(SendError::Lost(_)) => {
                self.retries != Retries::Unsent
            }
            _ => false,
        };
        let pause = *PAUSES.get(attempts as usize - 1).filter(|_| is_retried)?;
        let wait = reply.as_ref().ok().and_then(told_wait).unwrap_or(pause);
        Some(if self.retries == Retries::Pushover { wait.max(PUSHOVER_PAUSE) } else { wait })
    }

    /// `unspent` is a wait for which the time-out had no room.
    pub(crate) fn judge(
        &self,
        result: &mut CallResult,
        told: Option<Duration>,
        unspent: Option<Duration>,
    ) {
        result.retry_after_seconds = told.or(unspent).map(|wait| wait.as_secs_f64());
        if unspent.is_some() && (told.is_some() || result.status == Some(429)) {
            result.outcome = CallOutcome::RateLimited;
        }
        let has = |(key, value): (&str, &str)| {
            result.body.as_ref().is_some_and(|body| value.parse().ok().as_ref() == body.get(key))
        };
        if result.ok && !self.proof.is_none_or(has) {
            (result.ok, result.outcome) = (false, CallOutcome::HttpError);
            result.error = Some(format!("{} did not confirm the message", self.label));
        }
    }
}

/// Discord and Telegram say in the body how long to wait, and Discord to the millisecond.
pub(crate) fn told_wait(incoming: &Incoming) -> Option<Duration> {
    let in_body = || {
        let body: Value = serde_json::from_slice(&incoming.body).ok()?;
        let seconds = body["retry_after"].as_f64().or(body["parameters"]["retry_after"].as_f64());
        Duration::try_from_secs_f64(seconds?).ok()
    };
    (incoming.status == 429).then(in_body).flatten().or(incoming.retry_after)
}

impl Stamp {
    pub(crate) fn apply(&self, mut request: Outgoing) -> Outgoing {
        let Some(id) = &self.id else { return request };
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs().cast_signed();
        let body = request.body.as_deref().unwrap_or_default();
        let headers = [
            ("webhook-id", Some(id.clone())),
            ("webhook-timestamp", Some(now.to_string())),
            ("webhook-signature", self.key.as_ref().map(|key| key.sign(id, now, body))),
        ];
        request
            .headers
            .extend(headers.into_iter().filter_map(|(name, it)| Some((name.into(), it?))));
        request
    }
}

pub(crate) fn check_signing_secret(field: &str, secret: &str) -> Result<(), Error> {
    let remedy = "expected whsec_ and then 24 to 64 bytes in base64";
    StandardKey::parse(secret).map(drop).ok_or_else(|| Error::invalid(field, remedy))
}
