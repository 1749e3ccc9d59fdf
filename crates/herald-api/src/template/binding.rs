//! Text with `{tokens}` that stand for a notification's fields.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::fields::Fields;

/// The tokens that any banner may have, whatever its manifest declares.
pub const STANDARD_TOKENS: &[&str] = &[
    "title",
    "subtitle",
    "body",
    "image",
    "url",
    "app",
    "id",
    "priority",
    "sound",
    "group",
    "appName",
    "deliveredAt",
    "stack.count",
];

/// Tokens past this many bytes of values give nothing, so that repeating one cannot fill memory.
const MOST_INSERTED: usize = 256 << 10;

/// Template text such as `{pipeline} on {branch}`. Braces around anything but a name are literal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Binding(String);

impl Binding {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The trimmed text with its tokens replaced; inserted values are never scanned for more.
    ///
    /// `None` when nothing is left, or when there are tokens and every one is absent.
    pub fn fill(&self, fields: &Fields) -> Option<String> {
        let (mut has_token, mut has_value) = (false, false);
        let filled = self.replace(|name| {
            let value = fields.get(name);
            (has_token, has_value) = (true, has_value || value.is_some());
            value.map(ToString::to_string)
        });
        let filled = filled.trim();
        (has_token == has_value && !filled.is_empty()).then(|| filled.to_owned())
    }

    /// The text with each token replaced by its value, or by nothing.
    pub fn replace(&self, mut value_of: impl FnMut(&str) -> Option<String>) -> String {
        let mut inserted = 0;
        let fill = |piece| match piece {
            Piece::Text(text) => Cow::Borrowed(text),
            Piece::Token(_) if inserted > MOST_INSERTED => Cow::Borrowed(""),
            Piece::Token(name) => {
                let value = value_of(name).unwrap_or_default();
                inserted += value.len();
                value.into()
            }
        };
        pieces(&self.0).map(fill).collect()
    }

    pub fn tokens(&self) -> impl Iterator<Item = &str> {
        pieces(&self.0).filter_map(|it| if let Piece::Token(name) = it { Some(name) } else { None })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// Never empty.
    Text(&'a str),
    /// The name between the braces.
    Token(&'a str),
}

/// Cuts template text at its tokens.
pub fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    let next = move || {
        let (before, token, after) = match split_at_token(text) {
            Some((before, name, after)) => (before, Some(Piece::Token(name)), after),
            None if text.is_empty() => return None,
            None => (text, None, ""),
        };
        text = after;
        Some([(!before.is_empty()).then_some(Piece::Text(before)), token])
    };
    std::iter::from_fn(next).flatten().flatten()
}

/// Whether `name` can stand between braces.
pub fn is_token_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(is_name_character)
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.' | '-')
}

impl From<&str> for Binding {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

/// The text before the first token, the token's name, and the text after it.
fn split_at_token(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices('{').find_map(|(open, _)| {
        let inside = &text[open + 1..];
        let length = inside.find(|it| !is_name_character(it))?;
        let (name, rest) = inside.split_at(length);
        let after = rest.strip_prefix('}')?;
        (!name.is_empty()).then_some((&text[..open], name, after))
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn fill(binding: &str) -> Option<String> {
        let fields = json!({"a": "{b}", "b": "B", "zero": 0, "ok": false, "имя.x-1": ["p", "q"]});
        Binding::from(binding).fill(&serde_json::from_value(fields).unwrap())
    }

    #[test]
    fn tokens_are_replaced_in_one_pass() {
        assert_eq!(fill("{a}/{b}").unwrap(), "{b}/B");
        assert_eq!(fill("{zero} {ok} {имя.x-1}").unwrap(), "0 false p, q");
    }

    #[test]
    fn a_repeated_token_stops_growing() {
        let binding = Binding::from("{a}".repeat(100_000).as_str());
        assert_eq!(binding.replace(|_| Some("x".repeat(16 << 10))).len(), 17 * (16 << 10));
    }

    #[test]
    fn other_braces_are_literal() {
        assert_eq!(fill("{} {a b} {{b}} {b").unwrap(), "{} {a b} {B} {b");
    }

    #[test]
    fn a_binding_is_empty_when_blank_or_all_its_tokens_are_absent() {
        assert_eq!(fill("by {who} on {where}"), None);
        assert_eq!(fill(" \n"), None);
        assert_eq!(fill("{who} by {b} {where}").unwrap(), "by B");
    }
}
