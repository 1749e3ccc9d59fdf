//! Writes text out as the words a person would say: `PR #412` as `PR number four hundred twelve`.
//!
//! A sentence comes out as words of ASCII letters and inner apostrophes, one space apart, each
//! followed by at most one of `MARKS`. A lone capital is the letter's name. Every dot that was
//! not a full stop has become a word by then, so sentences end in the right places.

mod calendar;
mod characters;
mod numbers;
mod quantities;
mod rule;
mod script;
mod symbols;
mod technical;
#[cfg(test)]
mod tests;
mod words;

pub(super) use characters::latin_letters;
pub(super) use script::MARKS;
pub(super) use words::written_form;

use super::Accent;
use script::Script;

/// A position in a passage.
#[derive(Clone, Copy)]
struct Place<'a> {
    before: &'a str,
    rest: &'a str,
    accent: Accent,
}

/// What to say for the next `length` bytes.
struct Reading {
    length: usize,
    words: String,
}

impl Reading {
    fn new(length: usize, words: impl Into<String>) -> Self {
        Self { length, words: words.into() }
    }
}

pub(super) fn sentences(passages: &[String], accent: Accent) -> Vec<String> {
    let mut script = Script::default();
    for passage in passages {
        let text = characters::simplify(passage);
        let mut at = 0;
        while at < text.len() {
            let (before, rest) = text.split_at(at);
            let reading = read(Place { before, rest, accent });
            script.say(&reading.words);
            at += reading.length;
        }
        script.say(".");
    }
    script.into_sentences()
}

fn read(place: Place) -> Reading {
    if place.rest.starts_with(' ') {
        return Reading::new(1, "");
    }
    // The time of an ISO date is the one shape that starts in the middle of a word.
    let is_inside_word = place.before.ends_with(|c: char| c.is_ascii_alphanumeric())
        && place.rest.starts_with(|c: char| c.is_ascii_alphanumeric() && c != 'T');
    let whole = || {
        let mut rules = technical::RULES.iter().chain(&*calendar::RULES).chain(&*quantities::RULES);
        words::abbreviation(place).or_else(|| rules.find_map(|rule| rule.read(place)))
    };
    if is_inside_word { None } else { whole() }
        .or_else(|| words::word(place))
        .or_else(|| numbers::digits_in_name(place))
        .unwrap_or_else(|| symbols::symbol(place))
}
