//! What a banner, the dashboard and the phone agree on, so that none hides what another shows.

/// Put before a line: no heading, list or other block can start behind it, and emphasis still can.
pub const GUARD: char = '\u{A0}';

const LONGEST_LANGUAGE: usize = 12;

/// A fence is not shown, so it may hold nothing but an opening one's short language name.
pub fn is_fence(line: &str, is_closing: bool) -> bool {
    let longest = if is_closing { 0 } else { LONGEST_LANGUAGE };
    let language = line.trim().strip_prefix("```");
    language.is_some_and(|it| it.len() <= longest && it.chars().all(char::is_alphanumeric))
}

/// The runs of lines between fences, each with whether it is code.
pub fn blocks(text: &str) -> Vec<(bool, Vec<&str>)> {
    let (mut blocks, mut is_code, mut lines) = (Vec::new(), false, Vec::new());
    for line in text.lines() {
        if is_fence(line, is_code) {
            blocks.push((is_code, std::mem::take(&mut lines)));
            is_code = !is_code;
        } else {
            lines.push(line);
        }
    }
    blocks.push((is_code, lines));
    blocks.retain(|(_, lines)| !lines.is_empty());
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_says_more_than_a_fence_stays() {
        assert_eq!(
            blocks("```make clean```\r\n```sh\na\n```b\n```\n```averylonglanguage"),
            [
                (false, vec!["```make clean```"]),
                (true, vec!["a", "```b"]),
                (false, vec!["```averylonglanguage"]),
            ]
        );
    }
}
