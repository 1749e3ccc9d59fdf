//! Sorted, tab-separated text that is searched where it lies, so that it costs nothing to load.

use std::cmp::Ordering;

pub(super) struct Table(&'static str);

pub(super) static LUCIDE: Table = Table(include_str!("data/lucide.tsv"));
pub(super) static SF_NAMES: Table = Table(include_str!("data/sf_names.tsv"));
pub(super) static SYNONYMS: Table = Table(include_str!("data/synonyms.tsv"));

impl Table {
    /// Each row's first column, and the rest of it.
    pub(super) fn rows(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.0.lines().filter_map(|row| row.split_once('\t'))
    }

    pub(super) fn find(&self, wanted: &str) -> Option<(&'static str, &'static str)> {
        let mut rows = self.0;
        while !rows.is_empty() {
            let middle = rows.floor_char_boundary(rows.len() / 2);
            let start = rows[..middle].rfind('\n').map_or(0, |end| end + 1);
            let (row, after) = rows[start..].split_once('\n')?;
            let (key, rest) = row.trim_end_matches('\r').split_once('\t')?;
            rows = match wanted.cmp(key) {
                Ordering::Less => &rows[..start],
                Ordering::Equal => return Some((key, rest)),
                Ordering::Greater => after,
            };
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_found() {
        for table in [&LUCIDE, &SF_NAMES, &SYNONYMS] {
            assert!(table.rows().all(|row| table.find(row.0) == Some(row)));
            assert_eq!(["", "bel", "~"].map(|key| table.find(key)), [None; 3]);
        }
    }
}
