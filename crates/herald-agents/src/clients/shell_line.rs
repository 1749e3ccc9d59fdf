//! Tells a shell's operators from the words of a command.

/// The line with a space in place of each operator outside quotes, and whether it does more than
/// run one program: it has an operator, a substitution or a comment.
pub(super) fn without_operators(line: &str) -> (String, bool) {
    let (mut words, mut is_script) = (String::new(), false);
    let (mut quote, mut letters) = (None, line.chars());
    while let Some(letter) = letters.next() {
        let (previous, mut kept) = (words.chars().next_back(), letter);
        match (quote, letter) {
            (Some(open), _) if letter == open => quote = None,
            (Some('\''), _) => {}
            (_, '\\') => {
                words.push(letter);
                kept = letters.next().unwrap_or(' ');
            }
            (Some(_), _) => is_script |= letter == '`' || (previous, letter) == (Some('$'), '('),
            (None, '\'' | '"') => quote = Some(letter),
            (None, '#') if previous.is_none_or(char::is_whitespace) => {
                (kept, is_script) = (' ', true);
                _ = letters.find(|it| *it == '\n');
            }
            (None, ';' | '&' | '|' | '<' | '>' | '(' | ')' | '`' | '\n') => {
                (kept, is_script) = (' ', true);
            }
            (None, _) => {}
        }
        words.push(kept);
    }
    (words, is_script)
}
