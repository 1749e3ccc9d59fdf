//! A written shape, such as a date, and how to say it.

use regex_lite::{Captures, Regex};

use super::{Place, Reading};

/// Looking no further keeps the time linear.
const HORIZON: usize = 400;

/// Returns `None` for a match that turns out to be something else.
type Say = fn(&Match) -> Option<String>;

pub(super) struct Rule {
    pattern: Regex,
    say: Say,
}

pub(super) struct Match<'a> {
    captures: Captures<'a>,
    pub(super) place: Place<'a>,
}

impl Rule {
    pub(super) fn new(pattern: &str, say: Say) -> Self {
        Self { pattern: Regex::new(&format!("^(?:{pattern})")).expect("a valid pattern"), say }
    }

    pub(super) fn read(&self, place: Place) -> Option<Reading> {
        let ahead = &place.rest[..place.rest.floor_char_boundary(HORIZON)];
        let found = Match { captures: self.pattern.captures(ahead)?, place };
        let mut length = found.group(0).len();
        // A signed URL or a key runs on past the horizon, and its tail means nothing alone.
        if length > HORIZON - HORIZON / 10 {
            length += found.after().find(' ').unwrap_or(found.after().len());
        }
        Some(Reading::new(length, (self.say)(&found)?))
    }
}

impl Match<'_> {
    /// Empty if the group took no part in the match.
    pub(super) fn group(&self, index: usize) -> &str {
        self.captures.get(index).map_or("", |group| group.as_str())
    }

    pub(super) fn number(&self, index: usize) -> Option<u64> {
        self.group(index).parse().ok()
    }

    pub(super) fn after(&self) -> &str {
        &self.place.rest[self.group(0).len()..]
    }

    pub(super) fn starts_word(&self) -> bool {
        self.place.before.chars().next_back().is_none_or(|c| " ([{\"'=<`*~".contains(c))
    }

    pub(super) fn previous_word(&self) -> &str {
        self.place.before.trim_end().rsplit(' ').next().unwrap_or_default()
    }

    pub(super) fn next_word(&self) -> &str {
        let next = self.after().strip_prefix(' ').unwrap_or_default();
        next.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
    }

    /// The full stop that an abbreviation's last dot doubles as, when a capital follows.
    pub(super) fn full_stop(&self) -> &'static str {
        let next = self.next_word();
        if self.group(0).ends_with('.') && next.starts_with(char::is_uppercase) { "." } else { "" }
    }
}
