//! Guesses at a word the dictionary lacks, as a reader would.

use super::dictionary::Dictionary;
use super::letter_to_sound;
use super::table::is_among;

/// Nothing longer is a word, and the bound keeps the search for compounds short.
const LONGEST_WORD: usize = 30;

const PREFIXES: [(&str, &str); 6] = [
    ("un", "ˌʌn"),
    ("re", "ɹˌi"),
    ("de", "dˌi"),
    ("pre", "pɹˌi"),
    ("multi", "mˌʌlti"),
    ("non", "nˌɑn"),
];
const SHORT_PARTS: &str = "up in on my go to no by";
const SPELLED_PARTS: &str = "js ts db fs ui io ql ai os id ctl sql ssl cli api d x";

pub(super) fn guess(word: &str, dictionary: &Dictionary) -> String {
    if let Some(owner) = word.strip_suffix("'s").filter(|owner| !owner.contains('\'')) {
        let owner = dictionary.noun(owner).unwrap_or_else(|| guess(owner, dictionary));
        return dictionary.inflect(&owner, "s");
    }
    let letters = word.replace('\'', "").to_lowercase();
    if letters.len() > LONGEST_WORD {
        let pieces = letters.as_bytes().chunks(LONGEST_WORD / 2).map(String::from_utf8_lossy);
        return pieces.map(|piece| guess(&piece, dictionary)).collect::<Vec<_>>().join(" ");
    }
    let is_acronym = letters.len() <= 5 && !word.contains(char::is_lowercase);
    if is_acronym || letters.len() <= 2 {
        return dictionary.spell(&letters);
    }
    inflected(&letters, dictionary)
        .or_else(|| prefixed(&letters, dictionary))
        .or_else(|| compound(&letters, dictionary, 2))
        .or_else(|| compound(&letters, dictionary, 3))
        .or_else(|| Some(dictionary.accent().adapt(&letter_to_sound::american(&letters)?)))
        .or_else(|| word_with_letters(&letters, dictionary))
        .unwrap_or_else(|| dictionary.spell(&letters))
}

/// `tailwindcss`, `pgbouncer`: the longest known word at either end, and a guess at the rest.
fn word_with_letters(word: &str, dictionary: &Dictionary) -> Option<String> {
    (4..word.len()).rev().find_map(|length| {
        let (start, after) = word.split_at(length);
        let (before, end) = word.split_at(word.len() - length);
        match part(start, dictionary) {
            Some(start) => Some(format!("{start} {}", guess(after, dictionary))),
            None => part(end, dictionary).map(|end| format!("{} {end}", guess(before, dictionary))),
        }
    })
}

/// `grepped`, `dedupable`, `linter`, `dockerized`.
fn inflected(word: &str, dictionary: &Dictionary) -> Option<String> {
    ["ization", "izing", "ized", "ize", "ed", "ing", "er", "able"].into_iter().find_map(|ending| {
        let stem = word.strip_suffix(ending).filter(|stem| stem.len() >= 3)?;
        let (shorter, last) = stem.split_at(stem.len() - 1);
        let stems =
            [stem, &format!("{stem}e"), if shorter.ends_with(last) { shorter } else { stem }];
        let stem = stems.into_iter().find(|stem| dictionary.is_headword(stem))?;
        Some(dictionary.inflect(&dictionary.noun(stem)?, ending))
    })
}

/// `unstaged`, `rehydrating`.
fn prefixed(word: &str, dictionary: &Dictionary) -> Option<String> {
    PREFIXES.into_iter().find_map(|(prefix, sound)| {
        let rest = word.strip_prefix(prefix).filter(|rest| rest.len() >= 4)?;
        let rest = dictionary.noun(rest).or_else(|| inflected(rest, dictionary))?;
        Some(dictionary.accent().adapt(sound) + &rest)
    })
}

/// `healthcheck`, `journalctl`: so many known parts, split as evenly as can be.
fn compound(word: &str, dictionary: &Dictionary, parts: usize) -> Option<String> {
    if parts == 1 {
        let is_plural = word.len() > 4 && word.ends_with('s');
        return part(word, dictionary).or_else(|| dictionary.noun(word).filter(|_| is_plural));
    }
    // Short words fall into accidental parts too easily.
    if word.len() < 6 {
        return None;
    }
    let mut splits: Vec<usize> = (2..word.len()).collect();
    splits.sort_by_key(|at| at.abs_diff(word.len().div_ceil(parts)));
    splits.into_iter().find_map(|at| {
        let first = part(&word[..at], dictionary)?;
        let rest = compound(&word[at..], dictionary, parts - 1)?;
        Some(first + &rest.replace('ˈ', "ˌ"))
    })
}

fn part(part: &str, dictionary: &Dictionary) -> Option<String> {
    if is_among(part, SPELLED_PARTS) {
        return Some(dictionary.spell(part));
    }
    let is_word = (part.len() >= 3 && dictionary.is_headword(part)) || is_among(part, SHORT_PARTS);
    is_word.then(|| dictionary.noun(part)).flatten()
}
