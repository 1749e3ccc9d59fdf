//! `name=value&…`: a query, or a form.

use herald_api::Error;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value;

use super::output::{Output, Place, as_text, escape};
use super::placeholder::{self, Piece, Scope};
use crate::Refusal;

/// The author's own text may hold escapes, so only what cannot travel is escaped.
const UNSENDABLE: &AsciiSet = &CONTROLS.add(b' ');

#[derive(Debug, Default)]
pub(super) struct Pairs(Vec<Pair>);

#[derive(Debug)]
struct Pair {
    /// With its `=`, if it has one.
    name: String,
    value: Vec<Piece>,
}

impl Pairs {
    pub(super) fn parse(text: &str, scope: Scope, field: &str) -> Result<Self, Error> {
        let sendable = |text: &str| utf8_percent_encode(text, UNSENDABLE).to_string();
        let parse = |pair: &str| {
            let (name, value) = pair.split_at(pair.find('=').map_or(pair.len(), |at| at + 1));
            placeholder::forbid(name, field, "a name, only in a value")?;
            let mut value = scope.pieces(value, field)?;
            for piece in &mut value {
                if let Piece::Text(text) = piece {
                    *text = sendable(text);
                }
            }
            Ok(Pair { name: sendable(name), value })
        };
        let pairs = text.split('&').map(str::trim).filter(|pair| !pair.is_empty());
        pairs.map(parse).collect::<Result<_, _>>().map(Self)
    }

    /// `lead` goes before the first pair, if there is one.
    pub(super) fn write(&self, output: &mut Output, mut lead: &str) -> Result<(), Refusal> {
        let mut begin = |output: &mut Output, name| {
            output.push(std::mem::replace(&mut lead, "&"))?;
            output.push(name)
        };
        for Pair { name, value } in &self.0 {
            if let [Piece::Slot(slot)] = &value[..]
                && let Some(Value::Array(items)) = output.typed(slot)
            {
                for item in items {
                    begin(output, name)?;
                    output.push(&escape(&as_text(item), Place::Query, false))?;
                }
            } else if !output.is_absent(value) {
                begin(output, name)?;
                output.fill(value, Place::Query)?;
            }
        }
        Ok(())
    }
}
