//! What quiet hours silence at a given moment. A window runs whenever the wall clock reads a time
//! within it, whatever daylight saving does to that clock.

use herald_api::{
    Error, QuietHours, QuietSource, QuietStatus, QuietWindow, SetQuietHours, Silence, StartSilence,
    Time, time_of_day,
};
use jiff::Timestamp;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use crate::Now;

/// All that is stored of quiet hours.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Schedule {
    windows: Vec<QuietWindow>,
    ad_hoc: Option<Silence>,
    /// Those that the person ended early.
    resumed: Vec<Occurrence>,
}

/// One night of a window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Occurrence {
    window: Option<String>,
    start: DateTime,
}

/// A schedule, and what it came to when it was last consulted.
#[derive(Debug, Default)]
pub(crate) struct Quiet {
    schedule: Schedule,
    status: QuietStatus,
    wants_summary: bool,
    consulted: Option<Now>,
    next_change: Option<Time>,
}

impl Quiet {
    /// It is due to be consulted at once.
    pub(crate) fn new(schedule: Schedule, now: &Now) -> Self {
        Self { schedule, next_change: Some(now.wall), ..Self::default() }
    }

    pub(crate) fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    pub(crate) fn status(&self) -> &QuietStatus {
        &self.status
    }

    /// Whether what goes unsaid now is to be summed up afterwards.
    pub(crate) fn wants_summary(&self) -> bool {
        self.wants_summary
    }

    pub(crate) fn next_change(&self) -> Option<Time> {
        self.next_change
    }

    /// Brings the status up to date. False if it was so already.
    pub(crate) fn refresh(&mut self, now: &Now) -> bool {
        let still_holds = |then: &Now| {
            then.wall <= now.wall
                && then.zone == now.zone
                && self.next_change.is_none_or(|change| now.wall < change)
        };
        if self.consulted.as_ref().is_some_and(still_holds) {
            return false;
        }
        self.status = self.schedule.status(now);
        self.wants_summary = (self.schedule.running_windows(now))
            .any(|(window, silence)| silence.speech && window.speak_summary == Some(true));
        self.next_change = self.schedule.next_change(now);
        self.consulted = Some(now.clone());
        true
    }
}

impl Schedule {
    pub(crate) fn describe(&self, now: &Now) -> QuietHours {
        let mut hours = QuietHours::default();
        (hours.windows, hours.ad_hoc) = (self.windows.clone(), self.running_ad_hoc(now));
        hours.status = self.status(now);
        hours
    }

    pub(crate) fn changed(&self, change: SetQuietHours, now: &Now) -> Result<Self, Error> {
        let mut schedule = self.clone();
        if let Some(windows) = change.windows {
            schedule.windows = windows;
        }
        if change.resume == Some(true) {
            schedule.ad_hoc = None;
            let running = schedule.windows.iter().filter_map(|window| occurrence(window, now));
            schedule.resumed = running.collect();
        }
        if let Some(start) = change.ad_hoc {
            schedule.ad_hoc = Some(silence_from(&start, now)?);
        }
        Ok(schedule)
    }

    fn status(&self, now: &Now) -> QuietStatus {
        let is_felt = |it: &Silence| it.speech || it.sounds || it.banners;
        let windows: Vec<_> = self.running_windows(now).map(|(_, it)| it).filter(is_felt).collect();
        let ad_hoc = self.running_ad_hoc(now).filter(is_felt);

        let mut status = QuietStatus::default();
        status.source = match (!windows.is_empty(), ad_hoc.is_some()) {
            (true, true) => Some(QuietSource::Both),
            (true, false) => Some(QuietSource::Window),
            (false, true) => Some(QuietSource::AdHoc),
            (false, false) => None,
        };
        status.active = status.source.is_some();
        for silence in windows.into_iter().chain(ad_hoc) {
            status.speech |= silence.speech;
            status.sounds |= silence.sounds;
            status.banners |= silence.banners;
            status.until = status.until.max(Some(silence.until));
        }
        status
    }

    fn running_ad_hoc(&self, now: &Now) -> Option<Silence> {
        self.ad_hoc.filter(|silence| now.wall < silence.until)
    }

    fn running_windows(&self, now: &Now) -> impl Iterator<Item = (&QuietWindow, Silence)> {
        self.windows.iter().filter_map(|window| {
            occurrence(window, now).filter(|it| !self.resumed.contains(it))?;
            let mut silence = Silence::until(now.next_reading(time_of_day(&window.end)?)?);
            [silence.speech, silence.sounds, silence.banners] =
                [window.speech, window.sounds, window.banners].map(|flag| flag == Some(true));
            Some((window, silence))
        })
    }

    /// The status stays as it is at least until then.
    fn next_change(&self, now: &Now) -> Option<Time> {
        let edges = self.windows.iter().flat_map(|window| [&window.start, &window.end]);
        let edges = edges.filter_map(|edge| now.next_reading(time_of_day(edge)?));
        let shift = self.windows.first().and_then(|_| now.next_shift());
        edges.chain(shift).chain(self.running_ad_hoc(now).map(|it| it.until)).min()
    }
}

/// The occurrence of the window that the clock is in.
fn occurrence(window: &QuietWindow, now: &Now) -> Option<Occurrence> {
    let (start, end) = (time_of_day(&window.start)?, time_of_day(&window.end)?);
    let local = now.local();
    let (has_started, has_ended) = (start <= local.time(), end <= local.time());
    let day = match (start < end, has_started, has_ended) {
        (true, true, false) | (false, true, _) => local.date(),
        (false, false, false) => local.date().yesterday().ok()?,
        _ => return None,
    };
    let start = day.to_datetime(start);
    window.starts_on(day.weekday()).then(|| Occurrence { window: window.id.clone(), start })
}

fn silence_from(start: &StartSilence, now: &Now) -> Result<Silence, Error> {
    let refuse = |problem| Error::worded("adHoc.until", format!("adHoc.until {problem}"));
    let until = match start.minutes {
        Some(minutes) => now.wall.plus_minutes(minutes),
        None => moment_named(start.until.as_deref().unwrap_or_default().trim(), now)
            .ok_or_else(|| refuse("must be HH:MM or an ISO 8601 date"))?,
    };
    if until <= now.wall {
        return Err(refuse("is in the past"));
    }
    let mut silence = Silence::until(until);
    silence.speech = start.speech.unwrap_or(true);
    silence.sounds = start.sounds.unwrap_or(true);
    silence.banners = start.banners.unwrap_or(false);
    Ok(silence)
}

/// A date with no offset is local.
fn moment_named(text: &str, now: &Now) -> Option<Time> {
    match (time_of_day(text), text.parse::<Timestamp>()) {
        (Some(time), _) => now.next_reading(time),
        (None, Ok(moment)) => Some(moment.into()),
        (None, Err(_)) => now.moments_of(text.parse().ok()?).max(),
    }
}
