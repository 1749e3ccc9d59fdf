//! What a view is rendered from.

use herald_api::manifest::Manifest;
use herald_api::operation::encode;
use herald_api::person::Person;
use herald_api::{AppId, Error, ErrorCode, GetManifest, Operation, Time};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::words::{duration, moment};

pub(crate) struct Visit<'a> {
    person: &'a dyn Person,
    /// In the browser's zone, which need not be the daemon's.
    pub(crate) now: ZonedDateTime,
}

impl<'a> Visit<'a> {
    pub(crate) fn new(person: &'a dyn Person, zone: &str) -> Self {
        let zone = TimeZone::get(zone).unwrap_or_else(|_| TimeZone::system());
        Self { person, now: Timestamp::now().to_zoned_datetime(zone) }
    }

    pub(crate) async fn call<O: Operation>(&self, request: O) -> Result<O::Reply, Error> {
        let internal =
            |cause: serde_json::Error| Error::new(ErrorCode::Internal, cause.to_string());
        let request = encode(&request).map_err(internal)?;
        serde_json::from_slice(&self.person.exchange(O::SPEC, request).await?).map_err(internal)
    }

    pub(crate) async fn manifest(&self, app: &AppId) -> Option<Manifest> {
        serde_json::from_value(self.call(GetManifest::new(app.clone())).await.ok()?).ok()
    }

    /// By the browser's clock and calendar.
    pub(crate) fn moment(&self, time: Time) -> String {
        moment(&Timestamp::from(time).to_zoned_datetime(self.now.time_zone().clone()), &self.now)
    }

    /// In whole minutes, and so `None` within the first.
    pub(crate) fn age(&self, time: Time) -> Option<String> {
        let minutes = Time::from(self.now.timestamp()).since(time).as_secs() / 60;
        (minutes > 0).then(|| duration(minutes * 60))
    }
}
