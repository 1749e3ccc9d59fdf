//! What each webhook has yet to be sent. It gets its events in order, and one at a time.

use std::time::Duration;

use herald_api::Time;
use herald_api::relay::SUBSCRIPTION_ID;
use serde_json::json;

use super::{EVENT_NAME, Event, Subscription};
use crate::Result;
use crate::dispatch::{LEASE, Outcome};
use crate::limits::{DAY, HOUR};
use crate::mailbox::Mailbox;
use crate::signals::Topic;
use crate::store::{json, params};

const ATTEMPTS: u32 = 8;
const FIRST_BACK_OFF: Duration = Duration::from_mins(1);

/// One try at one event.
pub(crate) struct Attempt {
    pub(crate) subscription: String,
    pub(crate) url: String,
    /// `None` if it cannot be unsealed.
    pub(crate) secret: Option<String>,
    pub(crate) event_id: String,
    pub(crate) body: String,
    serial: u64,
    number: u32,
}

impl Mailbox<'_> {
    pub(super) fn queue_event(&self, subscription: &str, event: &Event) -> Result<()> {
        self.tx.execute(
            "INSERT INTO outbox (subscription, serial, queued_at, document) VALUES ($1, $2, $3, $4)
             ON CONFLICT DO NOTHING",
            params![subscription, event.serial, self.tx.now, json(event)],
        )?;
        self.tx.signal(Topic::events());
        let update = "UPDATE subscriptions SET due_at = COALESCE(due_at, $2) WHERE id = $1";
        self.tx.execute(update, params![subscription, self.tx.now])
    }

    /// Leases a subscription that is due, for an attempt at the first event of its outbox.
    pub(crate) fn claim_event(&self, id: &str) -> Result<Option<Attempt>> {
        let (tx, due) =
            (self.tx, "SELECT document FROM subscriptions WHERE id = $1 AND due_at <= $2");
        let Some(mut subscription) = tx.document::<Subscription>(due, params![id, tx.now])? else {
            return Ok(None);
        };
        let stale =
            "DELETE FROM outbox WHERE subscription = $1 AND queued_at <= $2 RETURNING serial";
        if !tx.column::<u64>(stale, params![id, tx.now.minus(DAY)])?.is_empty() {
            subscription.attempts = 0;
        }
        let first = "SELECT document FROM outbox WHERE subscription = $1 ORDER BY serial LIMIT 1";
        let Some(Event { serial, at, data }) = tx.document(first, params![id])? else {
            return self.schedule_event(&subscription, None).map(|()| None);
        };
        subscription.attempts += 1;
        self.schedule_event(&subscription, Some(tx.now.plus(LEASE)))?;
        let event_id = format!("evt_{serial}_{}", &id[SUBSCRIPTION_ID.prefix.len()..]);
        let body = json!({
            "eventId": event_id,
            "name": EVENT_NAME,
            "timestamp": at,
            "data": data,
            "cursor": serial.to_string(),
        });
        Ok(Some(Attempt {
            secret: tx.node.secrets.open(id, &subscription.sealed_secret),
            subscription: subscription.id,
            url: subscription.url,
            event_id,
            body: body.to_string(),
            serial,
            number: subscription.attempts,
        }))
    }

    pub(crate) fn conclude_event(&self, attempt: &Attempt, outcome: Outcome) -> Result<()> {
        // If the count has moved on, the lease ran out and another node has taken over.
        let subscription = self.subscription(&attempt.subscription)?;
        let Some(mut subscription) = subscription.filter(|it| it.attempts == attempt.number) else {
            return Ok(());
        };
        let wait = match outcome {
            Outcome::Gone => return self.remove_subscription(&subscription.id),
            Outcome::Retry(asked) if attempt.number < ATTEMPTS => {
                let back_off = (FIRST_BACK_OFF * (1 << (attempt.number - 1))).min(HOUR);
                back_off.max(asked.unwrap_or_default()).min(DAY)
            }
            _ => {
                let delete = "DELETE FROM outbox WHERE subscription = $1 AND serial = $2";
                self.tx.execute(delete, params![&subscription.id, attempt.serial])?;
                subscription.attempts = 0;
                Duration::ZERO
            }
        };
        self.schedule_event(&subscription, Some(self.tx.now.plus(wait)))
    }

    fn schedule_event(&self, subscription: &Subscription, due_at: Option<Time>) -> Result<()> {
        self.tx.execute(
            "UPDATE subscriptions SET due_at = $2, document = $3 WHERE id = $1",
            params![&subscription.id, due_at, json(subscription)],
        )
    }
}
