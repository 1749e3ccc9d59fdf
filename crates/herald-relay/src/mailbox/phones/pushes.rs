//! What each phone has yet to be woken for. A phone has one push in flight at a time, so a slow
//! push service takes up little of a node.

use std::time::Duration;

use serde_json::json;

use super::Phone;
use crate::Result;
use crate::dispatch::{LEASE, Outcome};
use crate::limits::{HOUR, TEN_MINUTES};
use crate::mailbox::Mailbox;
use crate::push::Subscription;
use crate::signals::Topic;
use crate::store::params;
use crate::window::Rate;

const ATTEMPTS: u64 = 16;
const FIRST_BACK_OFF: Duration = Duration::from_secs(5);
const LONGEST_BACK_OFF: Duration = Duration::from_mins(5);
/// Counted apart for what waits and what does not, so that chatter cannot silence a question.
const PUSHES: Rate = Rate { most: 120, span: TEN_MINUTES, of: "pushes" };

/// One try at waking one phone for one item.
pub(crate) struct Push {
    /// `None` if it cannot be unsealed.
    pub(crate) subscription: Option<Subscription>,
    pub(crate) item: String,
    pub(crate) content: String,
    phone: String,
    sealed_subscription: String,
    lease: u64,
    number: u64,
}

impl Mailbox<'_> {
    pub(crate) fn subscribe_phone(
        &mut self,
        phone: &mut Phone,
        subscription: Option<Subscription>,
    ) -> Result<()> {
        phone.check_confirmed()?;
        phone.count_change(self.tx.now)?;
        let seal = |it| self.tx.node.secrets.seal(&phone.token_digest, &json!(it).to_string());
        let sealed = subscription.map(seal).transpose()?;
        self.set_subscription(phone, sealed)
    }

    fn set_subscription(&mut self, phone: &mut Phone, sealed: Option<String>) -> Result<()> {
        if phone.sealed_subscription.is_some() != sealed.is_some() {
            self.note_handset_change();
        }
        phone.sealed_subscription = sealed;
        if phone.sealed_subscription.is_some() {
            return Ok(());
        }
        let delete = "DELETE FROM phone_pushes WHERE device = $1 AND phone = $2";
        self.tx.execute(delete, params![self.device, &phone.id])
    }

    /// Beyond the rate, an item that waits wakes them later, and any other is only listed.
    pub(super) fn queue_pushes(&mut self, item: &str, is_waiting: bool) -> Result<()> {
        let roster = &mut self.desk.phones;
        let window = if is_waiting { &mut roster.urgent_pushes } else { &mut roster.plain_pushes };
        let due = match window.spend(PUSHES, self.tx.now) {
            Ok(()) => self.tx.now,
            Err(_) if !is_waiting => return Ok(()),
            Err(full) => {
                self.tx.now.plus(Duration::from_secs(full.retry_after_seconds.unwrap_or_default()))
            }
        };
        for phone in self.phones()?.iter().filter(|it| it.sealed_subscription.is_some()) {
            // With others in its outbox it is due already, or leased, or backing off.
            self.tx.execute(
                "UPDATE phones SET push_due_at = $3 WHERE device = $1 AND id = $2
                 AND NOT EXISTS (SELECT 1 FROM phone_pushes WHERE device = $1 AND phone = $2)",
                params![self.device, &phone.id, due],
            )?;
            self.tx.execute(
                "INSERT INTO phone_pushes (device, item, phone, attempts) VALUES ($1, $2, $3, 0)",
                params![self.device, item, &phone.id],
            )?;
            self.tx.signal(Topic::pushes());
        }
        Ok(())
    }

    /// Leases a phone that is due, for its oldest push, or its oldest of those that wait.
    pub(crate) fn claim_push(&self, phone: &str) -> Result<Option<Push>> {
        let (tx, device) = (self.tx, self.device);
        let due = "SELECT document FROM phones WHERE device = $1 AND id = $2 AND push_due_at <= $3";
        let Some(mut phone) = tx.document::<Phone>(due, params![device, phone, tx.now])? else {
            return Ok(None);
        };
        let mut first = tx.rows(
            "SELECT i.id, i.content, p.attempts FROM phone_pushes p
             JOIN phone_items i ON i.device = p.device AND i.id = p.item
             WHERE p.device = $1 AND p.phone = $2 ORDER BY i.is_waiting DESC, i.serial LIMIT 1",
            params![device, &phone.id],
            |row| Ok((row.take::<String>()?, row.take()?, row.take::<u64>()? + 1)),
        )?;
        let Some(((item, content, number), sealed_subscription)) =
            first.pop().zip(phone.sealed_subscription.clone())
        else {
            return self.schedule_push(&phone.id, None).map(|()| None);
        };
        tx.execute(
            "UPDATE phone_pushes SET attempts = $4 WHERE device = $1 AND item = $2 AND phone = $3",
            params![device, &item, &phone.id, number],
        )?;
        phone.leases += 1;
        self.save_phone(&phone)?;
        self.schedule_push(&phone.id, Some(LEASE))?;
        let opened = tx.node.secrets.open(&phone.token_digest, &sealed_subscription);
        let subscription = opened.and_then(|it| serde_json::from_str(&it).ok());
        let (lease, phone) = (phone.leases, phone.id);
        Ok(Some(Push { subscription, item, content, phone, sealed_subscription, lease, number }))
    }

    pub(crate) fn conclude_push(&mut self, push: &Push, outcome: Outcome) -> Result<()> {
        // If the count has moved on, another attempt has taken over.
        let phone = self.phone(&push.phone)?.filter(|phone| phone.leases == push.lease);
        let Some(mut phone) = phone else { return Ok(()) };
        let mut wait = Duration::ZERO;
        match outcome {
            Outcome::Gone
                if phone.sealed_subscription.as_ref() == Some(&push.sealed_subscription) =>
            {
                self.set_subscription(&mut phone, None)?;
                self.save_phone(&phone)?;
            }
            // The phone has subscribed again meanwhile, and is tried there.
            Outcome::Gone => {}
            Outcome::Retry(asked) if push.number < ATTEMPTS => {
                let back_off = (FIRST_BACK_OFF * (1 << (push.number - 1))).min(LONGEST_BACK_OFF);
                wait = back_off.max(asked.unwrap_or_default()).min(HOUR);
            }
            _ => self.tx.execute(
                "DELETE FROM phone_pushes WHERE device = $1 AND item = $2 AND phone = $3",
                params![self.device, &push.item, &push.phone],
            )?,
        }
        self.schedule_push(&push.phone, Some(wait))
    }

    fn schedule_push(&self, phone: &str, wait: Option<Duration>) -> Result<()> {
        self.tx.execute(
            "UPDATE phones SET push_due_at = $3 WHERE device = $1 AND id = $2",
            params![self.device, phone, wait.map(|it| self.tx.now.plus(it))],
        )
    }
}
