//! The format of the files in `data/`: `key other-key = value` lines, and `# ` comments.

use std::collections::HashMap;

pub(super) type Table = HashMap<&'static str, &'static str>;

pub(super) fn parse(file: &'static str) -> Table {
    file.lines()
        .filter(|line| !line.starts_with("# "))
        .filter_map(|line| line.split_once(" = "))
        .flat_map(|(keys, value)| keys.split_whitespace().map(move |key| (key, value)))
        .collect()
}

/// Whether `word` is in a list separated by spaces, in any case.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}
