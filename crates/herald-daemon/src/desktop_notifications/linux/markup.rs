//! A body's markup: `b`, `i`, `u`, `a` and `img`.
//!
//! Most senders escape nothing, so an XML parser would refuse half of all bodies. Here whatever is
//! not one of those tags or an entity is text.

use herald_api::limits::{self, cut};
use herald_api::link::Link;
use html_escape::decode_html_entities;

/// Leaves room for tags, which the text does not keep.
const LONGEST_SOURCE: usize = 4 * limits::BODY;
/// Invisible, and neither a space nor punctuation, beside which Markdown's stars may not count.
const JOINER: char = '\u{2060}';

#[derive(Debug, PartialEq)]
pub(super) struct Body {
    pub(super) text: String,
    pub(super) is_markdown: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Style {
    is_bold: bool,
    is_italic: bool,
    link: Option<Link>,
}

/// Plain text, unless something in it has a style.
pub(super) fn read(source: &str) -> Body {
    let runs = runs_in(&cut(source, LONGEST_SOURCE));
    let is_styled = runs.iter().any(|(_, style)| *style != Style::default());
    match is_styled.then(|| to_markdown(&runs)).flatten() {
        Some(text) => Body { text, is_markdown: true },
        None => {
            let text: String = runs.into_iter().map(|(text, _)| text).collect();
            Body { text: cut(&text, limits::BODY), is_markdown: false }
        }
    }
}

/// Neighbours differ in style.
fn runs_in(source: &str) -> Vec<(String, Style)> {
    let (mut runs, mut style) = (Vec::<(String, Style)>::new(), Style::default());
    for (index, piece) in source.split('<').enumerate() {
        let tag = piece.split_once('>').filter(|_| index > 0);
        let text = match tag.and_then(|(tag, text)| Some((style.follow(tag)?, text))) {
            Some((stand_in, text)) => stand_in + &decode_html_entities(text),
            None => format!("{}{}", if index > 0 { "<" } else { "" }, decode_html_entities(piece)),
        };
        match runs.last_mut() {
            _ if text.is_empty() => {}
            Some((run, last)) if *last == style => run.push_str(&text),
            _ => runs.push((text, style.clone())),
        }
    }
    runs
}

impl Style {
    /// Gives the text that stands for the tag, or `None` if it is no tag.
    fn follow(&mut self, tag: &str) -> Option<String> {
        let tag = tag.strip_suffix('/').unwrap_or(tag).trim_end();
        let (name, attributes) = tag.split_once(char::is_whitespace).unwrap_or((tag, ""));
        match (name.to_ascii_lowercase().as_str(), attributes) {
            (name @ ("b" | "/b"), "") => self.is_bold = name == "b",
            (name @ ("i" | "/i"), "") => self.is_italic = name == "i",
            ("a", _) => self.link = Link::parse(&attribute(attributes, "href")?),
            ("/a", "") => self.link = None,
            ("img", _) if attributes.contains('=') => {
                return Some(attribute(attributes, "alt").unwrap_or_default());
            }
            ("br", "") => return Some("\n".to_owned()),
            // A banner underlines only links. Scripts written for dunst colour text with `span`.
            ("u" | "/u" | "span" | "/span", "") => {}
            ("span", _) if attributes.contains('=') => {}
            _ => return None,
        }
        Some(String::new())
    }
}

fn attribute(attributes: &str, name: &str) -> Option<String> {
    let value = attributes.split_once(&format!("{name}="))?.1;
    let quote = value.chars().next().filter(|it| matches!(it, '"' | '\''))?;
    Some(decode_html_entities(value[1..].split_once(quote)?.0).into_owned())
}

/// `None` if that is too long for a body. A banner reads each line by itself.
fn to_markdown(runs: &[(String, Style)]) -> Option<String> {
    let mut markdown = String::new();
    for (text, style) in runs {
        for line in text.split_inclusive(['\n', '\r']) {
            let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
            let (words, end) = rest.split_at(rest.trim_end().len());
            markdown.push_str(indent);
            if !words.is_empty() {
                write_styled(&mut markdown, words, style);
            }
            markdown.push_str(end);
            if markdown.len() > limits::BODY {
                return None;
            }
        }
    }
    Some(markdown)
}

fn write_styled(markdown: &mut String, words: &str, style: &Style) {
    let mut text = escaped(words);
    let stars = "*".repeat(2 * usize::from(style.is_bold) + usize::from(style.is_italic));
    if !stars.is_empty() {
        if !text.starts_with(char::is_alphanumeric) || !text.ends_with(char::is_alphanumeric) {
            text = format!("{JOINER}{text}{JOINER}");
        }
        text = format!("{stars}{text}{stars}");
    }
    if let Some(link) = &style.link {
        text = format!("[{text}](<{}>)", escaped(link.as_str()).replace('>', "\\>"));
    }
    // Stars would run together, and a link would become a picture.
    if *style != Style::default() && markdown.ends_with(['*', '!']) {
        markdown.push(JOINER);
    }
    markdown.push_str(&text);
}

/// Only where a sign could mean something, since History and a terminal show the backslashes.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (at, sign) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + sign.len_utf8()..]);
        let is_markup = match sign {
            '_' => {
                !before.ends_with(char::is_alphanumeric)
                    || !after.starts_with(char::is_alphanumeric)
            }
            '&' | '<' => !after.starts_with(' '),
            _ => matches!(sign, '\\' | '*' | '`' | '~' | '[' | ']'),
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([sign]));
    }
    escaped
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::*;

    #[test]
    fn what_is_no_markup_stays_as_it_was_typed() {
        for typed in ["R&D <3 a<b && c>d", "rm *.o *.a `x` [a](b)", "<me@ci.example> <a b> <b"] {
            assert_eq!(read(typed), Body { text: typed.to_owned(), is_markdown: false });
        }
        let body =
            read(r#"&lt;b&gt; &amp;amp;<br/><span><u>u</u></span> <img src="a.png" alt="cat"/>"#);
        assert_eq!(body, Body { text: "<b> &amp;\nu cat".to_owned(), is_markdown: false });
    }

    #[test]
    fn tags_become_markdown_and_only_web_links_stay_links() {
        let body = read(
            "<B>Red \nrun</b> 2*3 <a href='https://ci.example/?a&amp;b'>log</a> <a href='file:///a'>a</a>",
        );
        let text = "**Red** \n**run** 2\\*3 [log](<https://ci.example/?a\\&b>) a".to_owned();
        assert_eq!(body, Body { text, is_markdown: true });
    }

    #[test]
    fn a_long_body_is_cut() {
        for body in ["é".repeat(99_999), format!("<b>{}", "*".repeat(9000)), "<".repeat(99_999)] {
            assert!((9000..=limits::BODY).contains(&read(&body).text.len()));
        }
    }

    /// Each visible sign, and whether it is bold, italic and a link.
    fn drawn(markdown: &str) -> Vec<(char, [bool; 3])> {
        let (mut signs, mut style) = (Vec::new(), [false; 3]);
        for event in Parser::new_ext(&format!("\u{A0}{markdown}"), Options::ENABLE_STRIKETHROUGH) {
            let is_start = matches!(event, Event::Start(_));
            match event {
                Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => style[0] = is_start,
                Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => style[1] = is_start,
                Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => style[2] = is_start,
                Event::Text(text) => signs.extend(text.chars().map(|sign| (sign, style))),
                _ => {}
            }
        }
        signs.retain(|(sign, _)| !sign.is_whitespace() && *sign != JOINER);
        signs
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000, rng_seed: RngSeed::Fixed(1), ..Default::default()
        })]

        #[test]
        fn every_sign_is_drawn_in_the_style_of_its_tags(
            parts in prop::collection::vec((r#"[xé *_`~!&<>#"()\[\]\\]{1,5}"#, any::<[bool; 3]>()), 1..5),
        ) {
            let (mut source, mut expected) = ("<i>x</i>".to_owned(), vec![('x', [false, true, false])]);
            for (text, style) in parts {
                let tags = [("<b>", "</b>"), ("<i>", "</i>"), ("<a href='http://a.example'>", "</a>")];
                let tags = tags.into_iter().zip(style).filter_map(|(tag, is_on)| is_on.then_some(tag));
                source += &tags.fold(text.clone(), |text, (start, end)| format!("{start}{text}{end}"));
                expected.extend(text.chars().filter(|it| *it != ' ').map(|sign| (sign, style)));
            }
            prop_assert_eq!(drawn(&read(&source).text), expected);
        }
    }
}
