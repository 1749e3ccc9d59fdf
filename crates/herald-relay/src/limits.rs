//! How much a relay allows: its defaults, then its environment, then its operator's changes.

use std::time::Duration;

use herald_api::relay::{SERVER_SETTINGS, ServerSetting, ServerSettings};
use url::Url;

use crate::Options;

pub(crate) const ACTIVE_KEYS: usize = 20;
pub(crate) const PENDING_CONSENTS: usize = 3;
pub(crate) const CONSENTS_AN_HOUR: u64 = 12;
pub(crate) const READS_IN_TEN_MINUTES: u64 = 600;
pub(crate) const SUBSCRIPTIONS_PER_KEY: usize = 5;
pub(crate) const WRONG_GUESSES_IN_TEN_MINUTES: u64 = 10;
/// Of any body but a notification or a recording.
pub(crate) const SMALL_BODY: usize = 64 << 10;
/// Enough for an icon that is well over its own limit to be told so.
const ICON_ALLOWANCE: usize = 1 << 20;

pub(crate) const TEN_MINUTES: Duration = Duration::from_mins(10);
pub(crate) const HOUR: Duration = Duration::from_hours(1);
pub(crate) const DAY: Duration = Duration::from_hours(24);

#[derive(Clone, Debug)]
pub(crate) struct Limits {
    /// The ones that can be changed live.
    pub(crate) settings: ServerSettings,
    pub(crate) requests_a_day: u64,
    pub(crate) audio_uploads_a_day: u64,
    pub(crate) audio_bytes_a_day: u64,
    pub(crate) poll_seconds_a_day: u64,
    pub(crate) pair_starts_an_hour: u64,
    pub(crate) all_pair_starts_an_hour: u64,
    pub(crate) registrations_an_hour: u64,
    pub(crate) connections_per_address: u64,
    /// Empty for any public host.
    pub(crate) callback_hosts: Vec<String>,
    /// Push services that the operator vouches for, although they are not public.
    private_push_origins: Vec<url::Origin>,
    /// Whom a push service may write to about this relay.
    pub(crate) push_contact: Option<String>,
}

impl Limits {
    pub(crate) fn of(options: &Options) -> Self {
        let number = |name: &str, default| {
            let Some(given) = options.variable(name) else { return default };
            let number = given.parse::<f64>().ok().filter(|it| it.is_finite() && *it > 0.0);
            if number.is_none() {
                tracing::warn!("{name} is not a positive number, so it stays at {default}");
            }
            number.map_or(default, |it| (it.ceil() as u64).min(ServerSetting::LARGEST))
        };
        let setting = |it: ServerSetting| (it.key.to_owned(), number(it.variable, it.default));
        let hosts = options.variable("EVENT_CALLBACK_HOSTS").unwrap_or_default().split(',');
        let hosts = hosts.map(|host| host.trim().to_lowercase()).filter(|host| !host.is_empty());
        Self {
            settings: SERVER_SETTINGS.map(setting).into(),
            requests_a_day: number("DEVICE_REQUESTS_PER_DAY", 1_000_000),
            audio_uploads_a_day: number("DEVICE_AUDIO_UPLOADS_PER_DAY", 40),
            audio_bytes_a_day: number("DEVICE_AUDIO_BYTES_PER_DAY", 20 << 20),
            poll_seconds_a_day: number("DEVICE_POLL_SECONDS_PER_DAY", 864_000),
            pair_starts_an_hour: number("PAIR_STARTS_PER_HOUR", 6),
            all_pair_starts_an_hour: number("PAIR_STARTS_GLOBAL_PER_HOUR", 300),
            registrations_an_hour: number("REGISTER_PER_HOUR", 30),
            connections_per_address: number("CONNECTIONS_PER_ADDRESS", 1000),
            callback_hosts: hosts.collect(),
            private_push_origins: private_push_origins(options),
            push_contact: push_contact(options),
        }
    }

    pub(crate) fn allows_callback_to(&self, url: &Url) -> bool {
        let hosts = &self.callback_hosts;
        hosts.is_empty() || hosts.iter().any(|host| Some(host.as_str()) == url.host_str())
    }

    pub(crate) fn is_private_push_service(&self, url: &Url) -> bool {
        self.private_push_origins.contains(&url.origin())
    }

    pub(crate) fn audio_retention(&self) -> Duration {
        Duration::from_hours(24 * self.settings["audioRetentionDays"])
    }

    pub(crate) fn queue_ttl(&self) -> Duration {
        Duration::from_hours(self.settings["queueTTLHours"])
    }

    pub(crate) fn notifications_a_day(&self) -> u64 {
        self.settings["notificationsPerDay"]
    }

    pub(crate) fn queued(&self) -> u64 {
        self.settings["maxQueue"]
    }

    /// Of a notification, less any inline icon.
    pub(crate) fn body_bytes(&self) -> usize {
        self.settings["bodyLimitBytes"].try_into().unwrap_or(usize::MAX)
    }

    pub(crate) fn body_bytes_with_icon(&self) -> usize {
        self.body_bytes().saturating_add(ICON_ALLOWANCE)
    }

    pub(crate) fn sends_in_ten_minutes(&self) -> u64 {
        self.settings["ratePerKey"]
    }

    pub(crate) fn devices(&self) -> u64 {
        self.settings["maxDevices"]
    }
}

fn private_push_origins(options: &Options) -> Vec<url::Origin> {
    let given = options.variable("PRIVATE_PUSH_ORIGINS").into_iter().flat_map(|it| it.split(','));
    let read = |text: &str| {
        let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        if url.is_none() {
            tracing::warn!("PRIVATE_PUSH_ORIGINS has {text:?}, which is no http or https URL");
        }
        url.map(|url| url.origin())
    };
    given.filter_map(read).collect()
}

fn push_contact(options: &Options) -> Option<String> {
    let given = options.variable("PUSH_CONTACT")?;
    let is_usable = Url::parse(given).is_ok_and(|url| matches!(url.scheme(), "mailto" | "https"));
    if !is_usable {
        tracing::warn!("PUSH_CONTACT is no mailto: or https: URL, so the relay's own is used");
    }
    is_usable.then(|| given.to_owned())
}
