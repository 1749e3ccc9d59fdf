//! A tool's templates, parsed so that each value can be escaped for the place where it stands.

mod address;
mod headers;
mod json;
mod output;
mod pairs;
mod placeholder;
#[cfg(test)]
mod tests;

use herald_api::{
    BodyType, Error, HttpMethod, RenderedRequest, ToolDefinition, ToolHeader, limits,
};
use serde_json::Value;

use self::address::Address;
pub(crate) use self::address::front_of;
use self::headers::Headers;
pub(crate) use self::headers::fault_in_header_name;
use self::output::{Output, Place};
pub(crate) use self::output::{RESERVED, Values};
use self::pairs::Pairs;
use self::placeholder::{Piece, Scope};
use crate::Refusal;
use crate::secrets::Secrets;

#[derive(Debug)]
pub(crate) struct Recipe {
    method: HttpMethod,
    address: Address,
    headers: Headers,
    body: Option<Body>,
}

#[derive(Debug)]
enum Body {
    Json(json::Node),
    Form(Pairs),
    Text(Vec<Piece>),
}

/// A JSON string for a template, in which `text` stays text whatever braces it holds.
pub(crate) fn json_literal(text: &str) -> String {
    Value::from(text).to_string().replace("{{", "{\\u007b")
}

impl Recipe {
    /// `secrets` are the names of the tool's secrets.
    pub(crate) fn of(definition: &ToolDefinition, secrets: &[&str]) -> Result<Self, Error> {
        let ToolDefinition { method, url, headers, body_type, body, params, .. } = definition;
        let scope = Scope { params, secrets, is_open: definition.is_alert() };
        if let HttpMethod::Other(_) = method {
            return Err(Error::not_among("method", HttpMethod::WORDS));
        }
        let body = match (body, body_type) {
            (_, BodyType::Other(_)) => return Err(Error::not_among("bodyType", BodyType::WORDS)),
            (None, _) => None,
            (Some(_), _) if *method == HttpMethod::Get => {
                return Err(Error::invalid("body", "a GET has none; put the values in the query"));
            }
            (Some(text), _) if text.len() > limits::BODY_TEMPLATE => {
                return Err(Error::too_large("body", limits::BODY_TEMPLATE));
            }
            (Some(text), BodyType::Json) => Some(Body::Json(json::Node::parse(text, scope)?)),
            (Some(text), BodyType::Form) => Some(Body::Form(Pairs::parse(text, scope, "body")?)),
            (Some(text), _) => Some(Body::Text(scope.pieces(text, "body")?)),
        };
        let (address, headers) = (Address::parse(url, scope)?, Headers::parse(headers, scope)?);
        Ok(Self { method: method.clone(), address, headers, body })
    }

    /// The secrets that have a say in the origin.
    pub(crate) fn secrets_in_front(&self) -> impl Iterator<Item = &str> {
        self.address.secrets_in_front()
    }

    pub(crate) fn origin(&self, secrets: &Secrets) -> Result<Option<String>, Error> {
        self.address.origin(secrets)
    }

    pub(crate) fn render(&self, values: Values) -> Result<RenderedRequest, Refusal> {
        let mut url = Output::new(values, "URL", limits::TOOL_URL);
        self.address.write(&mut url)?;
        let mut headers = self.headers.render(values)?;

        let mut output = Output::new(values, "body", limits::RENDERED_BODY);
        let media_type = match &self.body {
            None => None,
            Some(Body::Json(root)) if root.is_absent(&output) => None,
            Some(Body::Json(root)) => root.write(&mut output).map(|()| Some("application/json"))?,
            Some(Body::Form(pairs)) => {
                pairs.write(&mut output, "").map(|()| Some("application/x-www-form-urlencoded"))?
            }
            Some(Body::Text(pieces)) => {
                output.fill(pieces, Place::Verbatim).map(|()| Some("text/plain; charset=utf-8"))?
            }
        };
        if !headers.iter().any(|header| header.name.eq_ignore_ascii_case("Content-Type")) {
            headers.extend(media_type.map(|it| ToolHeader::new("Content-Type", it)));
        }
        let body = media_type.map(|_| output.text);
        Ok(RenderedRequest::new(self.method.clone(), url.text, headers, body))
    }
}
