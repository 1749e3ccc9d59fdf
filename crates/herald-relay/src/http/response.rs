//! The kinds of response.

use herald_api::relay::{Problem, ProblemCode};
use http_body_util::Full;
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HeaderName, HeaderValue, REFERRER_POLICY,
    RETRY_AFTER, WWW_AUTHENTICATE, X_CONTENT_TYPE_OPTIONS, X_FRAME_OPTIONS,
};
use serde::Serialize;

pub(crate) type Response = hyper::Response<Full<Bytes>>;

pub(crate) trait Headed {
    /// Replaces any earlier value.
    #[must_use]
    fn with(self, name: HeaderName, value: &str) -> Self;
}

impl Headed for Response {
    fn with(mut self, name: HeaderName, value: &str) -> Self {
        if let Ok(value) = HeaderValue::from_str(value) {
            self.headers_mut().insert(name, value);
        }
        self
    }
}

pub(crate) fn empty(status: u16) -> Response {
    let mut response = Response::default();
    *response.status_mut() =
        StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    response
}

pub(crate) fn file(status: u16, media_type: &str, bytes: impl Into<Bytes>) -> Response {
    let response = empty(status).with(CONTENT_TYPE, media_type).with(CACHE_CONTROL, "no-store");
    response.map(|_| Full::new(bytes.into()))
}

pub(crate) fn json(status: u16, value: &impl Serialize) -> Response {
    serde_json::to_vec(value).map_or_else(|_| empty(500), |it| file(status, "application/json", it))
}

pub(crate) fn ok(value: impl Serialize) -> Response {
    json(200, &value)
}

/// For what a browser shows: it may load only what `policy` allows, and no page may frame it.
pub(crate) fn confined(response: Response, policy: &str) -> Response {
    response
        .with(CONTENT_SECURITY_POLICY, policy)
        .with(X_FRAME_OPTIONS, "DENY")
        .with(X_CONTENT_TYPE_OPTIONS, "nosniff")
        .with(REFERRER_POLICY, "no-referrer")
}

pub(crate) fn failure(problem: &Problem) -> Response {
    with_advice(json(problem.error.status(), problem), problem)
}

/// Adds the headers that go with a refusal, whatever its body.
pub(crate) fn with_advice(response: Response, problem: &Problem) -> Response {
    match (&problem.error, problem.retry_after_seconds) {
        (_, Some(seconds)) => response.with(RETRY_AFTER, &seconds.to_string()),
        // Nobody knows when these will pass, but a client should still not hammer.
        (ProblemCode::QueueFull | ProblemCode::TooManyKeys, _) => response.with(RETRY_AFTER, "60"),
        (ProblemCode::Unauthorized, _) => response.with(WWW_AUTHENTICATE, "Bearer"),
        _ => response,
    }
}
