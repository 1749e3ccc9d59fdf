//! An operation's path, query and header parameters.

use std::borrow::Cow;

use herald_api::ParamType;
use herald_api::limits::{self, excerpt};
use indexmap::IndexMap;

use super::Reason;
use super::field::{Field, Location};
use super::gatherer::Gatherer;
use super::node::Node;
use super::operations::Operation;
use super::security::Credential;
use super::template::Part;
use crate::recipe::fault_in_header_name;

const MOST_DECLARED: usize = 1000;
/// OpenAPI says to ignore the first three, and every request has the others anyway.
const IGNORED_HEADERS: [&str; 5] =
    ["accept", "content-type", "authorization", "content-length", "host"];

/// By location and name, with a header's name in lower case.
type Declared<'a> = IndexMap<(Option<Location>, String), &'a Node<'a>>;

impl<'a> Gatherer<'a, '_> {
    pub(super) fn add_parameters(
        &mut self,
        operation: &Operation<'a>,
        path: &[Part<'a>],
        credentials: &[Credential],
    ) -> Result<(), Reason> {
        let mut declared = self.declared(operation)?;
        // The path decides which path parameters there are, whatever is declared.
        let mut in_path = IndexMap::new();
        for part in path {
            if let Part::Variable(name) = *part {
                let parameter = declared.get(&(Some(Location::Path), name.to_owned()));
                in_path.insert(name, parameter.copied().unwrap_or(&Node::Null));
            }
        }
        for (name, parameter) in in_path {
            self.add(Location::Path, name.into(), parameter)?;
        }
        declared.sort_by(|(a, _), _, (b, _), _| a.cmp(b));
        for ((location, key), parameter) in declared {
            let name = parameter.at("name").text().unwrap_or_default();
            match location {
                Some(Location::Path) => {}
                Some(Location::Header) if IGNORED_HEADERS.contains(&&*key) => {}
                Some(location) if credentials.iter().any(|it| it.occupies(location, &name)) => {}
                Some(location) if !name.is_empty() => self.add(location, name, parameter)?,
                _ => {
                    let fault = "has no name, or is not in the path, query or headers";
                    self.leave_out(&name, parameter.at("required").is_true(), fault)?;
                }
            }
        }
        Ok(())
    }

    fn declared(&self, operation: &Operation<'a>) -> Result<Declared<'a>, Reason> {
        let lists = [operation.path_item, operation.node].map(|it| it.at("parameters").items());
        if lists.iter().any(|it| it.len() > MOST_DECLARED) {
            return Err(format!("it has over {MOST_DECLARED} parameters"));
        }
        let entries = lists.into_iter().flatten().map(|parameter| {
            let parameter = self.document.resolve(parameter)?;
            let location = parameter.at("in").as_str().and_then(Location::of_parameter);
            let name = parameter.at("name").text().unwrap_or_default();
            self.document.spend(name.len());
            match location {
                _ if name.len() > limits::SHORT_TEXT => {
                    Err("a parameter's name is too long".into())
                }
                Some(Location::Header) => Ok(((location, name.to_lowercase()), parameter)),
                _ => Ok(((location, name.into_owned()), parameter)),
            }
        });
        entries.collect()
    }

    fn add(
        &mut self,
        location: Location,
        name: Cow<'a, str>,
        parameter: &'a Node<'a>,
    ) -> Result<(), Reason> {
        let content = parameter.at("content").members().next();
        let schema = self.schema(content.map_or(parameter, |(_, it)| it))?;
        let field = Field::new(location, name, schema).declared_by(parameter);
        if let Some(fault) = fault_in(&field, parameter) {
            return self.leave_out(&field.wire_name, field.is_required, &fault);
        }
        match (&field.kind, location) {
            _ if content.is_some_and(|(media_type, _)| media_type.ends_with("json")) => {
                self.fields.push(field.written_as("As JSON text."));
            }
            // Exploded, an object is sent as its properties, without its own name.
            (ParamType::Object, Location::Query) => match field.schema.as_record() {
                Some(properties) => self.fields.extend(properties.into_iter().map(|mut it| {
                    it.is_required &= field.is_required;
                    Field::of_property(location, it)
                })),
                None => {
                    self.leave_out(&field.wire_name, field.is_required, "is a free-form object")?
                }
            },
            (ParamType::Object, _) => {
                self.leave_out(&field.wire_name, field.is_required, "is an object")?
            }
            (ParamType::Array, Location::Path | Location::Header) => {
                self.fields.push(field.written_as("Separate the values with commas."));
            }
            _ => self.fields.push(field),
        }
        Ok(())
    }
}

fn fault_in(field: &Field, parameter: &Node) -> Option<String> {
    match field.location {
        Location::Cookie => Some("is a cookie".to_owned()),
        Location::Header if let Some(fault) = fault_in_header_name(&field.wire_name) => {
            Some(format!("cannot be a header ({fault})"))
        }
        _ => fault_in_style(field, parameter),
    }
}

/// `rules` is a parameter, or the encoding of a form's property.
pub(super) fn fault_in_style(field: &Field, rules: &Node) -> Option<String> {
    let is_in_pairs = matches!(field.location, Location::Query | Location::Body);
    let usual = if is_in_pairs { "form" } else { "simple" };
    let is_plural = matches!(field.kind, ParamType::Array | ParamType::Object);
    match rules.at("style").as_str() {
        Some(style) if style != usual => Some(format!("has the style {}", excerpt(style))),
        _ if is_in_pairs && is_plural && rules.at("explode").flag() == Some(false) => {
            Some("has the style form with explode: false".to_owned())
        }
        _ => None,
    }
}
