//! Rate limits.

use std::time::Duration;

use herald_api::Time;
use herald_api::relay::ProblemCode;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::store::{Tx, json, params};

/// So many of something in a span of time, which opens with the first of them.
#[derive(Clone, Copy)]
pub(crate) struct Rate {
    pub(crate) most: u64,
    pub(crate) span: Duration,
    /// A plural noun.
    pub(crate) of: &'static str,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Window {
    ends_at: Option<Time>,
    count: u64,
}

impl Window {
    pub(crate) fn check(&self, rate: Rate, now: Time) -> Result<()> {
        let Some(end) = self.ends_at.filter(|end| now < *end && self.count >= rate.most) else {
            return Ok(());
        };
        let (Rate { most, of, .. }, minutes) = (rate, rate.span.as_secs() / 60);
        let message = format!("Too many {of}: at most {most} in {minutes} minutes.");
        Err(ProblemCode::RateLimited.because(message).retry_after(end.since(now)))
    }

    pub(crate) fn count(&mut self, rate: Rate, now: Time) {
        if self.ends_at.is_none_or(|end| end <= now) {
            *self = Self { ends_at: Some(now.plus(rate.span)), count: 0 };
        }
        self.count += 1;
    }

    pub(crate) fn spend(&mut self, rate: Rate, now: Time) -> Result<()> {
        self.check(rate, now).map(|()| self.count(rate, now))
    }
}

/// A window that belongs to no mailbox, and so needs the registry's lock.
pub(crate) struct SharedWindow<'a> {
    tx: &'a Tx<'a>,
    name: String,
    rate: Rate,
    window: Window,
}

impl<'a> SharedWindow<'a> {
    /// Refuses if it is full. `whose` is a hashed address, or empty for the whole relay's.
    pub(crate) fn with_room(tx: &'a Tx<'a>, rate: Rate, whose: &str) -> Result<Self> {
        let name = format!("{}:{whose}", rate.of);
        let stored = tx.document("SELECT document FROM windows WHERE name = $1", params![&name])?;
        let window: Window = stored.unwrap_or_default();
        window.check(rate, tx.now).map(|()| Self { tx, name, rate, window })
    }

    pub(crate) fn count(mut self) -> Result<()> {
        self.window.count(self.rate, self.tx.now);
        self.tx.execute(
            "INSERT INTO windows (name, ends_at, document) VALUES ($1, $2, $3)
             ON CONFLICT (name) DO UPDATE SET ends_at = $2, document = $3",
            params![&self.name, self.window.ends_at, json(&self.window)],
        )
    }
}
