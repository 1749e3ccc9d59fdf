//! Reads the markup in one line of a template's own text. Field values never pass through here.

use super::style::keyword;
use super::{FontFamily, RunStyle, TextAlign, Weight};
use crate::template::{Piece, pieces};

/// Bold comes before italic, so that the longer marker is tried first.
const MARKERS: [&str; 5] = ["**", "*", "`", "__", "~~"];
pub(super) const ESCAPABLE: [char; 6] = ['\\', '*', '_', '~', '`', '{'];
/// Bounds the search for the end of a tag.
const LONGEST_TAG: usize = 256;

#[derive(Default)]
pub(super) struct MarkedLine<'a> {
    pub(super) align: Option<TextAlign>,
    /// Stretches in one style each.
    pub(super) runs: Vec<(Vec<Piece<'a>>, RunStyle)>,
}

#[derive(Clone, Copy)]
enum Lexeme<'a> {
    Piece(Piece<'a>),
    Escaped(&'a str),
    /// By its index in [`MARKERS`].
    Marker(usize),
    /// What stands between double braces.
    Tag(&'a str),
}

impl<'a> MarkedLine<'a> {
    /// Appends `source`, whose markup ends with it. What is wrong with that is added to `faults`.
    pub(super) fn read(&mut self, source: &'a str, base: RunStyle, faults: &mut Vec<String>) {
        let lexemes = paired(lex(source), faults);
        let (mut toggles, mut spans) = ([false; MARKERS.len()], Vec::new());
        let mut is_run_open = false;
        for (index, lexeme) in lexemes.into_iter().enumerate() {
            let span = spans.last().copied().unwrap_or(base);
            match lexeme {
                Lexeme::Piece(piece) => match self.runs.last_mut().filter(|_| is_run_open) {
                    Some((run, _)) => run.push(piece),
                    None => self.runs.push((vec![piece], toggled(span, toggles))),
                },
                // Alone in its run, it cannot pair with another as Markdown.
                Lexeme::Escaped(text) => {
                    self.runs.push((vec![Piece::Text(text)], toggled(span, toggles)));
                }
                Lexeme::Marker(marker) => toggles[marker] = !toggles[marker],
                Lexeme::Tag("/") if spans.pop().is_some() => {}
                Lexeme::Tag("/") => faults.push("'{{/}}' closes no span".to_owned()),
                Lexeme::Tag(keys) => {
                    let is_first = index == 0 && self.runs.is_empty();
                    spans.extend(self.open(keys, span, is_first, faults));
                }
            }
            is_run_open = matches!(lexeme, Lexeme::Piece(_));
        }
        if !spans.is_empty() {
            faults.push("a span is not closed with '{{/}}', so it ends with its line".to_owned());
        }
    }

    /// The style inside the span that a tag opens; `None` if it only aligns the line.
    fn open(
        &mut self,
        keys: &str,
        mut style: RunStyle,
        is_first: bool,
        faults: &mut Vec<String>,
    ) -> Option<RunStyle> {
        let mut is_span = false;
        for setting in keys.split([' ', ',']).filter(|setting| !setting.is_empty()) {
            match setting.split_once('=').unwrap_or((setting, "")) {
                ("align", _) if !is_first => faults.push("align must start its line".to_owned()),
                ("align", value) => match keyword(value) {
                    Some(align) => self.align = Some(align),
                    None => {
                        faults.push(format!("align '{value}' is not leading, center or trailing"))
                    }
                },
                (key, value) => {
                    faults.extend(style.set(key, value).err());
                    is_span = true;
                }
            }
        }
        is_span.then_some(style)
    }
}

fn toggled(span: RunStyle, [bold, italic, mono, underline, strike]: [bool; 5]) -> RunStyle {
    RunStyle {
        weight: bold.then_some(Weight::Bold).or(span.weight),
        font: mono.then_some(FontFamily::Mono).or(span.font),
        italic: italic || span.italic,
        underline: underline || span.underline,
        strike: strike || span.strike,
        ..span
    }
}

fn lex(mut rest: &str) -> Vec<Lexeme<'_>> {
    let mut lexemes = Vec::new();
    while let Some((lexeme, length)) = special(rest).or_else(|| literal(rest)) {
        lexemes.push(lexeme);
        rest = &rest[length..];
    }
    lexemes
}

/// The markup or token that `text` starts with, and its length.
fn special(text: &str) -> Option<(Lexeme<'_>, usize)> {
    if text.strip_prefix('\\').is_some_and(|rest| rest.starts_with(ESCAPABLE)) {
        return Some((Lexeme::Escaped(&text[1..2]), 2));
    }
    if let Some(marker) = MARKERS.iter().position(|marker| text.starts_with(marker)) {
        return Some((Lexeme::Marker(marker), MARKERS[marker].len()));
    }
    let head = &text[..text.floor_char_boundary(LONGEST_TAG)];
    if let Some((keys, _)) = head.strip_prefix("{{").and_then(|rest| rest.split_once("}}"))
        && (keys.trim() == "/" || keys.contains('=') && !keys.contains('{'))
    {
        return Some((Lexeme::Tag(keys.trim()), keys.len() + 4));
    }
    let end = text.strip_prefix('{')?.find(['{', '}'])? + 2;
    match pieces(&text[..end]).next()? {
        token @ Piece::Token(_) => Some((Lexeme::Piece(token), end)),
        Piece::Text(_) => None,
    }
}

/// The text up to the next character that could be special.
fn literal(text: &str) -> Option<(Lexeme<'_>, usize)> {
    let first = text.chars().next()?.len_utf8();
    let end = text[first..].find(ESCAPABLE).map_or(text.len(), |next| first + next);
    Some((Lexeme::Piece(Piece::Text(&text[..end])), end))
}

/// Turns each marker that has no partner back into text.
fn paired<'a>(mut lexemes: Vec<Lexeme<'a>>, faults: &mut Vec<String>) -> Vec<Lexeme<'a>> {
    let mut openers = [None; MARKERS.len()];
    for (index, lexeme) in lexemes.iter().enumerate() {
        if let Lexeme::Marker(marker) = *lexeme {
            openers[marker] = openers[marker].xor(Some(index));
        }
    }
    for (opener, marker) in openers.into_iter().zip(MARKERS) {
        if let Some(index) = opener {
            lexemes[index] = Lexeme::Piece(Piece::Text(marker));
            faults.push(format!("'{marker}' has no partner on its line, so it is shown as it is"));
        }
    }
    lexemes
}
