//! Security schemes, as secrets and the places where they are sent.

use std::collections::HashMap;

use herald_api::limits::{self, excerpt};

use super::Reason;
use super::document::Document;
use super::field::Location;
use super::naming::{self, Names};
use super::node::Node;
use super::operations::Operation;
use crate::names;
use crate::recipe::fault_in_header_name;

const MOST_ALTERNATIVES: usize = 32;

/// Named once for the whole document, so that a name means the same secret in every tool.
pub(super) struct Schemes<'a>(HashMap<&'a str, Result<Credential<'a>, Reason>>);

#[derive(Clone)]
pub(super) struct Credential<'a> {
    pub(super) secret: String,
    pub(super) location: Location,
    /// Of the header, query parameter or cookie.
    pub(super) wire_name: &'a str,
    /// A template.
    pub(super) value: String,
}

impl<'a> Schemes<'a> {
    pub(super) fn of(document: &Document<'a>) -> Self {
        let mut secrets = Names::new(names::LONGEST);
        let schemes = document.root.at("components").at("securitySchemes").members();
        let credentials = schemes.map(|(name, scheme)| {
            let secret = secrets.claim(&naming::identifier(name, "secret"));
            let credential = document.resolve(scheme).and_then(|it| Credential::new(secret, it));
            (name, credential)
        });
        Self(credentials.collect())
    }

    /// Those of the first alternative that Herald can send.
    pub(super) fn credentials(
        &self,
        document: &Document,
        operation: &Operation,
    ) -> Result<Vec<Credential<'a>>, Reason> {
        let own = operation.node.get("security").filter(|it| !it.is_null());
        let alternatives = own.unwrap_or(document.root.at("security")).items();
        let mut results = alternatives.iter().map(|it| self.all_of(document, it));
        match results.next() {
            Some(Err(first)) => results.take(MOST_ALTERNATIVES).find_map(Result::ok).ok_or(first),
            first => first.unwrap_or(Ok(Vec::new())),
        }
    }

    fn all_of(&self, document: &Document, needs: &Node) -> Result<Vec<Credential<'a>>, Reason> {
        let mut credentials: Vec<Credential> = Vec::new();
        for (name, _) in needs.members().take(limits::TOOL_SECRETS + 1) {
            document.spend(name.len());
            let refusal = |fault| format!("the security scheme '{}' {fault}", excerpt(name));
            let scheme = self.0.get(name).ok_or_else(|| refusal("is not defined".to_owned()))?;
            let next =
                scheme.clone().map_err(|fault| refusal(format!("is unsupported: {fault}")))?;
            // Two tokens cannot share one header.
            if !credentials.iter().any(|it| it.occupies(next.location, next.wire_name)) {
                credentials.push(next);
            }
        }
        Ok(credentials)
    }
}

impl<'a> Credential<'a> {
    fn new(secret: String, scheme: &'a Node<'a>) -> Result<Self, Reason> {
        let word = |key| excerpt(scheme.at(key).as_str().unwrap_or_default());
        let authorization = |value| (Location::Header, "Authorization", value);
        let (location, wire_name, value) = match (word("type"), &*word("scheme").to_lowercase()) {
            ("http", "basic") => authorization(format!("Basic {{{{{secret}|base64}}}}")),
            ("http", "bearer") | ("oauth2" | "openIdConnect", _) => {
                authorization(format!("Bearer {{{{{secret}}}}}"))
            }
            ("apiKey", _) => {
                let name = scheme.at("name").as_str().unwrap_or_default();
                let location = match Location::of_parameter(word("in")) {
                    Some(Location::Query) if (1..=limits::LABEL).contains(&name.len()) => {
                        Location::Query
                    }
                    Some(location @ (Location::Header | Location::Cookie)) => {
                        fault_in_header_name(name).map_or(Ok(location), Err)?
                    }
                    _ => return Err("it names no header, query parameter or cookie".to_owned()),
                };
                (location, name, format!("{{{{{secret}}}}}"))
            }
            ("http", other) => return Err(format!("Herald has no HTTP '{other}' authentication")),
            (other, _) => return Err(format!("its type is '{other}'")),
        };
        Ok(Self { secret, location, wire_name, value })
    }

    pub(super) fn occupies(&self, location: Location, name: &str) -> bool {
        self.location == location
            && match location {
                Location::Header => self.wire_name.eq_ignore_ascii_case(name),
                _ => self.wire_name == name,
            }
    }
}
