//! Text as the search index holds it. Changing any of this needs a migration that empties the index.
//!
//! FTS5's own trigrams cannot find fewer than three characters, and most Chinese words have two.
//! So Herald makes the tokens: from each character of a word, that one and the next two if there
//! are any. A short query is then a prefix of a token. Tokens are in hex, so that no text is ever
//! query syntax.

use herald_api::AppId;
use unicode_normalization::UnicodeNormalization;

pub(super) const TOKEN_CHARACTERS: usize = 3;

pub(super) fn tokens(word: &str) -> impl Iterator<Item = String> {
    word.char_indices().map(|(start, _)| {
        let rest = &word[start..];
        let end = rest.char_indices().nth(TOKEN_CHARACTERS).map_or(rest.len(), |(end, _)| end);
        hex::encode(&rest[..end])
    })
}

pub(super) fn app_token(app: &AppId) -> String {
    format!("x{}", hex::encode(app.as_str()))
}

/// The same for any two spellings that differ only in case, accents or width.
pub(super) fn fold(text: &str) -> String {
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
