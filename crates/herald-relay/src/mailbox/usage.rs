//! A mailbox's daily counters, which start again at midnight UTC.

use std::time::Duration;

use herald_api::RelayUsage;
use herald_api::relay::{Problem, ProblemCode};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Mailbox;
use crate::Result;
use crate::store::params;

const DAY_MILLIS: i64 = 86_400_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    /// Since 1970.
    day: i64,
    requests: u64,
    frames: u64,
    pub(super) notifications: u64,
    poll_millis: u64,
    pub(super) audio_uploads: u64,
    pub(super) audio_bytes: u64,
}

impl Mailbox<'_> {
    pub(super) fn begin_day(&mut self) {
        let day = self.tx.now.epoch_millis().div_euclid(DAY_MILLIS);
        if day > self.desk.today.day {
            self.desk.today = Tally { day, ..Tally::default() };
        }
    }

    pub(super) fn refusal_until_midnight(&self, code: ProblemCode, most: u64, of: &str) -> Problem {
        let left = DAY_MILLIS - self.tx.now.epoch_millis().rem_euclid(DAY_MILLIS);
        code.because(format!("This desktop has had its {most} {of} for today (UTC)."))
            .retry_after(Duration::from_millis(left.unsigned_abs()))
    }

    pub(crate) fn check_budget(&self) -> Result<()> {
        let most = self.tx.limits.requests_a_day;
        if self.desk.today.requests < most {
            return Ok(());
        }
        Err(self.refusal_until_midnight(ProblemCode::BudgetExhausted, most, "requests"))
    }

    pub(crate) fn count_request(&mut self) {
        self.desk.today.requests += 1;
    }

    pub(crate) fn count_frames(&mut self, frames: u64) {
        self.desk.today.frames += frames;
    }

    pub(crate) fn may_wait(&self) -> bool {
        self.desk.today.poll_millis / 1000 < self.tx.limits.poll_seconds_a_day
    }

    pub(crate) fn count_wait(&mut self, held: Duration) {
        self.desk.today.poll_millis += held.as_millis() as u64;
    }

    pub(crate) fn usage(&self) -> Result<Value> {
        let (today, limits) = (&self.desk.today, &self.tx.limits);
        let mut usage = RelayUsage::default();
        usage.day = jiff::Timestamp::from(self.tx.now).strftime("%F").to_string();
        (usage.requests, usage.ws_messages) = (today.requests, today.frames);
        (usage.notifications, usage.queued) = (today.notifications, self.desk.queued);
        (usage.audio_uploads, usage.audio_bytes) = (today.audio_uploads, today.audio_bytes);
        usage.poll_seconds = today.poll_millis / 1000;
        usage.requests_percent = (100 * today.requests / limits.requests_a_day).min(100);
        usage.budget_exhausted = self.check_budget().is_err();
        usage.storage_bytes = self.tx.scalar(
            "SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM (
                 SELECT length(bytes) AS size FROM audio WHERE device = $1
                 UNION ALL SELECT octet_length(document) + COALESCE(octet_length(frame), 0)
                 FROM notifications WHERE device = $1) AS sizes",
            params![self.device],
        )?;
        let mut usage = json!(usage);
        usage["limits"] = json!({
            "audioUploadsPerDay": limits.audio_uploads_a_day,
            "audioBytesPerDay": limits.audio_bytes_a_day,
            "requestsPerDay": limits.requests_a_day,
            "freePlanRequestsPerDay": limits.requests_a_day,
            "notificationsPerDay": limits.notifications_a_day(),
            "pollSecondsPerDay": limits.poll_seconds_a_day,
            "queueMax": limits.queued(),
        });
        Ok(usage)
    }
}
