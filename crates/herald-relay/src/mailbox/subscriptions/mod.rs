//! A key's webhooks, and the history of its events.

mod outbox;

use std::time::Duration;

use herald_api::relay::{Problem, SUBSCRIPTION_ID};
use herald_api::{ReplySubscription, ReplySubscriptions, Subscriber, Time};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

pub(crate) use self::outbox::Attempt;
use super::{Key, Mailbox, Record};
use crate::Result;
use crate::error::not_found;
use crate::limits::{self, DAY};
use crate::store::{json, params};

pub(crate) const EVENT_NAME: &str = "notification.reply";
pub(crate) const EVENT_RETENTION: Duration = Duration::from_hours(30 * 24);
const LONGEST_REPLAY: u64 = 100;

/// The document of a row of `subscriptions`.
#[derive(Serialize, Deserialize)]
struct Subscription {
    id: String,
    key_id: String,
    url: String,
    sealed_secret: String,
    created_at: Time,
    /// How often the first event of its outbox has been tried.
    attempts: u32,
    /// The serial at which a replay was cut short, until another has gone on from there.
    cut_at: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct Event {
    serial: u64,
    at: Time,
    data: Value,
}

impl Mailbox<'_> {
    fn subscriptions_of(&self, key_id: &str) -> Result<Vec<Subscription>> {
        let select = "SELECT document FROM subscriptions WHERE device = $1 AND key_id = $2";
        self.tx.documents(select, params![self.device, key_id])
    }

    /// The id of the key's subscription to this URL. Refuses if there is none, and no room for one.
    pub(crate) fn existing_subscription(&self, key: &Key, url: &Url) -> Result<Option<String>> {
        let (all, most) = (self.subscriptions_of(&key.about.id)?, limits::SUBSCRIPTIONS_PER_KEY);
        match all.iter().find(|it| it.url == url.as_str()) {
            None if all.len() >= most => {
                let rule = format!("would be one more than a key's {most} subscriptions; end one");
                Err(Problem::invalid("delivery.url", rule))
            }
            found => Ok(found.map(|it| it.id.clone())),
        }
    }

    /// `new_id` is for one that does not exist yet.
    pub(crate) fn subscribe(
        &self,
        key: &Key,
        new_id: String,
        url: &Url,
        secret: &str,
        cursor: Option<u64>,
    ) -> Result<Value> {
        let id = self.existing_subscription(key, url)?.unwrap_or(new_id);
        let sealed_secret = self.tx.node.secrets.seal(&id, secret)?;
        let mut subscription = match self.subscription(&id)? {
            Some(earlier) => Subscription { sealed_secret, ..earlier },
            None => Subscription {
                id,
                key_id: key.about.id.clone(),
                url: url.to_string(),
                sealed_secret,
                created_at: self.tx.now,
                attempts: 0,
                cut_at: None,
            },
        };
        let replay = cursor.map(|it| self.events_after(key, it)).transpose()?.unwrap_or_default();
        let mut truncated = false;
        if let Some(cursor) = cursor {
            let oldest = replay.first().map_or(key.last_event + 1, |event| event.serial);
            truncated = cursor < oldest - 1;
            subscription.cut_at =
                replay.last().map(|it| it.serial).filter(|it| *it < key.last_event);
        }
        self.save_subscription(&subscription)?;
        replay.iter().try_for_each(|event| self.queue_event(&subscription.id, event))?;
        Ok(json!({
            "id": subscription.id,
            "refreshBefore": self.tx.now.plus(3650 * DAY),
            "cursor": subscription.cut_at.unwrap_or(key.last_event).to_string(),
            "truncated": truncated,
        }))
    }

    fn events_after(&self, key: &Key, cursor: u64) -> Result<Vec<Event>> {
        let since = self.tx.now.minus(EVENT_RETENTION);
        self.tx.documents(
            "SELECT document FROM events
             WHERE device = $1 AND key_id = $2 AND serial > $3 AND created_at > $4
             ORDER BY serial LIMIT $5",
            params![self.device, &key.about.id, cursor, since, LONGEST_REPLAY],
        )
    }

    fn subscription(&self, id: &str) -> Result<Option<Subscription>> {
        let select = "SELECT document FROM subscriptions WHERE device = $1 AND id = $2";
        self.tx.document(select, params![self.device, id])
    }

    fn save_subscription(&self, subscription: &Subscription) -> Result<()> {
        self.tx.execute(
            "INSERT INTO subscriptions (id, device, key_id, document) VALUES ($1, $2, $3, $4)
             ON CONFLICT (id) DO UPDATE SET document = $4",
            params![&subscription.id, self.device, &subscription.key_id, json(subscription)],
        )
    }

    pub(crate) fn unsubscribe(&self, key: &Key, url: &Url) -> Result<()> {
        let all = self.subscriptions_of(&key.about.id)?;
        all.iter()
            .filter(|it| it.url == url.as_str())
            .try_for_each(|it| self.remove_subscription(&it.id))
    }

    pub(crate) fn remove_subscription(&self, id: &str) -> Result<()> {
        if !SUBSCRIPTION_ID.fits(id) {
            return Err(not_found("subscription"));
        }
        let delete = "DELETE FROM subscriptions WHERE device = $1 AND id = $2";
        self.tx.execute(delete, params![self.device, id])
    }

    /// A URL's path may be a secret, so only its host is given.
    pub(crate) fn list_subscriptions(&self) -> Result<ReplySubscriptions> {
        let list = self.tx.rows(
            "SELECT s.document, k.document, (SELECT COUNT(*) FROM outbox WHERE subscription = s.id)
             FROM subscriptions s JOIN agent_keys k ON k.device = s.device AND k.id = s.key_id
             WHERE s.device = $1",
            params![self.device],
            |row| {
                let Subscription { id, url, created_at, .. } = row.document()?;
                let Key { about, .. } = row.document()?;
                let host = Url::parse(&url).ok().and_then(|url| url.host_str().map(str::to_owned));
                let key = Subscriber::new(&about.id, &about.name, about.label());
                let (host, pending) = (host.unwrap_or_default(), row.take::<u64>()?);
                Ok(ReplySubscription::new(id, EVENT_NAME, host, key, created_at, pending))
            },
        )?;
        let mut all = ReplySubscriptions::new(self.tx.limits.callback_hosts.clone(), list);
        all.subscriptions.sort_by_key(|it| it.created_at);
        Ok(all)
    }

    /// An event never holds the answer, only where to read it.
    pub(super) fn publish_reply(&self, record: &Record, kind: &str) -> Result<()> {
        let Some(mut key) = self.key(&record.key_id)? else { return Ok(()) };
        key.last_event += 1;
        self.save_key(&key)?;
        let data = json!({"notificationId": record.notification_id, "id": record.id, "kind": kind});
        let event = Event { serial: key.last_event, at: self.tx.now, data };
        self.tx.execute(
            "INSERT INTO events (device, key_id, serial, created_at, document)
             VALUES ($1, $2, $3, $4, $5)",
            params![self.device, &record.key_id, event.serial, event.at, json(&event)],
        )?;
        let subscriptions = self.subscriptions_of(&record.key_id)?;
        subscriptions.iter().try_for_each(|it| self.queue_event(&it.id, &event))
    }
}
