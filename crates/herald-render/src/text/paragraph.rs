//! One line of a sender's text, made safe to shape, with its inline Markdown resolved.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

/// Enough for any real script; more only towers over the neighbouring lines.
const MAX_STACKED_MARKS: usize = 2;
/// Put before a line: no heading, list or other block can start behind it, and emphasis still can.
const GUARD: char = '\u{A0}';

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Paragraph {
    pub(crate) text: String,
    /// In order and without overlap. Text outside them is plain.
    pub(crate) spans: Vec<(Range<usize>, Emphasis)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Emphasis {
    pub(crate) bold: bool,
    pub(crate) italic: bool,
    pub(crate) struck: bool,
    pub(crate) code: bool,
    pub(crate) link: Option<String>,
}

impl Paragraph {
    /// Text exactly as given, for the person's own typing.
    pub(crate) fn verbatim(text: &str) -> Self {
        Self { text: text.to_owned(), spans: Vec::new() }
    }

    pub(super) fn plain(line: &str) -> Self {
        let mut paragraph = Self::default();
        paragraph.push(line, Emphasis::default());
        paragraph
    }

    pub(super) fn code(line: &str) -> Self {
        let mut paragraph = Self::default();
        paragraph.push(line, Emphasis { code: true, ..Emphasis::default() });
        paragraph
    }

    /// Everything outside a link or a code span stays exactly as it was written.
    pub(super) fn links_and_code(line: &str) -> Self {
        let guarded = format!("{GUARD}{line}");
        let (mut paragraph, mut done) = (Self::default(), GUARD.len_utf8());
        for (event, source) in Parser::new(&guarded).into_offset_iter() {
            if source.start >= done
                && matches!(event, Event::Code(_) | Event::Start(Tag::Link { .. }))
            {
                paragraph.push(&guarded[done..source.start], Emphasis::default());
                paragraph.append(Self::markdown(&guarded[source.clone()]));
                done = source.end;
            }
        }
        paragraph.push(&guarded[done..], Emphasis::default());
        paragraph
    }

    pub(super) fn markdown(line: &str) -> Self {
        let guarded = format!("{GUARD}{line}");
        let mut paragraph = Self::default();
        let mut open: Vec<Emphasis> = Vec::new();
        for (event, source) in
            Parser::new_ext(&guarded, Options::ENABLE_STRIKETHROUGH).into_offset_iter()
        {
            let current = || open.last().cloned().unwrap_or_default();
            match event {
                Event::Start(tag) => open.push(current().within(tag)),
                Event::End(_) => drop(open.pop()),
                Event::Code(code) => paragraph.push(&code, Emphasis { code: true, ..current() }),
                Event::Text(text) | Event::InlineHtml(text) => {
                    let unguarded = text.strip_prefix(GUARD).filter(|_| source.start == 0);
                    paragraph.push(unguarded.unwrap_or(&text), current());
                }
                _ => {}
            }
        }
        paragraph
    }

    /// Shortens the text to `length` bytes, which must be a character boundary.
    pub(super) fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        self.spans.retain_mut(|(range, _)| {
            range.end = range.end.min(length);
            range.start < range.end
        });
    }

    fn push(&mut self, text: &str, emphasis: Emphasis) {
        let start = self.text.len();
        for character in text.chars() {
            match character {
                '\t' => self.text.push(' '),
                _ if character.is_control() || reorders_text(character) => {}
                _ if is_stacking_mark(character) && self.is_fully_stacked() => {}
                _ => self.text.push(character),
            }
        }
        if emphasis != Emphasis::default() && self.text.len() > start {
            self.spans.push((start..self.text.len(), emphasis));
        }
    }

    fn append(&mut self, other: Self) {
        let start = self.text.len();
        self.text.push_str(&other.text);
        self.spans.extend(
            other.spans.into_iter().map(|(range, it)| (start + range.start..start + range.end, it)),
        );
    }

    fn is_fully_stacked(&self) -> bool {
        self.text.chars().rev().take_while(|last| is_stacking_mark(*last)).count()
            >= MAX_STACKED_MARKS
    }
}

impl Emphasis {
    fn within(self, tag: Tag<'_>) -> Self {
        match tag {
            Tag::Strong => Self { bold: true, ..self },
            Tag::Emphasis => Self { italic: true, ..self },
            Tag::Strikethrough => Self { struck: true, ..self },
            Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
                Self { link: Some(format!("mailto:{dest_url}")), ..self }
            }
            Tag::Link { dest_url, .. } => Self { link: Some(dest_url.into_string()), ..self },
            _ => self,
        }
    }
}

/// Bidirectional overrides, embeddings and isolates, which can make text read as something else.
fn reorders_text(character: char) -> bool {
    matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The accents that attach to any letter, without limit.
fn is_stacking_mark(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36F}' | '\u{483}'..='\u{489}' | '\u{1AB0}'..='\u{1AFF}'
        | '\u{1DC0}'..='\u{1DFF}' | '\u{20D0}'..='\u{20FF}' | '\u{FE20}'..='\u{FE2F}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inline_markdown_becomes_spans() {
        let paragraph = Paragraph::markdown("**a** [b](https://ci.example) `*c*`");
        assert_eq!(paragraph.text, "a b *c*");
        let link = Some("https://ci.example".to_owned());
        let spans = [
            (0..1, Emphasis { bold: true, ..Emphasis::default() }),
            (2..3, Emphasis { link, ..Emphasis::default() }),
            (4..7, Emphasis { code: true, ..Emphasis::default() }),
        ];
        assert_eq!(paragraph.spans, spans);
    }

    #[test]
    fn a_command_keeps_its_stars_underscores_and_backslashes() {
        let command = r"rm -rf build/*/tmp/* src/__pycache__ C:\.ssh\* &amp; ~~x~~";
        assert_eq!(Paragraph::links_and_code(command), Paragraph::verbatim(command));
        let paragraph = Paragraph::links_and_code("*a* [`b`](https://ci.example) `c`*");
        assert_eq!(paragraph.text, "*a* b c*");
        let ranges: Vec<_> =
            paragraph.spans.iter().map(|(range, it)| (range.clone(), it.link.is_some())).collect();
        assert_eq!(ranges, [(4..5, true), (6..7, false)]);
    }

    #[test]
    fn block_syntax_and_html_stay_text() {
        for line in ["# a", "- a", "1. a", "> a", "---", "```sh", "[a]: b", "<b>a</b>", "a  b"] {
            assert_eq!(Paragraph::markdown(line), Paragraph::verbatim(line));
        }
    }

    #[test]
    fn characters_that_disguise_or_deface_are_dropped() {
        assert_eq!(Paragraph::plain("a\u{202E}b\0\u{1b}\tc").text, "ab c");
        assert_eq!(Paragraph::markdown("a&#x202E;&#10;b").text, "ab");
        assert_eq!(Paragraph::plain(&format!("e{}", "\u{301}".repeat(99))).text, "e\u{301}\u{301}");
    }
}
