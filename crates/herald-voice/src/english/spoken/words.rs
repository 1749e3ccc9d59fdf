//! Runs of letters: abbreviations, camelCase, and the letter or article `a`.

use std::sync::LazyLock;

use super::numbers::decimal;
use super::{Place, Reading};
use crate::english::table::{self, Table, is_among};

static WRITTEN_FORMS: LazyLock<Table> =
    LazyLock::new(|| table::parse(include_str!("../data/written_forms.txt")));
const LONGEST_FORM: usize = 14;

/// The words that a term of the trade stands for. A key with capitals matches only as written.
pub(in crate::english) fn written_form(written: &str) -> Option<&'static str> {
    WRITTEN_FORMS.get(written).or_else(|| WRITTEN_FORMS.get(&*written.to_lowercase())).copied()
}

/// The longest written form that starts here and ends where a word does: `e.g.`, `C++`, `k8s`.
pub(super) fn abbreviation(place: Place) -> Option<Reading> {
    if place.before.ends_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    (2..=LONGEST_FORM).rev().find_map(|length| {
        let (written, after) = place.rest.split_at_checked(length)?;
        let is_word = written.bytes().all(|byte| byte.is_ascii_alphabetic());
        if is_word || after.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            return None;
        }
        let words = written_form(written)?;
        // A final dot in the table marks an abbreviation that may also end a sentence.
        let ends_sentence = after.trim_start().starts_with(char::is_uppercase);
        Some(Reading::new(length, if ends_sentence { words } else { words.trim_end_matches('.') }))
    })
}

pub(super) fn word(place: Place) -> Option<Reading> {
    let letters = |text: &str| text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let stem = Some(letters(place.rest)).filter(|length| *length > 0)?;
    if place.rest[stem..].starts_with("(s)") {
        let plural = if place.before.rsplit(' ').nth(1) == Some("1") { "" } else { "s" };
        return Some(Reading::new(
            stem + 3,
            identifier(&format!("{}{plural}", &place.rest[..stem])),
        ));
    }
    let ending = place.rest[stem..].strip_prefix('\'').map_or(0, letters);
    let length = if ending > 0 { stem + 1 + ending } else { stem };
    let words = match &place.rest[..stem] {
        "a" | "A" if ending == 0 => if is_article(place) { "a" } else { "A" }.to_owned(),
        // The second ending of `couldn't've`.
        "ve" if place.before.ends_with('\'') => "have".to_owned(),
        letters => identifier(letters) + &place.rest[stem..length],
    };
    Some(Reading::new(length, words))
}

fn is_article(place: Place) -> bool {
    let next = place.rest[1..].strip_prefix(' ').and_then(|after| after.split(' ').next());
    let Some(next) = next.filter(|next| !is_among(next, "and or to is was has vs = == != < > + -"))
    else {
        return false;
    };
    let follows_word = place.before.trim_end().ends_with(char::is_alphanumeric);
    let is_attached = place.before.ends_with(|c: char| c.is_alphanumeric() || "/._-".contains(c));
    let is_label =
        place.rest.starts_with('A') && follows_word && !next.starts_with(char::is_uppercase);
    !is_attached && !is_label
}

/// The name of a host or a file, in which digits and dots mean only themselves.
pub(super) fn name(name: &str) -> String {
    let kind = |byte: &u8| (byte.is_ascii_alphabetic(), byte.is_ascii_digit());
    let runs = name.as_bytes().chunk_by(|a, b| kind(a) == kind(b)).map(String::from_utf8_lossy);
    let words = runs.map(|run| match run.as_bytes().first() {
        Some(b'0'..=b'9') => decimal(&run),
        Some(b'.') => "dot".to_owned(),
        Some(byte) if byte.is_ascii_alphabetic() => identifier(&run),
        _ => String::new(),
    });
    words.collect::<Vec<_>>().join(" ")
}

fn identifier(letters: &str) -> String {
    let said = |part: &str| match written_form(part) {
        Some(words) => words.to_owned(),
        None if part.len() == 1 => part.to_uppercase(),
        // As a possessive, which sounds the same and is not mistaken for a word.
        None if is_plural_acronym(part) => format!("{}'s", &part[..part.len() - 1]),
        None => part.to_owned(),
    };
    match written_form(letters) {
        Some(words) => words.to_owned(),
        None => camel_parts(letters).into_iter().map(said).collect::<Vec<_>>().join(" "),
    }
}

fn is_plural_acronym(part: &str) -> bool {
    part.strip_suffix('s').is_some_and(|stem| stem.len() > 1 && !stem.contains(char::is_lowercase))
}

/// `parseHTTPHeaders` as `parse`, `HTTP`, `Headers`; `listPRs` as `list`, `PRs`.
fn camel_parts(letters: &str) -> Vec<&str> {
    let bytes = letters.as_bytes();
    let is_lower = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_lowercase);
    let mut parts = Vec::new();
    let mut start = 0;
    for at in (1..bytes.len()).filter(|&at| !is_lower(at)) {
        let is_plural = bytes.get(at + 1) == Some(&b's') && !is_lower(at + 2);
        if is_lower(at - 1) || (is_lower(at + 1) && !is_plural) {
            parts.push(&letters[start..at]);
            start = at;
        }
    }
    parts.push(&letters[start..]);
    parts
}
