//! Numbers as words.

use super::{Place, Reading};

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const SCALES: [(u64, &str); 5] = [
    (1_000_000_000_000, "trillion"),
    (1_000_000_000, "billion"),
    (1_000_000, "million"),
    (1_000, "thousand"),
    (100, "hundred"),
];

/// More digits than this, with no commas, make an id rather than an amount.
const LONGEST_AMOUNT: usize = 7;

pub(super) fn cardinal(number: u64) -> String {
    let (head, rest) = match SCALES.into_iter().find(|(scale, _)| number >= *scale) {
        Some((scale, name)) => (format!("{} {name}", cardinal(number / scale)), number % scale),
        None if number < 20 => return SMALL[number as usize].to_owned(),
        None => (TENS[number as usize / 10 - 2].to_owned(), number % 10),
    };
    if rest == 0 { head } else { format!("{head} {}", cardinal(rest)) }
}

pub(super) fn ordinal(number: u64) -> String {
    const IRREGULAR: [(&str, &str); 7] = [
        ("one", "first"),
        ("two", "second"),
        ("three", "third"),
        ("ve", "fth"),
        ("eight", "eighth"),
        ("nine", "ninth"),
        ("ty", "tieth"),
    ];
    let words = cardinal(number);
    IRREGULAR
        .into_iter()
        .find_map(|(ending, ordinal)| Some(format!("{}{ordinal}", words.strip_suffix(ending)?)))
        .unwrap_or_else(|| format!("{words}th"))
}

/// In two halves, like a year or a port: `twenty twenty six`, `eighty eighty`.
pub(super) fn in_pairs(number: u64) -> String {
    match (number / 100, number % 100) {
        (0, _) => cardinal(number),
        (high, 0..10) if high % 10 == 0 => cardinal(number),
        (high, 0) => format!("{} hundred", cardinal(high)),
        (high, low) => format!("{} {}", cardinal(high), two_digits(low)),
    }
}

/// Like the minutes of a time: `oh five`.
pub(super) fn two_digits(number: u64) -> String {
    if number < 10 { format!("oh {}", cardinal(number)) } else { cardinal(number) }
}

/// Each digit and letter by its name.
pub(super) fn spelled(characters: &str) -> String {
    let name = |c: char| match c.to_digit(10) {
        Some(digit) => SMALL[digit as usize].to_owned(),
        None => c.to_ascii_uppercase().to_string(),
    };
    characters.chars().filter(char::is_ascii_alphanumeric).map(name).collect::<Vec<_>>().join(" ")
}

/// Digits, perhaps in groups of three and with a decimal point.
pub(super) fn decimal(written: &str) -> String {
    let (whole, fraction) = written.split_once('.').unwrap_or((written, ""));
    let is_id =
        whole.starts_with('0') || (whole.len() > LONGEST_AMOUNT && !whole.contains([',', '_']));
    let whole = match whole.replace([',', '_'], "").parse() {
        Ok(number) if !is_id || whole.len() > 1 && is_round(number) => cardinal(number),
        _ => spelled(whole),
    };
    if fraction.is_empty() { whole } else { format!("{whole} point {}", spelled(fraction)) }
}

fn is_round(number: u64) -> bool {
    number > 0 && number.is_multiple_of(100_000)
}

/// The digits of `sha256` or `E0502`.
pub(super) fn digits_in_name(place: Place) -> Option<Reading> {
    let length = place.rest.bytes().take_while(u8::is_ascii_digit).count();
    let digits = place.rest.get(..length).filter(|digits| !digits.is_empty())?;
    let words = match digits.parse() {
        Ok(number) if length <= 4 && !digits.starts_with('0') => in_pairs(number),
        _ => spelled(digits),
    };
    Some(Reading::new(length, words))
}
