//! Sets code on a grid of columns, so that what is read is exactly what would run.
//!
//! Wrapping prose swallows the space at a break, and shaping reorders some scripts. Here every
//! character keeps a visible place: a space that could be overlooked is a dot, the end of a line
//! is a pilcrow, and whatever might deceive is an escape in a warning colour.

use herald_api::template::{Color, FilledLine, RunStyle, Spelling, spell_out};

const WARNING: Color = Color::Hex([0xD9, 0x6A, 0x00, 0xFF]);
/// A word that is longer is broken where the line ends.
const LONGEST_WORD: usize = 24;

/// A character, and its colour if it needs attention or is Herald's own.
type Place = (char, Option<Color>);

/// `None` if `text` takes more than `most_lines`.
pub(crate) fn exact_lines(
    text: &str,
    columns: usize,
    most_lines: usize,
) -> Option<Vec<FilledLine>> {
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    for place in text.split_inclusive('\n').flat_map(places) {
        if line.iter().chain([&place]).map(width_of).sum::<usize>() > columns.max(2) {
            let word = line.iter().rev().take(LONGEST_WORD).position(|(it, _)| *it == ' ');
            let rest = line.split_off(line.len() - word.unwrap_or(0));
            lines.push(finish(std::mem::replace(&mut line, rest)));
        }
        line.push(place);
        if place == LINE_END {
            lines.push(finish(std::mem::take(&mut line)));
        }
        if lines.len() > most_lines {
            return None;
        }
    }
    lines.extend((!line.is_empty()).then(|| finish(line)));
    (lines.len() <= most_lines).then_some(lines)
}

const LINE_END: Place = ('¶', Some(Color::Secondary));
const SPACE: Place = ('·', Some(Color::Secondary));

fn places(line: &str) -> impl Iterator<Item = Place> {
    let text = line.strip_suffix('\n');
    let spelled = spell_out(text.unwrap_or(line), is_legible).flat_map(|spelling| match spelling {
        // A Cyrillic "а" looks just like the Latin one.
        Spelling::Itself(it) => vec![(it, (!it.is_ascii() && !is_wide(it)).then_some(WARNING))],
        Spelling::Escape(escape) => escape.chars().map(|it| (it, Some(WARNING))).collect(),
    });
    spelled.chain(text.map(|_| LINE_END))
}

fn finish(line: Vec<Place>) -> FilledLine {
    let is_ink = |index: Option<usize>| {
        index.and_then(|index| line.get(index)).is_some_and(|it| it.0 != ' ' && *it != LINE_END)
    };
    let marked = line.iter().enumerate().map(|(index, &place)| match place {
        (' ', _) if !is_ink(index.checked_sub(1)) || !is_ink(Some(index + 1)) => SPACE,
        _ => place,
    });
    let marked: Vec<_> = marked.collect();
    let run = |places: &[Place]| {
        (
            places.iter().map(|it| it.0).collect(),
            RunStyle { color: places[0].1, ..RunStyle::default() },
        )
    };
    FilledLine { align: None, runs: marked.chunk_by(|a, b| a.1 == b.1).map(run).collect() }
}

/// Scripts that run from left to right, a character at a time.
fn is_legible(character: char) -> bool {
    let is_letter = matches!(character, '\u{C0}'..='\u{24F}' | '\u{386}'..='\u{52F}');
    character.is_ascii() || (is_letter && character.is_alphabetic()) || is_wide(character)
}

/// Kana, Chinese characters and Hangul.
fn is_wide(character: char) -> bool {
    matches!(character, '\u{3041}'..='\u{3096}' | '\u{30A1}'..='\u{30FC}' | '\u{4E00}'..='\u{9FFF}'
        | '\u{AC00}'..='\u{D7A3}')
}

fn width_of(&(character, _): &Place) -> usize {
    1 + usize::from(is_wide(character))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(text: &str, columns: usize) -> Option<Vec<String>> {
        let words = |line: FilledLine| line.runs.into_iter().map(|run| run.0).collect();
        Some(exact_lines(text, columns, 4)?.into_iter().map(words).collect())
    }

    #[test]
    fn a_wrapped_line_shows_whether_a_space_was_there() {
        assert_eq!(set("rm -rf / tmp", 10).unwrap(), ["rm -rf /·", "tmp"]);
        assert_eq!(set("rm -rf /tmp", 10).unwrap(), ["rm -rf·", "/tmp"]);
        assert_eq!(set("0123456789ab", 10).unwrap(), ["0123456789", "ab"]);
    }

    #[test]
    fn nothing_hides_behind_blanks_or_turns_around() {
        assert_eq!(set("a \n\n  b", 30).unwrap(), ["a·¶", "¶", "··b"]);
        let text = format!("ls{};\u{202E}א¶\r", " ".repeat(9000));
        assert_eq!(set(&text, 50).unwrap(), [r"ls[9000 spaces];\u{202e}\u{5d0}\u{b6}\r"]);
    }

    #[test]
    fn text_that_takes_too_many_lines_is_refused() {
        assert!(set("a\nb\nc\nd", 10).is_some());
        assert_eq!([set("a\nb\nc\nd\ne", 10), set(&"x".repeat(41), 10)], [None, None]);
    }
}
