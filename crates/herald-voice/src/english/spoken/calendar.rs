//! Dates and times of day.

use std::sync::LazyLock;

use super::numbers::{cardinal, in_pairs, ordinal, two_digits};
use super::rule::{Match, Rule};
use crate::english::Accent;
use crate::english::table::is_among;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

pub(super) static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let name = "([A-Z][a-z]{2,8})";
    let day = r"(\d\d?)(?:st|nd|rd|th)?\b";
    let year = r"(?:,? ((?:19|20)\d\d)\b)?";
    let time = r"(\d\d?):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?(?:[+-]\d\d:?\d\d)?)?";
    let half = r"(?: ?([AaPp])(?:[Mm]\b|\.[Mm]\.))";
    vec![
        Rule::new(r"(\d{4})[-/](\d\d)[-/](\d\d)", year_first),
        Rule::new(r"(\d\d?)[/.](\d\d?)[/.]((?:19|20)\d\d)\b", year_last),
        Rule::new(r"(\d\d?)/(\d\d?)\b", |found| {
            is_among(found.previous_word(), "due until since").then(|| year_last(found))?
        }),
        Rule::new(&format!(r"{name}\.? {day}{year}"), |found| {
            date(found.number(3), month_named(found.group(1))?, found.number(2)?, found)
        }),
        Rule::new(&format!(r"{day} {name}\b{year}"), |found| {
            date(found.number(3), month_named(found.group(2))?, found.number(1)?, found)
        }),
        Rule::new(r"(Mon|Tues?|Wed|Thu(?:rs)?|Fri|Sat|Sun)\b", weekday),
        Rule::new(&format!(r"(\d\d?)(?::([0-5]\d))?(?::[0-5]\d)?{half}"), twelve_hour),
        Rule::new(&format!(r"{time}(Z\b|\b)"), clock),
        Rule::new(&format!(r"T{time}(Z\b|\b)"), |found| Some(format!("at {}", clock(found)?))),
        Rule::new(r"((?:19|20)\d0|[2-9]0)'?s\b", decade),
    ]
});

fn month_named(name: &str) -> Option<u64> {
    let is_named = |month: &&str| *month == name || (name.len() <= 4 && month.starts_with(name));
    MONTHS.iter().position(is_named).map(|index| index as u64 + 1)
}

fn date(year: Option<u64>, month: u64, day: u64, found: &Match) -> Option<String> {
    let month = MONTHS.get(month.checked_sub(1)? as usize)?;
    let day = (1..=31).contains(&day).then(|| ordinal(day))?;
    let year = year.map(|year| format!(", {}", in_pairs(year))).unwrap_or_default();
    Some(match found.place.accent {
        Accent::American => format!("{month} {day}{year}"),
        Accent::British if is_among(found.previous_word(), "the") => {
            format!("{day} of {month}{year}")
        }
        Accent::British => format!("the {day} of {month}{year}"),
    })
}

fn year_first(found: &Match) -> Option<String> {
    let date = date(found.number(1), found.number(2)?, found.number(3)?, found)?;
    (!found.after().starts_with(|c: char| c.is_ascii_digit())).then_some(date)
}

/// The accent settles whether 3/4 is in March or April.
fn year_last(found: &Match) -> Option<String> {
    let (mut month, mut day) = (found.number(1)?, found.number(2)?);
    if found.place.accent == Accent::British || found.group(0).contains('.') {
        (month, day) = (day, month);
    }
    date(found.number(3), month, day, found).or_else(|| date(found.number(3), day, month, found))
}

/// Only next to a date or a time, since `Sun` and `Sat` are words too.
fn weekday(found: &Match) -> Option<String> {
    let next = found.after().trim_start_matches([',', ' ']);
    let is_dated = next.starts_with(|c: char| c.is_ascii_digit())
        || next.get(..3).and_then(month_named).is_some()
        || is_among(found.previous_word(), "on by next until");
    let name = WEEKDAYS.into_iter().find(|name| name.starts_with(found.group(1)))?;
    is_dated.then(|| name.to_owned())
}

fn twelve_hour(found: &Match) -> Option<String> {
    let hour = cardinal(found.number(1)?);
    let minutes = found.number(2).filter(|minutes| *minutes > 0).map(two_digits);
    let half = found.group(3).to_uppercase();
    Some(format!("{hour} {} {half} M{}", minutes.unwrap_or_default(), found.full_stop()))
}

fn clock(found: &Match) -> Option<String> {
    let (hour, minutes) = (found.number(1)?, found.number(2)?);
    if is_among(found.previous_word(), "in took elapsed elapsed: duration:") {
        return Some(duration(found));
    }
    let mut words = match (hour, minutes) {
        (0, 0) => "midnight".to_owned(),
        (1..=12, 0) => format!("{} o'clock", cardinal(hour)),
        (_, 0) => format!("{} hundred", cardinal(hour)),
        _ => format!("{} {}", cardinal(hour), two_digits(minutes)),
    };
    if let Some(seconds) = found.number(3).filter(|seconds| *seconds > 0) {
        words += &format!(" and {}", count(seconds, "second"));
    }
    Some(if found.group(4) == "Z" { words + " UTC" } else { words })
}

/// `took 1:02:03`.
fn duration(found: &Match) -> String {
    let fields = (1..=3).rev().filter_map(|group| found.number(group));
    let mut parts: Vec<String> = fields
        .zip(["second", "minute", "hour"])
        .filter(|(amount, _)| *amount > 0)
        .map(|(amount, unit)| count(amount, unit))
        .collect();
    parts.reverse();
    if parts.is_empty() { count(0, "second") } else { parts.join(" ") }
}

fn count(amount: u64, unit: &str) -> String {
    format!("{} {unit}{}", cardinal(amount), if amount == 1 { "" } else { "s" })
}

/// Without a `the`, `90s` is a duration.
fn decade(found: &Match) -> Option<String> {
    let words = in_pairs(found.number(1)?);
    let plural = words.strip_suffix('y').map_or(format!("{words}s"), |stem| format!("{stem}ies"));
    let is_decade = is_among(found.previous_word(), "the early late '")
        && (found.group(1).len() == 4 || !found.after().starts_with(' '));
    is_decade.then_some(plural)
}
