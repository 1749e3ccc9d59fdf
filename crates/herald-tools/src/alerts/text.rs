//! Fitting an alert into what a service takes.

use crate::json;

/// What a character counts for against a limit.
pub(super) type Cost = fn(char) -> usize;

/// A service that counts characters may count them as JavaScript does.
pub(super) const UNITS: Cost = char::len_utf16;

pub(super) const JSON_BYTES: Cost = |letter| match letter {
    '"' | '\\' | ..' ' => json::escaped(&letter.to_string()).len(),
    _ => letter.len_utf8(),
};

pub(super) fn measure(text: &str, cost: Cost) -> usize {
    text.chars().map(cost).sum()
}

/// Ends in `…` if anything was left out.
pub(super) fn cut(text: &str, most: usize, cost: Cost) -> String {
    if measure(text, cost) <= most {
        return text.to_owned();
    }
    let mut spent = cost('…');
    let fits = |letter: &char| {
        spent += cost(*letter);
        spent <= most
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// Title, message and link, a line each. The message gives way first, since half a link is no use.
pub(super) fn lines(parts: [Option<&str>; 3], most: usize, cost: Cost) -> String {
    let joined =
        |parts: &[Option<&str>]| parts.iter().flatten().copied().collect::<Vec<_>>().join("\n");
    let tail = parts[2].map(|link| format!("\n{link}")).filter(|it| measure(it, cost) <= most / 2);
    match tail {
        Some(tail) => cut(&joined(&parts[..2]), most - measure(&tail, cost), cost) + &tail,
        None => cut(&joined(&parts), most, cost),
    }
}
