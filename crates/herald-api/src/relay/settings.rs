//! The settings of a relay that its operator can change while it runs.

use std::collections::BTreeMap;

use serde_json::Value;

/// By key.
pub type ServerSettings = BTreeMap<String, u64>;

#[derive(Clone, Copy, Debug)]
pub struct ServerSetting {
    pub key: &'static str,
    /// The environment variable that gives the server its first value.
    pub variable: &'static str,
    pub default: u64,
    pub label: &'static str,
}

#[rustfmt::skip]
pub const SERVER_SETTINGS: [ServerSetting; 7] = [
    ServerSetting::new("audioRetentionDays", "AUDIO_RETENTION_DAYS", 7, "Days to keep voice replies"),
    ServerSetting::new("queueTTLHours", "QUEUE_TTL_HOURS", 24, "Hours to hold a notification"),
    ServerSetting::new("notificationsPerDay", "DEVICE_NOTIFICATIONS_PER_DAY", 500, "Notifications a day"),
    ServerSetting::new("maxQueue", "DEVICE_QUEUE_MAX", 100, "Notifications waiting"),
    ServerSetting::new("bodyLimitBytes", "MAX_BODY_BYTES", 32_768, "Bytes in a notification"),
    ServerSetting::new("ratePerKey", "RATE_LIMIT_PER_KEY", 60, "Notifications from a key in 10 minutes"),
    ServerSetting::new("maxDevices", "MAX_DEVICES", 5, "Paired desktops"),
];

impl ServerSetting {
    /// As good as no limit, and safe to multiply by any unit.
    pub const LARGEST: u64 = 1_000_000_000_000;
    pub const RULE: &str = "a whole number from 1 to a trillion";

    const fn new(
        key: &'static str,
        variable: &'static str,
        default: u64,
        label: &'static str,
    ) -> Self {
        Self { key, variable, default, label }
    }

    pub fn named(key: &str) -> Option<Self> {
        SERVER_SETTINGS.into_iter().find(|setting| setting.key == key)
    }

    /// The number, if it keeps to [`Self::RULE`].
    pub fn read(value: &Value) -> Option<u64> {
        value.as_u64().filter(|number| (1..=Self::LARGEST).contains(number))
    }
}
