//! The request that an operation's tool makes.

use herald_api::{BodyType, Error, ImportOpenApi, ToolDefinition, ToolHeader, ToolParam, limits};
use percent_encoding::utf8_percent_encode;

use super::body::Body;
use super::broken_refs::BrokenRefs;
use super::document::Document;
use super::field::{self, Field, Location};
use super::gatherer::Gatherer;
use super::operations::Operation;
use super::security::{Credential, Schemes};
use super::template::{self, Part};
use super::{Draft, Reason, describing, server};
use crate::definition;
use crate::recipe::{RESERVED, json_literal};

pub(super) struct Outliner<'a> {
    document: &'a Document<'a>,
    schemes: Schemes<'a>,
    broken_refs: BrokenRefs<'a>,
    base_url: Option<String>,
    allow_private: bool,
}

/// A tool that has been admitted, though its parameters have only names and types.
pub(super) struct Outline<'a> {
    definition: ToolDefinition,
    fields: Vec<Field<'a>>,
    credentials: Vec<Credential<'a>>,
    pub(super) warnings: Vec<String>,
}

impl<'a> Outliner<'a> {
    pub(super) fn new(document: &'a Document<'a>, request: &ImportOpenApi) -> Result<Self, Error> {
        let base_url = request.base_url.as_deref().map(server::base).transpose();
        Ok(Self {
            document,
            schemes: Schemes::of(document),
            broken_refs: BrokenRefs::default(),
            base_url: base_url
                .map_err(|fault| Error::worded("baseURL", format!("baseURL {fault}")))?,
            allow_private: request.allow_private == Some(true),
        })
    }

    pub(super) fn outline(&mut self, operation: &Operation<'a>) -> Result<Outline<'a>, Reason> {
        let Self { document, ref mut broken_refs, .. } = *self;
        if operation.node.get("$ref").is_some() {
            return Err("it is a $ref, which OpenAPI does not allow for an operation".to_owned());
        }
        if operation.path.len() > limits::TOOL_URL {
            return Err(format!("its path is over {} bytes", limits::TOOL_URL));
        }
        let base = self.base_url.clone().map_or_else(|| server::of(document, operation), Ok)?;
        let credentials = self.schemes.credentials(document, operation)?;
        // Some documents add a fragment to tell apart operations that share a path.
        let path = template::parts(operation.path.split('#').next().unwrap_or_default());

        let mut gatherer = Gatherer { document, broken_refs, fields: vec![], warnings: vec![] };
        gatherer.add_parameters(operation, &path, &credentials)?;
        gatherer.trim_to(limits::TOOL_PARAMS)?;
        let body = gatherer.add_body(operation)?;
        let Gatherer { mut fields, mut warnings, .. } = gatherer;
        field::name_all(&mut fields, &secrets(&credentials));
        if base.starts_with("http:") && !self.allow_private {
            warnings.push("calls will be blocked: plain http needs allowPrivate".to_owned());
        }

        let mut outline = Outline { definition: Default::default(), fields, credentials, warnings };
        let mut tool = ToolDefinition::default();
        (tool.label, tool.description) = (operation.label(), operation.description());
        (tool.method, tool.allow_private) = (operation.method.clone(), self.allow_private);
        tool.url = base + &outline.path_and_query(&path);
        tool.headers = outline.headers(body.as_ref());
        tool.body = body.as_ref().map(|it| outline.body(it));
        tool.body_type = body.map_or(BodyType::Json, |it| it.kind);
        tool.params = outline.fields.iter().map(bare_param).collect();
        definition::admit(&mut tool, &secrets(&outline.credentials))
            .map_err(|error| format!("its tool would be refused: {}", error.message))?;
        outline.definition = tool;
        Ok(outline)
    }
}

impl Outline<'_> {
    pub(super) fn into_draft(self, name: &str) -> Result<Draft, Error> {
        let Self { mut definition, fields, credentials, .. } = self;
        describing::describe(&mut definition, &fields);
        definition::admit(&mut definition, &secrets(&credentials))?;
        let secrets = credentials.into_iter().map(|it| it.secret).collect();
        Ok(Draft { name: name.to_owned(), definition, secrets })
    }

    /// Each name on the wire, with the template of its value.
    fn values(&self, location: Location) -> impl Iterator<Item = (&str, String)> {
        let fields = self.fields.iter().filter(move |it| it.location == location);
        let credentials = self.credentials.iter().filter(move |it| it.location == location);
        let fields = fields.map(|it| (&*it.wire_name, it.placeholder()));
        fields.chain(credentials.map(|it| (it.wire_name, it.value.clone())))
    }

    fn pairs(&self, location: Location) -> String {
        let pair = |(name, value)| format!("{}={value}", utf8_percent_encode(name, RESERVED));
        self.values(location).map(pair).collect::<Vec<_>>().join("&")
    }

    fn path_and_query(&self, path: &[Part]) -> String {
        let mut text = String::new();
        for part in path {
            match part {
                Part::Text(literal) => text.push_str(&template::escape(literal)),
                Part::Variable(name) => {
                    text.extend(
                        self.values(Location::Path).find(|it| it.0 == *name).map(|it| it.1),
                    );
                }
            }
        }
        // Without one, the path would add to the host.
        if !text.starts_with('/') {
            text.insert(0, '/');
        }
        match self.pairs(Location::Query) {
            query if query.is_empty() => text,
            query if text.contains('?') => format!("{text}&{query}"),
            query => format!("{text}?{query}"),
        }
    }

    fn headers(&self, body: Option<&Body>) -> Vec<ToolHeader> {
        let cookies = self.values(Location::Cookie).map(|(name, value)| format!("{name}={value}"));
        let cookies = Some(cookies.collect::<Vec<_>>().join("; ")).filter(|it| !it.is_empty());
        let content_type = body.and_then(|it| it.content_type);
        self.values(Location::Header)
            .chain(cookies.map(|it| ("Cookie", it)))
            .chain(content_type.map(|it| ("Content-Type", it.to_owned())))
            .map(|(name, value)| ToolHeader::new(name, value))
            .collect()
    }

    fn body(&self, body: &Body) -> String {
        let values = self.values(Location::Body);
        match body.kind {
            _ if body.is_whole => values.map(|(_, value)| value).collect(),
            BodyType::Form => self.pairs(Location::Body),
            _ => {
                let members =
                    values.map(|(key, value)| format!("  {}: {value}", json_literal(key)));
                format!("{{\n{}\n}}", members.collect::<Vec<_>>().join(",\n"))
            }
        }
    }
}

fn secrets<'a>(credentials: &'a [Credential]) -> Vec<&'a str> {
    credentials.iter().map(|it| it.secret.as_str()).collect()
}

fn bare_param(field: &Field) -> ToolParam {
    let mut param = ToolParam::new(&field.name, field.kind.clone());
    param.required = field.is_required;
    param
}
