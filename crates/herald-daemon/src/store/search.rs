//! Finding records by any part of any word, whatever its case and accents.
//!
//! FTS5's own trigrams cannot find fewer than three characters, and most Chinese words have two.
//! So Herald makes the tokens: from each character of a word, that one and the next two if there
//! are any. A short query is then a prefix of a token. Tokens are in hex, so that no text is ever
//! query syntax. The index only narrows things down; each candidate is then read and checked.

use herald_api::{AppId, Record};
use rusqlite::{Row, params};
use unicode_normalization::UnicodeNormalization;

use super::columns::Columns;
use super::{Aftermath, Database};

/// FTS5 writes a segment for each commit, so records are indexed this many at a time. A search
/// reads the few that are still waiting.
const INDEXED_AT_ONCE: i64 = 64;
/// A longer body is indexed at once, since a batch of them would hold up every other call.
pub(super) const LONGEST_DEFERRED: usize = 1024;
const TOKEN_CHARACTERS: usize = 3;
/// Of the words of a query, and of the tokens of each. More would narrow it down no further.
const MOST_LOOKED_UP: usize = 12;

const TEXT: &str = "concat_ws(' ', notification ->> 'title', notification ->> 'subtitle',
                              notification ->> 'body') AS text";

/// One word of a query.
struct Word {
    folded: String,
    /// Those with the word in their id or name.
    apps: Vec<AppId>,
}

impl Database {
    pub(crate) fn index_if_due(&self, aftermath: &Aftermath) -> rusqlite::Result<()> {
        let indexed_through = self.indexed_through()?;
        let newest =
            self.select("SELECT coalesce(max(seq), 0) FROM history", [], |row| row.get(0))?;
        let newest: i64 = newest.into_iter().next().unwrap_or_default();
        if newest - indexed_through < if aftermath.has_long_text { 1 } else { INDEXED_AT_ONCE } {
            return Ok(());
        }
        let sql = format!("SELECT seq, app, {TEXT} FROM history WHERE seq > ? ORDER BY seq");
        self.select(&sql, [indexed_through], |row| {
            let mut all = app_token(&row.text("app")?);
            for word in fold(row.get_ref("text")?.as_str()?).split_whitespace() {
                tokens(word).for_each(|token| all.extend([" ", &token]));
            }
            let sql = "INSERT INTO search (rowid, tokens) VALUES (?, ?)";
            self.execute(sql, params![row.get::<_, i64>("seq")?, all])
        })?;
        self.execute("UPDATE search_progress SET indexed_through = ?", [newest])
    }

    fn indexed_through(&self) -> rusqlite::Result<i64> {
        let sql = "SELECT indexed_through FROM search_progress";
        self.connection.prepare_cached(sql)?.query_row([], |row| row.get(0))
    }

    /// Up to `limit` matches from before a position, newest first, each with its own position.
    pub(crate) fn search(
        &self,
        query: &str,
        app: Option<&AppId>,
        before: i64,
        limit: usize,
    ) -> rusqlite::Result<Vec<(i64, Record)>> {
        let words = self.words_of(query)?;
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
        let lookup = params![expression(&words, app), before.min(indexed_through + 1)];
        let candidates = waiting
            .query_map([indexed_through, before], check)?
            .chain(indexed.query_map(lookup, check)?);
        candidates.filter_map(Result::transpose).take(limit).collect()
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

/// An FTS5 query that every match passes.
fn expression(words: &[Word], app: Option<&AppId>) -> String {
    let clause = |word: &Word| {
        let in_text = match word.folded.chars().count().checked_sub(TOKEN_CHARACTERS) {
            None => format!("{}*", hex::encode(&word.folded)),
            Some(last) => {
                let whole = tokens(&word.folded).take(last + 1);
                whole.step_by(last / MOST_LOOKED_UP + 1).collect::<Vec<_>>().join(" AND ")
            }
        };
        let ways: Vec<_> = [in_text].into_iter().chain(word.apps.iter().map(app_token)).collect();
        format!("({})", ways.join(" OR "))
    };
    let clauses = words.iter().take(MOST_LOOKED_UP).map(clause).chain(app.map(app_token));
    clauses.collect::<Vec<_>>().join(" AND ")
}

fn tokens(word: &str) -> impl Iterator<Item = String> {
    word.char_indices().map(|(start, _)| {
        let rest = &word[start..];
        let end = rest.char_indices().nth(TOKEN_CHARACTERS).map_or(rest.len(), |(end, _)| end);
        hex::encode(&rest[..end])
    })
}

fn app_token(app: &AppId) -> String {
    format!("x{}", hex::encode(app.as_str()))
}

/// The same for any two spellings that differ only in case, accents or width.
fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    // By way of upper case, which makes ß and ss, or ς and σ, meet.
    let lower = text.nfkd().flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    let bare = lower.filter(|&it| !is_accent(it)).map(|it| match it {
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        'ħ' => 'h',
        other => other,
    });
    bare.nfc().collect()
}

/// Marks that writers may leave out. Those of Indic scripts and of kana make another word.
fn is_accent(mark: char) -> bool {
    let (european, hebrew, arabic) =
        ('\u{300}'..='\u{36f}', '\u{591}'..='\u{5bd}', '\u{64b}'..='\u{652}');
    [european, hebrew, arabic].iter().any(|marks| marks.contains(&mark))
}
