//! Putting a banner off until later.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::limits::{self, check_minutes, require_identity};
use crate::operation::Request;
use crate::{AppId, Error, NotificationId, Time};

/// Hides a banner and brings it back later. Snoozing it again replaces the time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default, extend("required" = ["app", "id", "minutes"]))]
#[non_exhaustive]
pub struct Snooze {
    pub app: AppId,
    pub id: NotificationId,
    /// More than 0 and at most 43200. Fractions count.
    pub minutes: Option<f64>,
}

impl Snooze {
    pub fn new(app: impl Into<AppId>, id: impl Into<NotificationId>, minutes: f64) -> Self {
        Self { app: app.into(), id: id.into(), minutes: Some(minutes) }
    }
}

impl Request for Snooze {
    fn admit(self) -> Result<Self, Error> {
        require_identity(&self.app, &self.id)?;
        let minutes = self.minutes.ok_or_else(|| Error::required("minutes"))?;
        check_minutes("minutes", minutes, limits::LONGEST_SNOOZE_MINUTES).map(|()| self)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Snoozed {
    pub ok: bool,
    pub until: Time,
}

impl Snoozed {
    pub fn new(until: Time) -> Self {
        Self { ok: true, until }
    }
}

about_one_notification! {
    /// Brings a snoozed banner back now, without a sound.
    Unsnooze
}
