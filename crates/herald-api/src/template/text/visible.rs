//! Spells out the characters with which text could hide something, or read as something else.

use std::{fmt, iter};

/// Enough for indentation. A longer run could push what follows it out of sight.
const MOST_SPACES: usize = 8;

/// A stretch of text as it is to be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spelling {
    Itself(char),
    /// Stands for what cannot be seen, as `\u{202e}` or `[40 spaces]` does.
    Escape(String),
}

impl fmt::Display for Spelling {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Itself(character) => character.fmt(formatter),
            Self::Escape(escape) => escape.fmt(formatter),
        }
    }
}

/// Bidirectional overrides, embeddings and isolates, which can make text read as something else.
pub fn reorders_text(character: char) -> bool {
    matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Escapes whatever is invisible, and any other character that the caller does not find `legible`.
pub fn spell_out(text: &str, legible: fn(char) -> bool) -> impl Iterator<Item = Spelling> {
    let mut rest = text;
    iter::from_fn(move || {
        let character = rest.chars().next()?;
        let spaces = rest.len() - rest.trim_start_matches(' ').len();
        if spaces > MOST_SPACES {
            rest = &rest[spaces..];
            return Some(Spelling::Escape(format!("[{spaces} spaces]")));
        }
        rest = &rest[character.len_utf8()..];
        Some(if is_invisible(character) || !legible(character) {
            Spelling::Escape(character.escape_default().collect())
        } else {
            Spelling::Itself(character)
        })
    })
}

/// `text` on one line, with nothing in it left invisible.
pub fn spelled_out(text: &str) -> String {
    spell_out(text, |_| true).map(|spelling| spelling.to_string()).collect()
}

/// Controls, blanks other than the space, and what Unicode calls default ignorable.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || (character.is_whitespace() && character != ' ')
        || reorders_text(character)
        || matches!(character, '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}'
            | '\u{180B}'..='\u{180F}' | '\u{200B}'..='\u{200F}' | '\u{2060}'..='\u{206F}' | '\u{2800}'
            | '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}' | '\u{FFF0}'..='\u{FFFC}'
            | '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
}

#[cfg(test)]
mod tests {
    use super::spelled_out;

    #[test]
    fn nothing_stays_invisible() {
        let text = format!("é  'a'\u{202E}\u{1B}\t\n\u{A0}\u{200B}\u{E0041}{}x", " ".repeat(400));
        let shown = r"é  'a'\u{202e}\u{1b}\t\n\u{a0}\u{200b}\u{e0041}[400 spaces]x";
        assert_eq!(spelled_out(&text), shown);
    }
}
