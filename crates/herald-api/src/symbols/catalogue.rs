//! Finding symbols by word and by category.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::Serialize;

use super::Figure;
use super::table::{LUCIDE, SF_NAMES, SYNONYMS};

/// Key, title, icon, and the words of the Lucide names that belong.
const SUBJECTS: &str = include_str!("data/categories.tsv");
/// The categories that say what a symbol can do rather than what it shows.
const TRAITS: [[&str; 4]; 3] = [
    ["all", "All", "square.grid.2x2", ""],
    ["multicolor", "Multicolour", "paintpalette", ""],
    ["variable", "Variable", "slider.horizontal.3", ""],
];

/// Every base name, those of SF Symbols first, with the words that find it.
static INDEX: LazyLock<Vec<(Entry, String)>> = LazyLock::new(|| {
    let mut seen = BTreeSet::new();
    let names = SF_NAMES.rows().chain(LUCIDE.rows()).map(|(name, _)| name);
    names.filter(|name| seen.insert(*name)).filter_map(index).collect()
});

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entry {
    pub name: &'static str,
    /// By key. Every symbol is also in `all`.
    pub categories: Vec<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Category {
    pub key: &'static str,
    pub title: &'static str,
    /// The name of a symbol.
    pub icon: &'static str,
    pub count: usize,
}

pub fn categories() -> Vec<Category> {
    let count = |key| INDEX.iter().filter(|(entry, _)| entry.is_in(key)).count();
    rows().map(|[key, title, icon, _]| Category { key, title, icon, count: count(key) }).collect()
}

/// The symbols that each of `words` describes, best first. `None` for an unknown category.
///
/// Only base names are listed, since every one of them takes every suffix.
pub fn search(words: &str, category: Option<&str>) -> Option<Vec<Entry>> {
    let category = rows().map(|[key, ..]| key).find(|key| *key == category.unwrap_or("all"))?;
    let query = words.trim().to_lowercase();
    let words: BTreeSet<_> = query.split_whitespace().map(without_suffixes).collect();
    let mut found: Vec<_> = (INDEX.iter())
        .filter(|(entry, terms)| entry.is_in(category) && words.iter().all(|it| terms.contains(it)))
        .map(|(entry, _)| entry.clone())
        .collect();
    found.sort_by_cached_key(|Entry { name, .. }| {
        let is_named = |word: &&str| name.split(['.', '-']).any(|part| part == *word);
        let is_meant = synonyms(name).split_whitespace().any(|it| words.contains(it));
        (!words.contains(name), !is_meant, !words.iter().all(is_named))
    });
    Some(found)
}

impl Entry {
    fn is_in(&self, category: &str) -> bool {
        category == "all" || self.categories.contains(&category)
    }
}

/// `bell` for `bell.badge.fill`.
fn without_suffixes(word: &str) -> &str {
    let bases = word.rmatch_indices('.').map(|(end, _)| &word[..end]);
    let mut bases = [word].into_iter().chain(bases).filter(|_| super::is_known(word));
    bases.find(|base| SF_NAMES.find(base).or(LUCIDE.find(base)).is_some()).unwrap_or(word)
}

/// The words for which this symbol is the usual choice.
fn synonyms(name: &str) -> &'static str {
    SYNONYMS.find(name).map_or("", |(_, words)| words)
}

fn rows() -> impl Iterator<Item = [&'static str; 4]> {
    let columns = |row: &'static str| row.split('\t').collect::<Vec<_>>().try_into().ok();
    TRAITS.into_iter().chain(SUBJECTS.lines().filter_map(columns))
}

fn index(name: &'static str) -> Option<(Entry, String)> {
    static ROWS: LazyLock<Vec<[&str; 4]>> = LazyLock::new(|| rows().collect());
    let figure = Figure::named(name)?;
    let glyph = figure.glyph;
    let subject = glyph.name.split('-').next()?;
    let belongs = |[key, _, _, subjects]: &&[&str; 4]| match *key {
        "multicolor" => figure.hue().is_some(),
        "variable" => glyph.is_variable(),
        _ => subjects.split(' ').any(|word| word == subject),
    };
    let categories = ROWS.iter().filter(belongs).map(|[key, ..]| *key).collect();
    let terms = [name, glyph.name, glyph.tags, synonyms(name)].join(" ");
    Some((Entry { name, categories }, terms))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(words: &str, category: Option<&str>) -> Vec<&'static str> {
        search(words, category).unwrap().into_iter().map(|entry| entry.name).collect()
    }

    #[test]
    fn every_word_must_match_a_name_or_a_synonym() {
        assert_eq!(names("Bell", None)[0], "bell");
        assert_eq!(names("bell.badge.fill", None)[0], "bell");
        assert!(names("email", None).contains(&"envelope"));
        assert!(names("rain sun", Some("weather")).contains(&"cloud.sun.rain"));
        assert_eq!(names("rain sun", Some("arrows")), [""; 0]);
        assert_eq!(search("", Some("nonsense")), None);
    }

    #[test]
    fn a_common_word_finds_its_usual_symbol_first() {
        assert_eq!(["close", "warning"].map(|it| names(it, None)[0]), ["xmark", "exclamationmark"]);
        assert_eq!(SYNONYMS.rows().find(|(name, _)| SF_NAMES.find(name).is_none()), None);
    }

    #[test]
    fn every_category_has_members_and_an_icon() {
        for Category { key, icon, count, .. } in categories() {
            assert!(count > 0 && crate::symbols::is_known(icon), "{key}");
            assert_eq!(names("", Some(key)).len(), count);
        }
    }
}
