//! Amounts: money, measures, ranges, fractions and plain numbers.

use std::sync::LazyLock;

use super::numbers::{cardinal, decimal, in_pairs, ordinal, spelled};
use super::rule::{Match, Rule};
use crate::english::table::{self, Table, is_among};

static UNITS: LazyLock<Table> = LazyLock::new(|| table::parse(include_str!("../data/units.txt")));

const NUMBER: &str = r"((?:\d{1,3}(?:[,_]\d{3})+\b|\d+)(?:\.\d+)?|\.\d+)";

pub(super) static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let scale = r"(?:(k|K|M|m|B|bn| thousand| million| billion| trillion)\b)?";
    let per = r"(?:/([a-z]{1,6})\b)?";
    vec![
        Rule::new(&format!("([$£€¥₹]){NUMBER}{scale}{per}"), money),
        Rule::new(r"(?:\+\d{1,3}[ -])?(?:\(\d{3}\) |\d{3}-)\d{3}-\d{4}\b", |found| {
            let groups = found.group(0).split([' ', '-']).map(spelled);
            Some(groups.collect::<Vec<_>>().join(", "))
        }),
        Rule::new(r"(\d+)(?:st|nd|rd|th)\b", |found| found.number(1).map(ordinal)),
        Rule::new(r"(?:\d+(?:\.\d+)?(?:ms|[dhms]) ?)+\d+(?:\.\d+)?(?:ms|[hms])\b", duration),
        Rule::new(r"(\d+)/(\d+)\b", fraction),
        Rule::new(r"(\d+) ?[x×] ?(\d+)\b", |found| {
            Some(format!("{} by {}", in_pairs(found.number(1)?), in_pairs(found.number(2)?)))
        }),
        Rule::new(&format!(r"{NUMBER}[eE]([+-]?)(\d{{1,3}})\b"), |found| {
            let sign = if found.group(2) == "-" { "minus" } else { "" };
            let power = cardinal(found.number(3)?);
            Some(format!("{} times ten to the {sign} {power}", decimal(found.group(1))))
        }),
        Rule::new(&format!(r"{NUMBER}( ?)(°?[A-Za-z]{{1,5}}\b|[%°£€¢]|\$\B){per}"), measure),
        Rule::new(NUMBER, plain),
    ]
});

fn money(found: &Match) -> Option<String> {
    let (one, many, hundredth, hundredths) = match found.group(1) {
        "$" => ("dollar", "dollars", "cent", "cents"),
        "£" => ("pound", "pounds", "penny", "pence"),
        "€" => ("euro", "euros", "cent", "cents"),
        "₹" => ("rupee", "rupees", "paisa", "paise"),
        _ => ("yen", "yen", "sen", "sen"),
    };
    let count = |amount, one, many| {
        format!("{} {}", decimal(amount), if amount == "1" { one } else { many })
    };
    let amount = found.group(2);
    let scale = match found.group(3) {
        "k" | "K" => "thousand",
        "m" | "M" => "million",
        "B" | "bn" => "billion",
        written_out => written_out,
    };
    let words = match amount.split_once('.') {
        _ if !scale.is_empty() => format!("{} {scale} {many}", decimal(amount)),
        Some((whole, "00")) => count(whole, one, many),
        Some((whole, change)) if change.len() == 2 => {
            let change = count(change.trim_start_matches('0'), hundredth, hundredths);
            match whole {
                "" | "0" => change,
                _ => format!("{} and {change}", count(whole, one, many)),
            }
        }
        _ => count(amount, one, many),
    };
    Some(words + &per(found.group(4)))
}

/// A unit's name for this amount. The table writes it as `singular/plural`, or once if it only
/// gains an `s`.
fn unit(symbol: &str, amount: &str) -> Option<String> {
    let names = UNITS.get(symbol)?;
    Some(match (names.split_once('/'), amount) {
        (Some((singular, _)), "1") => singular.to_owned(),
        (Some((_, plural)), _) => plural.to_owned(),
        (None, "1") => (*names).to_owned(),
        (None, _) => format!("{names}s"),
    })
}

fn per(symbol: &str) -> String {
    if symbol.is_empty() {
        return String::new();
    }
    format!(" per {}", unit(symbol, "1").as_deref().unwrap_or(symbol))
}

fn measure(found: &Match) -> Option<String> {
    let (amount, symbol) = (found.group(1), found.group(3));
    // After a space, a lone letter is as likely a label or a flag.
    let is_apart = !found.group(2).is_empty() && is_among(symbol, "x d m k p us");
    if is_apart || is_extension(found) {
        return None;
    }
    let unit = match symbol {
        "m" if !found.group(4).is_empty() => "meters".to_owned(),
        // As Kubernetes counts.
        "m" if is_among(found.next_word(), "cpu") => "milli".to_owned(),
        _ => unit(symbol, amount)?,
    };
    Some(format!("{} {unit}{}", decimal(amount), per(found.group(4))))
}

/// `1h30m`, `2m 5.5s`.
fn duration(found: &Match) -> Option<String> {
    let written = found.group(0).replace("ms", "M").replace(' ', "");
    let parts = written.split_inclusive(char::is_alphabetic).map(|part| {
        let (amount, symbol) = part.split_at(part.len() - 1);
        let amount = amount.strip_prefix('0').filter(|rest| rest.len() == 1).unwrap_or(amount);
        let unit = unit(if symbol == "M" { "ms" } else { symbol }, amount)?;
        Some(format!("{} {unit}", decimal(amount)))
    });
    Some(parts.collect::<Option<Vec<_>>>()?.join(" "))
}

/// Scripts mostly count progress this way, so `3/4` is three of four.
fn fraction(found: &Match) -> Option<String> {
    if !found.starts_word() || found.after().starts_with('/') {
        return None;
    }
    let (part, whole) = (found.number(1)?, found.number(2)?);
    let is_measure = found.previous_word().parse::<u64>().is_ok();
    Some(match (part, whole) {
        (1, 2) if is_measure => "and a half".to_owned(),
        (24, 7) => "twenty four seven".to_owned(),
        _ if part > whole => format!("{} slash {}", cardinal(part), cardinal(whole)),
        _ => format!("{} of {}", cardinal(part), cardinal(whole)),
    })
}

fn plain(found: &Match) -> Option<String> {
    if is_extension(found) {
        return None;
    }
    let written = found.group(1);
    let previous = found.previous_word();
    let next = found.next_word();
    let counts_something = next.starts_with(char::is_lowercase) && !is_among(next, "is to and or");
    let is_year = is_among(previous, "in since until by from of year")
        && (written.starts_with("19") || written.starts_with("20"))
        && !counts_something;
    // As in `JIRA-1234` and `CVE-2024-3094`.
    let is_ticket = found.place.before.ends_with('-') && previous.starts_with(char::is_uppercase);
    let is_label = is_ticket || is_among(previous, "port error status http code returned rfc iso");
    let is_id = is_among(previous, "job run build order ticket id pid");
    Some(match found.number(1) {
        Some(number @ 10_000..) if is_id && number % 1000 != 0 => spelled(written),
        Some(number @ 100..10_000) if is_label || (is_year && number > 1000) => in_pairs(number),
        Some(10_000..) if is_label && !counts_something => spelled(written),
        // A one-time code or an order's number, which a listener may have to type.
        Some(number @ 100_000..) if !counts_something && number % 1000 != 0 => spelled(written),
        _ => decimal(written),
    })
}

/// The `.1` of `app.log.1` is no fraction.
fn is_extension(found: &Match) -> bool {
    found.group(0).starts_with('.') && !found.starts_word()
}
