//! From what was written to the one line that is said.

use herald_api::limits;

/// Each part ends like a sentence, so that the voice pauses between them.
pub(super) fn sentences<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let lines = parts.into_iter().map(line).filter(|line| !line.is_empty());
    let ended = |line: String| if line.ends_with(['.', '!', '?']) { line } else { line + "." };
    lines.map(ended).collect::<Vec<_>>().join(" ")
}

/// Links become their labels, and spaces and control characters single spaces.
pub(super) fn line(text: &str) -> String {
    let text = without_link_targets(text);
    let words = text.split(|it: char| it.is_whitespace() || it.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Cuts `line` to the limit, and says so if it had to.
pub(super) fn cut(line: &mut String) -> Option<String> {
    let (end, _) = line.char_indices().nth(limits::SPOKEN_TEXT)?;
    line.truncate(end);
    Some(format!("only the first {} characters were spoken; send less", limits::SPOKEN_TEXT))
}

fn without_link_targets(mut rest: &str) -> String {
    let mut plain = String::new();
    while let Some((before, after)) = rest.split_once("](")
        && let Some(end) = closing_bracket(after)
    {
        match before.rsplit_once('[') {
            Some((text, label)) => plain.extend([text.strip_suffix('!').unwrap_or(text), label]),
            None => plain.extend([before, "](", &after[..=end]]),
        }
        rest = &after[end + 1..];
    }
    plain + rest
}

/// An address may hold brackets of its own.
fn closing_bracket(target: &str) -> Option<usize> {
    let mut depth = 1;
    target.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_and_a_body_become_sentences() {
        let said = sentences(["Pipeline red", "See [the log](https://ci.example/1)"]);
        assert_eq!(said, "Pipeline red. See the log.");
        assert_eq!(sentences(["Ready?", " \n", "Go!"]), "Ready? Go!");
    }

    #[test]
    fn only_whole_links_lose_their_targets() {
        for (written, said) in [
            ("[a](x) and ![b](y_(z)).", "a and b."),
            ("list[0] is [here](x)", "list[0] is here"),
            ("a](b) [c](open", "a](b) [c](open"),
            (" one\t\r\n two\u{1}three ", "one two three"),
        ] {
            assert_eq!(line(written), said);
        }
    }
}
