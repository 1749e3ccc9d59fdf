//! Dates on the wire.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use jiff::Timestamp;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A moment, to the millisecond. It is written as UTC ISO 8601, and read from ISO 8601 with any
/// offset or from epoch seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(Timestamp);

impl Time {
    /// `None` outside the years -9999 to 9999.
    pub fn from_epoch_millis(millis: i64) -> Option<Self> {
        Timestamp::from_millisecond(millis).ok().map(Self)
    }

    pub fn epoch_millis(self) -> i64 {
        self.0.as_millisecond()
    }

    /// That many minutes later, or the last moment there is.
    #[doc(hidden)]
    pub fn plus_minutes(self, minutes: f64) -> Self {
        let millis = self.epoch_millis().saturating_add((minutes * 60_000.0).ceil() as i64);
        Self::from_epoch_millis(millis).unwrap_or_else(|| Timestamp::MAX.into())
    }

    /// Likewise for a duration.
    #[doc(hidden)]
    pub fn plus(self, duration: Duration) -> Self {
        self.0.checked_add(duration).unwrap_or(Timestamp::MAX).into()
    }

    #[doc(hidden)]
    pub fn minus(self, duration: Duration) -> Self {
        self.0.checked_sub(duration).unwrap_or(Timestamp::MIN).into()
    }

    /// Zero if `earlier` is in fact later.
    #[doc(hidden)]
    pub fn since(self, earlier: Self) -> Duration {
        self.0.duration_since(earlier.0).try_into().unwrap_or_default()
    }

    fn from_epoch_seconds(seconds: f64) -> Result<Self, InvalidTime> {
        // Rounding first keeps 0.123, which is stored as 0.12299…, from losing a millisecond.
        let micros = Some((seconds * 1e6).round()).filter(|micros| micros.is_finite());
        micros.and_then(|micros| Self::from_epoch_millis(micros as i64 / 1000)).ok_or(InvalidTime)
    }
}

impl From<Timestamp> for Time {
    fn from(exact: Timestamp) -> Self {
        Self::from_epoch_millis(exact.as_millisecond()).unwrap_or(Self(exact))
    }
}

impl From<Time> for Timestamp {
    fn from(time: Time) -> Self {
        time.0
    }
}

/// Text that is not a [`Time`].
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidTime;

impl fmt::Display for InvalidTime {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("expected a date such as 2027-03-14T08:05:09Z, or epoch seconds")
    }
}

impl std::error::Error for InvalidTime {}

impl FromStr for Time {
    type Err = InvalidTime;

    fn from_str(text: &str) -> Result<Self, InvalidTime> {
        match text.parse() {
            Ok(seconds) => Self::from_epoch_seconds(seconds),
            Err(_) => text.parse::<Timestamp>().map(Self::from).map_err(|_| InvalidTime),
        }
    }
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.3}", self.0)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected an ISO 8601 date or epoch seconds")]
        enum Written {
            Text(String),
            Seconds(f64),
        }
        match Written::deserialize(deserializer)? {
            Written::Text(text) => text.parse(),
            Written::Seconds(seconds) => Self::from_epoch_seconds(seconds),
        }
        .map_err(de::Error::custom)
    }
}

impl JsonSchema for Time {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Time".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "format": "date-time"})
    }
}

/// As a banner gives how long something took: `0.4s`, `42s`, `4m 12s`, `1h 3m`.
#[doc(hidden)]
pub fn spell_duration(took: Duration) -> String {
    match took.as_secs() {
        ..10 => format!("{:.1}s", took.as_secs_f64()),
        seconds @ ..60 => format!("{seconds}s"),
        seconds @ ..3600 => format!("{}m {}s", seconds / 60, seconds % 60),
        seconds => format!("{}h {}m", seconds / 3600, seconds / 60 % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_written_as_utc_with_milliseconds() {
        for (given, written) in [
            ("2027-03-14T09:05:09+01:00", "2027-03-14T08:05:09.000Z"),
            ("2027-03-14T08:05:09.120999Z", "2027-03-14T08:05:09.120Z"),
            ("1805011509.123", "2027-03-14T08:05:09.123Z"),
        ] {
            assert_eq!(given.parse::<Time>().unwrap().to_string(), written);
        }
    }

    #[test]
    fn nonsense_is_not_a_time() {
        for given in ["yesterday", "NaN", "inf", "1e300", "2027-03-14T08:05:09"] {
            assert_eq!(given.parse::<Time>(), Err(InvalidTime), "{given}");
        }
    }
}
