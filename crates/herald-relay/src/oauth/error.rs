//! Refusals in OAuth's form.

use std::borrow::Cow;

use herald_api::relay::Problem;
use hyper::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use serde_json::json;

use crate::http::Response;
use crate::http::response::{self, Headed};

#[derive(Debug)]
pub(crate) struct OAuthError {
    pub(super) status: u16,
    pub(super) error: Cow<'static, str>,
    pub(super) description: String,
    pub(super) retry_after_seconds: Option<u64>,
    pub(super) challenge: Option<&'static str>,
}

impl OAuthError {
    pub(super) fn new(error: &'static str, description: impl Into<String>) -> Self {
        let (error, description) = (error.into(), description.into());
        Self { status: 400, error, description, retry_after_seconds: None, challenge: None }
    }

    /// A limit also has the members that the relay's other limits have.
    pub(super) fn into_response(self) -> Response {
        let Self { status, error, description, retry_after_seconds, challenge } = self;
        let mut body = json!({"error": error, "error_description": description});
        if let Some(seconds) = retry_after_seconds {
            (body["message"], body["retryAfterSeconds"]) = (description.into(), seconds.into());
        }
        let response = response::json(status, &body);
        match (retry_after_seconds, challenge) {
            (Some(seconds), _) => response.with(RETRY_AFTER, &seconds.to_string()),
            (_, Some(challenge)) => response.with(WWW_AUTHENTICATE, challenge),
            _ => response,
        }
    }
}

impl From<Problem> for OAuthError {
    fn from(Problem { error, message, retry_after_seconds, .. }: Problem) -> Self {
        let (status, error) = (error.status(), String::from(error).into());
        Self { status, error, description: message, retry_after_seconds, challenge: None }
    }
}
