//! `{{name}}` and `{{name|base64}}`. Any other braces are text.

use std::ops::Range;

use herald_api::{Error, ToolParam};

use crate::names;

#[derive(Debug)]
pub(super) enum Piece {
    Text(String),
    Slot(Slot),
}

#[derive(Debug)]
pub(super) struct Slot {
    pub(super) name: String,
    pub(super) is_secret: bool,
    pub(super) is_base64: bool,
    /// Whether a call may leave it without a value.
    pub(super) is_optional: bool,
}

pub(super) struct Found<'a> {
    pub(super) range: Range<usize>,
    pub(super) name: &'a str,
    is_base64: bool,
}

/// The names that a tool's templates may use.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) params: &'a [ToolParam],
    pub(super) secrets: &'a [&'a str],
    /// An alert template works out values of its own from the arguments.
    pub(super) is_open: bool,
}

impl Scope<'_> {
    pub(super) fn pieces(&self, text: &str, field: &str) -> Result<Vec<Piece>, Error> {
        let (mut pieces, mut end) = (Vec::new(), 0);
        for found in find(text) {
            pieces.extend(literal(&text[end..found.range.start]));
            pieces.push(Piece::Slot(self.slot(&found, field)?));
            end = found.range.end;
        }
        pieces.extend(literal(&text[end..]));
        Ok(pieces)
    }

    pub(super) fn slot(&self, found: &Found, field: &str) -> Result<Slot, Error> {
        let &Found { name, is_base64, .. } = found;
        let is_secret = self.secrets.contains(&name);
        let param = self.params.iter().find(|param| param.name == name);
        if !is_secret && param.is_none() && !self.is_open {
            return Err(Error::invalid(field, format!("{{{{{name}}}}} is not declared"))
                .with_hint(format!("Add a parameter or a secret named {name}, or remove it.")));
        }
        let is_optional = !is_secret && param.is_none_or(|it| !it.required && it.default.is_none());
        Ok(Slot { name: name.to_owned(), is_secret, is_base64, is_optional })
    }
}

fn literal(text: &str) -> Option<Piece> {
    (!text.is_empty()).then(|| Piece::Text(text.to_owned()))
}

pub(super) fn slots(pieces: &[Piece]) -> impl Iterator<Item = &Slot> {
    pieces.iter().filter_map(|piece| if let Piece::Slot(slot) = piece { Some(slot) } else { None })
}

/// For a part of the request that must be the same in every call.
pub(super) fn forbid(text: &str, field: &str, place: &str) -> Result<(), Error> {
    find(text).next().map_or(Ok(()), |Found { name, .. }| {
        Err(Error::invalid(field, format!("{{{{{name}}}}} cannot stand in {place}")))
    })
}

pub(super) fn find(text: &str) -> impl Iterator<Item = Found<'_>> {
    text.match_indices('{').filter_map(|(start, _)| {
        let rest = text[start..].strip_prefix("{{")?;
        let inside = &rest[..rest.find(['{', '}'])?];
        rest[inside.len()..].strip_prefix("}}")?;
        let (name, filter) = inside.split_once('|').map_or((inside, None), |(a, b)| (a, Some(b)));
        let (name, filter) = (name.trim_matches(' '), filter.map(|it| it.trim_matches(' ')));
        (names::is_identifier(name) && filter.is_none_or(|it| it == "base64")).then(|| Found {
            range: start..start + inside.len() + "{{}}".len(),
            name,
            is_base64: filter.is_some(),
        })
    })
}
