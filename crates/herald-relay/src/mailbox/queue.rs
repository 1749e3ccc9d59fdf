//! Accepting notifications, and holding them until the desktop has them.

use std::time::Duration;

use herald_api::Time;
use herald_api::relay::{DELIVERY_ID, Down, Fact, Parcel, Payload, ProblemCode, Scope, Sender};
use serde_json::{Value, json};

use super::{Key, Mailbox, Record};
use crate::Result;
use crate::limits::{DAY, TEN_MINUTES};
use crate::random::new_ordered_id;
use crate::store::{json, params};
use crate::window::Rate;

/// For so long, a repeated `notificationId` is the same notification.
const DUPLICATE_SPAN: Duration = DAY;

impl Mailbox<'_> {
    /// Gives the receipt, with whether it is that of an earlier sending.
    pub(crate) fn accept(
        &mut self,
        key: &mut Key,
        payload: Payload,
        origin: &str,
    ) -> Result<Value> {
        let (tx, given_id) = (self.tx, payload.notification_id.as_deref());
        let earlier = given_id.map(|id| self.record_named(key, id)).transpose()?.flatten();
        if let Some(first) =
            earlier.as_ref().filter(|it| tx.now.since(it.received_at) < DUPLICATE_SPAN)
        {
            tx.node.metrics.duplicates.add();
            return Ok(with_duplicate(
                self.with_audio_link(first.clone(), origin)?.receipt(),
                true,
            ));
        }
        let most = tx.limits.sends_in_ten_minutes();
        let rate = Rate { most, span: TEN_MINUTES, of: "notifications from this key" };
        key.sends.check(rate, tx.now)?;
        self.check_room()?;
        key.sends.count(rate, tx.now);
        if let Some(name) = given_id {
            // Even a record that is past reading holds its name until it is swept.
            tx.execute(
                "UPDATE notifications SET name = NULL
                 WHERE device = $1 AND key_id = $2 AND name = $3",
                params![self.device, &key.about.id, name],
            )?;
        }
        let record = self.enqueue(key, payload)?;
        tx.node.metrics.notifications.add();
        Ok(with_duplicate(record.receipt(), false))
    }

    fn check_room(&self) -> Result<()> {
        let (a_day, queued) = (self.tx.limits.notifications_a_day(), self.tx.limits.queued());
        if self.desk.today.notifications >= a_day {
            return Err(self.refusal_until_midnight(ProblemCode::DailyCap, a_day, "notifications"));
        }
        if self.desk.queued >= queued {
            let message =
                format!("{queued} notifications already wait for the desktop to connect.");
            return Err(ProblemCode::QueueFull.because(message));
        }
        Ok(())
    }

    fn enqueue(&mut self, key: &Key, payload: Payload) -> Result<Record> {
        let now = self.tx.now;
        let id = new_ordered_id(DELIVERY_ID.prefix, now);
        let name = payload.notification_id.clone().unwrap_or_else(|| new_ordered_id("n_", now));
        let expires_at = now.plus(self.tx.limits.queue_ttl());
        let record = Record::new(id, name, &key.about.id, &payload, now, expires_at);
        let frame = Down::Notify(Parcel {
            id: record.id.clone(),
            notification_id: record.notification_id.clone(),
            created_at: now,
            key: Sender::from(&key.about),
            payload: payload.into_members(),
        });
        let desk = &mut self.desk;
        desk.last_serial += 1;
        desk.queued += 1;
        desk.today.notifications += 1;
        desk.next_expiry = Some(desk.next_expiry.map_or(expires_at, |it| it.min(expires_at)));
        self.tx.execute(
            "INSERT INTO notifications
                 (id, device, key_id, name, serial, expires_at, changed_at, document, frame)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
            params![
                &record.id,
                self.device,
                &record.key_id,
                &record.notification_id,
                self.desk.last_serial,
                expires_at,
                now,
                json(&record),
                json(&frame),
            ],
        )?;
        self.wake_stream();
        Ok(record)
    }

    pub(crate) fn queued(&self) -> u64 {
        self.desk.queued
    }

    /// The oldest frames after a serial, each with its own.
    pub(crate) fn frames_after(&self, serial: u64, most: u64) -> Result<Vec<(u64, String)>> {
        self.tx.rows(
            "SELECT serial, frame FROM notifications
             WHERE device = $1 AND frame IS NOT NULL AND serial > $2 ORDER BY serial LIMIT $3",
            params![self.device, serial, most],
            |row| Ok((row.take()?, row.take()?)),
        )
    }

    pub(super) fn expire_queued(&mut self) -> Result<()> {
        if self.desk.next_expiry.is_none_or(|expiry| self.tx.now < expiry) {
            return Ok(());
        }
        let expired: Vec<Record> = self.tx.documents(
            "SELECT document FROM notifications
             WHERE device = $1 AND frame IS NOT NULL AND expires_at <= $2",
            params![self.device, self.tx.now],
        )?;
        for record in expired {
            let expiry = record.expires_at;
            self.note(record, Some(Fact::suppressed("expired", Scope::All)), expiry)?;
        }
        self.recount_queue()
    }

    pub(super) fn recount_queue(&mut self) -> Result<()> {
        let mut totals = self.tx.rows(
            "SELECT COUNT(*), MIN(expires_at) FROM notifications
             WHERE device = $1 AND frame IS NOT NULL",
            params![self.device],
            |row| Ok((row.take::<u64>()?, row.take::<Option<Time>>()?)),
        )?;
        (self.desk.queued, self.desk.next_expiry) = totals.pop().unwrap_or_default();
        Ok(())
    }
}

fn with_duplicate(mut receipt: Value, is_duplicate: bool) -> Value {
    receipt["duplicate"] = json!(is_duplicate);
    receipt
}
