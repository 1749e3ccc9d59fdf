//! Reduces Unicode to ASCII and the few symbols that have a reading.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const KEPT: &str = "£€¥₹¢°–—…→←×÷±≈≠≤≥§•·²³";

/// Emoji and other scripts become pauses, and spaces never come in pairs.
pub(super) fn simplify(text: &str) -> String {
    let mut simple = String::new();
    for c in text.chars() {
        match c {
            _ if c.is_ascii_graphic() || KEPT.contains(c) => simple.push(c),
            '‘' | '’' | 'ʼ' => simple.push('\''),
            '−' | '‐' | '‑' => simple.push('-'),
            '⇒' | '➜' | '➡' | '⟶' => simple.push('→'),
            '。' => simple.push_str(". "),
            '℃' => simple.push_str("°C"),
            '℉' => simple.push_str("°F"),
            '¼' => simple.push_str(" 1/4"),
            '½' => simple.push_str(" 1/2"),
            '¾' => simple.push_str(" 3/4"),
            '０'..='９' => simple.extend(c.nfkd()),
            '\u{ad}' => {}
            _ if is_combining_mark(c) => {}
            // An emoji often stands where punctuation would.
            'ℹ' | 'Ⓜ' | '\u{2600}'..='\u{27bf}' | '\u{1f300}'..='\u{1faff}' => {
                simple.push_str(" • ")
            }
            _ if c.is_alphabetic() => simple.push_str(latin_letters(c).as_deref().unwrap_or(" • ")),
            _ => simple.push(' '),
        }
    }
    simple.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A letter of the Latin alphabet without its accents, or `None` for any other character.
pub(in crate::english) fn latin_letters(letter: char) -> Option<String> {
    let letters = match letter {
        'ß' => "ss",
        'æ' | 'Æ' => "ae",
        'œ' | 'Œ' => "oe",
        'ø' => "o",
        'Ø' => "O",
        'ł' => "l",
        'Ł' => "L",
        'đ' | 'ð' => "d",
        'Đ' => "D",
        'þ' | 'Þ' => "th",
        'ı' => "i",
        // As in `µs`.
        'µ' | 'μ' => "u",
        _ if letter.is_alphabetic() => {
            let letters: String = letter.nfkd().filter(char::is_ascii_alphabetic).collect();
            return (!letters.is_empty()).then_some(letters);
        }
        _ => return None,
    };
    Some(letters.to_owned())
}
