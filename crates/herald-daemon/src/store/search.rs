//! Finding records by any part of any word, whatever its case and accents.
//!
//! The index only narrows things down; each candidate is then read and checked.

use herald_api::{AppId, Record};
use rusqlite::{Row, params};

use super::Database;
use super::columns::Columns;
use super::indexing::TEXT;
use super::tokens::{TOKEN_CHARACTERS, app_token, fold, tokens};

const MOST_CLUES: usize = 48;
/// How many of its records show how common a clue is.
const SAMPLE: i64 = 32;
/// A clue that is this many times commoner than the rarest costs more to follow than it saves.
const TOO_COMMON: i64 = 16;

/// One word of a query.
struct Word {
    folded: String,
    /// Those with the word in their id or name.
    apps: Vec<AppId>,
}

impl Database {
    /// Up to `limit` matches from before a position, newest first, each with its own position.
    pub(crate) fn search(
        &self,
        query: &str,
        app: Option<&AppId>,
        before: i64,
        limit: usize,
    ) -> rusqlite::Result<Vec<(i64, Record)>> {
        let words = if query.is_empty() { Vec::new() } else { self.words_of(query)? };
        if words.is_empty() {
            return self.records(app, before, |records| records.take(limit).collect())?;
        }
        let check = |row: &Row| {
            let sender: AppId = row.text("app")?;
            let text = fold(row.get_ref("text")?.as_str()?);
            let has = |word: &Word| text.contains(&word.folded) || word.apps.contains(&sender);
            let is_match = app.is_none_or(|app| *app == sender) && words.iter().all(has);
            is_match.then(|| Ok((row.get("seq")?, self.record_in(row)?))).transpose()
        };
        let indexed_through = self.indexed_through()?;
        let mut waiting = self.connection.prepare_cached(&format!(
            "SELECT *, {TEXT} FROM history WHERE seq > ? AND seq < ? ORDER BY seq DESC"
        ))?;
        let mut indexed = self.connection.prepare_cached(&format!(
            "SELECT history.*, {TEXT} FROM search CROSS JOIN history ON seq = search.rowid
             WHERE search MATCH ? AND search.rowid < ? ORDER BY search.rowid DESC"
        ))?;
        let lookup = params![self.narrowest(clues(&words, app))?, before.min(indexed_through + 1)];
        let candidates = waiting
            .query_map([indexed_through, before], check)?
            .chain(indexed.query_map(lookup, check)?);
        candidates.filter_map(Result::transpose).take(limit).collect()
    }

    /// An FTS5 query of the rarest clues. FTS5 itself would walk all the records of a common one.
    fn narrowest(&self, clues: Vec<String>) -> rusqlite::Result<String> {
        if let [only] = &clues[..] {
            return Ok(only.clone());
        }
        let sql = "SELECT rowid - coalesce((SELECT min(seq) FROM history), 0) FROM search
                   WHERE search MATCH ? ORDER BY rowid LIMIT 1 OFFSET ?";
        // Each with how many records it took to find its sample.
        let mut spreads: Vec<(&str, i64)> = Vec::new();
        for clue in clues.iter().step_by(clues.len() / MOST_CLUES + 1) {
            match self.select(sql, params![clue, SAMPLE], |row| row.get(0))?.pop() {
                Some(spread) => spreads.push((clue, spread)),
                None => return Ok(clue.clone()),
            }
        }
        let widest = spreads.iter().map(|&(_, spread)| spread).max().unwrap_or_default();
        let rarest = spreads.into_iter().filter(|&(_, spread)| spread * TOO_COMMON >= widest);
        Ok(rarest.map(|(clue, _)| clue).collect::<Vec<_>>().join(" AND "))
    }

    fn words_of(&self, query: &str) -> rusqlite::Result<Vec<Word>> {
        let sql = "SELECT app, concat_ws(' ', app, coalesce(name, document ->> 'appName')) AS names
                   FROM apps LEFT JOIN manifests USING (app)";
        let apps: Vec<(AppId, _)> = self
            .select(sql, [], |row| Ok((row.text("app")?, fold(row.get_ref("names")?.as_str()?))))?;
        let word = |folded: &str| {
            let named = apps.iter().filter(|(_, names)| names.contains(folded));
            Word { folded: folded.to_owned(), apps: named.map(|(app, _)| app.clone()).collect() }
        };
        Ok(fold(query).split_whitespace().map(word).collect())
    }
}

/// FTS5 queries, each of which every match passes. Prefixes are last, being dearer to look up.
fn clues(words: &[Word], app: Option<&AppId>) -> Vec<String> {
    let (mut whole, mut prefixes) = (Vec::new(), Vec::new());
    for word in words {
        let or_apps: String =
            word.apps.iter().map(|app| format!(" OR {}", app_token(app))).collect();
        match word.folded.chars().count().checked_sub(TOKEN_CHARACTERS) {
            None => prefixes.push(format!("({}*{or_apps})", hex::encode(&word.folded))),
            Some(last) => whole
                .extend(tokens(&word.folded).take(last + 1).map(|it| format!("({it}{or_apps})"))),
        }
    }
    app.map(app_token).into_iter().chain(whole).chain(prefixes).collect()
}
