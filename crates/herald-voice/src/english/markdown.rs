//! Finds the text in Markdown, HTML tags and terminal colours.

use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use regex_lite::Regex;

/// A fenced command this short is worth hearing; a listing is only announced.
const LONGEST_SPOKEN_CODE: usize = 60;

/// Named tags only, because `Vec<String>` and `<branch>` are text.
static INVISIBLE: LazyLock<Regex> = LazyLock::new(|| {
    let tags = "a|b|i|u|p|br|hr|em|strong|code|pre|kbd|span|div|img|ul|ol|li|h[1-6]|table|tr|td|th\
                |details|summary|sub|sup|blockquote";
    Regex::new(&format!(r"</?(?:{tags})(?:\s[^<>]*=[^<>]*)?\s?/?>|<!--[^<>]*-->"))
        .expect("a valid pattern")
});
static TERMINAL_CODE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\x1b\[[0-9;?]*[A-Za-z]").expect("a valid pattern"));

/// The paragraphs, headings, list items and table rows. No sentence runs across two.
pub(super) fn passages(written: &str) -> Vec<String> {
    // `[error]: timeout` would vanish as the definition of a link.
    let source = TERMINAL_CODE.replace_all(written, "").replace("]:", "] :");
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_STRIKETHROUGH;
    let mut events = Parser::new_ext(&source, options).into_offset_iter();
    let mut text = String::new();
    let mut item_numbers = Vec::new();
    while let Some((event, range)) = events.next() {
        let markup = source.get(range).unwrap_or_default();
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                let code: String = events
                    .by_ref()
                    .map_while(|(event, _)| match event {
                        Event::Text(line) => Some(line.into_string()),
                        _ => None,
                    })
                    .collect();
                text.extend(["\n", fenced(&code), "\n"]);
            }
            // A fence whose line breaks were collapsed into spaces.
            Event::Code(code) if markup.starts_with("```") => {
                text.extend(["\n", fenced(&code), "\n"]);
            }
            Event::Start(Tag::Strikethrough) if markup.starts_with("~~") => {
                events.find(|(event, _)| *event == Event::End(TagEnd::Strikethrough));
            }
            Event::Text(words) | Event::Code(words) => text.push_str(&words),
            Event::Html(html) | Event::InlineHtml(html) => {
                text.push_str(&INVISIBLE.replace_all(&html.replace("<br>", "\n"), " "));
            }
            // `2*3*4` is no emphasis, and must not become 234.
            Event::Start(Tag::Emphasis) if text.ends_with(|c: char| c.is_ascii_digit()) => {
                text.extend([markup, " "]);
                events.find(|(event, _)| *event == Event::End(TagEnd::Emphasis));
            }
            Event::Start(Tag::List(first_number)) => item_numbers.push(first_number),
            Event::End(TagEnd::List(_)) => drop(item_numbers.pop()),
            Event::Start(Tag::Item) => {
                text.push('\n');
                if let Some(Some(number)) = item_numbers.last_mut() {
                    text.push_str(&format!("{number}, "));
                    *number += 1;
                }
            }
            Event::SoftBreak => text.push('\r'),
            Event::End(TagEnd::TableCell) => text.push_str(", "),
            Event::End(
                TagEnd::Emphasis
                | TagEnd::Strong
                | TagEnd::Strikethrough
                | TagEnd::Link
                | TagEnd::Image,
            ) => {}
            Event::End(_) | Event::HardBreak | Event::Start(Tag::Paragraph) => text.push('\n'),
            _ => {}
        }
    }
    join_wrapped_lines(&text).lines().filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

fn fenced(code: &str) -> &str {
    let code = code.trim();
    let is_command = code.len() <= LONGEST_SPOKEN_CODE && !code.contains(['\n', '{', ';']);
    if is_command && !code.is_empty() { code } else { "Code block" }
}

/// Wrapped prose goes on in lower case; a script's next line of output usually does not.
fn join_wrapped_lines(text: &str) -> String {
    let separator = |line: &str| if line.starts_with(char::is_lowercase) { " " } else { "\n" };
    text.split('\r').flat_map(|line| [separator(line), line]).collect()
}
