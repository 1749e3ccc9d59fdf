//! A JSON body, kept as a tree so that it is valid whatever is filled in or left out.

use std::ops::Range;

use herald_api::{Error, limits};
use serde::de::IgnoredAny;

use super::output::{Output, Place};
use super::placeholder::{self, Piece, Scope, Slot};
use crate::Refusal;

const FIELD: &str = "body";

/// The author's own text is kept as it was written, escapes and order included.
#[derive(Debug)]
pub(super) enum Node {
    /// A number, `true`, `false` or `null`.
    Scalar(String),
    /// What is between the quotes.
    String(Vec<Piece>),
    Bare(Slot),
    Array(Vec<Node>),
    /// Each key has its quotes.
    Object(Vec<(String, Node)>),
}

impl Node {
    pub(super) fn parse(text: &str, scope: Scope) -> Result<Self, Error> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let plain = without_placeholders(text);
        serde_json::from_str::<IgnoredAny>(&plain).map_err(|error| {
            Error::invalid(FIELD, format!("not valid JSON: {error}"))
                .with_hint("Mend it, or set bodyType to form or text.")
        })?;
        Reader { text, plain: plain.as_bytes(), at: 0, scope }.node(limits::JSON_DEPTH)
    }

    pub(super) fn is_absent(&self, output: &Output) -> bool {
        match self {
            Self::Bare(slot) => output.lacks(slot),
            Self::String(pieces) => output.is_absent(pieces),
            _ => false,
        }
    }

    pub(super) fn write(&self, output: &mut Output) -> Result<(), Refusal> {
        match self {
            Self::Scalar(text) => output.push(text),
            Self::String(pieces) => quoted(output, |it| it.fill(pieces, Place::JsonString)),
            Self::Bare(slot) => match output.typed(slot) {
                Some(value) => output.push(&value.to_string()),
                None => quoted(output, |it| it.fill_slot(slot, Place::JsonString)),
            },
            Self::Array(items) => write_all(output, ["[", "]"], items.iter().map(|it| (None, it))),
            Self::Object(members) => {
                write_all(output, ["{", "}"], members.iter().map(|(key, it)| (Some(key), it)))
            }
        }
    }
}

fn quoted(
    output: &mut Output,
    write: impl FnOnce(&mut Output) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    output.push("\"")?;
    write(output)?;
    output.push("\"")
}

fn write_all<'a>(
    output: &mut Output,
    [opening, closing]: [&str; 2],
    children: impl Iterator<Item = (Option<&'a String>, &'a Node)>,
) -> Result<(), Refusal> {
    output.push(opening)?;
    let mut separator = "";
    for (key, node) in children {
        if !node.is_absent(output) {
            output.push(std::mem::replace(&mut separator, ","))?;
            if let Some(key) = key {
                output.push(key)?;
                output.push(":")?;
            }
            node.write(output)?;
        }
    }
    output.push(closing)
}

/// Each placeholder becomes as many letters, quoted if it was bare, so that a parser can judge the
/// rest and its errors point to the right place.
fn without_placeholders(text: &str) -> String {
    let (mut plain, mut is_in_string, mut is_escaped) = (String::new(), false, false);
    for found in placeholder::find(text) {
        let before = &text[plain.len()..found.range.start];
        for byte in before.bytes() {
            is_in_string ^= byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
        }
        let edge = if is_in_string { "x" } else { "\"" };
        plain.extend([before, edge, &"x".repeat(found.range.len() - 2), edge]);
    }
    let rest = &text[plain.len()..];
    plain + rest
}

/// Walks `plain`, which is known to be valid, and takes what it finds from `text`.
struct Reader<'a> {
    text: &'a str,
    plain: &'a [u8],
    at: usize,
    scope: Scope<'a>,
}

impl Reader<'_> {
    fn node(&mut self, depth: usize) -> Result<Node, Error> {
        let inner_depth = || {
            let remedy = || format!("nest at most {} levels deep", limits::JSON_DEPTH);
            depth.checked_sub(1).ok_or_else(|| Error::invalid(FIELD, remedy()))
        };
        let token = &self.text[self.token()];
        Ok(match token {
            "[" => {
                let mut items = Vec::new();
                while !self.closes() {
                    items.push(self.node(inner_depth()?)?);
                }
                Node::Array(items)
            }
            "{" => {
                let mut members = Vec::new();
                while !self.closes() {
                    let key = &self.text[self.token()];
                    placeholder::forbid(key, FIELD, "a key, only in a value")?;
                    members.push((key.to_owned(), self.node(inner_depth()?)?));
                }
                Node::Object(members)
            }
            _ if token.starts_with('"') => {
                Node::String(self.scope.pieces(&token[1..token.len() - 1], FIELD)?)
            }
            _ => match placeholder::find(token).next() {
                Some(found) => Node::Bare(self.scope.slot(&found, FIELD)?),
                None => Node::Scalar(token.to_owned()),
            },
        })
    }

    fn closes(&mut self) -> bool {
        self.skip_while(is_separator);
        let closes = matches!(self.plain.get(self.at), Some(b']' | b'}') | None);
        self.at += usize::from(closes);
        closes
    }

    fn token(&mut self) -> Range<usize> {
        self.skip_while(is_separator);
        let start = self.at;
        self.at += 1;
        match self.plain[start] {
            b'[' | b'{' => {}
            b'"' => {
                while self.plain[self.at] != b'"' {
                    self.at += if self.plain[self.at] == b'\\' { 2 } else { 1 };
                }
                self.at += 1;
            }
            _ => self.skip_while(|byte| !is_separator(byte) && !b"]}".contains(&byte)),
        }
        start..self.at
    }

    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        self.at += self.plain[self.at..].iter().take_while(|&&byte| is_skipped(byte)).count();
    }
}

fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b",:".contains(&byte)
}
