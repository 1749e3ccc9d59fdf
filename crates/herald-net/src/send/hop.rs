//! One request as it goes on the wire, and what a redirect makes of it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};
use hyper::{Method, Request, StatusCode};
use percent_encoding::percent_decode_str;
use url::{Position, Url};

use super::{Outgoing, SendError};
use crate::client::USER_AGENT;

/// A wrong value in one of these would reach another site, or hide a request inside this one.
const FRAMING_HEADERS: [HeaderName; 5] = [
    header::HOST,
    header::CONTENT_LENGTH,
    header::TRANSFER_ENCODING,
    header::CONNECTION,
    header::UPGRADE,
];

pub fn is_framing_header(name: &str) -> bool {
    FRAMING_HEADERS.iter().any(|own| own == name)
}

const BODY_HEADERS: [HeaderName; 4] = [
    header::CONTENT_TYPE,
    header::CONTENT_ENCODING,
    header::CONTENT_LANGUAGE,
    header::CONTENT_LOCATION,
];

#[derive(Clone)]
pub(super) struct Hop {
    pub(super) url: Url,
    method: Method,
    headers: Vec<(HeaderName, HeaderValue)>,
    body: Bytes,
}

impl Hop {
    pub(super) fn first(request: &Outgoing) -> Result<Self, SendError> {
        let method = request.method.parse().map_err(|_| malformed("The method"))?;
        let mut headers = Vec::new();
        for (name, value) in &request.headers {
            headers.push(parse_header(name, value)?);
        }
        headers.retain(|(name, _)| !FRAMING_HEADERS.contains(name));
        for (name, default) in [
            (header::AUTHORIZATION, basic_authorization(&request.url).as_deref()),
            (header::USER_AGENT, Some(USER_AGENT)),
        ] {
            if let Some(value) = default
                && headers.iter().all(|(given, _)| *given != name)
            {
                headers.push(parse_header(name.as_str(), value)?);
            }
        }
        let body = request.body.clone().unwrap_or_default().into();
        Ok(Self { url: request.url.clone(), method, headers, body })
    }

    pub(super) fn to_request(&self) -> Result<Request<Full<Bytes>>, SendError> {
        let mut request = Request::builder()
            .method(&self.method)
            .uri(&self.url[Position::BeforePath..Position::AfterQuery])
            .header(header::HOST, &self.url[Position::BeforeHost..Position::AfterPort]);
        for (name, value) in &self.headers {
            request = request.header(name, value);
        }
        // Some servers answer 411 when these methods give no length.
        let expects_body = matches!(self.method, Method::POST | Method::PUT | Method::PATCH);
        if expects_body || !self.body.is_empty() {
            request = request.header(header::CONTENT_LENGTH, self.body.len());
        }
        request.body(Full::new(self.body.clone())).map_err(|_| malformed("The URL"))
    }

    /// Gives the next request, if the answer is a redirect within the origin.
    pub(super) fn redirected(&self, status: StatusCode, headers: &HeaderMap) -> Option<Self> {
        let becomes_get = match status.as_u16() {
            301 | 302 => self.method == Method::POST,
            303 => self.method != Method::HEAD,
            307 | 308 => false,
            _ => return None,
        };
        let location = str::from_utf8(headers.get(header::LOCATION)?.as_bytes()).ok()?;
        let url = self.url.join(location).ok()?;
        // The scheme too, since a `blob:` URL has the origin of the URL inside it.
        if url.scheme() != self.url.scheme() || url.origin() != self.url.origin() {
            return None;
        }
        let mut next = Self { url, ..self.clone() };
        if becomes_get {
            next.method = Method::GET;
            next.body = Bytes::new();
            next.headers.retain(|(name, _)| !BODY_HEADERS.contains(name));
        }
        Some(next)
    }
}

fn parse_header(name: &str, value: &str) -> Result<(HeaderName, HeaderValue), SendError> {
    let parsed = name.parse().ok().zip(HeaderValue::from_bytes(value.as_bytes()).ok());
    parsed.ok_or_else(|| malformed(&format!("The header {name:?}")))
}

fn basic_authorization(url: &Url) -> Option<String> {
    if url.username().is_empty() && url.password().is_none() {
        return None;
    }
    let pair = format!("{}:{}", url.username(), url.password().unwrap_or_default());
    Some(format!("Basic {}", STANDARD.encode(Vec::from_iter(percent_decode_str(&pair)))))
}

fn malformed(part: &str) -> SendError {
    SendError::Blocked(format!("{part} is not valid HTTP. Remove any unusual characters from it."))
}
