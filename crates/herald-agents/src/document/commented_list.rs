//! Changes the items of a list that has comments among them, in either syntax.

use std::iter;
use std::ops::Range;

use serde_json::Value;

/// Where a list, with its brackets, and each of its items are in a text.
pub(super) struct ListSpans {
    pub(super) whole: Range<usize>,
    pub(super) items: Vec<Range<usize>>,
}

/// `text`, with the items `new` in place of `old`. Every comment stays, after the same item if that
/// does. `None` if the list has no comment.
pub(super) fn set(text: &str, spans: &ListSpans, old: &[Value], new: &[Value]) -> Option<String> {
    let (open, close) = (spans.whole.start + 1, spans.whole.end - 1);
    let starts = iter::once(open).chain(spans.items.iter().map(|it| it.end));
    let ends = spans.items.iter().map(|it| it.start).chain([close]);
    let gaps: Vec<_> = starts.zip(ends).map(|(from, to)| without_comma(&text[from..to])).collect();
    let comments = |gaps: &[String]| -> String {
        gaps.iter().filter(|gap| !gap.trim().is_empty()).map(String::as_str).collect()
    };
    if comments(&gaps).is_empty() {
        return None;
    }
    let (first_gap, gap_after) = gaps.split_first()?;
    let (mut inside, mut next) = (first_gap.clone(), 0);
    for (position, item) in new.iter().enumerate() {
        let (comma, space) = if position + 1 < new.len() { (",", " ") } else { ("", "") };
        match (next..old.len()).find(|&index| old[index] == *item) {
            Some(kept) => {
                inside += &comments(&gap_after[next..kept]);
                inside.extend([&text[spans.items[kept].clone()], comma, &gap_after[kept]]);
                next = kept + 1;
            }
            None => inside += &format!("{item}{comma}{space}"),
        }
    }
    Some([&text[..open], &inside, &comments(&gap_after[next..]), &text[close..]].concat())
}

/// What is between two items, less the one comma that is not part of a comment.
fn without_comma(gap: &str) -> String {
    let comment_length = |rest: &str| match rest.strip_prefix("/*") {
        Some(comment) => comment.find("*/").map(|at| at + "/**/".len()),
        None => rest.find('\n').filter(|_| rest.starts_with(['/', '#'])),
    };
    let mut rest = gap.trim_start();
    while let Some(length) = comment_length(rest) {
        rest = rest[length..].trim_start();
    }
    [&gap[..gap.len() - rest.len()], rest.strip_prefix(',').unwrap_or(rest)].concat()
}
