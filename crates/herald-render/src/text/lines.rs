//! Cuts filled text into the lines that are shown, wherever their breaks came from.

use std::{iter, mem};

use herald_api::markdown::is_fence;
use herald_api::template::{FilledLine, FontFamily, RunStyle, TextAlign};

use super::{Markup, Paragraph};

/// The most of one line that is even parsed: a whole body.
const MAX_LINE_BYTES: usize = 16 << 10;
const BREAKS: [char; 7] = ['\n', '\r', '\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}'];

pub(super) struct Line<'a> {
    pub(super) align: Option<TextAlign>,
    /// None is empty.
    runs: Vec<(&'a str, RunStyle)>,
    /// Whether it follows a break within a value, and so keeps the indentation that was sent.
    is_continuation: bool,
    /// Whether it stood between fences.
    is_code: bool,
}

/// The words that would be drawn if there were room, without their markup.
pub(crate) fn words(source: &[FilledLine], markup: Markup) -> String {
    let (lines, _) = leading(source, markup, usize::MAX);
    lines.iter().map(|line| line.parse(markup).0.text).collect::<Vec<_>>().join("\n")
}

/// Text that is all in one style.
pub(crate) fn plain(text: &str) -> [FilledLine; 1] {
    [FilledLine { align: None, runs: vec![(text.to_owned(), RunStyle::default())] }]
}

/// Up to `limit` lines, neither end of them blank, and whether any text follows them.
pub(super) fn leading(
    source: &[FilledLine],
    markup: Markup,
    limit: usize,
) -> (Vec<Line<'_>>, bool) {
    let (mut is_fenced, mut has_begun) = (false, false);
    let lines = source.iter().flat_map(split).filter_map(|mut line| {
        if markup != Markup::None && line.is_fence(is_fenced) {
            is_fenced = !is_fenced;
            return None;
        }
        line.is_code = is_fenced;
        line.trim(is_fenced || line.is_continuation && has_begun);
        has_begun |= !line.runs.is_empty();
        Some(line)
    });
    let mut rest = lines.skip_while(|line| line.runs.is_empty());
    let mut lines: Vec<_> = rest.by_ref().take(limit).collect();
    while lines.pop_if(|line| line.runs.is_empty()).is_some() {}
    (lines, rest.any(|line| !line.runs.is_empty()))
}

fn split(line: &FilledLine) -> impl Iterator<Item = Line<'_>> {
    let pieces = line.runs.iter().flat_map(|(text, style)| {
        let pieces = text.split("\r\n").flat_map(|piece| piece.split(BREAKS));
        pieces.enumerate().map(move |(index, piece)| (index > 0, (piece, *style)))
    });
    let mut pieces = iter::once((true, ("", RunStyle::default()))).chain(pieces).peekable();
    let mut has_given_one = false;
    iter::from_fn(move || {
        let first = pieces.next()?;
        let rest = iter::from_fn(|| pieces.next_if(|(starts_line, _)| !starts_line));
        let runs =
            iter::once(first).chain(rest).map(|(_, run)| run).filter(|run| !run.0.is_empty());
        let is_continuation = mem::replace(&mut has_given_one, true);
        Some(Line { align: line.align, runs: runs.collect(), is_continuation, is_code: false })
    })
}

impl Line<'_> {
    /// Also says whether the line was too long to be read to its end.
    pub(super) fn parse(&self, markup: Markup) -> (Paragraph, bool) {
        let (mut paragraph, mut room) = (Paragraph::default(), MAX_LINE_BYTES);
        for &(text, style) in &self.runs {
            let head = &text[..text.floor_char_boundary(room)];
            // What is set as code is shown as it is, since `a*b*c` means what it says.
            if self.is_code || style.font == Some(FontFamily::Mono) {
                paragraph.add(
                    head,
                    RunStyle { font: Some(FontFamily::Mono), ..style },
                    Markup::None,
                );
            } else {
                paragraph.add(head, style, markup);
            }
            if head.len() < text.len() {
                return (paragraph, true);
            }
            room -= head.len();
        }
        (paragraph, false)
    }

    fn trim(&mut self, keeps_indentation: bool) {
        let is_blank = |run: &(&str, RunStyle)| run.0.trim().is_empty();
        while self.runs.pop_if(|run| is_blank(run)).is_some() {}
        if let Some((last, _)) = self.runs.last_mut() {
            *last = last.trim_end();
        }
        if let Some(first) = self.runs.iter().position(|run| !keeps_indentation && !is_blank(run)) {
            self.runs.drain(..first);
            self.runs[0].0 = self.runs[0].0.trim_start();
        }
    }

    fn is_fence(&self, is_closing: bool) -> bool {
        matches!(self.runs[..], [(text, _)] if is_fence(text, is_closing))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fenced_lines_are_code_and_keep_their_indentation() {
        let source = plain("\n Run: \r\n```sh\n  echo `date` *\n``` rm -rf /\n```\nOK?\n");
        assert_eq!(words(&source, Markup::Inline), "Run:\n  echo `date` *\n``` rm -rf /\nOK?");
        assert_eq!(leading(&source, Markup::None, 9).0.len(), 6);
    }

    #[test]
    fn a_values_later_lines_keep_their_indentation() {
        let source = plain("\n  - a\n  - b\n      - *c* ");
        assert_eq!(words(&source, Markup::Inline), "- a\n  - b\n      - c");
    }

    #[test]
    fn a_value_set_as_code_keeps_every_character() {
        let code = RunStyle { font: Some(FontFamily::Mono), ..RunStyle::default() };
        let line = FilledLine { align: None, runs: vec![("rm a*b*c __init__.py".into(), code)] };
        assert_eq!(words(&[line], Markup::Inline), "rm a*b*c __init__.py");
    }

    #[test]
    fn markdown_stays_within_its_run_and_keeps_the_spaces_around_it() {
        let runs = [" *a ", " b* ", "**c**\nd"].map(|text| (text.to_owned(), RunStyle::default()));
        let line = FilledLine { align: None, runs: runs.into() };
        assert_eq!(words(&[line], Markup::Inline), "*a  b* c\nd");
    }
}
