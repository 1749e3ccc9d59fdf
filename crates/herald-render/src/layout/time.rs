//! The words of a timestamp.

use herald_api::scene::Card;
use herald_api::template;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime, civil};

/// Epoch numbers above this are milliseconds; as seconds they would be past the year 5000.
const LARGEST_EPOCH_SECONDS: f64 = 1e11;

/// `None` if the component is bound to something absent. A value that is no date is shown as it is.
pub(super) fn describe(
    component: &template::Timestamp,
    card: &Card,
    now: &ZonedDateTime,
) -> Option<String> {
    let mut moment = card.delivered_at;
    if let Some(binding) = binding_of(component) {
        let value = binding.fill(&card.fields)?;
        let Some(parsed) = parse(&value, now.time_zone()) else { return Some(value) };
        moment = parsed;
    }
    let is_relative = component.relative.unwrap_or(false);
    Some(if is_relative { relative(moment, now) } else { absolute(moment, now) })
}

/// `None` if it shows the time of delivery.
pub(super) fn binding_of(component: &template::Timestamp) -> Option<&template::Binding> {
    component.binding.as_ref().filter(|binding| !binding.as_str().trim().is_empty())
}

/// As a time of day, with the date unless that is today.
pub(super) fn absolute(moment: Timestamp, now: &ZonedDateTime) -> String {
    let local = now.time_zone().to_datetime(moment);
    let format = if local.date() == now.date() { "%H:%M" } else { "%b %-d, %H:%M" };
    local.strftime(format).to_string()
}

fn parse(text: &str, zone: &TimeZone) -> Option<Timestamp> {
    if let Ok(number) = text.parse::<f64>() {
        let millis = if number > LARGEST_EPOCH_SECONDS { number } else { number * 1000.0 };
        return Timestamp::from_millisecond(millis as i64).ok().filter(|_| number > 0.0);
    }
    let local = || zone.to_timestamp(text.parse::<civil::DateTime>().ok()?).ok();
    text.parse().ok().or_else(local)
}

fn relative(moment: Timestamp, now: &ZonedDateTime) -> String {
    let elapsed = now.timestamp().as_second() - moment.as_second();
    let units = [(365 * 86_400, "yr"), (86_400, "d"), (3600, "hr"), (60, "min")];
    match units.into_iter().find(|(seconds, _)| elapsed.abs() >= *seconds) {
        Some((seconds, unit)) if elapsed > 0 => format!("{} {unit} ago", elapsed / seconds),
        Some((seconds, unit)) => format!("in {} {unit}", -elapsed / seconds),
        None => "now".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_in_every_spelling_and_shown_in_local_time() {
        let now: ZonedDateTime = "2027-03-14T10:00:00+01:00[+01:00]".parse().unwrap();
        for (given, as_time, as_distance) in [
            ("2027-03-14T08:05:09.5Z", "09:05", "54 min ago"),
            ("2027-03-14T10:00:20", "10:00", "now"),
            ("1805011509", "09:05", "54 min ago"),
            ("1805011509000", "09:05", "54 min ago"),
            ("2027-03-16T23:30:00Z", "Mar 17, 00:30", "in 2 d"),
        ] {
            let moment = parse(given, now.time_zone()).unwrap();
            assert_eq!([absolute(moment, &now), relative(moment, &now)], [as_time, as_distance]);
        }
        for other in ["soon", "-5", "NaN", "1e300"] {
            assert_eq!(parse(other, now.time_zone()), None, "{other}");
        }
    }
}
