//! Numbers, times and keys as people say them.

use jiff::ZonedDateTime;

pub(crate) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

pub(crate) fn counted(number: u64, one: &str, many: &str) -> String {
    format!("{} {}", grouped(number), if number == 1 { one } else { many })
}

/// In its two largest units.
pub(crate) fn duration(seconds: u64) -> String {
    let (large, unit, small, small_unit) = match seconds {
        0..60 => (seconds, "s", 0, ""),
        60..3600 => (seconds / 60, "min", seconds % 60, "s"),
        3600..86_400 => (seconds / 3600, "h", seconds / 60 % 60, "min"),
        _ => (seconds / 86_400, "d", seconds / 3600 % 24, "h"),
    };
    match small {
        0 => format!("{large} {unit}"),
        _ => format!("{large} {unit} {small} {small_unit}"),
    }
}

/// With only as much of the date as sets it apart from `now`.
pub(crate) fn moment(time: &ZonedDateTime, now: &ZonedDateTime) -> String {
    let format = match (time.date() - now.date()).get_days() {
        0 => "%H:%M",
        -1 => "yesterday %H:%M",
        1 => "tomorrow %H:%M",
        _ if time.year() == now.year() => "%-d %b %H:%M",
        _ => "%-d %b %Y %H:%M",
    };
    time.strftime(format).to_string()
}

/// `bottomLeft` becomes `Bottom left`.
pub(crate) fn in_words(key: &str) -> String {
    let spelled = key.char_indices().map(|(index, letter)| match index {
        0 => letter.to_ascii_uppercase().to_string(),
        _ if letter.is_ascii_uppercase() => format!(" {}", letter.to_ascii_lowercase()),
        _ => letter.to_string(),
    });
    spelled.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_by_thousands() {
        assert_eq!([0, 999, 1000, 1_020_003].map(grouped), ["0", "999", "1,000", "1,020,003"]);
    }

    #[test]
    fn durations_keep_two_units() {
        let said = [0, 59, 60, 90, 3725, 90_000].map(duration);
        assert_eq!(said, ["0 s", "59 s", "1 min", "1 min 30 s", "1 h 2 min", "1 d 1 h"]);
    }

    #[test]
    fn a_moment_is_told_by_calendar_days() {
        let at = |text: &str| format!("{text}[UTC]").parse::<ZonedDateTime>().unwrap();
        let times =
            ["2027-01-02T00:01", "2027-01-01T23:59", "2027-01-03T09:00", "2027-03-04T05:06"];
        let now = at("2027-01-02T00:05");
        assert_eq!(
            times.map(|time| moment(&at(time), &now)),
            ["00:01", "yesterday 23:59", "tomorrow 09:00", "4 Mar 05:06"]
        );
        assert_eq!(moment(&at("2026-12-31T08:00"), &now), "31 Dec 2026 08:00");
    }
}
