//! When a delayed message is due.

use herald_api::Time;
use herald_api::limits::excerpt;
use herald_core::Now;
use jiff::civil::{self, Date};
use jiff::{Span, Timestamp, ZonedDateTime};

use super::refusal::{self, Refusal};

const SHORTEST_SECONDS: i64 = 10;
const LONGEST_SECONDS: i64 = 3 * 86_400;
const FORMS: &str = "give a duration (30m, 2 days), a Unix time, or a time (10am, tomorrow 15:00)";

pub(super) fn due(text: &str, now: &Now) -> Result<Time, Refusal> {
    let refuse = |code, remedy: &str| Err(Refusal::new(code, "delay", remedy));
    let now = Timestamp::from(now.wall).to_zoned_datetime(now.zone.clone());
    let Some(due) = read(&text.to_ascii_lowercase(), &now) else {
        return refuse(refusal::DELAY_UNREADABLE, &format!("for {:?}, {FORMS}", excerpt(text)));
    };
    match due.as_second() - now.timestamp().as_second() {
        ..SHORTEST_SECONDS => {
            refuse(refusal::DELAY_TOO_SHORT, &format!("{due} is not at least 10 seconds ahead"))
        }
        SHORTEST_SECONDS..=LONGEST_SECONDS => Ok(due.into()),
        _ => refuse(refusal::DELAY_TOO_LONG, &format!("{due} is more than 3 days ahead")),
    }
}

fn read(text: &str, now: &ZonedDateTime) -> Option<Timestamp> {
    if let Ok(seconds) = text.parse() {
        return Timestamp::from_second(seconds).ok();
    }
    if let Ok(span) = text.strip_prefix("in ").unwrap_or(text).parse::<Span>() {
        // In UTC, so that a day is 24 hours whatever the clocks do meanwhile.
        let now = now.timestamp().to_zoned_datetime(jiff::tz::TimeZone::UTC);
        return Some(now.checked_add(span).ok()?.timestamp());
    }
    text.parse().ok().or_else(|| day_and_time(text, now))
}

/// A day alone keeps the time of day. A time alone, or with a weekday, is the next such moment.
fn day_and_time(text: &str, now: &ZonedDateTime) -> Option<Timestamp> {
    let is_filler = |word: &&str| matches!(*word, "" | "at" | "on");
    let words = text.split([' ', ',']).filter(|word| !is_filler(word));
    let week: Vec<_> = now.date().series(Span::new().days(1)).take(8).collect();
    let names = |word: &str, day: &Date| match word {
        "today" => *day == now.date(),
        "tomorrow" => day.yesterday().ok() == Some(now.date()),
        _ => word.len() >= 3 && day.strftime("%A").to_string().to_lowercase().starts_with(word),
    };
    let (days, clock): (Vec<_>, Vec<_>) =
        words.partition(|word| week.iter().any(|day| names(word, day)));
    let time = match clock.is_empty() && !days.is_empty() {
        true => now.time(),
        false => time_of_day(&clock.concat())?,
    };
    let named = week.iter().filter(|day| days.iter().all(|word| names(word, day)));
    let moments = named
        .filter_map(|day| day.to_datetime(time).to_zoned_datetime(now.time_zone().clone()).ok());
    let moments: Vec<_> = moments.map(|moment| moment.timestamp()).collect();
    moments.iter().find(|moment| **moment > now.timestamp()).or(moments.first()).copied()
}

fn time_of_day(text: &str) -> Option<civil::Time> {
    match text {
        "noon" => Some(civil::time(12, 0, 0, 0)),
        "midnight" => Some(civil::Time::midnight()),
        _ => ["%I%p", "%I:%M%p", "%H:%M", "%H:%M:%S"]
            .iter()
            .find_map(|format| civil::Time::strptime(format, text).ok()),
    }
}

#[cfg(test)]
mod tests {
    use jiff::tz::{TimeZone, offset};

    use super::*;

    /// On a Thursday at 14:00, two hours east of Greenwich.
    fn local(text: &str) -> Result<String, u32> {
        let zone = TimeZone::fixed(offset(2));
        let wall = "2026-12-31T12:00:00Z".parse().unwrap();
        let now = Now { wall, monotonic: Default::default(), zone: zone.clone() };
        let due = Timestamp::from(due(text, &now).map_err(|refusal| refusal.code)?);
        Ok(due.to_zoned_datetime(zone).strftime("%a %T").to_string())
    }

    #[test]
    fn the_usual_forms_are_read() {
        for (written, due) in [
            ("10s", "Thu 14:00:10"),
            ("1h30m", "Thu 15:30:00"),
            ("1.5h", "Thu 15:30:00"),
            ("in 5 minutes", "Thu 14:05:00"),
            ("3 days", "Sun 14:00:00"),
            ("1798722000", "Thu 15:00:00"),
            ("2027-01-01T10:00:00Z", "Fri 12:00:00"),
            ("10am", "Fri 10:00:00"),
            ("8:30 PM", "Thu 20:30:00"),
            ("15:00", "Thu 15:00:00"),
            ("noon", "Fri 12:00:00"),
            ("tomorrow", "Fri 14:00:00"),
            ("Tomorrow, 3pm", "Fri 15:00:00"),
            ("12am on sat", "Sat 00:00:00"),
        ] {
            assert_eq!(local(written).as_deref(), Ok(due), "{written}");
        }
    }

    #[test]
    fn anything_else_is_refused_for_what_it_is() {
        let unreadable =
            ["soon", "at", "25:00", "13pm", "today tomorrow", "99999999999999999", "é"];
        assert_eq!(unreadable.map(local), [const { Err(refusal::DELAY_UNREADABLE) }; 7]);
        let early = ["9s", "-1h", "60", "today 9am"];
        assert_eq!(early.map(local), [const { Err(refusal::DELAY_TOO_SHORT) }; 4]);
        let late = ["73h", "thursday 9am", "1y"];
        assert_eq!(late.map(local), [const { Err(refusal::DELAY_TOO_LONG) }; 3]);
    }
}
