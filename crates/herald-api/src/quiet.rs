//! Quiet hours: a weekly schedule, and a silence started by hand.

use jiff::civil::{self, Weekday};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::limits::{self, check_minutes, fit};
use crate::operation::Request;
use crate::{Error, Time};

const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

/// A stretch of the local wall clock that is quiet on certain days.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct QuietWindow {
    /// Unique. Default: a new one.
    pub id: Option<String>,
    /// The days on which it starts: mon to sun. Default: every day.
    pub days: Option<Vec<String>>,
    /// HH:MM, 24-hour.
    #[serde(default)]
    #[schemars(!default)]
    pub start: String,
    /// HH:MM. Earlier than `start` means the next day.
    #[serde(default)]
    #[schemars(!default)]
    pub end: String,
    /// Silences speech. Default: true.
    pub speech: Option<bool>,
    /// Silences sounds. Default: false.
    pub sounds: Option<bool>,
    /// Holds banners back. Default: false.
    pub banners: Option<bool>,
    /// Says afterwards what was not spoken. Default: false.
    pub speak_summary: Option<bool>,
}

impl QuietWindow {
    /// A daily window that silences speech.
    pub fn new(start: impl Into<String>, end: impl Into<String>) -> Self {
        Self { start: start.into(), end: end.into(), ..Self::default() }
    }

    #[doc(hidden)]
    pub fn starts_on(&self, weekday: Weekday) -> bool {
        let name = DAYS[usize::from(weekday.to_monday_zero_offset().unsigned_abs())];
        self.days.as_ref().is_none_or(|days| days.is_empty() || days.iter().any(|it| it == name))
    }

    /// Checks the window at the path `at`, and spells out all of it but its id.
    fn normalize(&mut self, at: &str) -> Result<(), Error> {
        fit(&format!("{at}.id"), self.id.as_deref(), limits::NOTIFICATION_ID)?;
        for (key, text) in [("start", &mut self.start), ("end", &mut self.end)] {
            let field = format!("{at}.{key}");
            let time = time_of_day(text)
                .ok_or_else(|| Error::worded(&field, format!("{field} must be HH:MM (24-hour)")))?;
            *text = format!("{:02}:{:02}", time.hour(), time.minute());
        }
        if self.start == self.end {
            return Err(Error::worded(at, format!("{at}: start and end are the same")));
        }
        let mut named = [false; 7];
        for day in self.days.iter().flatten() {
            let stem = day.trim().get(..3).unwrap_or_default();
            let Some(index) = DAYS.iter().position(|it| it.eq_ignore_ascii_case(stem)) else {
                let (field, day) = (format!("{at}.days"), &day[..day.floor_char_boundary(32)]);
                return Err(Error::worded(&field, format!("{field}: unknown day '{day}'"))
                    .with_hint(format!("Use {}.", DAYS.join(", "))));
            };
            named[index] = true;
        }
        let days = DAYS.into_iter().zip(named).filter(|(_, is_named)| *is_named);
        self.days = Some(days.map(|(day, _)| day.to_owned()).collect());
        self.speech.get_or_insert(true);
        for flag in [&mut self.sounds, &mut self.banners, &mut self.speak_summary] {
            flag.get_or_insert(false);
        }
        Ok(())
    }
}

/// Reads `HH:MM` or `H:MM`.
#[doc(hidden)]
pub fn time_of_day(text: &str) -> Option<civil::Time> {
    let (hour, minute) = text.trim().split_once(':')?;
    let is_digits = hour.bytes().chain(minute.bytes()).all(|it| it.is_ascii_digit());
    if !is_digits || hour.len() > 2 || minute.len() != 2 {
        return None;
    }
    civil::Time::new(hour.parse().ok()?, minute.parse().ok()?, 0, 0).ok()
}

/// Reads the quiet-hours schedule, and what is silenced just now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetQuietHours {}

impl Request for GetQuietHours {}

/// Replaces the schedule, ends the silence that is running, or starts one: in that order, and all
/// or nothing.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SetQuietHours {
    /// At most 24.
    pub windows: Option<Vec<QuietWindow>>,
    /// Ends what is running now; windows start again as scheduled.
    pub resume: Option<bool>,
    pub ad_hoc: Option<StartSilence>,
}

/// A silence from now on, in place of any other that was started by hand.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct StartSilence {
    /// At most 10080. It beats `until`.
    pub minutes: Option<f64>,
    /// The next HH:MM, or an ISO 8601 date.
    pub until: Option<String>,
    /// Default: true.
    pub speech: Option<bool>,
    /// Default: true.
    pub sounds: Option<bool>,
    /// Default: false.
    pub banners: Option<bool>,
}

impl Request for SetQuietHours {
    fn admit(mut self) -> Result<Self, Error> {
        if let Some(windows) = &mut self.windows {
            normalize_schedule(windows)?;
        }
        match &self.ad_hoc {
            Some(StartSilence { minutes: Some(minutes), .. }) => {
                check_minutes("adHoc.minutes", *minutes, limits::LONGEST_SILENCE_MINUTES)?;
            }
            Some(StartSilence { until: None, .. }) => {
                return Err(Error::worded("adHoc", "adHoc needs until or minutes"));
            }
            _ => {}
        }
        Ok(self)
    }
}

fn normalize_schedule(windows: &mut [QuietWindow]) -> Result<(), Error> {
    if windows.len() > limits::QUIET_WINDOWS {
        return Err(Error::worded("windows", format!("at most {} windows", limits::QUIET_WINDOWS)));
    }
    let mut taken = Vec::new();
    for (index, window) in windows.iter_mut().enumerate() {
        let at = format!("windows[{index}]");
        window.id.take_if(|id| id.trim().is_empty());
        window.normalize(&at)?;
        if window.id.as_ref().is_some_and(|id| taken.contains(id)) {
            return Err(Error::worded(&at, format!("{at}: duplicate id")));
        }
        taken.extend(window.id.clone());
    }
    let mut unused =
        (1..).map(|number| format!("window-{number}")).filter(|id| !taken.contains(id));
    for window in windows.iter_mut().filter(|window| window.id.is_none()) {
        window.id = unused.next();
    }
    Ok(())
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct QuietHours {
    pub windows: Vec<QuietWindow>,
    /// Present while it runs.
    pub ad_hoc: Option<Silence>,
    pub status: QuietStatus,
}

/// What is silenced, and until when.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Silence {
    pub until: Time,
    pub speech: bool,
    pub sounds: bool,
    pub banners: bool,
}

impl Silence {
    /// One that silences nothing yet.
    pub fn until(until: Time) -> Self {
        Self { until, speech: false, sounds: false, banners: false }
    }
}

/// Everything that is running, taken together.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct QuietStatus {
    pub active: bool,
    pub speech: bool,
    pub sounds: bool,
    pub banners: bool,
    /// The latest end.
    pub until: Option<Time>,
    pub source: Option<QuietSource>,
}

vocabulary! {
    QuietSource {
        Window = "window",
        AdHoc = "adhoc",
        Both = "both",
    }
}
