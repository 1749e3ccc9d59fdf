//! An operation's request body.

use herald_api::limits::{self, excerpt};
use herald_api::{BodyType, HttpMethod, ParamType};

use super::Reason;
use super::field::{Field, Location};
use super::gatherer::Gatherer;
use super::node::Node;
use super::operations::Operation;
use super::parameters::fault_in_style;

const JSON: &str = "application/json";
const FORM: &str = "application/x-www-form-urlencoded";
const MOST_MEDIA_TYPES: usize = 32;

pub(super) struct Body<'a> {
    pub(super) kind: BodyType,
    /// Whether one field is all of it, rather than each field a member.
    pub(super) is_whole: bool,
    /// Unless it is the one that `kind` implies.
    pub(super) content_type: Option<&'a str>,
}

impl<'a> Gatherer<'a, '_> {
    pub(super) fn add_body(
        &mut self,
        operation: &Operation<'a>,
    ) -> Result<Option<Body<'a>>, Reason> {
        let request_body = self.document.resolve(operation.node.at("requestBody"))?;
        let content: Vec<_> = request_body.at("content").members().take(MOST_MEDIA_TYPES).collect();
        if content.is_empty() {
            return Ok(None);
        }
        if operation.method == HttpMethod::Get {
            let is_required = request_body.at("required").is_true();
            return self.leave_out("body", is_required, "cannot be sent with a GET").map(|()| None);
        }
        let ranked = content.iter().filter_map(|&(name, it)| Some((Format::of(name)?, name, it)));
        let (format, name, media) = ranked.min_by_key(|it| it.0).ok_or_else(|| {
            format!("its body is {}, and Herald sends JSON or a form", excerpt(content[0].0))
        })?;
        let schema = self.schema(media)?;
        let room = limits::TOOL_PARAMS.saturating_sub(self.fields.len());
        let mut body = match format {
            Format::Form => Body { kind: BodyType::Form, is_whole: false, content_type: None },
            _ => {
                let is_sendable = name != JSON && !name.contains(['*', '{']);
                Body {
                    kind: BodyType::Json,
                    is_whole: false,
                    content_type: is_sendable.then_some(name),
                }
            }
        };

        if let Some(properties) = schema.as_record().filter(|it| it.len() <= room) {
            let encoding = if format == Format::Form { media.at("encoding") } else { &Node::Null };
            for field in properties.into_iter().map(|it| Field::of_property(Location::Body, it)) {
                match fault_in_style(&field, encoding.at(&field.wire_name)) {
                    Some(fault) => self.leave_out(&field.wire_name, field.is_required, &fault)?,
                    None => self.fields.push(field),
                }
            }
            return Ok(Some(body));
        }

        let kinds = schema.kinds();
        let mut field = Field::new(Location::Body, "body".into(), schema).declared_by(request_body);
        if format == Format::Form {
            field = field.written_as("A URL-encoded form, such as a=1&b=two%20words.");
            (body.kind, body.content_type) = (BodyType::Text, Some(FORM));
        } else if kinds.is_empty() || kinds.contains(&ParamType::Object) {
            field.kind = ParamType::Object;
        }
        self.trim_to(limits::TOOL_PARAMS - 1)?;
        self.fields.push(field);
        Ok(Some(Body { is_whole: true, ..body }))
    }
}

/// In order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Format {
    Json,
    JsonDialect,
    Form,
}

impl Format {
    fn of(media_type: &str) -> Option<Self> {
        if media_type.len() > limits::LABEL {
            return None;
        }
        match &*media_type.split(';').next()?.trim().to_ascii_lowercase() {
            JSON => Some(Self::Json),
            FORM => Some(Self::Form),
            other => other.ends_with("+json").then_some(Self::JsonDialect),
        }
    }
}
