//! One line of a sender's text, made safe to shape, with its inline Markdown resolved.

use std::ops::Range;

use herald_api::markdown::GUARD;
use herald_api::template::{FontFamily, RunStyle, Weight, reorders_text};
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

use super::Markup;

/// Enough for any real script; more only towers over the neighbouring lines.
const MAX_STACKED_MARKS: usize = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Paragraph {
    pub(crate) text: String,
    /// In order and without overlap. Text outside them is plain.
    pub(crate) spans: Vec<(Range<usize>, Emphasis)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Emphasis {
    pub(crate) style: RunStyle,
    pub(crate) link: Option<String>,
}

impl Paragraph {
    /// Text exactly as given, for the person's own typing.
    pub(crate) fn verbatim(text: &str) -> Self {
        Self { text: text.to_owned(), spans: Vec::new() }
    }

    /// Appends a run, in which Markdown adds to `style`.
    pub(super) fn add(&mut self, text: &str, style: RunStyle, markup: Markup) {
        let base = Emphasis { style, link: None };
        match markup {
            Markup::None => self.push(text, base),
            Markup::LinksAndCode => self.add_links_and_code(text, &base),
            Markup::Inline => self.add_markdown(text, &base),
        }
    }

    /// Everything outside a link or a code span stays exactly as it was written.
    fn add_links_and_code(&mut self, text: &str, base: &Emphasis) {
        let guarded = format!("{GUARD}{text}");
        let mut done = GUARD.len_utf8();
        for (event, source) in Parser::new(&guarded).into_offset_iter() {
            if source.start >= done
                && matches!(event, Event::Code(_) | Event::Start(Tag::Link { .. }))
            {
                self.push(&guarded[done..source.start], base.clone());
                self.add_markdown(&guarded[source.clone()], base);
                done = source.end;
            }
        }
        self.push(&guarded[done..], base.clone());
    }

    fn add_markdown(&mut self, text: &str, base: &Emphasis) {
        // The parser would drop the spaces that part this run from the next.
        let (text, spaces) = text.split_at(text.trim_end().len());
        let guarded = format!("{GUARD}{text}");
        let mut open: Vec<Emphasis> = Vec::new();
        for (event, source) in
            Parser::new_ext(&guarded, Options::ENABLE_STRIKETHROUGH).into_offset_iter()
        {
            let current = || open.last().unwrap_or(base).clone();
            match event {
                Event::Start(tag) => open.push(current().within(tag)),
                Event::End(_) => drop(open.pop()),
                Event::Code(code) => {
                    let mut emphasis = current();
                    emphasis.style.font = Some(FontFamily::Mono);
                    self.push(&code, emphasis);
                }
                Event::Text(text) | Event::InlineHtml(text) => {
                    let unguarded = text.strip_prefix(GUARD).filter(|_| source.start == 0);
                    self.push(unguarded.unwrap_or(&text), current());
                }
                _ => {}
            }
        }
        self.push(spaces, base.clone());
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

    fn is_fully_stacked(&self) -> bool {
        self.text.chars().rev().take_while(|last| is_stacking_mark(*last)).count()
            >= MAX_STACKED_MARKS
    }
}

impl Emphasis {
    fn within(mut self, tag: Tag<'_>) -> Self {
        match tag {
            Tag::Strong if self.style.weight != Some(Weight::Bold) => {
                self.style.weight = Some(Weight::Semibold);
            }
            Tag::Emphasis => self.style.italic = true,
            Tag::Strikethrough => self.style.strike = true,
            Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
                self.link = Some(format!("mailto:{dest_url}"));
            }
            Tag::Link { dest_url, .. } => self.link = Some(dest_url.into_string()),
            _ => {}
        }
        self
    }
}

/// The accents that attach to any letter, without limit.
fn is_stacking_mark(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36F}' | '\u{483}'..='\u{489}' | '\u{1AB0}'..='\u{1AFF}'
        | '\u{1DC0}'..='\u{1DFF}' | '\u{20D0}'..='\u{20FF}' | '\u{FE20}'..='\u{FE2F}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(markup: Markup, text: &str) -> Paragraph {
        let mut paragraph = Paragraph::default();
        paragraph.add(text, RunStyle::default(), markup);
        paragraph
    }

    #[test]
    fn inline_markdown_becomes_spans() {
        let paragraph = read(Markup::Inline, "**a** [b](https://ci.example) `*c*`");
        assert_eq!(paragraph.text, "a b *c*");
        let link = Some("https://ci.example".to_owned());
        let styled = |style| Emphasis { style, link: None };
        let spans = [
            (0..1, styled(RunStyle { weight: Some(Weight::Semibold), ..RunStyle::default() })),
            (2..3, Emphasis { link, ..Emphasis::default() }),
            (4..7, styled(RunStyle { font: Some(FontFamily::Mono), ..RunStyle::default() })),
        ];
        assert_eq!(paragraph.spans, spans);
    }

    #[test]
    fn a_command_keeps_its_stars_underscores_and_backslashes() {
        let command = r"rm -rf build/*/tmp/* src/__pycache__ C:\.ssh\* &amp; ~~x~~";
        assert_eq!(read(Markup::LinksAndCode, command), Paragraph::verbatim(command));
        let paragraph = read(Markup::LinksAndCode, "*a* [`b`](https://ci.example) `c`*");
        assert_eq!(paragraph.text, "*a* b c*");
        let ranges: Vec<_> =
            paragraph.spans.iter().map(|(range, it)| (range.clone(), it.link.is_some())).collect();
        assert_eq!(ranges, [(4..5, true), (6..7, false)]);
    }

    #[test]
    fn block_syntax_and_html_stay_text() {
        for line in ["# a", "- a", "1. a", "> a", "---", "```sh", "[a]: b", "<b>a</b>", "a  b"] {
            assert_eq!(read(Markup::Inline, line), Paragraph::verbatim(line));
        }
    }

    #[test]
    fn characters_that_disguise_or_deface_are_dropped() {
        assert_eq!(read(Markup::None, "a\u{202E}b\0\u{1b}\tc").text, "ab c");
        assert_eq!(read(Markup::Inline, "a&#x202E;&#10;b").text, "ab");
        assert_eq!(
            read(Markup::None, &format!("e{}", "\u{301}".repeat(99))).text,
            "e\u{301}\u{301}"
        );
    }
}
