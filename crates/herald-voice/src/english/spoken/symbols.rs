//! Punctuation and symbols, each of which is a word, a pause or nothing by its neighbours.

use super::{Place, Reading};

const OPERATORS: [(&str, &str); 14] = [
    ("===", "equals"),
    ("!==", "is not"),
    ("==", "equals"),
    ("!=", "is not"),
    (">=", "at least"),
    ("<=", "at most"),
    ("->", "to"),
    ("=>", "to"),
    ("<-", "from"),
    ("&&", "and"),
    ("||", "or"),
    ("::", ""),
    ("()", ""),
    ("(+)", ""),
];

pub(super) fn symbol(place: Place) -> Reading {
    let mut characters = place.rest.chars();
    let symbol = characters.next().unwrap_or(' ');
    let run = place.rest.len() - place.rest.trim_start_matches(symbol).len();
    let operator = OPERATORS.into_iter().find(|(operator, _)| place.rest.starts_with(operator));
    let is_between_words = place.before.len() > 1 && place.rest.len() > run;
    if let Some((operator, words)) = operator.filter(|_| run <= 3 && is_between_words) {
        return Reading::new(operator.len(), words);
    }
    let around = Around { before: place.before, after: &place.rest[run..] };
    let words = if run == symbol.len_utf8() {
        single(symbol, around)
    } else {
        repeated(symbol, run, around)
    };
    Reading::new(run, words)
}

#[derive(Clone, Copy)]
struct Around<'a> {
    before: &'a str,
    after: &'a str,
}

impl Around<'_> {
    fn starts_word(self) -> bool {
        self.before.chars().next_back().is_none_or(|c| " ([{\"'=:,~".contains(c))
    }

    fn touches_next(self) -> bool {
        self.after.starts_with(|c: char| c.is_ascii_alphanumeric())
    }

    fn is_spaced(self) -> bool {
        self.before.ends_with(' ') && self.after.starts_with(' ')
    }

    fn follows_number(self) -> bool {
        self.before.trim_end().ends_with(|c: char| c.is_ascii_digit() || c == '%')
    }

    fn precedes_number(self) -> bool {
        let after = self.after.trim_start().trim_start_matches(['$', '£', '€']);
        after.starts_with(|c: char| c.is_ascii_digit())
    }

    /// `16:9`, but not `sha256:9f`.
    fn is_ratio(self) -> bool {
        let left = self.before.trim_end_matches(|c: char| c.is_ascii_digit());
        left.len() < self.before.len()
            && (left.is_empty() || left.ends_with([' ', '(']))
            && self.after.starts_with(|c: char| c.is_ascii_digit())
    }

    /// The dot of `git add . && git commit`.
    fn is_argument(self) -> bool {
        self.is_spaced()
            && self.before.trim_end().ends_with(char::is_alphanumeric)
            && self.after[1..].starts_with(|c: char| c.is_lowercase() || "&-".contains(c))
    }

    /// `5-10`, but not `x86-64` or `1-2-3`.
    fn is_range(self) -> bool {
        let is_amount = |c: char| c.is_ascii_digit() || ".,:%$£€".contains(c);
        let left = self.before.trim_end_matches(is_amount);
        let right = self.after.trim_start_matches(is_amount);
        left.len() < self.before.len()
            && self.follows_number()
            && self.precedes_number()
            && (left.is_empty() || left.ends_with([' ', '(']))
            && !right.starts_with('-')
    }
}

fn single(symbol: char, around: Around) -> &'static str {
    let is_sign =
        around.starts_word() && around.precedes_number() && !around.after.starts_with(' ');
    match symbol {
        '.' if around.touches_next() || around.after.starts_with(['/', '*', '_']) => "dot",
        '.' if around.is_argument() => "dot",
        '.' => ".",
        '!' if around.touches_next() && around.starts_word() => "not",
        '!' | '?' if around.touches_next() => "",
        '!' => "!",
        '?' => "?",
        ':' if around.is_ratio() => "to",
        ':' if around.touches_next() => ",",
        ':' => ":",
        ';' => ";",
        '…' => "…",
        '-' | '–' if is_sign => "minus",
        '-' | '–' if around.is_range() => "to",
        '-' if around.starts_word() && around.touches_next() => "dash",
        '-' if around.is_spaced() => "—",
        '–' | '—' => "—",
        ',' | '(' | ')' | '[' | ']' | '{' | '}' | '|' | '•' | '·' => ",",
        '/' if around.is_spaced() => ",",
        '/' if around.after.starts_with(|c| c != ' ') => "slash",
        '\\' if around.touches_next() => "backslash",
        '~' if around.after.starts_with('/') => "home",
        '~' if !around.starts_word() && around.touches_next() => "tilde",
        '~' | '≈' if around.precedes_number() => "about",
        '*' | '×' if around.follows_number() && around.precedes_number() => "times",
        '*' if around.after.starts_with('.') && around.starts_word() => "star",
        '*' if around.is_spaced() => ",",
        '^' if around.before.ends_with(char::is_alphanumeric) && around.precedes_number() => {
            "to the power of"
        }
        '<' if around.precedes_number() || around.is_spaced() => "less than",
        '>' if around.precedes_number() => "more than",
        '<' if around.before.ends_with(char::is_alphabetic) && around.touches_next() => "of",
        // More often a step in a menu or a quotation than a comparison.
        '>' if around.is_spaced() => ",",
        '&' => "and",
        '@' => "at",
        '+' => "plus",
        '=' => "equals",
        '%' if around.follows_number() => "percent",
        '→' => "to",
        '←' => "from",
        '×' => "times",
        '÷' => "divided by",
        '±' => "plus or minus",
        '≠' => "is not",
        '≤' => "at most",
        '≥' => "at least",
        '°' => "degrees",
        '§' => "section",
        '²' => "squared",
        '³' => "cubed",
        _ => "",
    }
}

/// Mostly rulers and leftover Markdown.
fn repeated(symbol: char, length: usize, around: Around) -> &'static str {
    match symbol {
        '-' if length == 2 && around.starts_word() && around.touches_next() => "dash dash",
        '.' if length == 2 && around.after.starts_with('/') => "dot dot",
        '.' if length == 2 && around.touches_next() => "to",
        '.' | '…' => "…",
        '!' => "!",
        '?' => "?",
        '+' if length == 2 => "plus plus",
        '-' | '—' => "—",
        // A heading whose line break was collapsed.
        '#' if around.is_spaced() => ".",
        '(' | ')' | '[' | ']' | '=' | ',' => ",",
        _ => "",
    }
}
