//! A value that a request carries, which becomes one parameter of its tool.

use std::borrow::Cow;

use herald_api::ParamType;

use super::naming::{self, Names};
use super::node::Node;
use super::schema::{Property, Schema};
use crate::names;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Location {
    Path,
    Query,
    Header,
    Cookie,
    Body,
}

impl Location {
    pub(super) fn of_parameter(word: &str) -> Option<Self> {
        [Self::Path, Self::Query, Self::Header, Self::Cookie]
            .into_iter()
            .find(|it| it.word() == word)
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Path => "path",
            Self::Query => "query",
            Self::Header => "header",
            Self::Cookie => "cookie",
            Self::Body => "body",
        }
    }
}

pub(super) struct Field<'a> {
    /// What the agent calls it. Empty until [`name_all`].
    pub(super) name: String,
    pub(super) wire_name: Cow<'a, str>,
    pub(super) location: Location,
    pub(super) kind: ParamType,
    pub(super) is_required: bool,
    pub(super) schema: Schema<'a>,
    /// In place of its schema's.
    pub(super) description: Option<&'a str>,
    /// Tells the agent how to write a value that it has to serialise itself.
    pub(super) notation: Option<&'static str>,
}

impl<'a> Field<'a> {
    pub(super) fn new(location: Location, wire_name: Cow<'a, str>, schema: Schema<'a>) -> Self {
        Self {
            name: String::new(),
            wire_name,
            location,
            kind: schema.kind(),
            is_required: location == Location::Path,
            schema,
            description: None,
            notation: None,
        }
    }

    pub(super) fn of_property(location: Location, property: Property<'a>) -> Self {
        let Property { name, schema, is_required } = property;
        Self { is_required, ..Self::new(location, name.into(), schema) }
    }

    /// `owner` is a parameter or a request body.
    pub(super) fn declared_by(mut self, owner: &'a Node<'a>) -> Self {
        self.is_required |= owner.at("required").is_true();
        self.description = owner.at("description").as_str();
        self
    }

    pub(super) fn written_as(self, notation: &'static str) -> Self {
        Self { kind: ParamType::String, notation: Some(notation), ..self }
    }

    pub(super) fn placeholder(&self) -> String {
        format!("{{{{{}}}}}", self.name)
    }
}

/// A name that needs no change is served first, so that a mended one cannot displace it.
pub(super) fn name_all(fields: &mut [Field], secrets: &[&str]) {
    let mut taken = Names::new(names::LONGEST);
    for secret in secrets {
        taken.claim(secret);
    }
    for field in fields.iter_mut().filter(|it| names::is_identifier(&it.wire_name)) {
        field.name = taken.claim_if_free(&field.wire_name).unwrap_or_default();
    }
    for field in fields.iter_mut().filter(|it| it.name.is_empty()) {
        let location = field.location.word();
        let wish = naming::identifier(&field.wire_name, location);
        field.name =
            taken.claim_if_free(&wish).unwrap_or_else(|| match wish.starts_with(location) {
                true => taken.claim(&wish),
                false => taken.claim(&format!("{location}_{wish}")),
            });
    }
}
